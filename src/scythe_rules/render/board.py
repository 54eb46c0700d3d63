"""The whole board as one SVG: the map, the panels and the key."""

import textwrap
from collections.abc import Iterable

from .. import Asset, Move, Resource, Space, State, Structure, Unit, observe
from . import captions, panels, pieces
from .marks import Marks, spaces_of, step_of
from .markup import INK, MUTED, RED, WHITE, asset, bold, document, label, picture, placed, use
from .symbols import GROUND
from .terrain import Map, map_of
from .words import Words

_MARGIN, _GAP, _CAPTION_LINE = 20, 4, 22
_KEY_ROW, _KEY_COLUMN = 27, 108
_LANDMARKS = dict.fromkeys(("river", "tunnel", "encounter"), 1.0)
#: The shapes that the key explains, with the scale of each.
_KEY: dict[str, float] = {
    **dict.fromkeys((*GROUND, *_LANDMARKS, "visited"), 0.95),
    **dict.fromkeys((*Unit, *Structure, "flag", "trap", "disarmed", "influence", "rival"), 0.6),
    **dict.fromkeys((*Resource, *Asset, "objectives", "pawn", "recruit"), 1),
    **dict.fromkeys(("allowed", "refused"), 0.75),
}


def board_svg(
    state: State | None = None,
    *,
    steps: Iterable[tuple[str, str]] = (),
    spaces: Iterable[str] = (),
    allowed: Iterable[Move] = (),
    refused: Move | None = None,
    caption: str = "",
    lang: str = "en",
) -> str:
    """Draw the board, with a panel for each player. It shows only what all players may see.

    Args:
        state: The game to draw. Without one, the empty map with its names.
        steps: (from, to) pairs of spaces, each drawn as an arrow.
        spaces: Spaces to outline.
        allowed: Moves whose spaces get a tick. `legal_moves(state)` marks the legal destinations.
        refused: A move whose space gets a cross, such as the `move` of an `IllegalMove`.
        caption: Plain text to write above the map.
        lang: The language: `"en"` or `"fr"`.

    Returns:
        A complete SVG document.

    Raises:
        ValueError: If a space's name or the language is unknown.
    """
    state = None if state is None else observe(state, None).state
    if isinstance(spaces, str):
        raise TypeError(f"spaces must be a list, such as [{spaces!r}]")
    marks = Marks(
        steps=tuple(map(_step, steps)),
        spaces=tuple(map(Space, spaces)),
        allowed=spaces_of(_move(each, "allowed") for each in allowed),
        refused=() if refused is None else spaces_of([_move(refused, "refused")]),
        refused_step=step_of(state, refused),
    )
    return draw_board(state, marks, [caption], Words(lang), alarm=refused is not None)


def _step(pair: tuple[str, str]) -> tuple[Space, Space]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"each step is a (from, to) pair of spaces, not {pair!r}")
    return Space(pair[0]), Space(pair[1])


def _move(move: Move, name: str) -> Move:
    if not isinstance(move, Move):
        raise TypeError(f"{name} takes moves from legal_moves or parse_move, not {move!r}")
    return move


def _marked(land: Map, state: State | None, marks: Marks, lit: Iterable[Space] = ()) -> str:
    below = Marks(allowed=tuple(lit)).underlay(land) + marks.underlay(land)
    return land.draw(below, "\n".join(pieces.contents(land, state)), marks.overlay(land))


def map_svg(state: State, marks: Marks, say: Words, lit: Iterable[Space] = ()) -> str:
    """The map alone, for a page that has the shapes. The spaces that are `lit` get an outline."""
    land = map_of(state, say.lang)
    return picture(land.width, land.height, say("map-board"), _marked(land, state, marks, lit))


def key(width: float, say: Words, shapes: dict[str, float] = _KEY) -> tuple[str, int]:
    """The key to the shapes in as many columns as fit the width, and its height."""
    columns, cells = int(width // _KEY_COLUMN), []
    for index, (shape, scale) in enumerate(shapes.items()):
        x, y = 14 + index % columns * width / columns, 14 + index // columns * _KEY_ROW
        meaning = say(f"shape-{shape}") if type(shape) is str else say.name(shape)
        cells.append(placed(x, y, use(shape, fill=WHITE), scale=scale))
        cells.append(label(meaning, x + 16, y + 4.5, 12, fill=MUTED))
    return "".join(cells), y + 13


def draw_board(
    state: State | None, marks: Marks, caption: Iterable[str], say: Words, *, alarm: bool = False
) -> str:
    """The state is a spectator's view. With `alarm`, the caption is red."""
    land, paragraphs = map_of(state, say.lang), [(x, RED if alarm else INK) for x in caption]
    title = captions.status(state, say) if state else say("map-title")
    parts, top, beside = [bold(title, _MARGIN, 36, 22)], 46, _MARGIN - _GAP
    if state:
        bonus = captions.bonus(state, say)
        parts.append(label(bonus, land.width - _MARGIN, 35, 16, fill=MUTED, text_anchor="end"))
        paragraphs.append((" ".join(captions.outcome(state, say)), INK))
        paragraphs.append((captions.goals(state, say) if state.modules else "", MUTED))
    for paragraph, ink in paragraphs:
        for line in textwrap.wrap(paragraph, 116):
            top += _CAPTION_LINE
            parts.append(label(line, _MARGIN, top - 6, 16, fill=ink))
    parts.append(placed(0, top, _marked(land, state, marks)))
    for _, height, (layers,) in panels.panels([state], say) if state else ():
        parts.append(placed(land.width, beside, *layers))
        beside += height + _GAP
    # The key goes under the panels if there is room, and else under the map.
    legend, height = key(panels.WIDTH, say)
    x, y = land.width, top + land.height - _MARGIN - height
    if y < beside or not state:
        legend, height = key(land.width - 2 * _MARGIN, say, _KEY if state else _LANDMARKS)
        x, y = _MARGIN, top + land.height
    width = land.width + (panels.WIDTH + _MARGIN if state else 0)
    size = width, max(y + height, beside) + _MARGIN
    about = f"{say('map-board')}. {title}" if state else title
    return document(*size, about, asset("shapes.xml"), *parts, placed(x, y, legend))
