"""Fenris in a record, and the base that a faction without one takes."""

from ...components.names import Faction, Space
from ...errors import IllegalSetup, Reason
from ...model.moves import PASS, Verb, move_of
from ...model.parts import part_of
from ...model.state import State
from ...notation import patterns as p
from ...notation.entries import FactForm, HeaderForm, Setup, declare_facts, declare_headers
from ...notation.forms import LEFT_OPEN, Attempt, Clause, Note, Stands, Steps, node
from ...notation.patterns import Slot, or_none, pattern, single
from ...notation.words import FACTIONS, NOTE_VERBS, SPACES, Place, Words
from .influence import FENRIS, PLACING, Influence, free, supply
from .mechs import HAND_OVER, HANDING_OVER

LEFT_OPEN[HAND_OVER] = "open-rival"


def _territory(words: Words, gap: int = 0) -> Place | None:
    gap += words.ahead(gap) in ("at", "to")
    if words.ahead(gap) in FACTIONS or not words.is_place(gap):
        return None
    words.advance(gap)
    return words.place()


@node
class Influencing(Note):
    PATTERN = pattern(
        "influence [tokens] ()", Slot(_territory), Slot(lambda x: _territory(x, x.past_joiners()))
    )
    PHASES, STANDS = (PLACING,), Stands.IN_A_PATH | Stands.AMONG_THOSE
    #: None stands for the character's territory.
    first: Place | None
    second: Place | None = None

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        here, current = attempt.player.character, attempt.clause
        for index, note in attempt.find(cls):
            if attempt.locate(note.first, here.bit) is here:
                attempt.clause = index
                attempt.heed((index, note), move_of(Verb.PLACE, here))
                if note.second:
                    if attempt.state.phase is not PLACING:
                        attempt.refuse("influence.place/none-left", doubt="influence.place")
                    attempt.do(Verb.PLACE, attempt.locate(note.second, attempt.sites(Verb.PLACE)))
                attempt.clause = current
                break
        attempt.leave(PLACING)

    def play(self, attempt: Attempt) -> None:
        state, player = attempt.state, attempt.player
        if player.faction is not FENRIS:
            attempt.refuse("influence.place/faction", faction=player.faction)
        space = self.first if type(self.first) is Space else player.character
        if space is not player.character:
            attempt.refuse("influence.place", space=space, doubt="influence.place")
        if not supply(state, state.active):
            attempt.refuse("influence.place/none-left", doubt="influence.place")
        if not free(state) & space.bit:
            attempt.refuse("influence.free", space=space, doubt="influence.free")
        attempt.refuse("influence.place/timing", doubt="influence.place")

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        spaces = [move.space for _, move in steps if move is not PASS]
        return [cls(*spaces)] if spaces else []


@node
class Horrifying(Note):
    PATTERN = pattern("horrify ()", p.SUBJECT, p.MAYBE_NUMBER, "[influence] [tokens]")
    VERBS, PHASES = (HAND_OVER,), (HANDING_OVER,)
    victim: Faction | None
    amount: int | None

    @classmethod
    def parse(cls, words: Words) -> Clause:
        victim, amount = cls.PATTERN.read(words)
        if victim is None and (words.accept("to") or words.ahead() not in NOTE_VERBS):
            victim = words.maybe(FACTIONS)
        return cls(victim, amount)

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        """A number is spread over the retreats that one clause causes."""
        victim, most = _victim(attempt.state), len(attempt.offered(HAND_OVER))
        for index, note in attempt.find(cls):
            wanted = most if note.amount is None else note.amount
            if wanted and (note.victim is victim if note.victim else attempt.choose((True, False))):
                rest = wanted > most and cls(note.victim, wanted - most)
                attempt.heed((index, note), move_of(HAND_OVER, min(wanted, most)), rest)
                return
        attempt.play(PASS)

    def play(self, attempt: Attempt) -> None:
        given = sum(move.amount for move in attempt.moves if move.verb is HAND_OVER)
        if self.amount != 0:
            attempt.refuse("fenris.horrify" if given else "fenris.horrify/none", most=given)

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        return [cls(_victim(state), move.amount) for state, move in steps if move is not PASS]


def _victim(state: State) -> Faction:
    return state.players[state.agenda[0].rival].faction


class _Lying(FactForm):
    def lead(self, words: Words, kind: str) -> int | None:
        is_here = words.word == "influence" and words.ahead() in ("at", "nothing", "no", *SPACES)
        return 1 + (words.ahead() == "at") if is_here else None


def _bases(state: State) -> dict[Faction, tuple[Faction]]:
    return {taker: (Faction(base.removesuffix("-base")),) for taker, base in state.table.bases}


def _check_bases(setup: Setup) -> None:
    for faction in setup.playing:
        if (base := setup.fields[faction].get("base")) and base not in [*Faction]:
            raise IllegalSetup(Reason("fenris.base/none", faction=base))
        if faction not in [*Faction] and not setup.gives("base", faction):
            free = next((each for each in Faction if each not in setup.playing), Faction.NORDIC)
            line = f"base {faction.title()}: {free.title()}"
            raise IllegalSetup(Reason("read/no-base", faction=faction, example=line))


declare_facts(
    FactForm(
        "influence",
        pattern(p.NUMBER),
        "facts.influence",
        rests_on_all=True,
        truth=lambda state, seat: (part_of(state, Influence).held[seat],),
    ),
    _Lying("influence at", or_none(p.SPACE_LIST), "facts.influence-at", about=FENRIS),
)
declare_headers(
    HeaderForm(
        "base",
        single("[home] [from]", p.FACTION, "[home]"),
        "base",
        word="home",
        of_a_faction=True,
        example="base Fenris: Nordic",
        truth=_bases,
        complete=_check_bases,
    )
)
