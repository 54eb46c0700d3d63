import ast
import re
from pathlib import Path

import pytest

from tests.properties.manual import BASE_IDS, RULE_IDS

NOT_RULES = ("test_", "__", "bridge", "referee")
RULES = sorted(x for x in Path(__file__).parent.glob("*.py") if not x.name.startswith(NOT_RULES))


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.stem)
def test_the_naive_rules_import_nothing_of_the_engine(path):
    tree = ast.parse(path.read_text())
    imported = {
        node.module or node.names[0].name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
    }
    imported |= {
        a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names
    }
    assert imported
    assert not any(
        module.startswith(("scythe_rules", "tests", "bridge", "referee")) for module in imported
    )


def test_each_rule_of_a_module_is_named_above_its_twin():
    comments = re.findall("^#.*", "".join(path.read_text() for path in RULES), re.MULTILINE)
    assert set(re.findall(r"[a-z]+\.[a-z-]+", " ".join(comments))) == RULE_IDS - BASE_IDS
