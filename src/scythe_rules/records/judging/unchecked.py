"""What keeps a game without a fault from being legal: unread text, gaps, and cards on trust."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Literal

from ...engine.rulings import Ruling
from ...errors import Reason
from ...model.moves import Move, Verb
from ...model.not_covered import NOT_COVERED
from ...model.state import State
from ...rules.cards.encounters import prints
from ...rules.cards.unknown_cards import is_proven
from .. import syntax as s

Cause = Literal["unread", "gap", "cards", "correction", "unseen", "not-covered"]
Found = tuple[s.Line, Cause, Reason]
#: A line that was played, and its steps between two states.
Played = tuple[s.Line, State, Sequence[Move | Ruling], State]


def unread_in(game: s.Game) -> Iterator[Found]:
    """Each line, and each column where it first has a cell."""
    seen: set[str] = set()
    for line in game.lines:
        if type(line.content) is s.Unread:
            why = line.content.reason
            yield line, "unread", Reason("read/slip", why=why) if why else Reason("read/ignored")
        elif line.has_unread_comment and not (line.columns or type(line.content) is s.Unreadable):
            yield line, "unread", Reason("read/unread-cell")
        for name in line.columns or ():
            if name not in seen:
                seen.add(name)
                yield line, "unread", Reason("read/ignored-column", name=name)


def gaps(game: s.Game) -> Iterator[Found]:
    """Numbers may count rounds, which may begin with any player, or turns. They may also stall."""
    size, last = len(game.players) or 1, 0
    is_from_the_start = all(getattr(x.content, "kind", "") != "position" for x in game.lines)
    #: Each way to count that fits so far, as `(turns to a step, offset)`.
    ways = {(size, at) for at in range(2 * size)} | {(1, 0), (1, 1)} if is_from_the_start else set()
    turns = (x for x in game.lines if type(x.content) in (s.Turn, s.Unreadable))
    for index, line in enumerate(x for x in turns if getattr(x.content, "turn", True)):
        if not (label := getattr(line.content, "round", "")[:9]):
            continue
        number = int(label)
        due = {way: (index + way[1]) // way[0] for way in ways}
        ways = {way for way in ways if due[way] == number}
        if not ways:
            if due and not last <= number <= max(due.values()):
                key = "read/gap" if last else "read/gap-first"
                yield line, "gap", Reason(key, last=last, number=number)
            ways = {(x, number * x + at - index) for x in (1, size) for at in range(x)}
        last = number


def uncovered_in(game: s.Game) -> Iterator[Found]:
    """Each line that names an expansion or an ability which is not built."""
    for line in game.lines:
        content = line.content
        if isinstance(content, s.Unreadable) and content.reason.key == "read/not-covered":
            yield line, "not-covered", content.reason
        for name in content.values if isinstance(content, s.Setting) else ():
            if type(name) is str and name in NOT_COVERED:
                yield line, "not-covered", Reason("read/not-covered", name=name)


def _can_be_dealt(wanted: list[set[int]]) -> bool:
    """Whether each can have a different one of its cards."""
    holders: dict[int, int] = {}

    def serve(index: int, tried: set[int]) -> bool:
        while untried := wanted[index] - tried:
            tried.add(card := min(untried))
            if card not in holders or serve(holders[card], tried):
                holders[card] = index
                return True
        return False

    return all(serve(index, set()) for index in range(len(wanted)))


def unprinted(played: Sequence[Played], end: State) -> Iterator[Found]:
    """An encounter without a number is checked if a card that is left over prints it."""
    wanted: list[set[int]] = []
    for line, _, steps, _ in played:
        if not (moves := [x for x in steps if type(x) is Move and x.verb is Verb.STATED]):
            continue
        fitting = {
            card
            for card in end.cards.encounter_deck
            for options in permutations(end.rules.encounters[card].options, len(moves))
            if not moves[0].card and all(map(prints, options, (move.deal for move in moves)))
        }
        if _can_be_dealt([*wanted, fitting]):
            wanted.append(fitting)
        else:
            yield line, "not-covered", Reason("read/as-stated")


def unproven(played: Sequence[Played]) -> list[Found]:
    """A deal that fits the last ledger fits those before it, unless one was begun anew."""
    ledgers = [(line, after.cards.ledger) for line, _, _, after in played if after.cards.ledger]
    lengths = [len(ledger.transfers) for _, ledger in ledgers]
    end = next((n for n in range(1, len(lengths)) if lengths[n] < lengths[n - 1]), len(lengths))
    if ledgers and not is_proven(ledgers[end - 1][1]):
        end = bisect_left(ledgers, True, hi=end - 1, key=lambda each: not is_proven(each[1]))
    return [(line, "cards", Reason("read/deal-bound")) for line, _ in ledgers[end : end + 1]]
