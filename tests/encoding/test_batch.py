import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scythe_rules as sr
from tests.optional import need
from tests.training_games import GAMES, SOLO

np = need("numpy")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.encoding import Batch  # noqa: E402

ARRAYS = ("observations", "masks", "to_act", "rewards", "done", "truncated")


def choose(batch, rng):
    return [rng.choice(np.flatnonzero(row)) for row in batch.masks]


def run(batch, steps, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        batch.step(choose(batch, rng))
    return batch


def shown(batch):
    return batch.states, batch.ended, [getattr(batch, name).tobytes() for name in ARRAYS]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 10)
@given(seed=st.integers(0, 2**70), sensible=st.booleans(), skip=st.booleans())
def test_each_row_is_the_view_and_the_moves_of_the_player_to_act(game, seed, sensible, skip):
    batch = Batch(2, seed=seed, max_turns=9, sensible=sensible, skip_forced=skip, **GAMES[game])
    rng, offer = np.random.default_rng(seed), sr.sensible_moves if sensible else sr.legal_moves
    observations, masks, to_act = batch.observations, batch.masks, batch.to_act
    for _ in range(50):
        before, actions = batch.states, choose(batch, rng)
        batch.step(actions)
        for row, state in enumerate(batch.states):
            seen = sr.observe(state, state.players[to_act[row]].faction)
            moves = seen.sensible_moves if sensible else seen.legal_moves
            assert len(moves) > skip
            assert np.array_equal(observations[row], encoding.encode(seen))
            assert np.array_equal(masks[row], encoding.mask(moves, state))
            after = sr.apply(before[row], encoding.to_move(actions[row], state))
            while skip and after.turn < 9 and len(offer(after)) == 1:
                after = sr.apply(after, offer(after)[0])
            assert batch.ended.get(row, state) == after
            assert batch.done[row] == (row in batch.ended) == (after.turn >= 9)


@pytest.mark.parametrize(("players", "agents"), [(3, 3), (SOLO, 1)])
def test_a_finished_game_pays_and_starts_afresh(players, agents):
    batch, rng = Batch(2, players, sensible=True, skip_forced=True), np.random.default_rng(1)
    while not batch.done.any():
        assert not batch.rewards.any()
        assert batch.to_act.max() < agents
        batch.step(choose(batch, rng))
    ((row, last),) = batch.ended.items()
    winner, loss = sr.score(last)[0].faction, -1 / (len(last.players) - 1)
    pay = [1 if player.faction is winner else loss for player in last.players[:agents]]
    assert batch.rewards[row].tolist() == pay
    assert (last.is_over, batch.states[row].turn, batch.truncated.any()) == (True, 0, False)
    batch.step(choose(batch, rng))
    assert (batch.rewards.any(), batch.done.any(), batch.ended) == (False, False, {})


def test_a_game_that_is_cut_off_pays_nothing():
    batch = Batch(1, [("nordic", "industrial"), ("saxony", "militant")], max_turns=1)
    for text in ("skip trade", "end turn"):
        batch.step([sr.parse_move(text).number])
    assert (batch.done[0], batch.truncated[0], batch.rewards.any()) == (True, True, False)


def test_a_rows_deals_are_all_different_and_depend_on_the_seed_and_the_row_alone():
    def deals(size, seed):
        batch, found = Batch(size, seed=seed, max_turns=1), []
        for _ in range(3):
            found.append([state.table.seed for state in batch.states])
            for text in ("skip trade", "end turn"):
                batch.step([sr.parse_move(text).number] * size)
        return np.array(found)

    assert np.array_equal(deals(4, 1)[:, :2], deals(2, 1))
    assert len(np.unique([deals(4, 1), deals(4, 2)])) == 24


def test_an_illegal_action_is_named_with_its_game_and_changes_none():
    batch, twin = run(Batch(3, max_turns=2), 8), run(Batch(3, max_turns=2), 8)
    actions = choose(batch, np.random.default_rng(0))
    with pytest.raises(sr.IllegalMove, match=r"^game 2: dial 3: .* \[") as caught:
        batch.step([*actions[:2], sr.parse_move("dial 3").number])
    assert pickle.loads(pickle.dumps(caught.value)).game == 2
    assert shown(batch) == shown(twin)
    assert shown(run(batch, 20)) == shown(run(twin, 20))


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([0], ValueError, r"each of 2 games, not shape \(1,\)"),
        ([[0], [0]], ValueError, r"not shape \(2, 1\)"),
        ([0.0, 1.0], TypeError, "whole numbers, not float64"),
        ([0, -1], ValueError, "game 1: actions run from 0 to 3054, not -1"),
        ([3055, 0], ValueError, "game 0: .* not 3055"),
    ],
)
def test_wrong_actions_are_named(actions, error, words):
    with pytest.raises(error, match=words):
        Batch(2).step(actions)


def test_wrong_settings_are_named():
    with pytest.raises(ValueError, match="size must be a whole number from 1 up, not 0"):
        Batch(0)
    with pytest.raises(ValueError, match="unknown reward 'coins'"):
        Batch(1, reward="coins")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_alike(clone):
    batch = run(Batch(2, max_turns=3), 10)
    twin = clone(batch)
    assert shown(run(twin, 30)) == shown(run(batch, 30))
