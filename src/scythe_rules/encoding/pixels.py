"""What an environment's `render` gives: the board as text, or as a small frame for a video."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..components.board import Board
from ..components.names import Space
from ..model.state import State

MODES = ["ansi", "human", "rgb_array"]
_HALF_HEX, _ROW, _SLOT = 24, 42, 9


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"unknown render_mode {mode!r}: choose from {', '.join(MODES)}")
    return mode


def rendered(state: State, mode: str | None) -> Any:
    if mode == "human":
        return print(state)
    return _frame(state) if mode == "rgb_array" else str(state)


def _rgb(colour: str) -> list[int]:
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    return [*bytes.fromhex(digits)]


@lru_cache(maxsize=8)
def _ground(board: Board) -> tuple[NDArray[np.uint8], dict[Space, NDArray[np.intp]]]:
    """The map, and the centre of each space. A pixel belongs to the nearest centre."""
    from ..render.symbols import GROUND, RIVER

    spaces = board.spaces
    centres = np.array([board.xy(space)[::-1] for space in spaces]) * (_ROW, _HALF_HEX)
    centres += 32 - centres.min(axis=0)
    pixels = np.indices(centres.max(axis=0) + 32).transpose(1, 2, 0)
    away = np.linalg.norm(pixels[:, :, None] - centres, axis=-1)
    first, second = away.argsort(axis=-1)[..., :2].transpose(2, 0, 1)
    near, further = np.sort(away, axis=-1)[..., :2].transpose(2, 0, 1)
    colours = [_rgb(GROUND.get(board.terrain(space), "#ddd")) for space in spaces]
    frame = np.array(colours, np.uint8)[first]
    frame[(further - near < 2) | (near > 28)] = 255
    banks = {*board.rivers, *(pair[::-1] for pair in board.rivers)}
    rivers = np.array([[(one, other) in banks for other in spaces] for one in spaces])
    frame[rivers[first, second] & (further - near < 4) & (near <= 28)] = _rgb(RIVER)
    return frame, dict(zip(spaces, centres, strict=True))


def _frame(state: State) -> NDArray[np.uint8]:
    """Each piece is a block in its faction's colour: a structure is flat, and a worker small."""
    from ..render.symbols import colour_of

    ground, centres = _ground(state.board)
    frame: NDArray[np.uint8] = ground.copy()
    filled = dict.fromkeys(centres, 0)
    for player in state.players:
        fighters, built = (player.character, *player.mechs), player.structures.values()
        for spaces, tall, wide in ((fighters, 6, 6), (built, 3, 6), (player.workers, 3, 3)):
            for space in filter(centres.__contains__, spaces):
                top, left = centres[space] + _SLOT * (np.array(divmod(filled[space], 4)) - 2)
                filled[space] += 1
                frame[top : top + tall + 2, left : left + wide + 2] = 0
                inside = frame[top + 1 : top + tall + 1, left + 1 : left + wide + 1]
                inside[:] = _rgb(colour_of(player.faction))
    return frame
