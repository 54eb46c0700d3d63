"""Random playouts: list the moves, pick one with `random.choice`, play it."""

import random
from functools import partial

import catanatron
import chess
import pyspiel
import rust_chess

import scythe_rules as sr

from .measure import rates, ratios, report

#: Games that have not ended by then are cut off.
ROUNDS, CHESS_PLIES, CATAN_TURNS = 250, 300, 1000


def scythe(rng, players, moves=sr.legal_moves, apply=sr.apply):
    state = sr.new_game(players, seed=rng.getrandbits(48))
    decisions, limit, choice = 0, ROUNDS * players, rng.choice
    while (options := moves(state)) and state.turn < limit:
        state = apply(state, choice(options))
        decisions += 1
    return decisions, state.turn


def scythe_playout(rng):
    state = sr.new_game(4, seed=rng.getrandbits(48))
    return 0, sr.playout(state, rng, max_turns=ROUNDS * 4).turn


def python_chess(rng):
    # No test for draws, which would slow the peer down by a third.
    board, plies, choice = chess.Board(), 0, rng.choice
    while (options := list(board.legal_moves)) and plies < CHESS_PLIES:
        board.push(choice(options))
        plies += 1
    return (plies,)


def rust_binding(rng):
    board, plies, choice = rust_chess.Board(), 0, rng.choice
    while (options := list(board.generate_legal_moves())) and plies < CHESS_PLIES:
        board.make_move(choice(options))
        plies += 1
    return (plies,)


def open_spiel_chess(rng, game):
    state, plies, choice = game.new_initial_state(), 0, rng.choice
    while (options := state.legal_actions()) and plies < CHESS_PLIES:
        state.apply_action(choice(options))
        plies += 1
    return (plies,)


def catan(rng):
    players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
    game, decisions = catanatron.Game(players, seed=rng.getrandbits(30) + 1), 0
    while game.winning_color() is None and game.state.num_turns < CATAN_TURNS:
        game.execute(rng.choice(game.state.playable_actions))
        decisions += 1
    return (decisions,)


def run(seed, repeats, seconds):
    runners = {
        "python-chess": python_chess,
        "2 players": partial(scythe, players=2),
        "catanatron": catan,
        "4 players": partial(scythe, players=4),
        "rust-chess": rust_binding,
        "OpenSpiel chess": partial(open_spiel_chess, game=pyspiel.load_game("chess")),
        "7 players": partial(scythe, players=7),
        "4 players, sensible_moves": partial(scythe, players=4, moves=sr.sensible_moves),
        "4 players, apply_unchecked": partial(scythe, players=4, apply=sr.apply_unchecked),
        "4 players, playout": scythe_playout,
    }
    rng, samples = random.Random(seed), {name: [] for name in runners}
    for _ in range(repeats):
        for name, runner in runners.items():
            samples[name].append(rates(partial(runner, rng), seconds))
    speed = {name: [each[0] for each in found] for name, found in samples.items()}
    turns = {
        name: [each[-1] for each in found] for name, found in samples.items() if " players" in name
    }
    ours, peer = speed["4 players"], speed["python-chess"]
    print("Decisions a second")
    for name, values in speed.items():
        if any(values):
            report(name, values)
    print("Decisions a second with four players, checked, as a ratio to")
    report("rust-chess", ratios(ours, speed["rust-chess"]), "target 1")
    report("python-chess", ratios(ours, peer))
    report("catanatron", ratios(ours, speed["catanatron"]))
    report("OpenSpiel's C++ chess", ratios(ours, speed["OpenSpiel chess"]))
    print("Decisions a second, as a ratio to python-chess")
    for name in turns:
        if any(speed[name]):
            report(name, ratios(speed[name], peer))
    print("Whole turns a second, as a ratio to python-chess's moves a second")
    for name, values in turns.items():
        report(name, ratios(values, peer))
    print("Decisions a turn")
    for name in ("2 players", "4 players", "7 players", "4 players, sensible_moves"):
        report(name, ratios(speed[name], turns[name]))
    print("The cost of a decision")
    report(
        "7 players, as a ratio to 2", ratios(speed["2 players"], speed["7 players"]), "at most 1.3"
    )
