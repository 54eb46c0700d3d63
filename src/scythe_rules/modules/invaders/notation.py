"""Flags and Traps in a record."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ...model.draft import Draft, edit
from ...model.state import State, Trap
from ...notation.facts import Fact, FactForm, Repeated, Values, declare_facts
from ...notation.patterns import SPACE, Slot, join, many, one_of, or_none, or_unknown
from ...notation.words import ASSETS, Words
from . import traps

_PENALTY = one_of(ASSETS, "penalty")
_ANY_PENALTY = or_unknown(_PENALTY, None)


def _read_trap(words: Words) -> Values:
    penalty, space, armed = _ANY_PENALTY.read(words), words.space(), not words.accept("disarmed")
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
    FactForm("flags", or_none(many(SPACE)), "flags"),
    _Traps("trap", Slot(_read_trap, _write_trap), "traps", truth=_laid),
)
