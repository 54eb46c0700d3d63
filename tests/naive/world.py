"""The components, and a game as plain values."""

import json
from importlib.resources import files
from typing import NamedTuple


def _load(name):
    return json.loads((files("scythe_rules") / "components" / "data" / f"{name}.json").read_text())


BOARD, MATS, CARDS, AUTOMA = map(_load, ("board", "mats", "cards", "automa"))
FACTIONS = MATS["factions"] | {
    "vesna": {
        "power": 1,
        "combat_cards": 1,
        "ability": "technophile",
        "mechs": ["riverwalk", "speed"],
    },
    "fenris": {
        "power": 4,
        "combat_cards": 2,
        "ability": "influence",
        "mechs": ["leap", "horrify", "death-ray", "fanatical"],
        "bonuses": {"power": 3, "coins": 3, "popularity": 1, "cards": 3},
    },
}
TERRITORIES = BOARD["territories"]
BASES = {f"{faction}-base": facts for faction, facts in BOARD["home_bases_clockwise"].items()}
RIVERS = {frozenset(pair.split("-")) for pair in BOARD["rivers"]} | {
    frozenset((base, bank)) for base, facts in BASES.items() for bank in facts["river_to"]
}
TUNNELS = {name for name, facts in TERRITORIES.items() if facts["tunnel"]}
ENCOUNTERS = {name for name, facts in TERRITORIES.items() if facts["encounter"]}
FACTORY = "D4"
RESOURCES = ("oil", "metal", "wood", "food")
ASSETS = ("power", "popularity", "coins", "cards")
YIELDS = {"tundra": "oil", "mountain": "metal", "forest": "wood", "farm": "food"}
#: For each bottom action: what it costs, and what its recruit gives.
BOTTOMS = {
    "upgrade": ("oil", "power"),
    "deploy": ("metal", "coins"),
    "build": ("wood", "popularity"),
    "enlist": ("food", "cards"),
}
OFF_BOARD = "off-board"


def terrain(space):
    return TERRITORIES[space]["terrain"] if space in TERRITORIES else "base"


def of_terrain(kind):
    return {space for space in TERRITORIES if terrain(space) == kind}


def touching(space):
    return set((TERRITORIES.get(space) or BASES[space])["touches"])


def xy(space):
    facts = TERRITORIES.get(space) or BASES[space]
    return facts["x"], facts["y"]


LAKES = of_terrain("lake")
LAND = set(TERRITORIES) - LAKES


class Side(NamedTuple):
    faction: str
    mat: str
    power: int
    popularity: int
    coins: int
    hand: tuple
    objectives: tuple
    #: (kind, space) for each unit, and for each structure.
    units: tuple
    structures: tuple
    #: Those of the mechs, and the faction's own.
    abilities: tuple
    upgrades: tuple
    discounts: tuple
    recruits: tuple
    bonuses: tuple
    stars: tuple
    factory_card: int | None
    section: str | None
    flags: tuple
    #: (space, penalty, armed)
    traps: tuple
    home: str
    #: The four abilities on the faction mat.
    slots: tuple
    #: The encounter tokens taken, on a track that counts them.
    encounters: int = 0
    #: A faction for each star on a base.
    rivals: tuple = ()
    influence: int = 0
    #: Vesna's starting cards, and whether she or the Automa has had a card that no longer shows.
    own_cards: tuple = ()
    past_factory: bool = False
    bid: int = 0
    adjustment: int = 0
    resigned: bool = False

    @property
    def is_automa(self):
        return self.mat in AUTOMA["trackers"]

    @property
    def had_factory_card(self):
        return bool(self.factory_card or self.past_factory)

    def where(self, *kinds):
        """A space for each unit of these kinds, or of any kind."""
        return [space for kind, space in self.units if not kinds or kind in kinds]

    @property
    def fighters(self):
        return self.where("character", "mech")

    @property
    def character(self):
        return self.where("character")[0]

    @property
    def sites(self):
        return {space for _, space in self.structures}

    def site(self, structure):
        return dict(self.structures).get(structure)

    @property
    def armed(self):
        return {space for space, _, armed in self.traps if armed}


class Solo(NamedTuple):
    """The Automa's marker and its two discard piles."""

    marker: int
    played: frozenset
    top: int | None
    fought: frozenset


class World(NamedTuple):
    sides: tuple
    active: int
    #: (space, kind) for each resource token.
    goods: tuple
    tokens: frozenset
    deck: tuple
    discards: tuple
    offer: tuple
    tile: str | None
    #: In this turn: the once-a-turn abilities used, and whether a worker was forced to retreat.
    used: tuple
    routed: bool
    #: (unit, origin, target, cargo) for each step that began a combat which is still pending.
    attacks: tuple
    over: bool
    objective_deck: tuple
    modules: tuple
    #: The Triumph tiles.
    goals: tuple = ()
    #: Where Influence tokens lie.
    lying: frozenset = frozenset()
    solo: Solo | None = None

    @property
    def me(self):
        return self.sides[self.active]

    def others(self, seat):
        return [side for index, side in enumerate(self.sides) if index != seat]

    def enemy_spaces(self, seat):
        return {space for side in self.others(seat) for space in side.where()}

    def enemy_traps(self, seat):
        return {space for side in self.others(seat) for space in side.armed}

    def marked(self):
        """The territories with a token of any kind."""
        traps = {space for side in self.sides for space, _, _ in side.traps}
        return traps | {at for side in self.sides for at in side.flags} | self.tokens | self.lying

    def goods_on(self, *spaces):
        return [kind for space, kind in self.goods if space in spaces]

    def change(self, seat, **fields):
        sides = list(self.sides)
        sides[seat] = sides[seat]._replace(**fields)
        return self._replace(sides=tuple(sides))

    def put(self, space, kinds):
        return self._replace(goods=plus(self.goods, *[(space, kind) for kind in kinds]))

    def add(self, seat, field, *items):
        return self.change(seat, **{field: plus(getattr(self.sides[seat], field), *items)})


def plus(bag, *items):
    return tuple(sorted([*bag, *items]))


def minus(bag, *items):
    rest = list(bag)
    for item in items:
        rest.remove(item)
    return tuple(rest)


def sub_bags(items, most=None):
    """Every way to take some of the items, none included."""
    bags = {()}
    for item in sorted(items):
        bags |= {(*bag, item) for bag in bags if most is None or len(bag) < most}
    return bags


def then(worlds, action, *args):
    """Every world that the action leads to from any of these. After the end nothing happens."""
    results = set()
    for world in worlds:
        results |= {world} if world.over else action(world, *args)
    return results
