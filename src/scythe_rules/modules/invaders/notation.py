"""Flags and Traps in a record."""

from collections.abc import Sequence

import attrs

from ...components.names import Asset, Space, Unit
from ...errors import BrokenRule, Reason
from ...model.agenda import Job
from ...model.draft import Draft, edit
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, move_of
from ...model.state import State, Trap
from ...notation.entries import Fact, FactForm, Repeated, Values, declare_facts
from ...notation.facts import off_home
from ...notation.forms import LEFT_OPEN, Attempt, Clause, Note, Stands, Steps, node
from ...notation.patterns import AT, SPACE_LIST, Slot, join, one_of, or_none, or_unknown, pattern
from ...notation.words import ASSETS, Place, Words
from . import traps

_PENALTY = one_of(ASSETS, "penalty")
_ANY_PENALTY = or_unknown(_PENALTY, None)
_TOKENS = {"flag": Verb.FLAG, "trap": Verb.TRAP, "arm": Verb.ARM}
LEFT_OPEN[Verb.SPRUNG] = "open-trap"


@node
class Token(Note):
    WORDS, VERBS, PHASES, ORDER = (*_TOKENS,), (*_TOKENS.values(),), (Phase.TOKEN,), -1
    STANDS = Stands.IN_A_PATH | Stands.AMONG_THOSE
    verb: Verb
    penalty: Asset | None = None
    place: Place | None = None

    @classmethod
    def parse(cls, words: Words) -> Clause:
        verb = words.one_of(_TOKENS, "action")
        if verb is Verb.ARM:
            words.accept("trap")
        words.unbracket()
        return cls(verb, _ANY_PENALTY.read(words) if verb is Verb.TRAP else None, words.maybe_at())

    def __str__(self) -> str:
        return join(self.move(), AT.write(self.place))

    def move(self) -> Move:
        return move_of(self.verb, self.penalty) if self.verb is Verb.TRAP else move_of(self.verb)

    def after_path(self, attempt: Attempt, unit: Unit, end: Space) -> Note:
        if self.verb is not Verb.ARM and unit is not Unit.CHARACTER:
            attempt.refuse("token.place")
        return Token(self.verb, self.penalty, self.place or end)

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        job = attempt.state.agenda[0]
        arming, here = job.job is Job.ARM, job.space or attempt.player.character
        for index, token in attempt.find(cls):
            fits = (token.verb is Verb.ARM) == arming and attempt.spaces(token.place) & here.bit
            # A bare `arm` may be meant for a Trap that comes later in the move.
            if fits and (token.place or not arming or attempt.choose((True, False))):
                attempt.heed((index, token), token.move())
                return
        attempt.play(PASS)

    @classmethod
    def for_path(cls, move: Move) -> Note:
        return cls(move.verb, *move.args)

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        laid = ((state.agenda[0].space, move) for state, move in steps if move is not PASS)
        return [cls(move.verb, getattr(move, "penalty", None), space) for space, move in laid]


@node
class Sprung(Note):
    PATTERN, VERBS, PHASES = pattern("sprung", _PENALTY), (Verb.SPRUNG,), (Phase.SPRING,)
    STANDS, ORDER = Stands.AMONG_THOSE, -1
    penalty: Asset

    def _is_so(self, attempt: Attempt) -> bool:
        """Whether the Trap with this penalty has been sprung in this turn."""
        return any(
            trap.penalty is self.penalty and not trap.armed and before._armed & trap.space.bit
            for before, now in zip(attempt.start.players, attempt.state.players, strict=True)
            for trap in now.traps
        )

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        unseen = traps.unseen_penalties(attempt.state.players[attempt.state.agenda[0].seat])
        named = sorted(attempt.find(cls), key=lambda entry: entry[1].penalty not in unseen)
        if named and (named[0][1].penalty in unseen or not named[0][1]._is_so(attempt)):
            attempt.heed(named[0], named[0][1].move())
        else:
            attempt.do(Verb.SPRUNG, attempt.choose(unseen))

    def play(self, attempt: Attempt) -> None:
        if not self._is_so(attempt):
            raise BrokenRule(Reason("togawa.trap/not-sprung", what=self.penalty))


def _read_trap(words: Words) -> Values:
    penalty, space, armed = _ANY_PENALTY.read(words), off_home(words), not words.accept("disarmed")
    return space, penalty, armed, words.accept("shown") or not armed


def _write_trap(values: Values) -> str:
    space, penalty, armed, shown = values
    return join(penalty or "?", space, "shown" * shown if armed else "disarmed")


def _laid(state: State, seat: int) -> Values:
    return tuple(map(attrs.astuple, state.players[seat].traps))


class _Traps(Repeated):
    def item(self, values: Values) -> Trap:
        return Trap(*values)

    def holds(self, game: Draft, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        claim, player = self.item(fact.values), game.players[seat]
        for trap in player.traps:
            if trap.space is claim.space and trap.armed == claim.armed:
                if trap.penalty is None and claim.penalty in traps.unseen_penalties(player):
                    named = attrs.evolve(trap, penalty=claim.penalty)
                    edit(game, seat).traps = tuple(named if x is trap else x for x in player.traps)
                    return True
                return claim.penalty in (None, trap.penalty)
        return False


declare_facts(
    FactForm("flags", or_none(SPACE_LIST), "flags"),
    _Traps("trap", Slot(_read_trap, _write_trap), "traps", truth=_laid),
)
