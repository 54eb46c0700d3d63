"""What a position is worth to one player: the final score, less a price for each turn to come."""

from functools import lru_cache, partial

from .. import queries
from ..components import player_mat
from ..components.mats import MOST_DIAL, MOST_STARS, MOST_WORKERS, Column
from ..components.memo import memo
from ..components.names import Bottom, Box, Mat, Section, Space, Star, Terrain
from ..model.state import Player, State, Stock
from . import fights, inputs
from .appraisal import STAR, sites_of
from .efforts import FAR, objective_gap, regions, track_gaps
from .geography import geography_of, nearness_for
from .weights import Fact, Weights

#: About what an opponent gains in a turn, and so what a turn must bring to be worth taking.
TURN = 5.0
_PIECES = (Star.UPGRADES, Star.MECHS, Star.STRUCTURES, Star.RECRUITS)
_USUAL, _MINED = frozenset(Star), (Terrain.TUNDRA, Terrain.MOUNTAIN, Terrain.FOREST, Terrain.FARM)
#: About so many of the actions that `efforts` counts fit in a turn.
_PACE = 1.5
#: The effort for a star that is not to be had.
_NEVER = 12.0


@lru_cache(maxsize=4096)
def _columns(mat: Mat, discounts: tuple[Bottom, ...]) -> list[tuple[Column, int]]:
    return [(x, x.cost - discounts.count(x.bottom)) for x in player_mat(mat).columns]


def _pieces_left(me: Player) -> tuple[int, ...]:
    return 6 - len(me.upgrades), 4 - len(me.mechs), sites_of(me).count(None), 4 - len(me.recruits)


def _piece_gaps(me: Player, held: Stock, stars: list[Star]) -> list[float]:
    sections = zip(_columns(me.mat, me.discounts), _pieces_left(me), held, _PIECES, strict=False)
    return [
        left + max(0, left * cost - count) / 4 if star in stars else _NEVER
        for (_, cost), left, count, star in sections
    ]


def _open_stars(state: State, player: Player) -> list[Star]:
    progress = queries.star_progress(state, player.faction).items()
    return [star for star, goal in progress for _ in range(goal.open)]


def _deadline(state: State, rival: Player) -> float:
    """The turn count at which an opponent may end the game, in rounds."""
    automa = queries.automa(state)
    if automa and automa.faction is rival.faction:
        passed = sum([place <= automa.marker for place in automa.star_places])
        effort = 1.6 * (automa.star_places[passed - len(rival.stars) - 1] - automa.marker)
    else:
        held, stars = queries.spendable(state, rival.faction), _open_stars(state, rival)
        gaps = _piece_gaps(rival, held, stars) + track_gaps(rival, stars)
        effort = sum(sorted(gaps + [4.0] * bool(rival.objectives))[: MOST_STARS - len(rival.stars)])
    return state.round + effort / _PACE


class Setting(dict[Space, tuple[int, int, int, float, int]]):
    """What seldom changes in a search. For each space: its nearness to an encounter, to a Factory
    card and to an opponent's fighter, that one's strength, and its nearness to the Factory."""

    def __init__(self, state: State, me: Player) -> None:
        self.stars, self.factory = _open_stars(state, me), state.board.factory
        self.encounters, self.past_factory = (
            state.encounters,
            queries.past_factory(state, me.faction),
        )
        self.nearness, geography = nearness_for(state, me), geography_of(state.board)
        self.enemies: dict[Space, Player] = {}
        self.prey: dict[Space, float] = {}
        self.exposed: set[Space] = set()
        #: The facts of each way in which the player's pieces have stood.
        self.grounds: dict[object, list[Fact]] = {}
        #: What the opponents' stars and territories are worth, on average.
        self.rivalry = 0.0
        for rival in state.players:
            if rival is me:
                continue
            fighters = geography.territories.intersection((rival.character, *rival.mechs))
            spaces = fighters | geography.territories.intersection(rival.workers)
            self.enemies |= dict.fromkeys(spaces, rival)
            self.prey |= {space: fights.threat(state, rival, space) for space in fighters}
            worth = 1.5 * (len(spaces) + 2 * (self.factory in spaces)) + 3 * len(rival.stars)
            self.rivalry += worth / (len(state.players) - 1)
            if player_mat(rival.mat).columns:
                near = nearness_for(state, rival)
                self.exposed.update(*[near.within_a_move(space) for space in fighters])
            else:
                self.exposed.update(*[geography.around[space] for space in spaces])

    def __missing__(self, space: Space) -> tuple[int, int, int, float, int]:
        shares = self.nearness[space]
        encounter = max([shares.get(x, 0.0) for x in self.encounters], default=0.0)
        centre = int(10 * shares.get(self.factory, 0.0))
        targets = [(shares.get(x, 0.0) / (6 + threat), x) for x, threat in self.prey.items()]
        prey, threat = 0, 0.0
        if targets and Star.COMBAT in self.stars:
            prey, threat = int(10 * shares.get(max(targets)[1], 0.0)), self.prey[max(targets)[1]]
        self[space] = int(10 * encounter), centre * (not self.past_factory), prey, threat, centre
        return self[space]


class Valuer:
    """Judges the positions of one search, for one seat. It reads no opponent's hidden card."""

    def __init__(self, state: State, seat: int, weights: Weights) -> None:
        self.seat, self.weights, self.map = seat, weights, geography_of(state.board)
        rivals = state.players[:seat] + state.players[seat + 1 :]
        self.deadline = min([_deadline(state, each) for each in rivals], default=1e6)
        self.strongest = max([each.power for each in rivals], default=0)
        me, automata = state.players[seat], [x.mat for x in rivals if not player_mat(x.mat).columns]
        self.who = inputs.named, "is", me.faction, me.mat, len(state.players), *automata
        self.regions = memo(partial(regions, state.board))
        #: How many the player is after.
        self.stars = MOST_STARS
        self._settings: dict[object, Setting] = {}
        self._bonuses: dict[object, int] = {}

    def setting(self, state: State) -> Setting:
        me = state.players[self.seat]
        others = [(x.character, x.mechs, x.workers) for x in state.players if x is not me]
        known = (me.abilities, me.stars, me.factory_card, state.encounters, *others)
        if known not in self._settings:
            self._settings[known] = Setting(state, me)
        return self._settings[known]

    def bonus(self, state: State, me: Player) -> int:
        if (sites := sites_of(me)) not in self._bonuses:
            self._bonuses[sites] = queries.structure_bonus(state, me.faction) or 0
        return self._bonuses[sites]


class Portrait:
    """One player at one moment, as facts to be weighed."""

    def __init__(self, valuer: Valuer, state: State) -> None:
        self.valuer, self.state, self.setting = valuer, state, valuer.setting(state)
        self.me = me = state.players[valuer.seat]
        self.sites, stars = sites_of(me), self.setting.stars
        held = queries.spendable(state, me.faction)
        self.spaces = spaces = {me.character, *me.mechs, *me.workers, *self.sites}
        gaps = []
        for card in me.objectives if Star.OBJECTIVE in stars else ():
            missing = [max(0, n - len(spaces & x)) for x, n in valuer.regions(card)]
            gaps.append(objective_gap(card, me, held, missing, valuer.strongest))
        gaps = sorted(gaps)[: stars.count(Star.OBJECTIVE)]
        piece_gaps = _piece_gaps(me, held, stars)
        nearest = sorted(gaps + piece_gaps + track_gaps(me, stars))[: valuer.stars - len(me.stars)]
        self.effort = effort = sum(nearest)
        deadline = min(24.0, max(0.0, _PACE * (valuer.deadline - state.round)))
        soon = min(effort, deadline)
        self.stage = stage = (soon < 2.5) + (soon < 5) + (soon < 9) + (soon < 15)
        self.band = band = (me.popularity >= 7) + (me.popularity >= 13)
        self.strength = min(me.power, MOST_DIAL) + (me.hand[-1] if me.hand else 0)
        tokens = len(me.flags) + len(me.traps)
        self.facts: list[Fact] = [
            valuer.who,
            (inputs.clock, int(effort), int(deadline)),
            (inputs.amount, "effort", int(4 * effort)),
            (inputs.amount, "time", int(4 * soon)),
            (inputs.engine, int(soon) // 2, len(me.upgrades), len(me.mechs), len(me.recruits)),
            (inputs.upkeep, len(me.workers), not me.power, not me.popularity, not me.coins, stage),
            (inputs.named, "has", *me.upgrades, *me.abilities),
            (inputs.named, "enlisted", *me.recruits),
            (inputs.named, "built", *[n for n, site in enumerate(self.sites) if site]),
            (inputs.named, "star", *me.stars),
            (inputs.ladder, "stars", len(me.stars), MOST_STARS),
            (inputs.ladder, "objective", 2 * (FAR - gaps[0]) // 1 if gaps else 0, 12),
            (inputs.track, "power", me.power, 16, Star.POWER in stars),
            (inputs.track, "popularity", me.popularity, 18, False),
            (inputs.track, "workers", len(me.workers), MOST_WORKERS, Star.WORKERS in stars),
            (inputs.track, "cards", len(me.hand), 6, Star.COMBAT in stars),
            (inputs.ladder, "strength", self.strength * (Star.COMBAT in stars), 12, 2),
            (inputs.ladder, "coins", me.coins, 5),
            (inputs.fame, me.popularity, stage),
            (inputs.earnings, "coin", me.coins + valuer.bonus(state, me), stage, 0),
            (inputs.earnings, "star", len(me.stars), stage, band),
            (inputs.earnings, "pair", sum(held) // 2, stage, band),
            (inputs.earnings, "token", tokens, stage, band),
        ]
        if me.factory_card:
            self.facts.append((inputs.card, me.factory_card, me.section is Section.FACTORY))
        self.wants = {Terrain.VILLAGE: (MOST_WORKERS - len(me.workers), 0, False, False)}
        barred = queries.barred_section(state, me.faction)
        for (x, cost), left, count, gap, terrain in zip(
            _columns(me.mat, me.discounts), _pieces_left(me), held, piece_gaps, _MINED, strict=False
        ):
            need, short = max(0, left * cost - count), max(0, cost - count)
            self.wants[terrain] = min(need, 9), short, x.section is Section.PRODUCE, gap in nearest
            facts = x.coins, cost, left, count, x.section is barred, gap in nearest
            self.facts.append((inputs.column, x.bottom, x.section, *facts))
        pieces = me.character, me.mechs, me.workers, self.sites, stage, band, self.strength
        if pieces not in self.setting.grounds:
            self.setting.grounds[pieces] = [
                fact
                for x in valuer.map.terrain.keys() & spaces
                for fact in self.ground(
                    x, me.workers.count(x), me.mechs.count(x), me.character is x
                )
            ]
        self.facts += self.setting.grounds[pieces]
        crews = []
        for space in {*me.workers, me.mill or me.workers[0]}:
            crews += self.labour(space, me.workers.count(space), space in me.mechs)
        yields = sorted([min(size, need) for _, _, size, need, *_ in crews])
        beyond = sum(yields[: -2 - (Box.PRODUCE in me.upgrades) - (me.mill is not None)])
        self.facts += *crews, (inputs.amount, "yield out of reach", beyond)

    def site(self, space: Space, crew: int, mechs: int, character: bool) -> list[Fact]:
        """The facts of one space with these units on it. No other facts depend much on them."""
        return self.ground(space, crew, mechs, character) + self.labour(space, crew, mechs > 0)

    def labour(self, space: Space, crew: int, carried: bool) -> list[Fact]:
        terrain, size = self.valuer.map.terrain[space], crew + (space is self.me.mill)
        want = self.wants.get(terrain, (0, 0, False, False))
        return [(inputs.crew, terrain, size, *want, carried)] if size else []

    def ground(self, space: Space, crew: int, mechs: int, character: bool) -> list[Fact]:
        setting, facts = self.setting, list[Fact]()
        present = crew or mechs or character
        held = present or (space in self.sites and space not in setting.enemies)
        if held and space in self.valuer.map.territories:
            count = 3 if space is setting.factory else 1
            facts.append((inputs.earnings, "territory", count, self.stage, self.band))
        if crew:
            facts.append((inputs.named, "crew", space))
        if mechs or character:
            encounter, factory, prey, threat, centre = setting[space]
            edge = int(self.strength - threat) if prey else 0
            facts.append((inputs.hunter, prey, edge, centre, self.stage))
            if character:
                facts.append((inputs.explorer, encounter, factory, self.stage))
        if present and space in setting.exposed:
            guard = (
                "none" if not (mechs or character) else "strong" if self.strength > 8 else "weak"
            )
            facts.append((inputs.named, "exposed", guard, *["crew"] * crew))
        return facts

    def worth(self) -> float:
        """In coins."""
        worth = self.valuer.weights.total(self.facts)
        if not _USUAL.issuperset(self.setting.stars):
            # The weights know the usual goals. A module's own count by their progress.
            for star, goal in queries.star_progress(self.state, self.me.faction).items():
                if goal.open and star not in _USUAL:
                    worth += STAR * min(1.0, goal.count / goal.needed) ** 2
        return worth
