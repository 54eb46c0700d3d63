"""How often the first suggestion mends a record of a game in which the table made one slip."""

import random
import time
from collections import Counter

import scythe_rules as sr
from scythe_rules import bots, records

KINDS = ("coins", "power", "popularity", "hand", "resource", "worker", "place")


def _slip(kind, state, rng):
    """What the table has, where the record will have something else."""
    player, change = rng.choice(state.players), rng.choice((1, -1))
    workers = rng.sample(player.workers, len(player.workers))
    if kind == "resource":
        stock, name = state.resources.get(workers[0], sr.Stock()), rng.choice([*sr.Resource])
        stock = stock._replace(**{name: getattr(stock, name) + change})
        return sr.Position(resources={workers[0]: stock})
    if kind == "hand":
        hand = rng.sample(player.hand, len(player.hand))
        facts = {"hand": [*hand, 0] if change > 0 else hand[1:]}
    elif kind == "worker":
        facts = {"workers": [*workers, workers[0]] if change > 0 else workers[1:]}
    elif kind == "place":
        facts = {"workers": [rng.choice(state.board.neighbours(workers[0])), *workers[1:]]}
    else:
        facts = {kind: getattr(player, kind) + change}
    return sr.Position(players={player.faction: sr.PlayerPosition(**facts)})


def planted(kind, rng):
    """The lines of a record that does not mention its slip, or None if that slip cannot happen."""
    size = rng.randint(2, 5)
    match = sr.Match(sr.new_game(size, seed=rng.getrandbits(48)))
    bot, turn = bots.make_bot("greedy", seed=rng.getrandbits(32)), rng.randrange(size, 15 * size)
    while not (state := match.state).is_over:
        if state.turn == turn:
            turn = None
            try:
                match.correct(_slip(kind, state, rng))
            except ValueError:
                return None
        else:
            match.push(bot.choose(sr.observe(state, state.to_act)))
    lines = records.dumps(match.record()).splitlines()
    return [line for line in lines if not line.startswith("correct")]


def is_mended(lines, repair):
    lines = [*lines[: repair.line - 1], repair.text, *lines[repair.line - 1 :]]
    return not records.validate("\n".join(lines))[0].is_refused


def run(seed, games=200):
    """A slip that leaves the record legal, or unreadable, is planted again in another game."""
    rng, tried, mended, seconds, others = random.Random(seed), Counter(), Counter(), 0, Counter()
    while tried.total() < games:
        kind = KINDS[tried.total() % len(KINDS)]
        if lines := planted(kind, rng):
            (game,) = records.loads("\n".join(lines))
            if (verdict := records.replay(game).verdict.verdict) != "illegal":
                others[verdict] += 1
                continue
            start, repair = time.process_time(), records.repair(game)
            seconds += time.process_time() - start
            tried[kind] += 1
            mended[kind] += bool(repair and is_mended(lines, repair))
    print(f"records.repair mends {mended.total()} of {games}, in {seconds / games:.2f} s each")
    print("  " + ", ".join(f"{kind} {mended[kind]} of {tried[kind]}" for kind in KINDS))
    print(f"  Planted again: {dict(others)}")
