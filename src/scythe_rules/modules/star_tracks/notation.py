"""The star tracks in a record."""

from ...components.cards import UNKNOWN
from ...components.names import Faction, Star
from ...errors import IllegalSetup, Reason
from ...model.machine import Phase
from ...model.moves import Verb, move_of
from ...notation.entries import FactForm, HeaderForm, Setup, declare_facts, declare_headers
from ...notation.facts import read_star
from ...notation.forms import Attempt, Clause, Note, Steps, node
from ...notation.patterns import CARD, NUMBER, SUBJECT, Slot, or_unknown, pattern, spaced
from ...notation.words import END, FACTIONS, STARS, Words
from . import TRIUMPH


@node
class NamedObjective(Note):
    """The new objective of the Peace track."""

    PATTERN = pattern(SUBJECT, "draws objective", or_unknown(CARD))
    PHASES = (Phase.DEAL,)
    faction: Faction | None
    card: int

    @classmethod
    def begins(cls, words: Words) -> bool:
        return words.ahead(1 + (words.word in FACTIONS)) == "objective"

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        for entry in attempt.find(cls, attempt.state.agenda[0].seat):
            if entry[1].card != UNKNOWN:
                attempt.heed(entry, move_of(Verb.DEAL_OBJECTIVE, entry[1].card))
                return
            attempt.use(entry)
        attempt.do(Verb.CARD, UNKNOWN)

    def play(self, attempt: Attempt) -> None:
        attempt.refuse("turn.draw/none")

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        return [cls(at.on_turn, x.card) for at, x in steps if x.verb is Verb.DEAL_OBJECTIVE]


def _goals(words: Words) -> tuple[Star, ...]:
    found: list[Star] = []
    divided = words.words.count(",") > 4
    while not found or words.word != END:
        count = min(words.maybe_number() or 1, 99)
        first, *rest = [words.one_of(STARS, "star")] if divided else read_star(words)
        found += [first] * count + rest
        words.skip_joiners()
    return tuple(found)


def _require_goals(setup: Setup) -> None:
    if TRIUMPH.name in setup.headers.get(("modules", None), ()) and not setup.gives("goals"):
        raise IllegalSetup(Reason("read/no-goals"))


class _Encounters(FactForm):
    def lead(self, words: Words, kind: str) -> int | None:
        return super().lead(words, kind) if words.ahead().isdigit() else None  # Not `encounter B5`.


declare_facts(_Encounters("encounters", pattern(NUMBER), "facts.encounters"))
declare_headers(
    HeaderForm(
        "goals",
        Slot(_goals, spaced),
        "goals",
        example="goals: combat combat mechs ...",
        truth=lambda state: {None: state.table.goals},
        complete=_require_goals,
    )
)
