import copy
import pickle
import random

import pytest

import scythe_rules as sr
from scythe_rules.encoding.rewards import payoffs
from scythe_rules.engine.views import observe
from tests import secretive_games as sample
from tests.optional import need
from tests.training_games import SOLO, WITH_MODULES

conformance = need("pettingzoo.test")
np = need("numpy")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.pettingzoo import env as make  # noqa: E402
from scythe_rules.pettingzoo import raw_env  # noqa: E402

# PettingZoo gives this advice for every masked environment but its own, and for the last step.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably",
    "ignore:Observation is not a NumPy array",
    "ignore:Action mask numpy array is all zeros",
)


def run(env, seed, steps=2**63):
    """Play at random. Returns what each agent that finished was last told."""
    rng, last = random.Random(seed), {}
    for agent in env.agent_iter(steps):
        seen, *told = env.last()
        if told[1] or told[2]:
            assert not seen["action_mask"].any()
            last[agent] = told
            env.step(None)
        else:
            env.step(rng.choice(seen["action_mask"].nonzero()[0]))
    return last


@pytest.mark.parametrize("players", range(2, 8))
def test_api_test(players, capsys):
    env = make(players, max_turns=60)
    for agent in env.possible_agents:
        env.action_space(agent).seed(players)
    conformance.api_test(env, num_cycles=1000)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("players", range(2, 8))
def test_seed_test(players):
    conformance.seed_test(lambda: make(players), num_cycles=40)


@pytest.mark.parametrize("game", WITH_MODULES)
def test_both_with_modules_and_skipping(game, capsys):
    def made():
        return raw_env(max_turns=14, skip_forced=True, **WITH_MODULES[game])

    env = made()
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    conformance.api_test(env, num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out
    conformance.seed_test(made, num_cycles=20)


def test_a_decision_during_setup_is_asked_of_its_own_player():
    env = make([("nordic", "industrial"), ("vesna", "militant")])
    assert env.agent_selection == "player_1"


def test_the_automa_is_no_agent():
    env = make(SOLO, sensible=True)
    env.reset(seed=1)
    assert env.possible_agents == ["player_0"]
    assert {agent: told[:2] for agent, told in run(env, 1).items()} == {"player_0": [-1, True]}


@pytest.mark.parametrize("sensible", [False, True])
def test_skipping_shows_the_same_decisions_without_those_that_have_one_move(sensible):
    def decisions(skip_forced):
        env = make(3, max_turns=30, sensible=sensible, skip_forced=skip_forced)
        rng = random.Random(1)
        env.reset(seed=1)
        while not env.truncations["player_0"]:
            seen = env.last()[0]
            actions = seen["action_mask"].nonzero()[0]
            yield len(actions), env.agent_selection, seen["observation"].tobytes()
            env.step(rng.choice(actions) if len(actions) > 1 else actions[0])

    every = list(decisions(skip_forced=False))
    assert list(decisions(skip_forced=True)) == [each for each in every if each[0] > 1] != every


def test_the_state_is_every_agents_observation():
    env = make(**WITH_MODULES["newcomers"])
    for seed in range(3):
        env.reset(seed=seed)
        run(env, seed, steps=30)
        views = [encoding.encode(observe(env.game, each.faction)) for each in env.game.players]
        assert np.array_equal(env.state(), np.concatenate(views))
        assert env.state() in env.state_space


@pytest.mark.parametrize("sensible", [False, True])
def test_every_agent_gets_its_own_fair_view(sensible):
    env, rng = make(3, sensible=sensible), random.Random(1)
    env.reset(seed=5)
    assert env.game == sr.new_game(3, seed=5)
    for _ in range(150):
        for agent, player in zip(env.agents, env.game.players, strict=True):
            got, seen = env.observe(agent), observe(env.game, player.faction)
            moves = seen.sensible_moves if sensible else seen.legal_moves
            assert np.array_equal(got["observation"], encoding.encode(seen))
            assert np.array_equal(got["action_mask"], encoding.mask(moves))
            assert bool(moves) == (agent == env.agent_selection)
            got["observation"][:] = 9  # The array is the agent's own.
        env.step(rng.choice(sr.legal_moves(env.game)).number)


def test_a_finished_game_pays_the_winner():
    env = make(3, sensible=True)
    env.reset(seed=1)
    last = run(env, 1)
    assert env.game.is_over
    scores = {each.faction: each for each in sr.score(env.game)}
    for agent, player in zip(env.possible_agents, env.game.players, strict=True):
        final = scores[player.faction]
        info = {"score": final.total, "place": final.place}
        assert last[agent] == [1.0 if final.place == 1 else -0.5, True, False, info]
    with pytest.raises(ValueError, match="call reset"):
        env.step(None)


def test_winners_who_tie_share_the_prize():
    state = sr.new_game(sample.PAIRS, seed=1)
    for seat in (0, 1):
        state = sample.with_player(state, seat, coins=50, power=3, popularity=3)
    assert payoffs(state) == [0.25, 0.25, -0.5]


def test_the_turn_limit_truncates():
    env = make(4, max_turns=6)
    env.reset(seed=1)
    last = run(env, 1)
    assert env.game.turn == 6
    assert [told[:3] for told in last.values()] == [[0.0, False, True]] * 4


def test_endless_bribes_are_truncated_too():
    env = make(sample.PAIRS, max_turns=1, options=["bribes"])
    for text in ["invite nordic", "pass"] * 50:
        env.step(sr.parse_move(text).number)
    assert (env.game.turn, list(env.truncations.values())) == (0, [True] * 3)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_game_goes_on_alike(clone):
    env = make(iter(sample.PAIRS))
    env.reset(seed=3)
    run(env, 1, steps=60)
    twin = clone(env)
    for each in (env, twin):
        run(each, 2, steps=60)
    assert twin.game == env.game
    assert np.array_equal(twin.last()[0]["observation"], env.last()[0]["observation"])
    before = env.game.table.seed
    env.reset()
    twin.reset()
    assert twin.game == env.game
    assert env.game.table.seed != before


def test_it_renders_as_text(capsys):
    env = make(render_mode="ansi")
    assert env.render() == str(env.game)
    env = make(render_mode="human")
    env.step(sr.parse_move("gain").number)
    assert capsys.readouterr().out == f"{env.game}\n"


def test_a_refused_action_changes_nothing():
    env = make()
    before = env.game
    with pytest.raises(sr.IllegalMove):
        env.step(sr.parse_move("dial 3").number)
    with pytest.raises(ValueError, match="-1 is not an action"):
        env.step(-1)
    with pytest.raises(TypeError, match="not NoneType"):
        env.step(None)
    with pytest.raises(ValueError, match="unknown agent 'nordic': choose from player_0, player_1"):
        env.observe("nordic")
    assert env.game is before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"reward": "coins"}, "or give a function"),
        ({"players": 8}, "setup.players"),
        ({"max_turns": 0}, "max_turns must be"),
        ({"max_turns": None}, "max_turns must be"),
        ({"options": ["cheats"]}, "unknown option"),
        ({"render_mode": "window"}, "unknown render_mode"),
    ],
)
def test_wrong_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        make(**settings)
