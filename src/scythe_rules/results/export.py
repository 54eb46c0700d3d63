"""Results as the rows of a spreadsheet."""

import re
from collections.abc import Iterator

from ..support.text import printable
from .games import Result
from .tally import Tally

_TOTALS = ("place", "total", "bid", "adjustment")
_COUNTS = (
    *("coins", "popularity", "stars", "territories", "resources"),
    *("structure_bonus", "encounter_bonus", "influence"),
)
_SCORE_COLUMNS = (*_TOTALS, *_COUNTS, "resigned", "tie_break")
CSV_COLUMNS = (
    *("game", "file", "line", "label", "player", "faction", "mat", "win"),
    *(*_SCORE_COLUMNS, "rounds", "ending"),
)
#: Where a spreadsheet would begin a formula. In some countries it divides cells at semicolons.
_FORMULA = re.compile(r"^(?=\t)|(?:^|(?<=;))(?=\s*[=+\-@])")


def _cell(value: object) -> object:
    """A text must stay a text, and a negative number a number."""
    if isinstance(value, str):
        return printable(_FORMULA.sub("'", value))
    return int(value) if isinstance(value, bool) else value


def csv_rows(game: Result, tally: Tally) -> Iterator[list[object]]:
    """For the game that was added last."""
    where = (tally.games, game.place.file, game.place.line, game.place.game)
    for seat in game.players:
        win = f"{(seat.score.place == 1) / game.winners:g}"
        who = (tally.people.spelling(seat.person), seat.faction, seat.mat, win)
        unknown = () if game.has_counts else _COUNTS
        score = (None if x in unknown else getattr(seat.score, x) for x in _SCORE_COLUMNS)
        yield [_cell(each) for each in (*where, *who, *score, game.rounds, game.ending)]
