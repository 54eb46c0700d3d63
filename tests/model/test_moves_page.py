"""docs/moves.md describes the phases and moves that the engine has."""

import re
from pathlib import Path

import pytest

import scythe_rules as sr
from tests import secretive_games as sample

PAGE = (Path(__file__).parents[2] / "docs" / "moves.md").read_text(encoding="utf-8")


def table(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*) \|$", section.replace("| `verb`", ""), re.MULTILINE)
    return [[cell.strip().replace("`", "") for cell in row.split("|")] for row in rows]


def test_every_verb_is_listed_with_an_example_and_its_attributes():
    rows = table("Kinds of move")
    assert sorted(row[0] for row in rows) == sorted(verb.name for verb in sr.Verb.every())
    for verb, example, names, _ in rows:
        move = sr.parse_move(example)
        assert move.verb.name == verb
        values = tuple(getattr(move, name) for name in re.findall(r"\w+", names))
        assert (values[0] if "…" in names else values) == move.args


def test_a_move_has_no_attribute_of_another_verb():
    with pytest.raises(AttributeError, match="the move 'dial 3' has no space"):
        _ = sr.parse_move("dial 3").space


def test_every_phase_is_listed_with_its_verbs_and_its_decision():
    listed = {phase: (set(verbs.split()), kind) for phase, _, verbs, kind in table("Phases")}
    assert {*listed, "settle", "aftermath"} == set(sr.Phase.every())
    assert {x for verbs, _ in listed.values() for x in verbs} == {x.name for x in sr.Verb.every()}
    for _, _, state in sample.varied():
        assert {move.verb.name for move in sr.legal_moves(state)} <= listed[state.phase][0]
    for state in sample.situations():
        assert type(sr.queries.decision(state)).__name__ == listed[state.phase][1]
