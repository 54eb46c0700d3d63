import random

import pytest

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE
from scythe_rules.terminal import panels
from scythe_rules.terminal.answers import command_in, understand
from scythe_rules.terminal.menus import menu
from scythe_rules.terminal.sitting import Sitting
from scythe_rules.testing import random_setup
from tests.terminal.desk import position


def after(state, *texts):
    for text in texts:
        state = sr.apply(state, sr.parse_move(text))
    return sr.observe(state, state.to_act)


def meaning(view, typed, lang="en"):
    asked = menu(view.state, sr.queries.choices(view.state), lang)
    return "; ".join(map(str, understand(typed, asked, view.state, lang, ["undo"]).moves))


def test_the_full_menu_is_the_legal_moves_and_fits_the_screen():
    phases = set()
    for seed in range(24):
        rng, state = (
            random.Random(seed),
            random_setup(random.Random(seed), chance="seeded").new_game(),
        )
        for _ in range(50):
            if state.to_act is None:
                break
            view = sr.observe(state, state.to_act)
            full = menu(view.state, view.legal_moves, ("en", "fr")[seed % 2])
            assert set(full.moves()) == set(view.legal_moves)
            assert len({entry.key for entry in full.entries}) == len(full.entries)
            assert max(map(len, full.text().splitlines())) <= 80
            phases.add(state.phase)
            state = sr.apply(state, rng.choice(view.sensible_moves))
    assert phases >= {"section", "step", "dial", "cards", "pay", "produce", "upgrade", "encounter"}


def test_the_mat_shows_todays_costs_and_gains():
    facts = {"upgrades": [("power", "deploy")], "recruits": [("deploy", "power")]}
    state = position(nordic={**facts, "workers": ["A4"] * 6, "structures": {"monument": "A4"}})
    text = " ".join(panels.mat(state, sr.Faction.NORDIC, "en").split())
    assert "Bolster pay 1 coin for 3 power or 1 combat card, plus 1 popularity" in text
    assert "pay 1 power and 1 popularity to produce on 2 territories" in text
    assert "then Deploy: pay 2 metal for a mech and 3 coins" in text


def test_cargo_is_loaded_all_at_once():
    state = position(resources={"A4": sr.Stock(oil=1, food=2)})
    view = after(state, "move", "pick worker at A4", "load oil")
    last = menu(view.state, view.legal_moves, "en").entries[-1]
    assert (last.label, len(last.moves)) == ("load everything: 2 food", 2)


def test_dials_and_cards_are_typed_as_their_values():
    state = position(
        nordic={"character": "A4", "mechs": ["B4"], "abilities": ["speed"], "hand": [2, 4, 5]},
        rusviet={"character": "C5"},
    )
    attack = ("move", "pick mech at B4", "step to C5", "pass", "fight at C5")
    assert meaning(after(state, *attack), "3") == "dial 3"
    view = after(state, *attack, "dial 3")
    assert [meaning(view, typed) for typed in ("0", "4")] == ["play no cards", "play 4"]
    with pytest.raises(sr.ScytheError, match="Type one of 0, 2, 4, 5"):
        meaning(view, "3")


@pytest.mark.parametrize(
    ("typed", "move"),
    [("1", "take oil oil"), ("Wood, OIL", "take oil wood"), ("take food", "take food")],
)
def test_an_answer_is_a_number_or_words(typed, move):
    assert meaning(after(position(), "trade"), typed) == move


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("99", "Type one of the numbers"),
        (",", "Type one of the numbers"),
        ("oil", "That could be: take oil, oil; take oil, metal"),
        ("take 3 popularity", r"\[turn.benefit\]"),
        ("udno", 'Did you mean "undo"'),
    ],
)
def test_nothing_else_is_guessed(typed, message):
    with pytest.raises(sr.ScytheError, match=message):
        meaning(after(position(), "trade"), typed)


@pytest.mark.parametrize(
    ("moves", "typed", "meant"),
    [((), "COMMERCE", "trade"), (("trade",), "petrole bois", "take oil wood")],
)
def test_an_answer_may_be_french(moves, typed, meant):
    assert meaning(after(position(), *moves), typed, "fr") == meant


def test_no_command_shadows_a_word_of_a_move():
    texts = {f"{move} {sr.records.describe(move, 'fr')}" for move in CATALOGUE}
    words = {word for text in texts for word in text.split()}
    assert [word for word in words if command_in(word, Sitting.COMMANDS) and word != "?"] == []
    assert meaning(after(position(), "bolster"), "card") == "take 1 cards"
