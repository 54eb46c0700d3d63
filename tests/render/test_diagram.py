import runpy
from pathlib import Path

import scythe_rules as sr
from docs.images.diagram import machine_svg
from tests.render.samples import texts, titles

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def test_the_diagram_has_every_stage_and_phase_and_the_ways_round_a_move():
    svg = machine_svg()
    assert {*sr.Stage, *sr.Phase} - set(texts(svg)) == {"over"}
    framing = {title for title in titles(svg) if "frame" in title}
    assert framing == {"section > frame", "frame > bottom", "bottom > frame", "frame > end"}


def test_the_pictures_in_the_manual_are_current():
    pictures = runpy.run_path(str(IMAGES / "draw.py"))["pictures"]()
    assert sorted(pictures) == ["board.svg", "machine.svg", "map.svg"]
    stale = [name for name, svg in pictures.items() if (IMAGES / name).read_text("utf-8") != svg]
    assert not stale, "run: python -m docs.images.draw"
