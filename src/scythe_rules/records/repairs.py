"""Looking for one small slip, earlier in a game, that would explain why its record is illegal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import attrs

from ..components.cards import UNKNOWN
from ..components.mats import MOST_POPULARITY, MOST_POWER
from ..components.names import Resource
from ..engine.corrections import correct
from ..errors import Reason
from ..model.position import PlayerPosition, Position, is_between_turns
from ..model.state import Player, State, Stock
from ..notation import limits
from ..rules.cards.piles import lacking
from . import syntax as s
from .judging.referee import Referee
from .judging.rulings import lines_between
from .writer import write_line

_TRACKS = {"coins": limits.NUMBER, "power": MOST_POWER, "popularity": MOST_POPULARITY}


@attrs.frozen
class Repair:
    """One small slip that would explain a fault.

    Attributes:
        line: The number of the line above which `text` goes.
        text: The `correct` line to add.
        mends: Whether the whole record then holds. If not, it holds past its first fault.
        message: What the slip would have been and where the line goes, in a sentence.
    """

    line: int
    text: str
    mends: bool
    message: str


#: What the table had, and that in words.
_Slip = tuple[Position, Reason]


def _slip(player: Player, what: str, change: object, **facts: Any) -> _Slip:
    position = Position(players={player.faction: PlayerPosition(**facts)})
    return position, Reason(f"slip-{what}", faction=player.faction, change=change)


def _on_a_track(player: Player, track: str, size: int) -> Iterator[_Slip]:
    for change in (size, -size):
        if 0 <= (value := getattr(player, track) + change) <= _TRACKS[track]:
            yield _slip(player, track, f"{change:+}", **{track: value})


def _in_a_count(state: State, player: Player) -> Iterator[_Slip]:
    """A gain or a cost that was forgotten, or taken twice."""
    for track in _TRACKS:
        yield from _on_a_track(player, track, 1)
    yield _slip(player, "cards", "+1", hand=(*player.hand, UNKNOWN))
    for card in sorted({*player.hand}):
        yield _slip(player, "cards", "-1", hand=lacking((card,), player.hand))
    held = {player.character, *player.workers, *player.mechs, *player.structures.values()}
    for space in sorted(held):
        stock = state.resources.get(space, Stock())
        for kind, change in ((x, y) for y in (1, -1) for x in Resource):
            if (count := getattr(stock, kind) + change) >= 0:
                position = Position(resources={space: stock._replace(**{kind: count})})
                yield (
                    position,
                    Reason("slip-resource", space=space, change=f"{change:+}", kind=kind),
                )


def _in_more(state: State, player: Player) -> Iterator[_Slip]:
    """A count that is off by two, a worker too many or too few, or a unit one space away."""
    for track in _TRACKS:
        yield from _on_a_track(player, track, 2)
    for space in sorted({*player.workers}):
        yield _slip(player, "workers", "+1", workers=(*player.workers, space))
        yield _slip(player, "workers", "-1", workers=lacking((space,), player.workers))
    for name in ("workers", "mechs", "character"):
        units = (player.character,) if name == "character" else getattr(player, name)
        for space in sorted({*units}):
            for other in state.board.neighbours(space):
                moved = other if name == "character" else (*lacking((space,), units), other)
                yield _slip(player, "place", space, **{name: moved})


def _suspects(stops: Sequence[State]) -> Iterator[tuple[int, _Slip]]:
    """The likeliest first. Most slips can be mended late, where they begin to matter."""
    last, now = len(stops) - 1, stops[-1]
    players = now.players[now.active :] + now.players[: now.active]
    yield from ((last, slip) for player in players for slip in _in_a_count(now, player))
    # At the end of a track, a slip places a star or is lost.
    for at in reversed(range(last)):
        for player, then in zip(stops[at].players, stops[at + 1].players, strict=True):
            for track in ("power", "popularity"):
                value = getattr(then, track)
                if value != getattr(player, track) and not 0 < value < _TRACKS[track] - 1:
                    yield from ((at, slip) for slip in _on_a_track(player, track, 1))
    yield from ((last, slip) for player in players for slip in _in_more(now, player))
    for at in reversed(range(last)):
        state = stops[at]
        for slips in (_in_a_count, _in_more):
            yield from ((at, slip) for slip in slips(state, state.players[state.active]))


def repair(game: s.Game, lang: str = "en") -> Repair | None:
    """One small slip that would explain the first broken rule of a record, if one is found.

    It tries a count that is off by one or two and a unit that is one space away, for as many turns
    as docs/limits.md allows. A record that is not illegal gives None.
    """
    referee = Referee(game)
    found = next(referee.faults(), None)
    if not (found and referee.state) or found[1].is_unreadable:
        return None
    places = {x.number: y for x, y, *_ in referee.played if type(x.content) is s.Turn}
    below = max((line.number + 1 for line, *_ in referee.played), default=0)
    places[max(below, found[0].number)] = referee.state
    numbers = [number for number, state in places.items() if is_between_turns(state)]
    stops, left = [places[number] for number in numbers], limits.REPAIR_TURNS
    best, furthest = None, max(below - 1, found[0].number)
    for at, (position, slip) in _suspects(stops) if stops else ():
        if (left := left - 1) < 0:
            break
        # A result is judged at the end, wherever it stands.
        rest = tuple(x for x in game.lines if x.number >= numbers[at] or x is found[0])
        with suppress(ValueError):
            trial = Referee(s.Game(rest), start := correct(stops[at], position))
            fault = next(trial.faults(), None)
            left -= (trial.state or start).turn - start.turn
            if not fault or fault[0].number > furthest:
                text = "\n".join(write_line(s.Line(x)) for x in lines_between(stops[at], start))
                furthest = fault[0].number if fault else 0
                facts = {"slip": slip, "line": numbers[at], "later": furthest}
                message = Reason("repair-part" if fault else "repair", **facts).text(lang)
                best = Repair(numbers[at], text, not fault, message)
                if best.mends:
                    break
    return best
