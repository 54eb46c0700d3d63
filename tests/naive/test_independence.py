import ast
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["world", "basics", "moving", "fighting", "actions", "goals"])
def test_the_naive_rules_import_nothing_of_the_engine(name):
    tree = ast.parse((Path(__file__).parent / f"{name}.py").read_text())
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    imported |= {
        a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names
    }
    assert imported
    assert not any(module.startswith(("scythe_rules", "tests", "bridge")) for module in imported)
