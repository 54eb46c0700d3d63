"""A move by two taps: one on the unit and one on its goal, with the cargo offered between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from .. import Move, Phase, Space, State, Verb, apply, legal_moves, parse_move, queries
from ..render.pieces import units_of
from ..render.words import Words
from .controls import Json, button, tap
from .game import Game

#: Held while a unit is to stop after each step, to take or leave cargo on its way.
_STEPWISE = "stepwise"
_LAST_PICKED = ("worker", "character", "mech")


def _offered(state: State, verb: Verb) -> list[Move]:
    return [move for move in legal_moves(state) if move.verb is verb]


def picks(state: State, say: Words, back: int = 0) -> list[Json]:
    """A tap on a space picks the unit that is most often meant, and begins a Move if need be."""
    begun = [move for move in legal_moves(state) if str(move) == "move"]
    legal = _offered(reduce(apply, begun, state), Verb.PICK)
    first = ["move"] if begun or state.phase is Phase.SECTION else []
    own = (parse_move(f"pick {x} at {space}") for x, space in units_of(state.player(state.on_turn)))
    moves = sorted(own, key=lambda move: (move in legal, _LAST_PICKED.index(move.unit)))
    return [
        button(say.name(x.unit), tap(*first, x, back=back), None, space=space, lit=x in legal)
        for space, x in {move.space: move for move in moves}.items()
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
        looks = {"title": say.title(load.item), "chips": [(load.item, f"{count}/{most}")]}
        yield button("", request, "cargo", caption=say("table-carry"), pressed=count > 0, **looks)
    if len(rest) > 1:
        yield button(say("table-load-all"), tap(*rest, keys=keys), "cargo")


def step_buttons(game: Game, now: queries.Step, keys: list[str], say: Words) -> Iterator[Json]:
    state, done = game.state, len(game.moves) - len(now.cargo)
    loads, pick = game.moves[done:], game.moves[done - 1]
    ways = _ways(state, loads, _STEPWISE in keys)
    ways.pop(now.space, None)
    for goal, way in ways.items():
        # The key is held only while this unit can go on.
        held = keys if _STEPWISE in keys and apply(state, way[0]).phase is Phase.STEP else ()
        yield button(say("table-go"), tap(*way, keys=held), None, space=goal)
    yield from _cargo(state, loads, keys, say)
    if pick.verb is Verb.PICK:
        back, before = len(loads) + 1, game.with_moves(game.moves[: done - 1]).state
        here = [each for each in _offered(before, Verb.PICK) if each.space is now.space]
        for each in here if len(here) > 1 else ():
            looks = {"chips": [(each.unit, "")], "pressed": each is pick}
            yield button(say.name(each.unit), tap(each, back=back), "units", **looks)
        yield button(say("table-put-down"), tap(back=back), None, space=now.space, pressed=True)
        # A tap on a neighbour is a step, even a forbidden one. Further off, it is another unit.
        near = (now.space, *ways, *state.board.neighbours(now.space))
        yield from (x | {"lit": False} for x in picks(before, say, back) if x["space"] not in near)
        if now.steps_left > 1:
            toggled, row = tap(keys=() if keys else [_STEPWISE]), "units" if here[1:] else "small"
            yield button(say("table-stepwise"), toggled, row, pressed=bool(keys))
    for move in _offered(state, Verb.PASS):
        yield button(say(f"does-pass-{state.phase}"), tap(move), "last")
