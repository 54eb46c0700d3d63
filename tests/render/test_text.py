import pytest

from scythe_rules.components import BOARD
from scythe_rules.render import board_text
from tests.render import samples


def where(text, name):
    """The line and the middle column of a hex's name."""
    for row, line in enumerate(text.splitlines()):
        for word in line.split():
            if word.startswith(name):
                return row, line.index(word) + len(word) // 2
    raise AssertionError(f"{name} is not on the map")


def under(text, name):
    row, column = where(text, name)
    return text.splitlines()[row + 1][column - 4 : column + 5].strip(" ~")


def test_units_stand_under_the_name_of_their_space():
    text = board_text(samples.crowded())
    assert "D5m^!" in text
    assert [under(text, name) for name in ("D5", "C3")] == ["T:c2m5w", ""]
    assert "A:cm2w" in text.splitlines()[where(text, "D4")[0] + 1]
    assert under(board_text(samples.contested()), "D5") == "A vs T"


def test_the_lists_below_the_map():
    assert board_text(samples.crowded()).splitlines()[-6:] == [
        "Resources: D5 12 oil 3 metal 1 wood 10 food",
        "Albion Industrial: score 10, power 3, popularity 2, coins 4, cards 0",
        "  objectives 2; mechs: Sword; Flags C3; Factory card 7",
        "Togawa Patriotic: score 67, power 11, popularity 9, coins 23, cards 2",
        "  objectives 2; last Trade; stars: 2 combat; mechs: Ronin, Toka; upgrades: Move;",
        "  cheaper: Deploy; recruits: Build; Mill D5; disarmed Trap (coins) D5; Trap F7",
    ]


def test_a_river_lies_between_its_banks():
    text = board_text()
    lines = text.splitlines()
    for banks in BOARD.rivers:
        if "base" not in map(BOARD.terrain, banks):
            (top, one), (foot, other) = sorted(where(text, bank) for bank in banks)
            middle = (one + other) // 2
            assert "~" in lines[top if top == foot else foot - 1][middle - 1 : middle + 2], banks


def test_secrets_do_not_show():
    assert board_text(samples.other_secrets()) == board_text(samples.crowded())


@pytest.mark.parametrize("players", [1, 7])
def test_it_is_ascii_and_fits_a_terminal(players):
    for state in samples.random_game(players, 40)[2][::11]:
        text = board_text(state)
        assert text.isascii()
        assert max(map(len, (text + "\n" + board_text(state, lang="fr")).splitlines())) <= 80


def test_it_takes_only_a_state():
    with pytest.raises(TypeError, match="State"):
        board_text("game.scythe")
