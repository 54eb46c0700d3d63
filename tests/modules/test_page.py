"""docs/modules.md describes the phases and moves that the modules add, and their doubts."""

import re
from pathlib import Path

import scythe_rules as sr
from scythe_rules import modules
from tests.properties.samples import by_phase

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "modules.md").read_text(encoding="utf-8")
TABLE = PAGE.split("## Moves and phases\n")[1].split("\n## ")[0]


def test_each_doubtful_rule_is_one_that_a_refusal_can_own_up_to():
    pages = PAGE + (DOCS / "automa.md").read_text(encoding="utf-8")
    section = PAGE.split("The rest of this section is **Doubtful**")[1].split("\n## ")[0]
    marked = re.findall(r"^\| (\w+\.[\w-]+) \|.*Doubtful", pages, re.MULTILINE)
    marked += re.findall(r"^\| (\w+\.[\w-]+) \|", section, re.MULTILINE)
    source = "".join(x.read_text("utf-8") for x in Path(modules.__file__).parent.rglob("*.py"))
    owned = re.findall(r'(?:[Dd]oubt(?:ed_link)?\(\s*|doubt=)"([\w.-]+)"', source)
    assert set(marked) == set(owned)


def test_each_phase_is_listed_with_an_example_of_each_kind_of_move():
    listed = {
        phase: {sr.parse_move(text).verb for text in re.findall("`(.*?)`", moves)}
        for phase, moves in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", TABLE, re.MULTILINE)
    }
    assert set().union(*listed.values()) >= set(sr.Verb.every()) - {*sr.Verb, sr.Verb.STATED}
    for phase, states in by_phase("explicit", 1, None).items():
        verbs = {move.verb for state in states for move in sr.legal_moves(state)}
        assert phase in list(sr.Phase) or verbs == listed[phase]
