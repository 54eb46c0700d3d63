"""What the heuristic knows of a map: the kinds of territory, and how far apart they lie."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from .. import Player, PlayerPosition, Position, State, new_game, queries
from ..components import YIELDS, Board, player_mat
from ..components.names import Ability, Faction, Mat, Space, Terrain, Unit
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
        self.fertile = {x: self.terrain[x] for x in self._of(*YIELDS, Terrain.VILLAGE)}
        self.factory = board.factory
        #: For how many territories each space scores.
        self.counts = {x: int(x in self.territories) for x in board.spaces} | {self.factory: 3}
        self.around = {x: self.territories.intersection(board.neighbours(x)) for x in board.spaces}

    def _of(self, *terrains: Terrain) -> frozenset[Space]:
        return frozenset(space for space, terrain in self.terrain.items() if terrain in terrains)


geography_of = lru_cache(maxsize=64)(Geography)


class Nearness(dict[Space, dict[Space, float]]):
    """For a fighter on each space, the share that counts of a prize elsewhere, nearest first.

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
        shares, edge, share = {origin: 1.0}, {origin}, DISTANCE
        for _ in range(_FARTHEST):
            edge = {step for space in edge for step in self._steps[space]} - shares.keys()
            shares |= dict.fromkeys(edge, share)
            share *= self._fading
        self[origin] = shares
        return shares

    def within_a_move(self, origin: Space) -> Iterable[Space]:
        shares = self[origin]
        return takewhile(lambda space: shares[space] > DISTANCE**1.75, shares)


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


class Opponents:
    """Where the others stand, and where they could attack next."""

    def __init__(self, state: State, me: Player) -> None:
        geography = geography_of(state.board)
        self.players = [each for each in state.players if each is not me]
        self.on: dict[Space, Player] = {}
        self.reach: set[Space] = set()
        #: The combats worth having, for each power, popularity and hand of the player's.
        self.quarries: dict[object, list[tuple[float, Space]]] = {}
        for rival in self.players:
            fighters = geography.territories.intersection((rival.character, *rival.mechs))
            spaces = fighters | geography.territories.intersection(rival.workers)
            self.on |= dict.fromkeys(spaces, rival)
            if player_mat(rival.mat).columns:
                self.reach.update(*map(nearness_for(state, rival).within_a_move, fighters))
            else:
                self.reach.update(*[geography.around[space] for space in spaces])
