"""Going on after a broken turn, for `--keep-going`.

What the rest of that turn did is unknown, so it is dropped and whatever it could have changed is
put in doubt. A later fault is reported only if its rule reads nothing that is in doubt.
"""

from collections.abc import Sequence

from ...components.names import Faction, Section, Space, Terrain
from ...engine.rulings import break_off
from ...errors import Reason
from ...model.draft import edit, freeze, thaw
from ...model.machine import Phase
from ...model.state import State, seat_of
from ...notation.actions import BottomAction, FactoryAction, Skipping, TopAction
from ...notation.asides import Bribing
from ...notation.entries import FACTS, Fact
from ...notation.fighting import Fighting
from ...notation.forms import FAULTS_DEPEND, Clause, Doubt, Note, within
from ...notation.moving import Moving
from ...rules.bottom_actions import self_and_neighbours
from .readings import Fault

#: What a fault depends on, by its key or its rule. Any other depends on everything.
_READS = {
    **dict.fromkeys(
        (
            *("turn.order", "turn.section", "turn.sequence", "turn.sequence/top"),
            *("turn.sequence/bottom", "turn.bribe", "gain.coins", "bolster.gain", "trade.gain"),
            *("trade.gain/kind", "produce.territory/barren", "setup.cards/value"),
            *("setup.cards/encounter", "encounter.option/second", "end.sixth-star"),
            *("deploy.place/ground", "build.place/ground", "produce.count/twice"),
            *("deploy.mech", "build.structure", "upgrade.cube", "upgrade.cube/slot"),
            *("enlist.recruit", "enlist.recruit/bonus", "record.check/absent"),
        ),
        Doubt.NONE,
    ),
    **dict.fromkeys(("move.range", "move.count", "produce.count", "factory.move"), Doubt.MAT),
}
_LINK_RULES = ("move.adjacent", "move.river", "move.lake", "move.home-base")


def _spaces(state: State, clauses: Sequence[Clause]) -> int:
    mask = 0
    for place in within(tuple(clauses)):
        if isinstance(place, Space | Terrain):
            mask |= place.bit if isinstance(place, Space) else state.board.of(place)
    return mask & state.board._territories


class Doubts:
    def __init__(self) -> None:
        self._of = dict.fromkeys(Faction.every(), Doubt.NONE)
        #: The territories where somebody may be, or may have left something.
        self._spaces = 0
        self.any = False

    def _meets(self, state: State, faction: Faction, spaces: int) -> None:
        """Whoever has something on these spaces may have been fought or driven off."""
        for other in state.players:
            is_there = spaces & (other._units | other._built | other._armed)
            if is_there and other.faction is not faction:
                self._of[other.faction] |= Doubt.TRACKS | Doubt.BOARD
                self._of[faction] |= Doubt.TRACKS

    def drop(self, state: State, faction: Faction, clauses: Sequence[Clause] | None) -> None:
        """Note clauses that happened at the table and are not played. None stands for any turn."""
        self.any = True
        if state.player(faction)._traits.plays_turn:
            clauses = None
        for other in state.players:
            if other._traits.commits and (clauses is None or Fighting in map(type, clauses)):
                self._of[other.faction] |= Doubt.MAT
        spaces = state.board._territories if clauses is None else _spaces(state, clauses)
        self._of[faction] |= Doubt.ALL if clauses is None else Doubt.NONE
        for clause in clauses or ():
            self._of[faction] |= clause.changes()
            if isinstance(clause, Bribing):
                self._of[clause.taker] |= Doubt.TRACKS
                self._of[clause.giver or faction] |= Doubt.TRACKS
        self._spaces |= spaces
        self._meets(state, faction, spaces)
        if clauses is None or any(isinstance(clause, BottomAction) for clause in clauses):
            for seat in self_and_neighbours(seat_of(state, faction), len(state.players)):
                neighbour = state.players[seat]
                if neighbour.recruits or Doubt.MAT in self._of[neighbour.faction]:
                    self._of[neighbour.faction] |= Doubt.TRACKS

    def break_off(self, state: State, clauses: Sequence[Clause], fault: Fault) -> State:
        """The state after a broken turn. A top action that was done stays done."""
        section, at = _section_of(state, clauses), min(fault.clause, len(clauses) - 1)
        is_done = fault.at and fault.at.phase in (Phase.BOTTOM, Phase.END)
        if fault.at and is_done and not isinstance(clauses[at], Moving | Note):
            self.drop(fault.at, state.on_turn, clauses[fault.clause :])
            return break_off(fault.at, section)
        self.drop(state, state.on_turn, clauses)
        return break_off(state, section)

    def spread(self, state: State, faction: Faction, clauses: Sequence[Clause]) -> None:
        """Before a later turn: its effects are in doubt if what it builds on is."""
        spaces = _spaces(state, clauses)
        is_astray = any(Doubt.BOARD in doubt for doubt in self._of.values())
        if is_astray and state.player(faction)._traits.plays_turn:
            spaces = self._spaces = state.board._territories  # Its moves follow from the board.
        if spaces & self._spaces:
            self._of[faction] |= Doubt.TRACKS | Doubt.BOARD
        if self._of[faction] & (Doubt.BOARD | Doubt.MAT):
            self._of[faction] |= Doubt.TRACKS | Doubt.BOARD
            self._spaces |= spaces
            self._meets(state, faction, spaces)
        if any(isinstance(clause, BottomAction) for clause in clauses):
            for other, doubt in self._of.items():
                self._of[other] |= Doubt.TRACKS if Doubt.MAT in doubt else Doubt.NONE

    def excuse_turn(self, state: State, faction: Faction, reason: Reason) -> bool:
        """Whether a fault in a turn may be no more than an echo of an earlier one."""
        if reason.rule.partition(".")[0] in ("combat", "objective"):
            return self.any
        reads = (_READS | FAULTS_DEPEND).get(reason.key, Doubt.ALL)
        if reason.rule in _LINK_RULES:
            # Abilities link to what a player holds, but nothing else changes a worker's ways.
            is_linked = state.player(faction).abilities and ("unit", "worker") not in reason.facts
            reads = Doubt.MAT | Doubt.BOARD if is_linked else Doubt.MAT
        return bool(self._of[faction] & reads)

    def excuse_fact(self, faction: Faction | None, fact: Fact) -> bool:
        depends = FACTS[fact.name].depends
        if faction is None or depends is Doubt.ANYBODY:
            return self.any
        return bool(self._of[faction] & depends)


def _section_of(state: State, clauses: Sequence[Clause]) -> Section | None:
    """The section that a written turn picked."""
    player = state.players[state.active]
    for clause in () if player._traits.plays_turn else clauses:
        if isinstance(clause, TopAction | FactoryAction | Skipping | Moving):
            return clause.section
        if isinstance(clause, BottomAction):
            return state.rules.mats[player.mat].column(clause.action).section
    return None


def with_any_section(state: State) -> State:
    """The same, if the player on turn had picked no section before."""
    game = thaw(state)
    edit(game, game.active).section = None
    game._moves = ()
    return freeze(game)
