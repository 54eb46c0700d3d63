"""Which faults keep a record from loading. Any other is left to its verdict."""

from itertools import takewhile

from ..notation.faults import UnreadableRecord as UnreadableRecord
from .reading.parse_lines import is_declared
from .syntax import Game, Header, Line, Players, Unreadable

#: Past these limits lines were dropped.
_SIZES = ("line-length", "game-length", "game-lines", "game-turns", "odd-lines")
#: A stored record may have these in plain notation.
_MILD = ("read/not-covered", "read/one-or-two")


def _is_plain(line: Line) -> bool:
    if line.columns is not None or line.has_unread_comment:
        return False
    is_a_remark = isinstance(line.content, Header) or line.source.lstrip().startswith("#")
    return is_a_remark or is_declared(line.source)


def refusal_of(game: Game) -> UnreadableRecord | None:
    """A game with more than plain notation in it loads, since it may have been stored so."""
    faults = [(x, x.content) for x in game.lines if isinstance(x.content, Unreadable)]
    faults = [each for each in faults if each[1].reason.key not in _MILD]
    above = takewhile(lambda line: not isinstance(line.content, Players), game.lines)
    has_headers_above = game.players and any(line.content for line in above)
    if faults and (has_headers_above or not all(map(_is_plain, game.lines))):
        faults = [each for each in faults if each[1].reason.key.removeprefix("read/") in _SIZES]
    return next((UnreadableRecord(x.reason, line.number, x.span) for line, x in faults), None)
