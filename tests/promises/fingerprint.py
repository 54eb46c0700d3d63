"""Digests of all that a game without modules promises. They use the first release's API alone."""

from hashlib import sha256
from random import Random

import scythe_rules as sr
from scythe_rules import encoding, records


def of_state(state):
    """Its document, moves and score, and the document, array and mask of each view."""
    digest = sha256()
    for value in (state, sr.score(state)):
        digest.update(records.to_json(value).encode())
    for moves in (sr.legal_moves(state), sr.sensible_moves(state)):
        digest.update(repr([(move.number, str(move)) for move in moves]).encode())
    for player in state.players:
        view = sr.observe(state, player.faction)
        digest.update(records.to_json(view.state).encode())
        digest.update(encoding.encode(view).tobytes() + encoding.mask(view.legal_moves).tobytes())
    return digest.hexdigest()[:16]


def of_game(state, decisions, every):
    """The same for one in `every` states of a random game. Each state rests on those before."""
    digest, rng = sha256(), Random(1)
    for number in range(decisions):
        if number % every == 0 or state.is_over:
            digest.update(of_state(state).encode())
        if state.is_over:
            break
        moves = sr.sensible_moves(state)
        state = sr.apply(state, moves[int(rng.random() * len(moves))])
    return digest.hexdigest()[:16]


def of_layout(players):
    fields = encoding.layout(players).items()
    rows = [(name, f.start, f.most, [list(map(str, x)) for x in f.axes]) for name, f in fields]
    return sha256(repr(rows).encode()).hexdigest()[:16]


def of_deal(players, seed, options):
    """What a seed deals, how its draws go on, and what it deals again behind a view."""
    state = sr.new_game(players, seed=seed, options=options)
    guess = sr.determinize(sr.observe(state, state.to_act), seed)
    return of_game(state, 600, 200) + of_state(guess)
