"""What the heuristic knows of a map: the kinds of territory, and how far apart they lie."""

from functools import lru_cache

from .. import queries
from ..components import YIELDS, Board
from ..components.names import Ability, Faction, Mat, Space, Terrain, Unit
from ..engine.setup import new_game
from ..model.position import PlayerPosition, Position
from ..model.state import Player, State
from .lineups import without_automa

#: What is left of a prize for each further move that it takes to get there.
DISTANCE = 0.55
_FARTHEST = 6


class Geography:
    """A board, laid out for quick questions."""

    def __init__(self, board: Board) -> None:
        self.terrain = {space: board.terrain(space) for space in board.spaces}
        self.territories = self._of(*(each for each in Terrain if each is not Terrain.BASE))
        self.lakes = self._of(Terrain.LAKE)
        self.land = self.territories - self.lakes
        self.fertile = self._of(*YIELDS, Terrain.VILLAGE)
        self.around = {x: self.territories.intersection(board.neighbours(x)) for x in board.spaces}

    def _of(self, *terrains: Terrain) -> frozenset[Space]:
        return frozenset(space for space, terrain in self.terrain.items() if terrain in terrains)


geography_of = lru_cache(maxsize=64)(Geography)


class Nearness(dict[Space, dict[Space, float]]):
    """For a fighter on each space, the share that counts of a prize on each other space.

    The steps are those of a player alone on the board, so the answers last from game to game.
    """

    def __init__(self, modules: tuple[str, ...], faction: Faction, mechs: PlayerPosition) -> None:
        alone = new_game(
            [(faction, Mat.AGRICULTURAL)],
            seed=0,
            modules=without_automa(modules),
            position=Position(players={faction: mechs}),
        )
        self._steps = {
            space: queries.steps(alone, faction, Unit.CHARACTER, space)
            for space in alone.board.spaces
        }
        self._fading = DISTANCE ** (1 / queries.step_limit(alone, faction, Unit.CHARACTER))

    def __missing__(self, origin: Space) -> dict[Space, float]:
        shares, edge, share = {origin: 0.0}, {origin}, DISTANCE
        for _ in range(_FARTHEST):
            edge = {step for space in edge for step in self._steps[space]} - shares.keys()
            shares |= dict.fromkeys(edge, share)
            share *= self._fading
        self[origin] = shares
        return shares

    def within_a_move(self, origin: Space) -> list[Space]:
        return [space for space, share in self[origin].items() if share > DISTANCE**1.75]


def nearness_for(state: State, player: Player) -> Nearness:
    # Where Wayfare leads depends on who else is playing.
    lasting = tuple([each for each in player.abilities if each is not Ability.WAYFARE])
    return _nearness(state.modules, player.faction, player.slots, lasting)


@lru_cache(maxsize=256)
def _nearness(
    modules: tuple[str, ...],
    faction: Faction,
    slots: tuple[Ability, ...],
    abilities: tuple[Ability, ...],
) -> Nearness:
    """The modules settle the map, and what each ability does."""
    at_home = PlayerPosition(
        workers=["home"] * 2,
        mechs=["home"] * len(abilities),
        abilities=abilities,
        slots=slots or None,
    )
    return Nearness(modules, faction, at_home)
