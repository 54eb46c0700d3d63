"""Making the record of a game that was played by API."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TypeVar

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Chance, Star
from ..engine import chance
from ..engine.play import apply
from ..engine.revealing import stepwise, with_chance
from ..engine.rulings import Ruling
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Move
from ..model.position import is_between_turns
from ..model.state import State, by_chance, require_state
from ..notation.entries import FACTS, FORMS, Fact
from ..notation.facts import facts_between
from ..notation.headers import foundations
from ..notation.turns import transcribe_steps
from ..rules.cards.factory import has_taken_one
from ..rules.cards.piles import all_piles
from ..rules.scoring import score
from ..rules.turn import opening_tasks
from ..support.text import printable
from . import syntax as s
from .judging.opening import open_game
from .judging.rulings import APART, is_a_correction, lines_between, rulings_between, setting_of
from .reading.parse_lines import begins_game, is_declared
from .reading.passages import RawGame
from .reading.reader import parse_game
from .writer import write_line

_Step = TypeVar("_Step", bound=Move | Ruling)
#: The header that says how the draws of a game played by API go on.
_DRAWS = "draws"
_SEEDED = re.compile(r"seed (-?[0-9]{1,1000})")
_MIDDLE = "a record starts from a state of new_game, not from the middle of a game"


def restore_chance(state: State, game: s.Game) -> State:
    """A replay runs with unknown cards. If none is left, go back to how the game was drawing."""
    how = dict(game.headers).get(_DRAWS, "")
    seeded = _SEEDED.fullmatch(how)
    if not seeded and how != Chance.EXPLICIT:
        return state
    face_down, seats = [x for x in FACTS.values() if x.learn], range(len(state.players))
    held = (fact.values for form in face_down for n in seats for fact in form.stated(state, n))
    cards = (*all_piles(state), state.cards.factory_offer, *held)
    traps = [trap.penalty for player in state.players for trap in player.traps]
    # A player who keeps none may have taken any card of an offer that is known.
    taken = sum(bool(has_taken_one(state, player)) for player in state.players)
    blurred = taken + len(state.factory_offer) > len(state.players) + 1
    if any(UNKNOWN in each for each in cards) or None in traps or blurred or state.bonus is None:
        return state
    if not seeded:
        return with_chance(state, Chance.EXPLICIT)
    return state if by_chance(state) else with_chance(state, Chance.SEEDED, int(seeded[1]))


def _player_lines(state: State, usual: State, seat: int, dealt: list[Fact]) -> Iterator[s.Facts]:
    player, facts = state.players[seat], list[Fact]()
    for fact in facts_between(usual, state, player.faction):
        count = FACTS[fact.name].dealt
        (dealt if count and count(state, player) == len(fact.values) else facts).append(fact)
    # Beside the star, objectives that are still held must be named, and not as dealt.
    if player.objectives and Star.OBJECTIVE in player.stars:
        held = Fact("objectives", player.objectives)
        dealt = [each for each in dealt if each != held]
        if held not in facts:
            facts.insert(sum(each.name == "cards" for each in facts), held)
    for kind, listed in (("deal", dealt), ("position", facts)):
        if listed:
            yield s.Facts(kind, player.faction, tuple(listed))


def _opening(state: State, shown: Sequence[list[Fact]]) -> list[s.Content]:
    lines: list[s.Content] = [s.Players(tuple((x.faction, x.mat) for x in state.players))]
    lines += foundations(state)
    usual = open_game(s.Game(tuple(map(s.Line, lines))))
    if not isinstance(usual, State):
        raise ValueError(_MIDDLE)
    lines += [s.Setting("bids", state.table.bids)] if state.table.bids else []
    lines += [s.Setting("bonus", (state.bonus,))] if state.bonus else []
    lines += [s.Setting("factory", state.factory_offer)] if any(state.factory_offer) else []
    facts = [x for seat, own in enumerate(shown) for x in _player_lines(state, usual, seat, own)]
    if on_board := facts_between(usual, state, None):
        facts.append(s.Facts("position", None, tuple(on_board)))
    if state.active or any(line.kind == "position" for line in facts):
        lines.append(s.Setting("next", (state.on_turn,)))
    return lines + sorted(facts, key=lambda line: line.kind)


def position_of(state: State) -> s.Game:
    """A record without turns, whose headers and `position` lines give this position.

    Raises:
        ValueError: If the state is in the middle of a turn.
    """
    if not is_between_turns(state):
        raise ValueError("a position lies between two turns")
    return s.Game(tuple(map(s.Line, _opening(state, [[] for _ in state.players]))))


def advance(state: State, step: Move | Ruling) -> State:
    return step(state) if isinstance(step, Ruling) else apply(state, step)


def steps_of(state: State, steps: Iterable[_Step]) -> Iterator[tuple[State, _Step | Move, State]]:
    """The steps with the states around them, and each draw of a seeded game made a step."""
    seeded, state = state.table.seed is not None, stepwise(state)
    for given in steps:
        step: _Step | Move | None = given
        while step is not None:
            before, state = state, advance(state, step)
            yield before, step, state
            step = chance.roll(state, state.agenda[0]) if seeded and by_chance(state) else None


def turn_line(state: State, moves: Iterable[Move]) -> str:
    """The line of a record for one whole turn from `state`, with its round and any draws."""
    steps = [(before, move) for before, move, _ in steps_of(state, moves) if isinstance(move, Move)]
    return write_line(s.Line(s.Turn(str(state.round), state.on_turn, transcribe_steps(steps))))


def is_setting_up(state: State) -> bool:
    if any(state.phase in form.phases for form in (*FORMS.values(), *FACTS.values())):
        return True
    first_turn = opening_tasks(state)
    before_it = state.agenda[1:][-len(first_turn) :] == first_turn
    return by_chance(state) and (before_it or state.agenda[-1].job is Job.TO_OVER)


def _set_up(state: State, moves: Iterator[Move | Ruling]) -> tuple[State, list[list[Fact]]]:
    """The state after the setup, and for each seat what was dealt and has left no trace."""
    shown: list[list[Fact]] = [[] for _ in state.players]
    while is_setting_up(state):
        for form in (x for x in FACTS.values() if x.lines == ("deal",) and x.is_kept(state)):
            for seat, facts in enumerate(shown):
                facts += [each for each in form.stated(state, seat) if each.values]
        move = next(moves, None)
        if move is None:
            raise ValueError(
                "the moves stop before the cards are dealt and the setup is done, so there is no "
                "game yet"
            )
        state = advance(state, move)
    return state, shown


def _rule(lines: list[s.Line], state: State, end: State) -> State:
    for ruling in rulings_between(state, end):
        lines.append(s.Line(setting_of(ruling)))
        state = ruling(state)
    return state


def unfinished(moves: Sequence[Move]) -> list[s.Line]:
    return [s.Line(s.Setting("unfinished-turn", tuple(moves)))] if moves else []


def _ruling_lines(before: State, ruling: Ruling, after: State, above: list[s.Line]) -> list[s.Line]:
    if ruling.kind == "pass_turn":
        return [s.Line(s.Turn(str(before.round), before.on_turn, ()))]
    if ruling.kind != "correct":
        return [s.Line(setting_of(ruling))]
    mark = APART if above and is_a_correction(above[-1]) else ""
    return [s.Line(x, "" if n else mark) for n, x in enumerate(lines_between(before, after))]


def lines_of(steps: Iterable[tuple[State, Move | Ruling, State]]) -> list[s.Line]:
    """A ruling within a turn is written after that turn."""
    lines, turn, held = list[s.Line](), list[tuple[State, Move]](), list[s.Line]()
    for before, step, after in steps:
        if isinstance(step, Ruling):
            (held if turn else lines).extend(_ruling_lines(before, step, after, lines))
            continue
        turn.append((before, step))
        if after.turn > before.turn:
            lines.append(s.Line(s.Turn(str(before.round), before.on_turn, transcribe_steps(turn))))
            lines, turn, held = lines + held, [], []
    return lines + unfinished([move for _, move in turn]) + held


def _free_header(name: str, text: str, seats: str) -> s.Line:
    """A header that is only a remark in its game. Under another name it is `note [name]:`."""
    source = f"{name}: {text}"
    if printable(source) == source and not (is_declared(f"{name}: x") or begins_game(source)):
        for each in (source, f"note [{name}]: {text}"):
            line = parse_game(RawGame(((1, seats, None), (2, each, None)), 1)).lines[-1]
            if name and isinstance(line.content, s.Header) and line.content.key == name:
                return attrs.evolve(line, number=0)
    raise ValueError(f"{source[:80]!r} cannot be a header: it would not be read back as one")


def from_moves(
    start: State,
    moves: Iterable[Move | Ruling],
    headers: Mapping[str, str] = MappingProxyType({}),
    *,
    end: State | None = None,
) -> s.Game:
    """The record of a game played by API. It replays to the state that the moves lead to.

    The record names every face-down card that the game knows, and its seed.

    Args:
        start: A state from `new_game`.
        moves: The moves that were applied to it, which may stop anywhere after the setup.
            Rulings may stand among them, as in `Match.history`.
        headers: Free headers, such as `{"date": "2026-05-01"}`.
        end: The last state, if `call_time`, `resign` or `adjust` had a part in it.

    Raises:
        IllegalMove: If one of the moves is illegal.
        ValueError: If `start` is from the middle of a game, or `end` from another game.
    """
    require_state(start)
    remaining = iter(moves)
    start, shown = _set_up(start, remaining)
    table = start.table
    if table.chance is not Chance.UNKNOWN:
        how = str(table.chance) if table.seed is None else f"seed {table.seed}"
        headers = {**headers, _DRAWS: how}
    players, *opening = map(s.Line, _opening(start, shown))
    lines = [players, *(_free_header(*x, write_line(players)) for x in headers.items()), *opening]
    head = s.Game(tuple(lines))
    first = open_game(head)
    if not isinstance(first, State) or restore_chance(_rule(lines, first, start), head) != start:
        raise ValueError(_MIDDLE)
    steps = [*steps_of(start, remaining)]
    lines, state = lines + lines_of(steps), steps[-1][-1] if steps else start
    if end is not None:
        require_state(end)
        state = with_chance(_rule(lines, state, end), table.chance, table.seed)
        if state != end:
            raise ValueError("the moves, and any rulings, do not lead to the state given as end")
    if state.phase is Phase.OVER:
        lines.append(s.Line(s.Setting("result", tuple((x.faction, x.total) for x in score(state)))))
    return s.Game(tuple(lines))
