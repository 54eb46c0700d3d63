"""Optional dependencies in tests."""

import os
from importlib import import_module

import pytest


def need(module):
    """Import a module or skip the test. With SCYTHE_REQUIRE_EXTRAS=1 a missing module fails it."""
    __tracebackhide__ = True
    if os.environ.get("SCYTHE_REQUIRE_EXTRAS") == "1":
        return import_module(module)
    return pytest.importorskip(module)
