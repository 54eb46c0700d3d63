import re
import subprocess
import sys
from pathlib import Path

import pytest

from scythe_rules.support import extras
from tests.optional import need


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_an_installed_module_is_returned():
    assert extras.require("re", extra="dask") is re


@pytest.mark.parametrize(
    ("module", "missing", "command"),
    [
        ("encoding", "numpy", "pip install numpy"),
        ("gymnasium", "gymnasium", "pip install numpy gymnasium"),
        ("pettingzoo", "pettingzoo", "pip install numpy pettingzoo"),
        ("openspiel", "pyspiel", "pip install numpy open_spiel"),
    ],
)
def test_a_missing_extra_gives_the_install_command(module, missing, command):
    result = python(f"import sys; sys.modules[{missing!r}] = None; import scythe_rules.{module}")
    assert result.stderr.strip().endswith(f"Install it with: python -m {command}")


def test_the_library_and_its_fair_views_load_no_extra():
    result = python("import sys, scythe_rules.engine.views; print(*sys.modules)")
    loaded = set(result.stdout.split())
    assert "scythe_rules.model.state" in loaded
    assert not loaded & {"numpy", "pettingzoo", "pyspiel", "distributed", "dask", "hypothesis"}


@pytest.mark.parametrize("extra", extras.PACKAGES)
def test_the_commands_match_the_projects_extras(extra):
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
    listed = re.search(rf"^{extra} = \[(.*)\]$", project, re.MULTILINE)[1]
    assert tuple(re.findall(r'"(\w+)', listed)) == extras.PACKAGES[extra]


def test_a_test_that_lacks_an_extra_skips_unless_extras_are_required(monkeypatch):
    monkeypatch.delenv("SCYTHE_REQUIRE_EXTRAS", raising=False)
    with pytest.raises(pytest.skip.Exception):
        need("no_such_extra")
    monkeypatch.setenv("SCYTHE_REQUIRE_EXTRAS", "1")
    with pytest.raises(ModuleNotFoundError):
        need("no_such_extra")
