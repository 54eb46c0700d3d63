"""The figures in the manual that no command of the library measures."""

import time

import numpy as np

import scythe_rules as sr
from scythe_rules import bots, records
from scythe_rules.bots.lineups import LEVELS
from scythe_rules.support.rates import Count

from .games import deal, judged

FACTIONS = ["nordic", "rusviet", "crimea", "polania", "albion", "togawa"]
MATS = [mat for mat in sr.Mat if mat not in LEVELS]


def resampled(rows, figure):
    """A 95% interval for a figure of some games, by drawing them again."""
    rows = np.array(rows)
    draws = np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))
    return np.percentile([figure(rows[each]) for each in draws], [2.5, 97.5], axis=0)


def calibration(rng):
    """Each tenth of `evaluate`'s predictions, and what came of them."""
    tenths = []
    for game, won in judged(rng, 300):
        tenths.append(sums := np.zeros((10, 3)))
        for state in rng.sample(game, min(len(game), 12)):
            chances = bots.evaluate(sr.observe(state, state.to_act)).values()
            for chance, share in zip(chances, won, strict=True):
                sums[min(9, int(10 * chance))] += 1, chance, share
    ends = resampled(tenths, lambda games: games[..., 2].sum(0) / games[..., 0].sum(0))
    for (count, said, won), (low, high) in zip(sum(tenths), ends.T, strict=True):
        print(f"{count:.0f} said {said / count:.0%}, won {won / count:.0%} ({low:.0%}-{high:.0%})")


def rounds(rng):
    """The length of games between four `mcts`, without Saxony."""
    lengths = []
    for _ in range(15):
        pairs = zip(rng.sample(FACTIONS, 4), rng.sample(MATS, 4), strict=True)
        seed, options = rng.getrandbits(48), ["banned-pairs"]
        (game,) = bots.selfplay(["mcts"] * 4, players=[*pairs], options=options, seed=seed)
        lengths.append(game.rounds)
    print(f"median {np.median(lengths)} of {sorted(lengths)}: {resampled(lengths, np.median)}")


def planted(rng, name):
    """A game of two bots in which one bottom action is left out, with the turn of that."""
    start = state = deal(rng, 2)
    bot, moves, skipped, turn = bots.make_bot(name), [], rng.randrange(12), None
    while not state.is_over and state.round <= 25:
        move = bot.choose(sr.observe(state, state.to_act))
        if move.verb == "bottom" and move.action in ("deploy", "enlist") and turn is None:
            if not skipped:
                move, turn = sr.parse_move("end turn"), state.turn
            skipped -= 1
        moves.append(move)
        state = sr.apply(state, move)
    return planted(rng, name) if turn is None else (records.from_moves(start, moves), turn)


def blunders(rng):
    """How often `review` has a Deploy or an Enlist left out among that player's three worst."""
    for name in ("greedy", "mcts:5"):
        games, count = [planted(rng, name) for _ in range(20)], Count()
        began = time.process_time()
        for game, turn in games:
            own = [*bots.review(game)][turn % 2 :: 2]
            found = own[turn // 2] in sorted(own, key=lambda each: -each.loss)[:3]
            count.add(0, 1 if found else 2, 1)
        print(f"{name}: {count.win_rate()}, {(time.process_time() - began) / 20:.1f} s a game")
