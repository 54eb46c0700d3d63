"""`scythe-rules show`: the board as a picture, or as text."""

from itertools import pairwise

import attrs
import click

from ..components.names import Space
from ..render.board import draw_board
from ..render.marks import Marks, reach_from
from ..render.scenes import Scene, for_spectators, scenes_of
from ..render.terrain import Map, map_of
from ..render.text import board_text
from ..render.words import Words
from ..support.files import PICTURE, TEXT_BOARD
from .drawings import check_output, deliver, force_option, on_terminal
from .inputs import replayed
from .options import flag, game_options


def _space(name: str, option: str, land: Map) -> Space:
    spaces = {space.lower(): space for space in land.board.spaces}
    spaces |= {space.removesuffix("-base"): space for space in land.owners}
    spaces |= {faction: base for base, faction in land.owners.items()}
    if space := spaces.get(name.strip().lower()):
        return space
    raise click.BadParameter(land.say("draw-no-space", name=repr(name[:40])), param_hint=option)


def _scene(file: str, number: int | None, turn: int | None, lang: str) -> Scene:
    scenes = scenes_of(for_spectators(replayed(file, number, lang), lang))
    if turn is None:
        return scenes[-1]
    if not 0 <= turn < len(scenes):
        end = "alone" if len(scenes) == 1 else "fault" if scenes[-1].fault else "last"
        problem = Words(lang)(f"draw-no-turn/{end}", turn=turn, last=len(scenes) - 1)
        raise click.BadParameter(problem, param_hint="--turn")
    return scenes[turn]


def _picture(scene: Scene, paths: tuple[str, ...], reach: str | None, lang: str) -> str:
    land = map_of(scene.state, lang)
    # What the user asks for takes the place of the turn's own marks.
    marks = Marks() if (paths or reach) and not scene.fault else scene.marks
    for path in paths:
        spaces = [_space(x, "--mark", land) for x in path.lower().replace("-base", "").split("-")]
        if len(spaces) == 1:
            marks = attrs.evolve(marks, spaces=(*marks.spaces, *spaces))
        marks = attrs.evolve(marks, steps=(*marks.steps, *pairwise(spaces)))
    if reach is not None:
        origin = _space(reach, "--reach", land)
        found = reach_from(scene.state, origin) if scene.state else None
        if found is None:
            raise click.BadParameter(land.say("draw-no-unit", space=origin), param_hint="--reach")
        marks = attrs.evolve(marks, spaces=(*marks.spaces, origin), allowed=found)
    return draw_board(
        scene.state, marks, scene.caption(land.say), land.say, alarm=bool(scene.fault)
    )


@click.command()
@click.argument("file", required=False)
@game_options
@click.option("--turn", type=int, metavar="N", help="The board after N turns; 0 is the setup.")
@click.option("--mark", multiple=True, metavar="PATH", help="Outline C6, or draw C6-B6-B5.")
@click.option("--reach", metavar="SPACE", help="Tick where the units there can go in one step.")
@flag("--text", help="Write the board as text.")
@click.option("-o", "--output", metavar="PATH", help="The picture to write, such as board.svg.")
@force_option
def command(
    file: str | None,
    game: int | None,
    lang: str,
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
    check_output(output, ".svg", force, lang)
    text = text or on_terminal(output)
    if file is None and (turn, game, reach) != (None, None, None):
        raise click.UsageError(Words(lang)("draw-no-file"))
    if text and (mark or reach is not None):
        raise click.UsageError(Words(lang)("draw-no-picture"))
    scene = Scene(None) if file is None else _scene(file, game, turn, lang)
    if text:
        deliver(board_text(scene.state, lang=lang) + "\n", output, TEXT_BOARD, force)
    else:
        deliver(_picture(scene, mark, reach, lang), output, PICTURE, force)
