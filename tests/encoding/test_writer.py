"""Writing only what has changed gives the arrays that `encode` writes whole."""

from random import Random

import pytest

import scythe_rules as sr
from tests import secretive_games
from tests.optional import need
from tests.training_games import GAMES

need("numpy")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.encoding.episodes import Writer  # noqa: E402


def follow(states, rng):
    """Each seat looks now and then, as it does in an environment."""
    writers = [Writer(states[0], seat) for seat in range(len(states[0].players))]
    for state in states:
        for seat in {rng.randrange(len(writers)), state.actor or 0}:
            whole = encoding.encode(sr.observe(state, state.players[seat].faction))
            assert writers[seat].write(state) == whole.tobytes(), (state.turn, state.phase, seat)


@pytest.mark.parametrize("game", GAMES)
def test_through_a_whole_game(game, effort):
    for seed in range(effort):
        states, bot = [sr.new_game(seed=seed, **GAMES[game])], sr.bots.make_bot("greedy", seed=seed)
        while not (state := states[-1]).is_over and len(states) < 700:
            states.append(sr.apply(state, bot.choose(sr.observe(state, state.to_act))))
        follow(states, Random(seed))


def test_through_games_full_of_secrets(effort):
    for seed in range(6 * effort):
        start = sr.new_game(secretive_games.PAIRS, seed=seed, position=secretive_games.CROWDED)
        follow(secretive_games.walk(start, seed, 24), Random(seed))
