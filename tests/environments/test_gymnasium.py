import pickle

import pytest

import scythe_rules as sr
from tests.optional import need
from tests.training_games import NEWCOMERS, SOLO

gymnasium = need("gymnasium")
checker = need("gymnasium.utils.env_checker")
np = need("numpy")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.gymnasium import ScytheEnv  # noqa: E402

PAIRS = [("nordic", "industrial"), ("saxony", "militant")]
SETTINGS = {
    "default": {},
    "bots": {"opponents": ["greedy", "random"], "sensible": True, "skip_forced": True},
    "alone": {"opponents": []},
    "automa": {"opponents": "ultimaszyna", "modules": ["long-reach"], "skip_forced": True},
    "modules": {"players": 4, "modules": ["war-track", "rivals", "vesna", "fenris"]},
}


def steps(env, seed):
    """What each step of an episode of random play returns."""
    env.reset(seed=seed)
    env.action_space.seed(seed)
    ended = False
    while not ended:
        told = env.step(env.action_space.sample(env.action_masks()))
        ended = told[2] or told[3]
        yield told


def totals(env):
    """The learner's, and the best opponent's."""
    found = {each.faction: each.total for each in sr.score(env.game)}
    return found.pop(env.faction), max(found.values())


@pytest.mark.filterwarnings("error", "ignore:.*Box observation space m")
@pytest.mark.parametrize("name", SETTINGS)
def test_gymnasiums_own_checker(name):
    checker.check_env(gymnasium.make("Scythe-v0", **SETTINGS[name]).unwrapped)


@pytest.mark.parametrize("name", SETTINGS)
def test_the_learner_gets_its_fair_view_at_each_of_its_decisions(name):
    settings = SETTINGS[name]
    env = ScytheEnv(max_turns=16, **settings)
    for seed in range(3):
        for observation, reward, over, truncated, info in steps(env, seed):
            seen = sr.observe(env.game, env.faction)
            moves = seen.sensible_moves if "sensible" in settings else seen.legal_moves
            assert np.array_equal(observation, encoding.encode(seen))
            assert observation in env.observation_space
            assert (reward, over, truncated) == (0, False, env.game.turn >= 16)
            assert np.array_equal(info.pop("action_mask"), env.action_masks())
            if truncated:
                assert (set(info), env.action_masks().any()) == ({"score", "place"}, False)
            else:
                assert len(moves) > ("skip_forced" in settings)
                assert np.array_equal(env.action_masks(), encoding.mask(moves, env.game))


def test_a_whole_game_pays_for_the_win_once():
    env = ScytheEnv("ultimaszyna", sensible=True, skip_forced=True)
    *earlier, (_, reward, over, truncated, info) = steps(env, 1)
    assert not any(told[1] for told in earlier)
    assert (reward, over, truncated) == (-1, True, False)
    assert (info["score"], info["place"]) == (totals(env)[0], 2)
    assert env.step(0)[1:4] == (0, True, False)


@pytest.mark.parametrize("reward", ["score", "lead"])
def test_the_rewards_add_up_to_the_change_in_what_they_name(reward):
    env = ScytheEnv("greedy", players=3, reward=reward, max_turns=24)
    env.reset(seed=1)
    mine, best = totals(env)
    paid = sum(told[1] for told in steps(env, 1))
    gained, lost = totals(env)[0] - mine, totals(env)[1] - best
    assert gained
    assert lost
    assert paid == (gained if reward == "score" else gained - lost)


def test_seats_and_factions_are_dealt_anew_and_a_seed_settles_later_games():
    def deals(opponents):
        env, found = ScytheEnv(opponents), []
        for game in range(20):
            env.reset(seed=None if game else 1)
            found.append((env.game.actor, env.faction, env.game.players[1].faction, env.game))
        return found

    assert deals(["random"] * 2) == deals(["random"] * 2)
    assert {seat for seat, *_ in deals(["random"] * 2)} == {0, 1, 2}
    seats, learners, automas, games = map(set, zip(*deals("automa"), strict=True))
    assert (seats, {game.players[1].mat for game in games}) == ({0}, {"automa"})
    assert min(len(learners), len(automas)) > 3


def test_pairs_seat_the_learner_first_and_then_each_bot():
    asked = set()

    def bot(name):
        def choose(observation):
            asked.add((name, observation.faction))
            assert observation.state.table.seed is None
            return observation.sensible_moves[0]

        return choose

    env = ScytheEnv([bot("one"), bot("two")], players=iter(NEWCOMERS[::-1]), max_turns=6)
    list(steps(env, 1))
    assert (env.faction, asked) == ("saxony", {("one", "fenris"), ("two", "vesna")})
    assert ScytheEnv("Automaszyna", players=SOLO[::-1]).faction == "polania"


def test_an_illegal_action_changes_nothing_but_counts_towards_the_limit():
    env = ScytheEnv("automa", max_turns=1, reward="lead")
    first, before = env.reset(seed=1)[0], env.game
    for step in range(1, 101):
        observation, reward, over, truncated, info = env.step(sr.parse_move("dial 3").number)
        assert (env.game, reward, over, truncated) == (before, 0, False, step == 100)
    assert np.array_equal(observation, first)
    assert info["illegal"].endswith("[combat.required]")
    with pytest.raises(ValueError, match="-1 is not an action"):
        env.step(-1)


def test_few_turns_still_leave_the_learner_a_turn():
    env = ScytheEnv(players=7, max_turns=1)
    for seed in range(10):
        _, info = env.reset(seed=seed)
        first = env.game.turn
        assert info["action_mask"].any()
        assert [*steps(env, seed)][-1][3]
        assert env.game.turn == first + 1


def test_the_mask_can_be_had_through_make():
    env = gymnasium.make("Scythe-v0")
    _, info = env.reset(seed=1)
    assert np.array_equal(info["action_mask"], env.get_wrapper_attr("action_masks")())


def test_it_gives_the_frames_that_a_vector_of_environments_asks_for():
    env = gymnasium.make("Scythe-v0", render_mode="rgb_array", players=PAIRS)
    env.reset(seed=1)
    before = env.render()
    for text in ("move", "pick worker at A5", "step to A4"):
        env.step(sr.parse_move(text).number)
    assert (before.dtype, before.shape[2]) == (np.uint8, 3)
    assert 0 < (env.render() != before).any(axis=2).sum() < 200
    assert ScytheEnv("automa", render_mode="rgb_array").render().shape == before.shape


def test_a_copy_made_in_mid_game_goes_on_alike():
    env = ScytheEnv(players=3)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        for _ in range(30):
            each.step(each.action_masks().argmax())
    assert twin.game == env.game
    assert env.game.turn > 3


def test_it_renders_as_text(capsys):
    env = ScytheEnv(render_mode="ansi")
    assert env.render() == str(env.game)
    env = ScytheEnv(render_mode="human")
    env.reset()
    first = env.game
    env.step(env.action_masks().argmax())
    assert capsys.readouterr().out == f"{first}\n{env.game}\n"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"opponents": "gredy"}, "did you mean greedy"),
        ({"opponents": [], "players": 2}, "2 players need 1 opponents"),
        ({"opponents": ["random"] * 2, "players": 4}, "4 players need 3 opponents"),
        ({"opponents": ["automa", "random"]}, "must be the only opponent"),
        ({"opponents": "automa", "players": SOLO}, "its mat in any pairs"),
        ({"players": SOLO}, "must be the only opponent"),
        ({"opponents": "automa", "modules": ["rivals"]}, "setup.covered"),
        ({"reward": "coins"}, "choose from win, score, lead"),
        ({"max_turns": 0}, "max_turns must be"),
        ({"render_mode": "window"}, "unknown render_mode"),
    ],
)
def test_wrong_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        ScytheEnv(**settings)
