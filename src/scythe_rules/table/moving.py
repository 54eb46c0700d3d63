"""A move by two taps: one on the unit and one on its goal, with the cargo offered between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from .. import Move, Phase, Space, State, Unit, Verb, apply, legal_moves, parse_move, queries
from .game import Game
from .words import Json, Words, button, tap

#: Held while a unit is to stop after each step, to take or leave cargo on its way.
STEPWISE = "stepwise"
_FIRST_PICKED = (Unit.MECH, Unit.CHARACTER, Unit.WORKER)


def _offered(state: State, verb: Verb) -> list[Move]:
    return [move for move in legal_moves(state) if move.verb is verb]


def picks(state: State, say: Words, back: int = 0) -> list[Json]:
    """A tap on a space picks the unit that is most often meant, and begins a Move if need be."""
    first = [move for move in legal_moves(state) if str(move) == "move"]
    state = reduce(apply, first, state)
    moves = sorted(_offered(state, Verb.PICK), key=lambda move: -_FIRST_PICKED.index(move.unit))
    return [
        button(say.name(move.unit), tap(*first, move, back=back), space=space, row=None)
        for space, move in {move.space: move for move in moves}.items()
    ]


def _ways(state: State, loads: Sequence[Move], stepwise: bool) -> dict[Space, tuple[Move, ...]]:
    """The shortest way to each goal, with the same cargo all along."""
    found: dict[Space, tuple[Move, ...]] = {}
    edge: list[tuple[State, tuple[Move, ...]]] = [(state, ())]
    for here, way in edge:
        for step in _offered(here, Verb.STEP):
            if step.space not in found:
                there, found[step.space] = apply(here, step), (*way, step)
                if there.phase is Phase.STEP and not stepwise:
                    found[step.space] += (parse_move("pass"),)
                    edge.append((reduce(apply, loads, there), (*way, step, *loads)))
    return found


def _cargo(state: State, loads: Sequence[Move], keys: list[str], say: Words) -> Iterator[Json]:
    """A tap loads one more of a kind and, once all are loaded, unloads them."""
    rest: list[Move] = []
    while more := _offered(state, Verb.LOAD):
        rest.append(more[0])
        state = apply(state, more[0])
    for load, most in sorted(Counter([*loads, *rest]).items(), key=lambda each: each[0].number):
        others, count = [each for each in loads if each is not load], loads.count(load)
        request = tap(load, keys=keys) if load in rest else tap(*others, back=len(loads), keys=keys)
        looks = {"title": say.name(load.item), "chips": [(load.item, f"{count}/{most}")]}
        yield button("", request, row="cargo", caption=say("carry"), pressed=count > 0, **looks)
    if len(rest) > 1:
        yield button(say("load-all"), tap(*rest, keys=keys), row="cargo")


def step_buttons(game: Game, now: queries.Step, keys: list[str], say: Words) -> Iterator[Json]:
    state, done = game.state, len(game.moves) - len(now.cargo)
    loads, pick = game.moves[done:], game.moves[done - 1]
    ways = _ways(state, loads, STEPWISE in keys)
    ways.pop(now.space, None)
    for goal, way in ways.items():
        # The key is held only while this unit can go on.
        held = keys if STEPWISE in keys and apply(state, way[0]).phase is Phase.STEP else ()
        yield button(say("go"), tap(*way, keys=held), space=goal, row=None)
    yield from _cargo(state, loads, keys, say)
    if pick.verb is Verb.PICK:
        back, before = len(loads) + 1, game.with_moves(game.moves[: done - 1]).state
        here = [each for each in _offered(before, Verb.PICK) if each.space is now.space]
        for each in here if len(here) > 1 else ():
            looks = {"chips": [(each.unit, "")], "pressed": each is pick, "row": "units"}
            yield button(say.name(each.unit), tap(each, back=back), **looks)
        yield button(say("put-down"), tap(back=back), space=now.space, row=None, pressed=True)
        # A tap on a neighbour is a step, even a forbidden one. Further off, it is another unit.
        near = (now.space, *ways, *state.board.neighbours(now.space))
        yield from (x | {"lit": False} for x in picks(before, say, back) if x["space"] not in near)
        if now.steps_left > 1:
            toggled = tap(keys=() if keys else [STEPWISE])
            yield button(say("stepwise"), toggled, pressed=bool(keys), row="units")
    for move in _offered(state, Verb.PASS):
        yield button(say.library(f"does-pass-{state.phase}"), tap(move), row="last")
