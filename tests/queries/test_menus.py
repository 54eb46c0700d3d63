import scythe_rules as sr
from scythe_rules import queries
from tests import secretive_games as sample
from tests.terminal.desk import position


def offered(state, *texts):
    for text in texts:
        state = sr.apply(state, sr.parse_move(text))
    return [str(move) for move in queries.choices(state)]


def test_the_choices_are_legal_and_never_run_out():
    for state in sample.situations():
        assert set(queries.choices(state)) <= set(sr.legal_moves(state))
        assert bool(queries.choices(state)) != state.is_over


def test_states_that_look_alike_to_the_decider_give_the_same_choices():
    for state in (each for each in sample.situations() if each.to_act):
        # Where even the player's own cards are unknown, those are dealt once.
        view = sr.observe(sr.determinize(sr.observe(state, state.to_act), 9), state.to_act)
        one, other = (queries.choices(sr.determinize(view, seed)) for seed in range(2))
        assert one == other


def test_production_goes_in_any_order_and_is_not_asked_when_all_can_produce():
    assert len(offered(position(), "produce")) == 1
    three = position(nordic={"workers": ["A4", "A5", "B5"]})
    assert offered(three, "produce", "produce 1 at B5") == [
        *("produce 1 at A4", "produce 1 at A5", "pass")
    ]


def test_the_order_of_a_forced_payment_is_not_asked():
    exact = position(resources={"A4": sr.Stock(oil=1), "A5": sr.Stock(oil=2)})
    spare = position(resources={"A4": sr.Stock(oil=2), "A5": sr.Stock(oil=2)})
    assert [len(offered(state, "skip bolster", "upgrade")) for state in (exact, spare)] == [1, 4]


def test_cargo_is_loaded_in_any_order():
    state = position(resources={"A4": sr.Stock(oil=1, food=2)})
    assert "load food" in offered(state, "move", "pick worker at A4", "load oil")


def test_a_card_that_may_stay_face_down_is_not_named():
    state = sr.new_game([("nordic", "industrial")], chance="unknown")
    assert offered(state, "bolster", "take 1 cards") == ["card ?"]
