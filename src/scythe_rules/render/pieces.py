"""What stands on each space, packed so that the most crowded territory still fits its hex."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import attrs

from ..components.board import YIELDS
from ..components.names import Asset, Faction, Space, Terrain, Unit
from ..components.spaces import SPACES
from ..model.state import NO_STOCK, Player, State, Stock
from ..printed import BASES, COORDINATES, ENCOUNTERS, TERRAIN
from . import words
from .markup import INK, WHITE, bold, element, label, placed, tag
from .symbols import piece, use
from .terrain import HEADING, centre, emblem


@attrs.frozen
class Group:
    """Like pieces of one faction on one space, as everybody at the table sees them."""

    faction: Faction
    shape: str
    name: str
    count: int = 1
    penalty: Asset | None = None

    def __str__(self) -> str:
        what = self.name if self.count == 1 else words.several(self.count, self.name)
        return f"{words.title(self.faction)} {what}"


def units_of(player: Player) -> dict[Unit, tuple[Space, ...]]:
    return {
        Unit.CHARACTER: (player.character,),
        Unit.MECH: player.mechs,
        Unit.WORKER: player.workers,
    }


def _groups(state: State) -> Iterator[tuple[Space, Group]]:
    for player in state.players:
        for unit, spaces in units_of(player).items():
            for space in dict.fromkeys(spaces):
                yield space, Group(player.faction, unit.value, unit.value, spaces.count(space))
    for player in state.players:
        for structure, space in player.structures.items():
            yield space, Group(player.faction, structure.value, words.title(structure))
        for space in player.flags:
            yield space, Group(player.faction, "flag", "Flag")
        for trap in player.traps:
            shape, penalty = "trap" if trap.armed else "disarmed", trap.penalty
            name = words.trap_name(trap)
            yield trap.space, Group(player.faction, shape, name, 1, penalty if trap.shown else None)


def groups_by_space(state: State) -> dict[Space, tuple[Group, ...]]:
    found: dict[Space, tuple[Group, ...]] = dict.fromkeys(SPACES, ())
    for space, group in _groups(state):
        found[space] += (group,)
    return found


def draw_group(group: Group) -> str:
    shape = use("disarmed") if group.shape == "disarmed" else piece(group.shape, group.faction)
    if group.penalty:
        return shape + tag("circle", r=9, fill=WHITE) + use(group.penalty)
    if group.count > 1:
        badge = tag("circle", cx=10, cy=12, r=8.5, fill=WHITE, stroke=INK)
        return shape + badge + bold(group.count, 10, 17, 14)
    return shape


def _pieces(groups: tuple[Group, ...], middle: float, *, roomy: bool) -> Iterator[str]:
    if len(groups) <= (3 if roomy else 4):
        rows, scale = [groups], (1.2, 1.2, 0.98, 0.76)[len(groups) - 1]
    else:
        half = (len(groups) + 1) // 2
        rows, scale = [groups[:half], groups[half:]], 0.88 if roomy and half < 4 else 0.7
    for level, row in enumerate(rows):
        y = middle + (level - (len(rows) - 1) / 2) * 38 * scale
        for index, group in enumerate(row):
            x = (index - (len(row) - 1) / 2) * 36 * scale
            yield placed(x, y, draw_group(group), scale=scale)


def _resources(stock: Stock, y: float) -> Iterator[str]:
    """A chip for each kind. The hex narrows downwards, so a second row holds only one."""
    chips = [(kind, str(count)) for kind, count in stock._asdict().items() if count]
    for level, row in enumerate((chips[:3], chips[3:])):
        widths = [22 + 8 * len(count) for _, count in row]
        x = -(sum(widths) + len(row) - 1) / 2
        for (kind, count), width in zip(row, widths, strict=True):
            chip = tag("rect", y=-9, width=width, height=18, rx=6, fill=WHITE, stroke="#7b776d")
            amount = bold(count, 8 + width / 2, 5, 14)
            yield placed(x, y + 19 * level, chip, use(kind, 10), amount)
            x += width + 1


@lru_cache(maxsize=2048)
def _draw(space: Space, groups: tuple[Group, ...], stock: Stock, token: bool) -> str:
    terrain, stocked = TERRAIN[space], stock != NO_STOCK
    about = [*map(str, groups), words.amounts(stock), "encounter token" if token else ""]
    summary = ", ".join(filter(None, about)) or "empty"
    kind = "" if space.bit & BASES else f" {terrain}"
    # The clear hex gives the tooltip something to hover over.
    parts = [
        element("title", f"{words.place(space)}{kind}: {summary}"),
        use("hex", fill_opacity=0),
    ]
    if kind and groups:
        parts.append(emblem(terrain, -31, HEADING + 2, 0.85))
    elif kind:
        parts.append(emblem(terrain, 0, 0 if stocked else 9, 1.8, opacity=0.55))
    if space.bit & ENCOUNTERS:
        parts.append(use("encounter" if token else "visited", 31, HEADING + 1))
    # The bases' names are at their foot, but for the two on top of the map.
    lift = 20 if not kind and COORDINATES[space][1] >= 0 else 0
    if groups:
        parts += _pieces(groups, (-1 if stocked else 8) - lift, roomy=bool(kind) and not stocked)
    parts += _resources(stock, 34 - lift)
    return placed(*centre(space), *parts, text_anchor="middle")


def contents(state: State) -> list[str]:
    """One layer for each space."""
    return [
        _draw(space, groups, state.stocks[space.number], bool(state.encounter_tokens & space.bit))
        for space, groups in groups_by_space(state).items()
    ]


def _described(space: Space) -> str:
    terrain = TERRAIN[space]
    crop = "workers" if terrain is Terrain.VILLAGE else YIELDS.get(terrain)
    return placed(
        *centre(space),
        emblem(terrain, 0, -8, 1.35),
        label("Factory" if terrain is Terrain.FACTORY else terrain, 0, 24, 15),
        label(crop, 0, 40, 13, font_style="italic") if crop else "",
        use("encounter", 31, HEADING + 1) if space.bit & ENCOUNTERS else "",
        text_anchor="middle",
    )


def descriptions() -> list[str]:
    """For the empty map: each territory's terrain and what it produces, in words."""
    return [_described(space) for space in SPACES if not space.bit & BASES]
