"""docs/moves.md describes the phases and moves that the engine has."""

import re
from pathlib import Path

import scythe_rules as sr
from tests import secretive_games as sample

PAGE = (Path(__file__).parents[2] / "docs" / "moves.md").read_text(encoding="utf-8")


def table(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")][2:]
    return [[cell.strip() for cell in row] for row in rows]


def test_every_verb_is_listed_with_an_example_and_its_arguments():
    rows = table("Kinds of move")
    assert [sr.Verb[row[0].strip("`")] for row in rows] == list(sr.Verb)
    for verb, example, args, _ in rows:
        move = sr.parse_move(example.strip("`"))
        assert f"`{move.verb.name}`" == verb
        assert len(move.args) == (len(args.split(",")) if args else 0)


def test_every_phase_is_listed_with_the_verbs_that_it_offers():
    listed = {
        sr.Phase(phase.strip("`")): {sr.Verb[name] for name in re.findall(r"\w+", verbs)}
        for phase, _, verbs in table("Phases")
    }
    assert set(listed) == set(sr.Phase)
    assert set().union(*listed.values()) == set(sr.Verb)
    for state in sample.states("explicit"):
        assert {move.verb for move in sr.legal_moves(state)} <= listed[state.phase]
