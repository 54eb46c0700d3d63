"""Draws the manual's pictures. Run `python -m docs.images.draw` whenever they change."""

from pathlib import Path

from docs.images.diagram import machine_svg
from scythe_rules import records
from scythe_rules.render import board_svg
from scythe_rules.render.board import draw_board
from scythe_rules.render.scenes import scenes_of
from scythe_rules.render.words import Words

HERE = Path(__file__).parent


def pictures() -> dict[str, str]:
    (game,) = records.read(HERE / "board.scythe")
    scene, say = scenes_of(records.replay(game))[-1], Words("en")
    assert scene.fault is None, scene.fault
    return {
        "map.svg": board_svg(),
        "board.svg": draw_board(scene.state, scene.marks, scene.caption(say), say),
        "machine.svg": machine_svg(),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        (HERE / name).write_text(picture, encoding="utf-8", newline="\n")
