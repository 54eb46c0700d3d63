import pickle
import random

import pytest

import scythe_rules as sr
from scythe_rules.engine.views import observe
from tests import secretive_games as sample
from tests.optional import need

pyspiel = need("pyspiel")
np = need("numpy")
ismcts = need("open_spiel.python.algorithms.ismcts")
mcts = need("open_spiel.python.algorithms.mcts")
observation = need("open_spiel.python.observation")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.openspiel import ScytheState  # noqa: E402

SEATING = "+".join(f"{faction}:{mat}" for faction, mat in sample.PAIRS)


def load(**parameters):
    return pyspiel.load_game("python_scythe", parameters)


def deal(state, rng):
    while state.is_chance_node():
        actions, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(actions, odds)[0])
    return state


def crowded(skip_forced=False):
    start = sr.new_game(sample.PAIRS, chance="explicit", position=sample.CROWDED)
    game = load(players=3, seating=SEATING)
    return deal(ScytheState(game, start, 100, False, skip_forced), random.Random(1))


def after(state, *moves):
    state = state.clone()
    for text in moves:
        state.apply_action(sr.parse_move(text).number)
    return state


def knowledge(state, seat):
    tensor = tuple(state.observation_tensor(seat))
    return state.information_state_string(seat), state.observation_string(seat), tensor


def who_can_tell(first, second):
    seats = range(first.num_players())
    return [seat for seat in seats if knowledge(first, seat) != knowledge(second, seat)]


@pytest.mark.parametrize("players", range(2, 8))
def test_random_sim_test(players):
    game = load(players=players, max_turns=40 if players < 4 else 14)
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("parameters", "agents"),
    [
        ({"seating": "polania:industrial+togawa:automa", "modules": "long-reach+more-tiles"}, 1),
        ({"seating": "vesna:industrial+fenris:militant", "modules": "triumph-tiles+rivals"}, 2),
    ],
)
def test_random_sim_test_with_modules_and_skipping(parameters, agents):
    game = load(max_turns=10, skip_forced=True, **parameters)
    assert game.num_players() == agents
    assert game.num_distinct_actions() > encoding.ACTIONS
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_skipping_changes_nothing_that_a_player_knows():
    asked, skipping, rng = crowded(), crowded(skip_forced=True), random.Random(5)
    for _ in range(80):
        action = rng.choice(skipping.legal_actions())
        asked, skipping = asked.child(action), skipping.child(action)
        while asked.is_player_node() and len(asked.legal_actions()) == 1:
            asked.apply_action(asked.legal_actions()[0])
        assert who_can_tell(asked, skipping) == []
    assert len(skipping.history()) < len(asked.history())


@pytest.mark.parametrize("skip_forced", [False, True])
def test_is_mcts_plays_a_game(skip_forced):
    game = load(max_turns=12, sensible=True, skip_forced=skip_forced)
    rng = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=1.0, max_simulations=8, random_state=rng)
    state, chance = game.new_initial_state(), random.Random(1)
    while not deal(state, chance).is_terminal():
        state.apply_action(bot.step(state))
    assert state.state.turn == 12
    assert sum(state.returns()) == 0


def test_a_whole_game_pays_the_winner():
    state, rng = load(players=3, sensible=True).new_initial_state(), random.Random(2)
    while not deal(state, rng).is_terminal():
        assert state.returns() == [0, 0, 0]
        state.apply_action(rng.choice(state.legal_actions()))
    assert state.state.is_over
    winner = sr.score(state.state)[0].faction
    assert state.returns() == [1 if p.faction is winner else -0.5 for p in state.state.players]


def test_only_its_owner_can_tell_one_deal_from_another():
    state, secrets = load(players=3, seating=SEATING).new_initial_state(), set()
    while state.is_chance_node():
        job, actions = state.state.agenda[0], state.legal_actions()
        told = {"deal-tile": [0, 1, 2], "deal-factory": []}.get(job.job, [job.seat])
        assert who_can_tell(state.child(actions[0]), state.child(actions[-1])) == told
        secrets.add(job.job)
        state.apply_action(actions[0])
    assert len(secrets) == 4


def test_commitments_and_traps_are_their_owners_secret():
    fight = after(crowded(), "move", "pick mech at E4", "step to E3", "pass", "fight at E3")
    assert who_can_tell(after(fight, "card 3"), after(fight, "card 4")) == [0, 2]
    fight = after(fight, "card 3")
    first, second = after(fight, "dial 0", "play 2"), after(fight, "dial 7", "play no cards")
    assert who_can_tell(first, second) == [0]
    assert who_can_tell(after(first, "dial 1"), after(first, "dial 2")) == [2]
    togawa = sr.new_game([("togawa", "industrial"), ("nordic", "militant")], chance="explicit")
    moved = deal(ScytheState(load(), togawa, 100, False), random.Random(1))
    moved = after(moved, "move", "pick character at togawa-base", "step to G6")
    assert who_can_tell(after(moved, "trap power"), after(moved, "trap coins")) == [0]


def test_the_information_state_recalls_the_way_to_a_position():
    one = ["pick character at C3", "step to C2", "pass"]
    other = ["pick mech at E4", "step to F3", "pass"]
    first, second = after(crowded(), "move", *one, *other), after(crowded(), "move", *other, *one)
    assert first.state == second.state
    assert first.observation_string(1) == second.observation_string(1)
    assert first.information_state_string(1) != second.information_state_string(1)


def test_a_resampled_state_is_the_same_to_its_player_and_owes_nothing_to_the_secrets():
    state, rng, changed = crowded(), random.Random(3), 0
    for step in range(150):
        seat = step % 3
        twin = state.resample_from_infostate(seat, rng.random)
        assert knowledge(twin, seat) == knowledge(state, seat)
        assert twin.state.table == state.state.table
        changed += twin.state != state.state
        first, second = (s.resample_from_infostate(seat, lambda: 0.5) for s in (state, twin))
        assert who_can_tell(first, second) == []
        state.apply_action(rng.choice(state.legal_actions()))
    assert changed == 150


def test_the_information_state_does_not_depend_on_when_it_is_asked_for():
    asked, silent, rng = crowded(), crowded(), random.Random(4)
    for _ in range(60):
        action = rng.choice(asked.legal_actions())
        asked.information_state_string(0)
        asked, silent = asked.child(action), silent.child(action)
    assert knowledge(asked, 0) == knowledge(silent, 0)


def test_the_tensor_is_the_encoding_with_its_names():
    state = crowded()
    expected = encoding.encode(observe(state.state, "nordic"))
    assert state.observation_tensor(1) == expected.tolist()
    observer = observation.make_observation(state.get_game())
    observer.set_from(state, 1)
    assert list(observer.dict) == list(encoding.layout(3))
    assert observer.dict["player2.coins"] == 19
    assert "player2.coins=19" in state.observation_string(1).split()


def test_a_game_loads_from_text_and_pickles_with_its_states():
    game = pyspiel.load_game(f"python_scythe(players=3,seating={SEATING},max_turns=5)")
    state = deal(game.new_initial_state(), random.Random(1))
    assert [(p.faction, p.mat) for p in state.state.players] == sample.PAIRS
    assert str(pickle.loads(pickle.dumps(game))) == str(game)
    assert str(pyspiel.load_game(str(load()))) == str(load())
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.state, knowledge(twin, 0)) == (state.state, knowledge(state, 0))
    with pytest.raises(sr.IllegalMove):
        after(state, "dial 3")


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"modules": "rivals+peace"}, "unknown module 'peace'"),
        ({"max_turns": 0}, "max_turns must be"),
        ({"seating": SEATING}, "seating names 3 players, but players is 2"),
        ({"seating": "nordic+saxony"}, "seating is written"),
        ({"seating": "nordic:militant+saxon:patriotic"}, "unknown faction 'saxon'"),
    ],
)
def test_wrong_parameters_are_named(parameters, words):
    with pytest.raises(ValueError, match=words):
        load(**parameters)


def test_an_observer_that_is_not_on_offer_is_none():
    everything = pyspiel.PrivateInfoType.ALL_PLAYERS
    kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=everything)
    assert observation.make_observation(load(), kind) is None
    assert load().make_observer(kind, {}) is None
    assert load().make_observer(observation.INFO_STATE_OBS_TYPE, {}) is not None
    with pytest.raises(ValueError, match="takes no parameters"):
        load().make_observer({"depth": 1})
