"""The whole board as one SVG: the map, the panels and the key."""

import textwrap
from collections.abc import Iterable

from .. import observe
from ..components.names import Space
from ..model.moves import Move
from ..model.state import State
from . import captions, panels, pieces
from .key import key
from .marks import Marks, overlay, spaces_of, step_of, underlay
from .markup import INK, MUTED, RED, bold, document, label, picture, placed
from .symbols import definitions
from .terrain import Map, map_of

_MARGIN, _GAP = 20.0, 4
_CAPTION_LINE = 22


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
    wrong = _moves([] if refused is None else [refused], "refused")
    marks = Marks(
        steps=tuple(map(_step, steps)),
        spaces=tuple(map(Space, spaces)),
        allowed=spaces_of(_moves(allowed, "allowed")),
        refused=spaces_of(wrong),
        refused_step=step_of(state, refused) if state and refused else None,
    )
    return draw_board(state, marks, [caption], lang, alarm=bool(wrong))


def map_svg(state: State, marks: Marks, lang: str, lit: Iterable[Space] = ()) -> str:
    """The map alone, for a page that has the shapes. The spaces that are `lit` get an outline."""
    land = map_of(state, lang)
    below = underlay(land, Marks(allowed=tuple(lit))) + underlay(land, marks)
    drawn = land.draw(below, "".join(pieces.contents(land, state)), overlay(land, marks))
    return picture(land.width, land.height, land.say("map-board"), drawn)


def _step(pair: tuple[str, str]) -> tuple[Space, Space]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"each step is a (from, to) pair of spaces, not {pair!r}")
    return Space(pair[0]), Space(pair[1])


def _moves(moves: Iterable[Move], name: str) -> list[Move]:
    given = list(moves)
    for move in given:
        if not isinstance(move, Move):
            raise TypeError(f"{name} takes moves from legal_moves or parse_move, not {move!r}")
    return given


def _heading(
    land: Map, state: State | None, caption: Iterable[str], colour: str
) -> tuple[list[str], float]:
    lang, paragraphs = land.lang, [(each, colour) for each in caption]
    parts = [
        bold(captions.status(state, lang) if state else land.say("map-title"), _MARGIN, 36, 22)
    ]
    if state:
        right, bonus = land.width - _MARGIN, captions.bonus(state, lang)
        parts.append(label(bonus, right, 35, 16, fill=MUTED, text_anchor="end"))
        paragraphs.append((" ".join(captions.outcome(state, lang)) if state.is_over else "", INK))
        paragraphs.append((captions.goals(state, lang) if state.modules else "", MUTED))
    y = 36.0
    for paragraph, ink in paragraphs:
        for line in textwrap.wrap(paragraph, 116):
            y += _CAPTION_LINE
            parts.append(label(line, _MARGIN, y + 4, 16, fill=ink))
    return parts, y + 10


def draw_board(
    state: State | None, marks: Marks, caption: Iterable[str], lang: str, *, alarm: bool = False
) -> str:
    """The state is a spectator's view."""
    land = map_of(state, lang)
    parts, top = _heading(land, state, caption, RED if alarm else INK)
    contents = "\n".join(pieces.contents(land, state))
    parts.append(placed(0, top, land.draw(underlay(land, marks), contents, overlay(land, marks))))
    width = land.width + (panels.WIDTH + _MARGIN if state else 0)
    left_end, right_end = top + land.height, _MARGIN - _GAP
    for height, (layers,) in panels.panels([state], lang) if state else ():
        parts.append(placed(land.width, right_end, *layers))
        right_end += height + _GAP
    # The key goes where it makes the picture least tall.
    beside, tall = key(panels.WIDTH, lang)
    below, short = key(land.width - 2 * _MARGIN, lang, with_pieces=state is not None)
    if state and right_end + tall <= left_end + short:
        right_end = max(right_end + tall, left_end - _MARGIN)
        parts.append(placed(land.width, right_end - tall, beside))
    else:
        parts.append(placed(_MARGIN, left_end, below))
        left_end += short + _MARGIN / 2
    about = (
        f"{land.say('map-board')}. {captions.status(state, lang)}"
        if state
        else land.say("map-title")
    )
    return document(width, max(left_end, right_end + _MARGIN / 2), about, definitions(), *parts)
