"""Games played by API, for the tests of records."""

from itertools import islice
from random import Random

from scythe_rules import records, testing


def played(seed, decisions=150, **setup):
    """A record's start, moves and last state."""
    rng = Random(seed)
    start = state = testing.random_setup(rng, **setup).new_game()
    moves = []
    for move, state in testing.random_walk(start, rng):
        moves.append(move)
        if len(moves) >= decisions and state.phase == "section" and state.turn:
            break
    return start, moves, state


def stopped_anywhere(seed, decisions):
    rng = Random(seed)
    start = testing.random_setup(rng).new_game()
    walk = list(islice(testing.random_walk(start, rng), decisions))
    return start, [move for move, _ in walk], walk[-1][1]


def text_of(seed, decisions=150, **setup):
    start, moves, _ = played(seed, decisions, **setup)
    return records.dumps(records.from_moves(start, moves))


def judge(text, **options):
    (verdict,) = records.validate(text, **options)
    return verdict


def clean(text):
    """What `format` makes of one game without a fault."""
    (game,) = records.loads(text)
    replayed = records.replay(game)
    assert not replayed.verdict.is_refused, replayed.verdict.message
    return records.dumps(replayed.game)


def told(verdict):
    """All that a verdict says is wrong or unchecked."""
    return " ".join([verdict.message, *(each.message for each in verdict.unchecked)])
