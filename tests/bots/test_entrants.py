import pytest

from scythe_rules import bots
from tests.bots import samples


def test_each_way_to_name_a_bot():
    assert type(bots.make_bot("Greedy")) is bots.GreedyBot
    assert type(bots.make_bot("mcts:3")) is bots.MCTSBot
    assert type(bots.make_bot(samples.Raises)) is samples.Raises
    assert bots.make_bot("tests.bots.samples:Seeded", seed=9).seed == 9
    assert bots.make_bot("tests.bots.samples:first").choose is samples.first


def test_an_object_is_copied():
    original = samples.Seeded([1])
    copy = bots.make_bot(original)
    assert copy.seed == original.seed
    assert copy.seed is not original.seed


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", "did you mean greedy"),
        ("", "use random, greedy, mcts or module:Class"),
        ("mcts:0", "budget is a whole number from 1"),
        ("mcts:-4", "budget is a whole number from 1"),
        ("mcts:" + "9" * 5000, "budget is a whole number from 1"),
        ("my_bot.py:Bot", "for my_bot.py, write my_bot:Bot"),
        (":Bot", "is no module name"),
        ("no_such_module:Bot", "cannot import no_such_module: ModuleNotFoundError"),
        ("tests.bots.samples:Missing", "has no 'Missing'"),
        ("tests.bots.samples:Path", "needs a method choose"),
        ("tests.bots.samples:os", "needs a method choose"),
    ],
    ids=lambda value: value[:30],
)
def test_a_name_that_leads_to_no_bot(name, message):
    with pytest.raises(ValueError, match=message):
        bots.make_bot(name)


def test_a_thing_that_is_no_bot():
    with pytest.raises(TypeError, match="int is no bot"):
        bots.make_bot(3)
