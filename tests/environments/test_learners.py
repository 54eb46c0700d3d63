"""What every environment offers: a start from a position, the user's own reward, a game alone."""

from random import Random

import attrs
import pytest

import scythe_rules as sr
from tests.optional import need

np = need("numpy")
from scythe_rules import encoding  # noqa: E402

PAIRS = [("nordic", "industrial"), ("saxony", "militant")]
RICH = sr.Position(players={"saxony": sr.PlayerPosition(coins=40)})
START = sr.new_game(PAIRS, seed=3, position=RICH)
LATER = sr.playout(START, Random(1), max_turns=21)
FIVE = ["combat", "combat", "objective", "popularity", "recruits"]


class Gymnasium:
    def __init__(self, **settings):
        need("gymnasium")
        from scythe_rules.gymnasium import ScytheEnv

        self.env = ScytheEnv(**settings)
        self.reset = lambda options=None: self.env.reset(seed=1, options=options)

    def game(self):
        return self.env.game

    def step(self, move):
        """The pay of the player who moved, and whether the episode has ended."""
        _, reward, over, truncated, _ = self.env.step(move.number)
        return reward, over or truncated


class PettingZoo(Gymnasium):
    def __init__(self, **settings):
        need("pettingzoo")
        from scythe_rules.pettingzoo import env

        self.env = env(**settings)
        self.reset = lambda options=None: self.env.reset(seed=1, options=options)

    def step(self, move):
        agent = self.env.agent_selection
        self.env.step(move.number)
        return self.env.rewards[agent], self.env.terminations[agent] or self.env.truncations[agent]


class Batch:
    def __init__(self, **settings):
        self.env = encoding.Batch(1, **settings)
        self.reset = lambda options=None: self.env.reset(seed=1, options=options)

    def game(self):
        return self.env.ended.get(0, self.env.states[0])

    def step(self, move):
        seat = self.env.to_act[0]
        self.env.step([move.number])
        return self.env.rewards[0, seat], self.env.done[0]


each_kind = pytest.mark.parametrize("kind", [Gymnasium, PettingZoo, Batch])


def play_out(env):
    """The pay at each step, until the episode ends."""
    paid, ended = [], False
    while not ended:
        reward, ended = env.step(sr.sensible_moves(env.game())[0])
        paid.append(reward)
    return paid


@each_kind
def test_an_episode_goes_on_from_a_state_for_as_many_turns_as_any(kind):
    env = kind(max_turns=4)
    env.reset({"state": LATER})
    assert env.game() == LATER
    play_out(env)
    assert env.game().turn == LATER.turn + 4
    env.reset()
    assert env.game().turn <= 1


@each_kind
@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"players": 3}, ValueError, "no option 'players'"),
        ({"state": "nordic"}, TypeError, "State"),
        ({"state": sr.new_game(3)}, ValueError, "players are 3, and the environment's 2"),
        ({"state": sr.new_game(2, modules=["rivals"])}, ValueError, "modules are"),
        ({"state": sr.new_game([PAIRS[0], ("saxony", "automa")])}, ValueError, "who decide"),
        ({"state": sr.resign(START, "nordic")}, ValueError, "is over"),
        ({"state": sr.observe(START, "nordic").state}, ValueError, "determinize"),
    ],
)
def test_an_option_that_is_not_obeyed_is_refused(kind, options, error, words):
    env = kind()
    before = env.game()
    with pytest.raises(error, match=words):
        env.reset(options)
    assert env.game() == before


@each_kind
def test_the_reward_may_be_a_function(kind):
    def coins(before, after, faction):
        return after.player(faction).coins - before.player(faction).coins

    env = kind(players=PAIRS[:1], reward=coins, max_turns=9)
    env.reset()
    first, paid = env.game().players[0].coins, play_out(env)
    assert any(paid)
    assert sum(paid) == env.game().players[0].coins - first


@each_kind
def test_one_player_alone_is_paid_for_the_sixth_star(kind):
    recruits = [*zip(sr.Bottom, sr.Asset, strict=True)]
    nearly = sr.PlayerPosition(power=15, stars=FIVE, recruits=recruits)
    env = kind(players=1)
    env.reset({"state": sr.new_game(PAIRS[:1], position=sr.Position(players={"nordic": nearly}))})
    paid = [env.step(sr.parse_move(text)) for text in ("bolster", "take 1 power")]
    assert paid == [(0, False), (1, True)]


def test_a_batch_pays_every_seat_and_goes_back_to_each_rows_state():
    batch = encoding.Batch(2, reward="score", max_turns=6)
    batch.reset(options={"state": [START, LATER]})
    total = np.zeros(2)
    while 0 not in batch.ended:
        batch.step([sr.sensible_moves(state)[0].number for state in batch.states])
        total += batch.rewards[0]
    was, now = ({x.faction: x.total for x in sr.score(s)} for s in (START, batch.ended[0]))
    assert total.tolist() == [now[faction] - was[faction] for faction, _ in PAIRS]
    assert batch.states[0] == START
    with pytest.raises(ValueError, match="one for each of 2 games"):
        batch.reset(options={"state": [START]})


def test_a_batch_does_not_mind_what_is_written_into_its_arrays():
    batch = encoding.Batch(1)
    batch.observations[:], batch.masks[:] = 7, 1
    batch.step([sr.legal_moves(batch.states[0])[0].number])
    seen = sr.observe(batch.states[0], batch.states[0].to_act)
    assert np.array_equal(batch.observations[0], encoding.encode(seen))
    assert np.array_equal(batch.masks[0], encoding.mask(seen.legal_moves))


def test_pettingzoo_adds_up_what_an_agent_earns_between_its_decisions():
    env, rng = PettingZoo(players=PAIRS, reward="lead", max_turns=20).env, Random(1)
    env.reset(seed=1)
    start, earned = env.game, dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, _, truncated, _ = env.last()
        earned[agent] += reward
        env.step(None if truncated else rng.choice(sr.sensible_moves(env.game)).number)
    was, now = ({x.faction: x.total for x in sr.score(s)} for s in (start, env.game))
    lead = now["nordic"] - now["saxony"] - was["nordic"] + was["saxony"]
    assert earned == {"player_0": lead, "player_1": -lead}
    assert lead


def test_openspiel_goes_on_from_a_state_and_plays_alone():
    pyspiel = need("pyspiel")
    import scythe_rules.openspiel  # noqa: F401

    state = pyspiel.load_game("python_scythe(max_turns=4)").new_initial_state(LATER)
    assert attrs.evolve(state.state, table=LATER.table) == LATER
    assert state.legal_actions() == sorted(move.number for move in sr.legal_moves(LATER))
    alone = pyspiel.load_game("python_scythe(players=1,max_turns=4)")
    pyspiel.random_sim_test(alone, num_sims=1, serialize=False, verbose=False)
