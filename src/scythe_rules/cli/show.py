"""`scythe-rules show`: the board as a picture, or as text."""

from __future__ import annotations

from itertools import pairwise

import attrs
import click

from ..components.names import Space
from ..files import PICTURE, TEXT_BOARD
from ..render.board import draw_board
from ..render.marks import Marks, reach_from
from ..render.scenes import Scene, scenes_of
from ..render.text import board_text
from .drawings import check_output, deliver, force_option, on_terminal, replayed
from .inputs import encoding_option, game_option, one_game


def _space(name: str, option: str) -> Space:
    for spelling in (name, f"{name}-base"):
        try:
            return Space(spelling)
        except ValueError:
            continue
    problem = f"{name[:40]!r} is no territory, such as C6, and no faction's base, such as nordic"
    raise click.BadParameter(problem, param_hint=option)


def _scene(file: str, number: int | None, turn: int | None) -> Scene:
    scenes = scenes_of(replayed(one_game(file, number), file))
    if turn is None:
        return scenes[-1]
    if not 0 <= turn < len(scenes):
        end = "the fault" if scenes[-1].fault else "the last turn"
        problem = f"this game has no turn {turn}: it goes from 0, the setup"
        problem += f", to {len(scenes) - 1}, {end}" if len(scenes) > 1 else ", and no further"
        raise click.BadParameter(problem, param_hint="--turn")
    return scenes[turn]


def _picture(scene: Scene, paths: tuple[str, ...], reach: str | None) -> str:
    # What the user asks for takes the place of the turn's own marks.
    marks = Marks() if (paths or reach) and not scene.fault else scene.marks
    for path in paths:
        spaces = [_space(name, "--mark") for name in path.lower().replace("-base", "").split("-")]
        if len(spaces) == 1:
            marks = attrs.evolve(marks, spaces=(*marks.spaces, *spaces))
        marks = attrs.evolve(marks, steps=(*marks.steps, *pairwise(spaces)))
    if reach is not None:
        origin = _space(reach, "--reach")
        found = reach_from(scene.state, origin) if scene.state else None
        if found is None:
            raise click.BadParameter(f"no unit stands on {origin}", param_hint="--reach")
        marks = attrs.evolve(marks, spaces=(*marks.spaces, origin), allowed=found)
    return draw_board(scene.state, marks, scene.caption, alarm=scene.fault is not None)


@click.command()
@click.argument("file", required=False)
@game_option
@encoding_option
@click.option("--turn", type=int, metavar="N", help="The board after N turns; 0 is the setup.")
@click.option("--mark", multiple=True, metavar="PATH", help="Outline C6, or draw C6-B6-B5.")
@click.option("--reach", metavar="SPACE", help="Tick where the units there can go in one step.")
@click.option("--text", is_flag=True, help="Write the board as text.")
@click.option("-o", "--output", metavar="PATH", help="The picture to write, such as board.svg.")
@force_option
def command(
    file: str | None,
    game: int | None,
    turn: int | None,
    mark: tuple[str, ...],
    reach: str | None,
    text: bool,
    output: str | None,
    force: bool,
) -> None:
    """Draw the board where a record stops, or the empty map.

    The last turn is marked, or the fault if the record breaks a rule. Without FILE, this draws the
    map with its names. Without -o, a terminal gets the board as text, and a pipe gets the SVG.
    """
    check_output(output, ".svg", force)
    text = text or on_terminal(output)
    if file is None and (turn, game, reach) != (None, None, None):
        raise click.UsageError("--turn, --game and --reach need a FILE with a record")
    if text and (mark or reach is not None):
        raise click.UsageError("--mark and --reach need a picture, as in: -o board.svg")
    scene = Scene(None) if file is None else _scene(file, game, turn)
    if text:
        deliver(board_text(scene.state) + "\n", output, TEXT_BOARD, force)
    else:
        deliver(_picture(scene, mark, reach), output, PICTURE, force)
