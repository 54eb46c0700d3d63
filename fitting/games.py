"""The games that are fitted to."""

import scythe_rules as sr
from scythe_rules import bots
from scythe_rules.bots import lineups

MOST_ROUNDS = 30


def deal(rng, table):
    """A new game for so many players, or for one against this level of the Automa."""
    size, levels = (table, []) if isinstance(table, int) else (1, [sr.Mat(table)])
    lineup = lineups.lineup_of((), (), (), levels)
    pairs = lineup.deal(size, levels[0] if levels else None, rng.getrandbits(48))
    return lineup.start(pairs, rng.getrandbits(48))


def deciders(state):
    return [each.faction for each in state.players if each.mat not in lineups.LEVELS]


def played(state, players):
    """Each state of a game, with a bot for each of the `deciders`."""
    seated = dict(zip(deciders(state), players, strict=False))
    yield state
    while not state.is_over and state.round <= MOST_ROUNDS:
        state = sr.apply(state, seated[state.to_act].choose(sr.observe(state, state.to_act)))
        yield state


def judged(rng, games, gift=0):
    """From games of `mcts:1`: the start of each turn, with each seat's share of the win.

    In half of them each player gets up to `gift` coins, which shows what an early lead does.
    """
    for _ in range(games):
        start = deal(rng, rng.choice([2] * 8 + [3, 4, 4] + [*lineups.LEVELS] * 2))
        richer = {x: start.player(x).coins + rng.randint(0, gift) for x in deciders(start)}
        if rng.random() < 0.5:
            given = {x: sr.PlayerPosition(coins=coins) for x, coins in richer.items()}
            start = sr.correct(start, sr.Position(players=given))
        players = [bots.MCTSBot(budget=1, seed=rng.getrandbits(48)) for _ in start.players]
        *states, last = played(start, players)
        winners = [each.faction for each in sr.score(last) if each.place == 1]
        won = [(each.faction in winners) / len(winners) for each in last.players]
        yield [*{each.turn: each for each in states if each.phase == "section"}.values()], won
