"""The board as plain text, within 80 columns. Each hex is a brick of two lines."""

from collections.abc import Iterator

from .. import Player, Section, Space, State, Structure, Terrain, Unit, observe, queries
from . import captions
from .pieces import Group, groups_by_space
from .symbols import initial
from .terrain import Map, map_of
from .words import Words

_WIDTH, _HALF = 80, 5
_SIGNS = {"^": tuple(Structure), "!": ("flag", "trap", "disarmed"), "%": ("influence",)}


def board_text(state: State | None = None, *, lang: str = "en") -> str:
    """The board within 80 columns, as `print(state)` shows it. Only what is public.

    Args:
        state: The game to show. Without one, the empty map with its names.
        lang: The language: `"en"`, which is all ASCII, or `"fr"`.
    """
    state = None if state is None else observe(state, None).state
    land, say = map_of(state, lang), Words(lang)
    if state is None:
        bricks = _bricks(land, dict.fromkeys(land.board.spaces, ()), land.board.encounters)
        return "\n".join([bricks, say("text-terrains"), f"* {say('shape-encounter')}"])

    def paragraph(*items: str) -> str:
        return "\n  ".join(captions.wrap(items, _WIDTH - 2, say))

    lines = [paragraph(captions.status(state, say), captions.bonus(state, say))]
    lines.append(_bricks(land, groups_by_space(state, say), state.encounters))
    lines += say("text-terrains"), say("text-signs")
    if lying := queries.influence(state):
        lines.append(paragraph(say("text-influence", names=lying)))
    if state.modules:
        lines.append(paragraph(captions.goals(state, say)))
    if stocks := [
        f"{land.place(s)} {captions.amounts(x, say)}" for s, x in state.resources.items()
    ]:
        lines.append(paragraph(say("text-resources", names=stocks[0]), *stocks[1:]))
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        tracks = say("text-player", player=player, total=result.total, cards=len(player.hand))
        facts = paragraph(*_facts(player, say), *captions.notes(state, player, result, say))
        lines += paragraph(tracks), f"  {facts}"
    return "\n".join([*lines, *map(paragraph, captions.outcome(state, say))])


def _name(land: Map, space: Space, groups: tuple[Group, ...], token: bool) -> str:
    if space in land.owners:
        return f"({land.say.name(land.owners[space])[:8]})"
    terrain, shapes = land.board.terrain(space), {group.shape for group in groups}
    # A forest is a wood, since f is a farm.
    letters = {Terrain.FOREST: "w", Terrain.FACTORY: f" {land.say('text-factory')}"}
    signs = "+" * (space in land.board.tunnels) + "*" * token
    signs += "".join(sign for sign, meant in _SIGNS.items() if shapes.intersection(meant))
    return space + letters.get(terrain, terrain[0]) + signs


def _units(groups: tuple[Group, ...]) -> str:
    units = [group for group in groups if isinstance(group.shape, Unit)]
    sides = [initial(x) for x in dict.fromkeys(group.faction for group in units) if x]
    if len(sides) != 1:
        return " vs ".join(sides)
    return f"{sides[0]}:" + "".join(f"{g.size if g.size > 1 else ''}{g.shape[0]}" for g in units)


def _bricks(land: Map, contents: dict[Space, tuple[Group, ...]], tokens: tuple[Space, ...]) -> str:
    # Three lines for each row of hexes: names, units, and the rivers to the next row.
    canvas = [[" "] * (land.columns + 2) * _HALF for _ in range(3 * land.rows + 2)]

    def write(line: int, column: int, text: str) -> None:
        canvas[line][column : column + len(text)] = text

    for space, groups in contents.items():
        x, y = land.cell(space)
        brick = _name(land, space, groups, space in tokens), _units(groups)
        for line, text in enumerate(brick, 3 * y):
            write(line, x * _HALF, f"{text:^{2 * _HALF - 1}}")
    for banks in land.board.rivers:
        (_, y0), (x, y1) = sorted(map(land.cell, banks))
        if y0 == y1:
            write(3 * y0, x * _HALF - 1, "~")
            write(3 * y0 + 1, x * _HALF - 1, "~")
        else:
            write(3 * min(y0, y1) + 2, x * _HALF - 1, "~" * (_HALF + 1))
    return "\n".join("".join(line).rstrip() for line in canvas).rstrip()


def _facts(player: Player, say: Words) -> Iterator[str]:
    yield say("note-objectives", count=len(player.objectives))
    if player.section and player.section is not Section.FACTORY:
        yield say("note-section", names=player.section)
    lists = {
        "note-stars": player.stars,
        "note-mechs": player.abilities,
        "note-upgrades": player.upgrades,
        "note-discounts": player.discounts,
        "note-recruits": player.recruits,
        "note-flags": player.flags,
    }
    yield from (say(key, names=say.counted(terms)) for key, terms in lists.items() if terms)
    yield from (f"{say.name(structure)} {site}" for structure, site in player.structures.items())
    yield from (f"{captions.trap_name(trap, say)} {trap.space}" for trap in player.traps)
