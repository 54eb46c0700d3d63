"""The build may leave a type unknown, but must never declare a wrong one."""

import ast

import pytest

from native.declarations import declarations
from native.inference import Scope
from native.modules import tree_of

GENERIC = """
def first(items: tuple[_T, ...]) -> _T: ...
def either(one: _T, other: _T) -> _T: ...
def twice(count: int, item: _T) -> tuple[_T, ...]: ...
def listed(items: tuple[_T, ...]) -> list[_T]: ...
"""
PARAMETERS = "state: State, player: Player, n: int, maybe: int | None, anything: Any"


def type_of_x(sample, body):
    module = sample(f"{GENERIC}def f({PARAMETERS}):\n    {body}")
    kind = Scope(module, tree_of(module).body[-1]).types["x"]
    return kind and ast.unparse(kind)


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("x = n + 1", "int"),
        ("x = not n", "bool"),
        ("x = n / 2", None),
        ("x = 1 << n", None),
        ("x = 10_000_000_000", None),
        ("x = player.hand + player.workers", "tuple[object, ...]"),
        ("x = maybe", None),
        ("x = n if n else None", None),
        ("x = n; x = player", None),
        ("x = 0; y = x; x = anything; x = y", None),
        ("x = state.players[n].workers", "tuple[Space, ...]"),
        ("x = state.players[1:]", "tuple[Player, ...]"),
        ("x = state.stocks[n][0]", "int"),
        ("x = state.rules.factions[player.faction]", "FactionMat"),
        ("x = Asset.COINS", "Asset"),
        ("_, x = n, player", "Player"),
        ("x, *_ = n, player", None),
        ("for _, x in enumerate(player.workers): pass", "Space"),
        ("for x in anything: pass", None),
        ("x = spaces_in(n)", "tuple[Space, ...]"),
        ("x = less(player.workers, player.character)", "tuple[Space, ...]"),
        ("x = first(player.workers)", "Space"),
        ("x = first(player.hand)", "int"),
        ("x = first(anything)", None),
        ("x = first(items=player.hand)", None),
        ("x = first(*state.players)", None),
        ("x = either(player, player)", "Player"),
        ("x = either(player, n)", None),
        ("x = twice(n, player)", "tuple[Player, ...]"),
        ("x = including(player.workers, n)", "tuple[object, ...]"),
        ("x = listed(player.workers)", None),
    ],
)
def test_the_type_of_a_variable(sample, body, wanted):
    assert type_of_x(sample, body) == wanted


def test_what_cython_is_told(sample):
    source = "def f(player: Player, most: int = 1) -> bool:\n x = first(player.workers)\n return x"
    assert declarations(sample(GENERIC + source)).splitlines()[-2:] == [
        "@cython.locals(x=NameFields)",
        "cpdef bint f(PlayerFields player, long long most=*)",
    ]


def test_a_public_function_takes_any_argument_and_words_its_own_refusal(sample):
    told = declarations(sample("def key(state: State, seed: int) -> Big: ..."))
    assert told.splitlines()[-1] == "cpdef object key(object state, object seed)"
