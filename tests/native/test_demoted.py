"""The build names a function of a compiled module that stops being a C function."""

import ast

import pytest

from native import demoted
from native.declarations import obstacle


def test_the_list_holds_just_the_functions_that_are_not_in_c():
    assert demoted.warnings() == []
    assert set(demoted.ALLOWED.read_text("utf-8").split()) == set(demoted.demoted())


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def f(xs):\n return [x for x in xs]", None),
        ("def f(xs):\n return max(xs, key=lambda x: -x)", "line 2 has a lambda"),
        ("def f(xs):\n return any(x for x in xs)", "line 2 has a generator expression"),
        ("def f(xs):\n def g(): return xs", "line 2 has an inner function"),
        ("def f(*xs):\n return xs", "line 1 has * or / among its parameters"),
    ],
)
def test_the_obstacle_is_named(source, reason):
    assert obstacle(ast.parse(source).body[0]) == reason


def test_a_function_that_is_not_listed_is_reported(tmp_path, monkeypatch):
    first, *rest = demoted.demoted()
    monkeypatch.setattr(demoted, "ALLOWED", tmp_path / "not_in_c.txt")
    demoted.ALLOWED.write_text("\n".join(rest), "utf-8")
    (warning,) = demoted.warnings()
    assert warning.startswith(f"{first} is not a C function: line ")
