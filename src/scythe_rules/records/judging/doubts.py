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
from ...model.state import State
from ...notation.actions import BottomAction, FactoryAction, Revealing, Skipping, TopAction
from ...notation.asides import Bribing
from ...notation.entries import FACTS, Fact
from ...notation.fighting import Fighting
from ...notation.forms import Clause, Note, within
from ...notation.moving import Moving
from ...rules.bottom_actions import self_and_neighbours
from .readings import Fault

#: The faults that nothing in doubt can explain, and those that only a player's mat can.
_CERTAIN = (
    *("turn.order", "turn.section", "turn.sequence", "turn.sequence/top", "turn.sequence/bottom"),
    *("turn.bribe", "gain.coins", "bolster.gain", "trade.gain", "trade.gain/kind"),
    *("produce.territory/barren", "produce.count/twice", "setup.cards/value"),
    *("setup.cards/encounter", "encounter.option/second", "end.sixth-star"),
    *("deploy.place/ground", "build.place/ground", "deploy.mech", "build.structure"),
    *("upgrade.cube", "upgrade.cube/slot", "enlist.recruit", "enlist.recruit/bonus"),
)
_BY_THE_MAT = ("move.range", "move.count", "produce.count", "factory.move")
_SPARE_THE_MAT = (Moving, TopAction, Skipping, Fighting, Bribing, Revealing, Note)
_LINK_RULES = ("move.adjacent", "move.river", "move.lake", "move.home-base")


def _spaces(state: State, clauses: Sequence[Clause]) -> int:
    mask = 0
    for place in within(tuple(clauses)):
        if isinstance(place, Space | Terrain):
            mask |= place.bit if isinstance(place, Space) else state.board.of(place)
    return mask & state.board._territories


class Doubts:
    def __init__(self) -> None:
        #: Whose tracks and pieces are in doubt, and whose mat is too.
        self.players, self._mats = set[Faction](), set[Faction]()
        #: The territories where somebody may be, or may have left something.
        self._spaces = 0

    def _reach(self, state: State, spaces: int) -> None:
        """Whoever has something on these spaces may have been fought or driven off."""
        met = (x for x in state.players if spaces & (x._units | x._built | x._armed))
        self.players |= {state.on_turn, *(player.faction for player in met)}
        self._spaces |= spaces

    def drop(self, state: State, clauses: Sequence[Clause] = ()) -> None:
        """Note clauses that happened at the table and are not played. With none, any may have."""
        is_unknown = not clauses or state.players[state.active]._traits.plays_turn
        self._reach(state, state.board._territories if is_unknown else _spaces(state, clauses))
        if is_unknown or not all(isinstance(clause, _SPARE_THE_MAT) for clause in clauses):
            self._mats.add(state.on_turn)
            near = (state.players[x] for x in self_and_neighbours(state.active, len(state.players)))
            self.players |= {player.faction for player in near if player.recruits}
        for bribe in (clause for clause in clauses if isinstance(clause, Bribing)):
            self.players |= {bribe.taker, bribe.giver or state.on_turn}

    def break_off(self, state: State, clauses: Sequence[Clause], fault: Fault) -> State:
        """The state after a broken turn. A top action that was done stays done."""
        section, at = _section_of(state, clauses), min(fault.clause, len(clauses) - 1)
        is_done = fault.at and fault.at.phase in (Phase.BOTTOM, Phase.END)
        if fault.at and is_done and not isinstance(clauses[at], Moving | Note):
            self.drop(fault.at, clauses[fault.clause :])
            return break_off(fault.at, section)
        self.drop(state, clauses)
        return break_off(state, section)

    def spread(self, state: State, clauses: Sequence[Clause]) -> None:
        """Before a later turn: its effects are in doubt if what it builds on is."""
        spaces = _spaces(state, clauses)
        if state.players[state.active]._traits.plays_turn:
            self.drop(state)  # Its moves follow from the whole board.
        elif spaces & self._spaces or state.on_turn in self.players:
            self._reach(state, spaces)

    def excuse_turn(self, state: State, reason: Reason) -> bool:
        """Whether a fault in a turn may be no more than an echo of an earlier one."""
        player = state.players[state.active]
        if reason.rule.partition(".")[0] in ("combat", "objective"):
            return bool(self.players)
        # Abilities link to what a player holds, but nothing else changes a worker's ways.
        is_plain = not player.abilities or ("unit", "worker") in reason.facts
        if reason.key in _BY_THE_MAT or (reason.rule in _LINK_RULES and is_plain):
            return player.faction in self._mats
        return player.faction in self.players and reason.key not in _CERTAIN

    def excuse_fact(self, faction: Faction | None, fact: Fact) -> bool:
        is_own = faction and not FACTS[fact.name].rests_on_all
        return faction in self.players if is_own else bool(self.players)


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
