"""Each rewriting happens where it keeps the meaning, and nowhere else."""

import ast

import pytest

from native.lowering import lowered
from native.modules import HOT, tree_of

PARAMETERS = "game: Draft, player: Player, space: Space, n: int, anything: Any"
GLOBALS = "LIMIT = 3\nCHANGED = 1\nCHANGED = 2\n"


@pytest.mark.parametrize(
    ("statement", "wanted"),
    [
        ("return LIMIT", "return sr_the_LIMIT"),
        ("return CHANGED", "return cython.cast(cython.longlong, CHANGED)"),
        ("LIMIT = n; return LIMIT", None),
        ("return Asset.COINS", "return sr_the_Asset_COINS"),
        ("return space in player.workers", "return sr_count_of(player.workers, space) != 0"),
        ("return space not in player.mechs", "return sr_count_of(player.mechs, space) == 0"),
        ("return player.workers.count(space)", "return sr_count_of(player.workers, space)"),
        # Equal numbers and texts need not be one object.
        ("return n in player.hand", None),
        ("return anything in player.workers", None),
        ("return space in player.abilities", None),
        ("return spaces_in(n)", "return sr_recall_set(sr_the_spaces_in___wrapped__, n)"),
        ("return thaw(game)", "return sr_the_thaw.make(game)"),
        ("game.__class__ = anything", "sr_recast(game, anything)"),
        ("anything.__class__ = game", None),
        ("return game.rules.mats[player.mat]", "return sr_look_up(game.rules.mats, player.mat)"),
        ("return game.rules.tiles[anything]", None),
        ("anything(game, *player.hand)", "sr_call_with(anything, game, player.hand)"),
        ("anything(game, *anything)", None),
        ("return player.hand[0]", "return cython.cast(cython.longlong, player.hand[0])"),
        (
            "return game.players[n].hand",
            "return cython.cast(PlayerFields, game.players[n], typecheck=True).hand",
        ),
    ],
)
def test_a_statement(sample, statement, wanted):
    tree = ast.parse(lowered(sample(f"{GLOBALS}def f({PARAMETERS}):\n    {statement}")))
    assert "; ".join(map(ast.unparse, tree.body[-1].body)) == (wanted or statement)


def test_a_global_is_read_once_where_it_is_defined(sample):
    text = lowered(sample("LIMIT = 3\ndef f(): return LIMIT"))
    assert "LIMIT = 3; sr_the_LIMIT = cython.declare(cython.longlong, LIMIT)" in text


@pytest.mark.parametrize("module", HOT[::6])
def test_a_traceback_names_the_lines_of_the_source(module):
    def lines(tree):
        return [node.lineno for node in ast.walk(tree) if isinstance(node, ast.Return)]

    assert lines(ast.parse(lowered(module))) == lines(tree_of(module))
