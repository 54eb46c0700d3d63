"""What stands on each space, packed so that the most crowded territory still fits its hex."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .. import Asset, Faction, Player, Space, State, Stock, Terrain, Unit, queries
from ..components import YIELDS
from .captions import amounts, trap_name
from .markup import WHITE, bold, element, label, placed, tag, use
from .symbols import piece
from .terrain import HEADING, Map
from .words import Words


class Group(NamedTuple):
    """Like pieces on one space."""

    faction: Faction | None
    shape: str
    name: str
    size: int = 1
    penalty: Asset | None = None


def units_of(player: Player) -> Counter[tuple[Unit, Space]]:
    sites = (player.character,), player.mechs, player.workers
    kinds = zip((Unit.CHARACTER, Unit.MECH, Unit.WORKER), sites, strict=True)
    return Counter((unit, space) for unit, spaces in kinds for space in spaces)


def _groups(state: State, say: Words) -> Iterator[tuple[Space, Group]]:
    for player in state.players:
        for (unit, space), count in units_of(player).items():
            what = say(f"amount-{unit}", count=count) if count > 1 else say.name(unit)
            yield space, Group(player.faction, unit, what, count)
    for player in state.players:
        faction = player.faction
        yield from ((at, Group(faction, x, say.name(x))) for x, at in player.structures.items())
        yield from ((at, Group(faction, "flag", say("shape-flag"))) for at in player.flags)
        for trap in player.traps:
            shape = "trap" if trap.armed else "disarmed"
            yield trap.space, Group(faction, shape, trap_name(trap, say), 1, trap.penalty)
        for rival, n in Counter(queries.rivals(state, faction)).items():
            yield state.board.home(rival), Group(faction, "rival", say("map-stars", count=n), n)
    for space in queries.influence(state):
        yield space, Group(None, "influence", say("map-influence"))


def groups_by_space(state: State, say: Words) -> dict[Space, tuple[Group, ...]]:
    found: dict[Space, tuple[Group, ...]] = dict.fromkeys(state.board.spaces, ())
    for space, group in _groups(state, say):
        # The Automa's character may be off the board.
        if space in found:
            found[space] += (group,)
    return found


def _draw_group(group: Group) -> str:
    plain = group.shape == "disarmed"
    shape = piece(group.shape, group.faction) if group.faction and not plain else use(group.shape)
    if group.penalty:
        return shape + tag("circle", r=9, fill=WHITE) + use(group.penalty)
    return shape + use("badge") + bold(group.size, 10, 17, 14) if group.size > 1 else shape


def _pieces(groups: tuple[Group, ...], middle: float, *, roomy: bool) -> Iterator[str]:
    if len(groups) <= (3 if roomy else 4):
        rows, scale = [groups], (1.2, 1.2, 0.98, 0.76)[len(groups) - 1]
    else:
        half = (len(groups) + 1) // 2
        rows = [groups[:half], groups[half:]]
        scale = 0.88 if roomy and half < 4 else min(0.7, 2.8 / half)
    for level, row in enumerate(rows):
        y = middle + (level - (len(rows) - 1) / 2) * 38 * scale
        for index, group in enumerate(row):
            x = (index - (len(row) - 1) / 2) * 36 * scale
            yield placed(x, y, _draw_group(group), scale=scale)


def _resources(stock: Stock, y: float) -> Iterator[str]:
    """A chip for each kind. The hex narrows downwards, so a second row holds only one."""
    chips = [(kind, str(count)) for kind, count in stock._asdict().items() if count]
    for level, row in enumerate((chips[:3], chips[3:])):
        widths = [22 + 8 * len(count) for _, count in row]
        x = -(sum(widths) + len(row) - 1) / 2
        for (kind, count), width in zip(row, widths, strict=True):
            chip = tag("rect", y=-9, width=width, height=18, rx=6, fill=WHITE, stroke="#7b776d")
            yield placed(x, y + 19 * level, chip, use(kind, 10), bold(count, 8 + width / 2, 5, 14))
            x += width + 1


@lru_cache(maxsize=2048)
def _draw(land: Map, space: Space, groups: tuple[Group, ...], stock: Stock, token: bool) -> str:
    say, terrain, stocked = land.say, land.board.terrain(space), any(stock)
    is_base = terrain is Terrain.BASE
    about = [say("map-piece", faction=who, what=x) if who else x for who, _, x, *_ in groups]
    about += amounts(stock, say), say("map-token") if token else ""
    where = land.place(space) if is_base else f"{space} {say.name(terrain)}"
    what = ", ".join(filter(None, about)) or say("map-empty")
    # The clear hex gives the tooltip something to hover over.
    parts = [element("title", say("labelled", label=where, text=what)), use("hex", fill_opacity=0)]
    if groups and not is_base:
        parts.append(placed(-31, HEADING + 2, use(terrain), scale=0.85))
    elif not is_base:
        parts.append(placed(0, 0 if stocked else 9, use(terrain), scale=1.8, opacity=0.55))
    if space in land.board.encounters:
        parts.append(use("encounter" if token else "visited", 31, HEADING + 1))
    lift = 20 if is_base and land.banner_side(space) > 0 else 0
    parts += _pieces(groups, (-1 if stocked else 8) - lift, roomy=not (is_base or stocked))
    parts += _resources(stock, 34 - lift)
    return placed(*land.centre(space), *parts, text_anchor="middle")


def _described(land: Map, space: Space) -> str:
    terrain = land.board.terrain(space)
    crop = Unit.WORKER if terrain is Terrain.VILLAGE else YIELDS.get(terrain)
    return placed(
        *land.centre(space),
        placed(0, -8, use(terrain), scale=1.35),
        label(land.say.name(terrain), 0, 24, 15),
        label(land.say.name(crop), 0, 40, 13, font_style="italic") if crop else "",
        use("encounter", 31, HEADING + 1) if space in land.board.encounters else "",
        text_anchor="middle",
    )


def contents(land: Map, state: State | None) -> list[str]:
    """One layer for each space. Without a state, each territory's terrain and yield, in words."""
    if state is None:
        return [_described(land, space) for space in land.territories]
    stocks, tokens = state.resources, state.encounters
    return [
        _draw(land, space, groups, stocks.get(space, Stock()), space in tokens)
        for space, groups in groups_by_space(state, land.say).items()
    ]
