"""A match as text: a record where that can say it, and otherwise lines of JSON."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

import attrs

from ..documents import from_json, to_json
from ..engine.chance import roll
from ..engine.play import apply
from ..engine.revealing import stepwise
from ..engine.rulings import Ruling
from ..errors import IllegalMove, Reason
from ..model.moves import Move
from ..model.position import Position
from ..model.state import State, by_chance
from ..notation.faults import UnreadableRecord, unreadable
from ..records import syntax as s
from ..records.judging.judge import verdict_of
from ..records.judging.referee import Referee
from ..records.judging.rulings import rulings_between
from ..records.reading.reader import loads
from ..records.recorder import advance, from_moves, restore_chance, steps_of
from ..records.sharing import NUMBERED
from ..records.writer import dumps

#: The start, the history, and the sealed choice.
_Saved = tuple[State, list[Move | Ruling], tuple[Move, ...]]


def _comment(word: str, start: State, moves: Sequence[Move]) -> str:
    return f"# {word} {' '.join(str(start.rules.number_of(each)) for each in moves)}"


def _numbered(word: str, start: State, line: s.Line) -> tuple[Move, ...]:
    found, moves = NUMBERED.fullmatch(line.comment), start.rules.catalogue()
    numbers = [*map(int, found[2].split())] if found and found[1] == word else []
    return tuple(moves[number] for number in numbers if 0 <= number < len(moves))


def as_record(start: State, history: Sequence[Move | Ruling], sealed: Sequence[Move]) -> str:
    game, own = from_moves(start, history), dict[int, list[Move]]()
    for before, step, _ in steps_of(start, history):
        if isinstance(step, Move):
            own.setdefault(before.turn, []).append(step)
    referee = Referee(game)
    next(referee.faults(), None)
    orders = {
        id(line): _comment("order", start, own[before.turn])
        for line, before, steps, _ in referee.played
        if type(line.content) is s.Turn and own.get(before.turn, steps) != steps
    }
    lines = [attrs.evolve(x, comment=orders.get(id(x), x.comment)) for x in game.lines]
    lines += [s.Line(None, _comment("sealed", start, sealed))] if sealed else []
    return dumps(s.Game(tuple(lines)))


def as_json(
    states: Sequence[State], history: Sequence[Move | Ruling], sealed: Sequence[Move]
) -> str:
    """A ruling is told by the state that it leads to."""
    values: list[State | list[Move]] = [states[0]]
    moves: list[Move] = []
    for step, after in zip(history, states[1:], strict=True):
        if isinstance(step, Move):
            moves.append(step)
        else:
            values, moves = [*values, moves, after], []
    values += [moves, states[-1], *[[*sealed]] * bool(sealed)]
    return "".join(f"{to_json(each)}\n" for each in values)


def read(text: str | bytes) -> _Saved:
    if isinstance(text, str | bytes) and text.lstrip()[:1] in ("{", b"{"):
        return _from_json(text)
    games = loads(text)
    if len(games) != 1:
        raise unreadable("one-game", count=len(games))
    return _from_record(games[0])


def _leading_to(state: State, end: State) -> list[Ruling]:
    candidates = [[*rulings_between(state, end)], [Ruling("call_time")], [Ruling("pass_turn")]]
    with suppress(ValueError):
        candidates.append([Ruling("correct", position=Position.from_state(end))])
    for rulings in candidates:
        with suppress(ValueError):
            if reduce(advance, rulings, state) == end:
                return rulings
    raise unreadable("not-a-match")


def _from_json(text: str | bytes) -> _Saved:
    values = [from_json(line) for line in text.strip().splitlines()]
    states, listed = values[::2], values[1::2]
    kinds = [isinstance(each, State) for each in states]
    kinds += [type(each) is tuple and all(type(x) is Move for x in each) for each in listed]
    if len(states) < 2 or not all(kinds):
        raise unreadable("not-a-match")
    history: list[Move | Ruling] = []
    for state, moves, end in zip(states, listed, states[1:], strict=False):
        history += [*moves, *_leading_to(reduce(apply, moves, state), end)]
    return states[0], history, listed[-1] if len(listed) == len(states) else ()


def _from_record(game: s.Game) -> _Saved:
    referee = Referee(game)
    verdict = verdict_of(referee, 1, "en")
    verdict = verdict.further[0] if verdict.stops_early else verdict
    if verdict.is_refused or referee.start is None:
        raise UnreadableRecord(Reason("read/not-legal", why=verdict.message), verdict.line)
    start, history = restore_chance(referee.start, game), list[Move | Ruling]()
    state, seeded = stepwise(start), start.table.seed is not None
    for line, before, steps, after in referee.played:
        # The clauses count. If somebody has changed them, the comment no longer does.
        with suppress(IllegalMove):
            if (order := _numbered("order", start, line)) and reduce(apply, order, before) == after:
                steps = order
        for step in steps:
            if not (seeded and by_chance(state)):
                history.append(step)
            elif step is not roll(state, state.agenda[0]):
                said = str(step) if isinstance(step, Move) else line.source
                raise UnreadableRecord(Reason("turn.draw/seed", move=said), line.number)
            state = advance(state, step)
    return start, history, _numbered("sealed", start, game.lines[-1])
