"""Made-up sources for the build to read, beside the package's own."""

import ast

import pytest

from native import constants, declarations, inference, modules

HEAD = '''"""A sample."""
from __future__ import annotations
from ..components.names import Asset, Space
from ..components.spaces import spaces_in
from ..model.draft import thaw
from .pieces import including, without as less
'''


@pytest.fixture
def sample(monkeypatch, tmp_path):
    """Gives the name of a module of `rules/` with this source, after a few imports."""
    name, file_of = f"{modules.PACKAGE}.rules.sample", modules._file_of
    path = tmp_path / "sample.py"
    monkeypatch.setattr(modules, "_file_of", lambda each: path if each == name else file_of(each))

    def write(source):
        path.write_text(HEAD + source, "utf-8")
        tree = modules.tree_of(name)
        # Other modules keep their trees, which the cached tables of classes refer to.
        tree.body = ast.parse(HEAD + source).body
        for cached in (inference.definition, constants._bound_once, declarations.known_to_c):
            cached.cache_clear()
        return name

    return write
