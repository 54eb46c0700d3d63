"""The board as plain ASCII, within 80 columns. Each hex is a brick of two lines."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from ..components.names import Space, Terrain, Unit
from ..model.state import Player, State, require_state
from ..printed import BASES, COORDINATES, ENCOUNTERS, RIVERS, TERRAIN, TUNNELS
from ..rules.scoring import score
from . import words
from .pieces import Group, groups_by_space

_WIDTH, _HALF = 80, 5
_LETTER = {
    Terrain.MOUNTAIN: "m",
    Terrain.FARM: "f",
    Terrain.FOREST: "w",
    Terrain.TUNDRA: "t",
    Terrain.VILLAGE: "v",
    Terrain.LAKE: "l",
    Terrain.FACTORY: " Fact",
}
_KEY = (
    "m mountain  f farm  w forest  t tundra  v village  l lake  + tunnel  ~ river",
    "* encounter  ^ structure  ! Flag or Trap  N:cm2w Nordic character, mech, workers",
)
_UNITS, _TOKENS = frozenset(Unit), frozenset({"flag", "trap", "disarmed"})


def board_text(state: State | None = None) -> str:
    """The board in ASCII, within 80 columns, as `print(state)` shows it. Only what is public.

    Args:
        state: The game to show. Without one, the empty map with its names.
    """
    if state is None:
        return "\n".join([*_map(dict.fromkeys(Space, ()), ENCOUNTERS), _KEY[0], "* encounter"])
    require_state(state)
    lines = [f"{words.status(state)}; {words.bonus(state)}"]
    lines += *_map(groups_by_space(state), state.encounter_tokens), *_KEY
    stocks = (f"{words.place(s)} {words.amounts(stock)}" for s, stock in state.resources.items())
    if state.resources:
        lines += _wrapped("Resources: ", list(stocks))
    totals = {result.faction: result.total for result in score(state)}
    for player in state.players:
        lines += _player(player, totals[player.faction])
    return "\n".join(lines)


def _name(space: Space, groups: tuple[Group, ...], encounters: int) -> str:
    if space.bit & BASES:
        return f"({words.place(space).removesuffix(' base')})"
    shapes = {group.shape for group in groups}
    signs = {
        "+": space.bit & TUNNELS,
        "*": space.bit & encounters,
        "^": shapes - _UNITS - _TOKENS,
        "!": shapes & _TOKENS,
    }
    return space + _LETTER[TERRAIN[space]] + "".join(sign for sign in signs if signs[sign])


def _units(groups: tuple[Group, ...]) -> str:
    units = [group for group in groups if group.shape in _UNITS]
    sides = list(dict.fromkeys(words.initial(group.faction) for group in units))
    if len(sides) != 1:
        return " vs ".join(sides)
    return f"{sides[0]}:" + "".join(f"{g.count if g.count > 1 else ''}{g.shape[0]}" for g in units)


def _map(contents: dict[Space, tuple[Group, ...]], encounters: int) -> list[str]:
    # Three lines for each row of hexes: names, units, and the rivers to the next row.
    canvas = [[" "] * _WIDTH for _ in range(9 * 3 - 1)]

    def write(line: int, column: int, text: str) -> None:
        canvas[line][column : column + len(text)] = text

    for space, groups in contents.items():
        x, y = COORDINATES[space]
        for line, text in enumerate((_name(space, groups, encounters), _units(groups)), 3 * y + 3):
            write(line, x * _HALF, f"{text:^{2 * _HALF - 1}}")
    for banks in RIVERS:
        (_, y0), (x, y1) = sorted(COORDINATES[bank] for bank in banks)
        if y0 == y1:
            write(3 * y0 + 3, x * _HALF - 1, "~")
            write(3 * y0 + 4, x * _HALF - 1, "~")
        else:
            write(3 * min(y0, y1) + 5, x * _HALF - 1, "~" * (_HALF + 1))
    return "\n".join("".join(line).rstrip() for line in canvas).rstrip().split("\n")


def _wrapped(start: str, items: list[str]) -> list[str]:
    """Breaks lines between items, never inside one."""
    glued = "; ".join(item.replace(" ", "_") for item in items)
    lines = textwrap.wrap(
        glued, _WIDTH, initial_indent=start, subsequent_indent="  ", break_on_hyphens=False
    )
    return [line.replace("_", " ") for line in lines]


def _facts(player: Player) -> Iterator[str]:
    if player.section:
        yield f"last {player.section}"
    lists = {
        "stars": player.stars,
        "mechs": player.abilities,
        "upgrades": player.upgrades,
        "cheaper": player.discounts,
        "recruits": player.recruits,
        "Flags": player.flags,
    }
    yield from (f"{heading} {' '.join(names)}" for heading, names in lists.items() if names)
    yield from (f"{words.title(kind)} {site}" for kind, site in player.structures.items())
    yield from (f"{words.trap_name(trap)} {trap.space}" for trap in player.traps)
    if player.factory_card is not None:
        yield f"Factory card {player.factory_card or '?'}"


def _player(player: Player, total: int) -> list[str]:
    tracks = (
        f"{words.title(player.faction)} {words.title(player.mat)}: score {total}, "
        f"power {player.power}, popularity {player.popularity}, coins {player.coins}, "
        f"cards {len(player.hand)}"
    )
    return [tracks, *_wrapped("  ", [f"objectives {len(player.objectives)}", *_facts(player)])]
