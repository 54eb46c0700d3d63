"""The board as plain text, within 80 columns. Each hex is a brick of two lines."""

from collections.abc import Iterator

from .. import Score, observe, queries
from ..components.names import Section, Space, Structure, Terrain, Unit
from ..model.state import Player, State
from . import captions
from .markup import wrap
from .pieces import Group, groups_by_space
from .terrain import Map, map_of

_WIDTH, _HALF = 80, 5
_LETTER = {
    Terrain.MOUNTAIN: "m",
    Terrain.FARM: "f",
    Terrain.FOREST: "w",
    Terrain.TUNDRA: "t",
    Terrain.VILLAGE: "v",
    Terrain.LAKE: "l",
}
_UNITS = frozenset(Unit)
_SIGNS = {"^": tuple(Structure), "!": ("flag", "trap", "disarmed"), "%": ("influence",)}


def board_text(state: State | None = None, *, lang: str = "en") -> str:
    """The board within 80 columns, as `print(state)` shows it. Only what is public.

    Args:
        state: The game to show. Without one, the empty map with its names.
        lang: The language: `"en"`, which is all ASCII, or `"fr"`.
    """
    state = None if state is None else observe(state, None).state
    land = map_of(state, lang)
    say = land.say
    if state is None:
        bricks = _bricks(land, dict.fromkeys(land.board.spaces, ()), land.board.encounters)
        return "\n".join([*bricks, say("text-terrains"), f"* {say('shape-encounter')}"])
    lines = _wrapped(lang, captions.status(state, lang), captions.bonus(state, lang))
    lines += _bricks(land, groups_by_space(state, lang), state.encounters)
    lines += say("text-terrains"), say("text-signs")
    if lying := queries.influence(state):
        lines += _wrapped(lang, say("text-influence", names=lying))
    if state.modules:
        lines += _wrapped(lang, captions.goals(state, lang))
    if stocks := [
        f"{land.place(s)} {captions.amounts(x, lang)}" for s, x in state.resources.items()
    ]:
        lines += _wrapped(lang, say("text-resources", names=stocks[0]), *stocks[1:])
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        lines += _player(state, player, result, land)
    if state.is_over:
        lines += (line for each in captions.outcome(state, lang) for line in _wrapped(lang, each))
    return "\n".join(lines)


def _name(land: Map, space: Space, groups: tuple[Group, ...], token: bool) -> str:
    if space in land.owners:
        return f"({captions.name(land.owners[space], land.lang)[:8]})"
    shapes = {group.shape for group in groups}
    signs = "+" * (space in land.board.tunnels) + "*" * token
    signs += "".join(sign for sign, meant in _SIGNS.items() if shapes.intersection(meant))
    return space + _LETTER.get(land.board.terrain(space), f" {land.say('text-factory')}") + signs


def _units(groups: tuple[Group, ...]) -> str:
    units = [group for group in groups if group.shape in _UNITS]
    sides = [captions.initial(x) for x in dict.fromkeys(group.faction for group in units) if x]
    if len(sides) != 1:
        return " vs ".join(sides)
    return f"{sides[0]}:" + "".join(f"{g.count if g.count > 1 else ''}{g.shape[0]}" for g in units)


def _bricks(
    land: Map, contents: dict[Space, tuple[Group, ...]], encounters: tuple[Space, ...]
) -> list[str]:
    # Three lines for each row of hexes: names, units, and the rivers to the next row.
    canvas = [[" "] * (land.columns + 2) * _HALF for _ in range(3 * land.rows + 2)]

    def write(line: int, column: int, text: str) -> None:
        canvas[line][column : column + len(text)] = text

    for space, groups in contents.items():
        x, y = land.cell(space)
        brick = _name(land, space, groups, space in encounters), _units(groups)
        for line, text in enumerate(brick, 3 * y):
            write(line, x * _HALF, f"{text:^{2 * _HALF - 1}}")
    for banks in land.board.rivers:
        (_, y0), (x, y1) = sorted(map(land.cell, banks))
        if y0 == y1:
            write(3 * y0, x * _HALF - 1, "~")
            write(3 * y0 + 1, x * _HALF - 1, "~")
        else:
            write(3 * min(y0, y1) + 2, x * _HALF - 1, "~" * (_HALF + 1))
    return "\n".join("".join(line).rstrip() for line in canvas).rstrip().split("\n")


def _wrapped(lang: str, *items: str) -> list[str]:
    first, *others = wrap(items, _WIDTH - 2, lang)
    return [first, *(f"  {line}" for line in others)]


def _facts(player: Player, land: Map) -> Iterator[str]:
    yield land.say("note-objectives", count=len(player.objectives))
    if player.section and player.section is not Section.FACTORY:
        yield land.say("note-section", names=player.section)
    lists = {
        "note-stars": player.stars,
        "note-mechs": player.abilities,
        "note-upgrades": player.upgrades,
        "note-discounts": player.discounts,
        "note-recruits": player.recruits,
        "note-flags": player.flags,
    }
    for key, terms in lists.items():
        if terms:
            yield land.say(key, names=captions.counted(terms, land.lang))
    yield from (f"{captions.name(x, land.lang)} {site}" for x, site in player.structures.items())
    yield from (f"{captions.trap_name(trap, land.lang)} {trap.space}" for trap in player.traps)


def _player(state: State, player: Player, result: Score, land: Map) -> list[str]:
    tracks = land.say("text-player", player=player, total=result.total, cards=len(player.hand))
    facts = [*_facts(player, land), *captions.notes(state, player, result, land.lang)]
    return [
        *_wrapped(land.lang, tracks),
        *(f"  {line}" for line in wrap(facts, _WIDTH - 2, land.lang)),
    ]
