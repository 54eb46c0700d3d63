import runpy
from pathlib import Path

from transitions import Machine

from docs.images.diagram import machine_svg
from scythe_rules.model.machine import NEXT, Phase
from tests.render.samples import texts, titles

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def test_the_diagram_has_every_state_and_each_transition_once():
    svg = machine_svg()
    declared = [
        f"{a}: {trigger} > {b}" for a in Phase.every() for trigger, b in NEXT[a.number].items()
    ]
    assert sorted(titles(svg)) == sorted(declared)
    assert set(Phase.every()) <= set(texts(svg))


def test_the_diagram_places_states_that_it_has_never_heard_of():
    rows = [["a", "hub", "sail"], ["b", "sail", "land"], ["c", "land", "land"], ["d", "hub", "ask"]]
    states = ["hub", "sail", "land", "ask"]
    machine = Machine(None, states=states, initial="hub", transitions=rows, auto_transitions=False)
    assert sorted(titles(machine_svg(machine))) == sorted(f"{a}: {t} > {b}" for t, a, b in rows)


def test_the_pictures_in_the_manual_are_current():
    pictures = runpy.run_path(str(IMAGES / "draw.py"))["pictures"]()
    assert sorted(pictures) == ["board.svg", "machine.svg", "map.svg"]
    stale = [name for name, svg in pictures.items() if (IMAGES / name).read_text("utf-8") != svg]
    assert not stale, "run: python -m docs.images.draw"
