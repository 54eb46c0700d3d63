"""Every import path that a released manual shows still works. `paths.txt` lists them by parent."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.optional import need

LINES = (Path(__file__).parent / "paths.txt").read_text("utf-8").splitlines()
PATHS = dict(line.split(": ") for line in LINES)
EXTRAS = {"gymnasium": "gymnasium", "pettingzoo": "pettingzoo", "openspiel": "pyspiel"}


@pytest.mark.parametrize("parent", PATHS)
def test_a_path_from_a_released_manual(parent):
    if extra := EXTRAS.get(parent.removeprefix("scythe_rules.")):
        need(extra)
    for name in PATHS[parent].split():
        assert resolve_name(f"{parent}.{name}") is not None
