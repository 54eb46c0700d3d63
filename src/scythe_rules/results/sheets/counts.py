"""Scoring a game from counts alone."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

import attrs

from ...components import BOARD
from ...components.mats import MOST_PLAYERS, MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_WORKERS
from ...errors import IllegalSetup, Reason
from ...model.ruleset import MODULES
from ...modules.invaders.tokens import MOST_TOKENS
from ...notation import limits
from ...notation.vocabulary import quoted
from ...rules.ranking import TIE_BREAKS, Score, rank, standing, tally

_PIECES = MOST_WORKERS + 4 + 4
#: The character besides, the Factory's two extra, and the Flags or Traps.
_MOST_TERRITORIES = _PIECES + 1 + 2 + MOST_TOKENS
_ON_THE_BOARD = BOARD._territories.bit_count() + 2 + MOST_TOKENS
_BOUNDS = {
    "coins": (0, limits.NUMBER),
    "popularity": (0, MOST_POPULARITY),
    "stars": (0, MOST_STARS),
    "territories": (0, _MOST_TERRITORIES),
    "resources": (0, limits.NUMBER),
    "units": (2, _PIECES),
    "power": (0, MOST_POWER),
    "bonus": (0, limits.NUMBER),
    "bid": (0, limits.NUMBER),
    "adjustment": (-limits.NUMBER, limits.NUMBER),
    "influence": (0, limits.NUMBER),
}
_TILES = [tile for module in MODULES.values() for tile in module.tiles]
BONUSES = tuple(sorted({coins for tile in _TILES for coins in tile.coins}))


@attrs.frozen
class Counts:
    """What one player has at the end of a game.

    Attributes:
        player: Any name.
        coins: Coins in hand. With six or seven players, add Polania's for encounter territories.
        popularity: From 0 to 18.
        stars: The number of stars placed.
        territories: The number controlled, with the Factory as three.
        resources: The number of tokens controlled, not of pairs.
        bonus: The coins from the structure bonus tile, or None if they are unknown.
        units: Workers, mechs and structures together. Needed only to break a tie, as is `power`.
        bid: What was bid for the faction and mat. It comes off the total before ties are broken.
        adjustment: A referee's change to the total, up or down.
        resigned: Whether the player resigned, and so is last.
        influence: The coins lost for Fenris's Influence tokens.
    """

    player: str
    coins: int
    popularity: int
    stars: int
    territories: int
    resources: int
    bonus: int | None = 0
    units: int | None = None
    power: int | None = None
    bid: int = 0
    adjustment: int = 0
    resigned: bool = False
    influence: int = 0


def _check(row: Counts) -> None:
    who = quoted(str(row.player))
    for name, (least, most) in _BOUNDS.items():
        value = getattr(row, name)
        if value is None and name in ("bonus", "units", "power"):
            continue
        if type(value) is not int:
            raise TypeError(f"{name} of {who} must be a whole number, not {type(value).__name__}")
        if name == "bonus" and value not in BONUSES:
            raise IllegalSetup(Reason("score.bonus", player=who, count=value, possible=BONUSES))
        if not least <= value <= most:
            key = "star.goal/sheet" if name == "stars" else "score.total"
            facts = {"player": who, "what": Reason(f"column-{name}"), "count": value}
            raise IllegalSetup(Reason(key, least=least, most=most, **facts))
    if type(row.resigned) is not bool:
        raise TypeError(f"resigned of {who} must be a bool, not {type(row.resigned).__name__}")
    if row.resources and not row.territories:
        raise IllegalSetup(Reason("control.territory", player=who))


def check_last(rows: Sequence[Counts]) -> None:
    """Raise `IllegalSetup` if the last of these rows cannot follow the others."""
    if not 1 <= len(rows) <= MOST_PLAYERS:
        raise IllegalSetup(Reason("setup.players", count=len(rows)))
    _check(rows[-1])
    names = [str(row.player).casefold() for row in rows]
    if str(rows[-1].player).casefold() in names[:-1]:
        raise IllegalSetup(Reason("setup.players/twice", name=quoted(str(rows[-1].player))))
    if sum(row.stars == MOST_STARS for row in rows) > 1:
        raise IllegalSetup(Reason("end.sixth-star/sheet"))
    if sum(row.territories for row in rows) > _ON_THE_BOARD:
        raise IllegalSetup(Reason("score.total/board", most=_ON_THE_BOARD))


def score_of(row: Counts) -> Score:
    others = attrs.filters.exclude("player", "bonus", "units", "power")
    return tally(row.player, structure_bonus=row.bonus, **attrs.asdict(row, filter=others))


#: The popularities that earn the same rates, from the lowest.
TIERS = [
    tuple(tier)
    for _, tier in groupby(
        range(MOST_POPULARITY + 1), lambda each: score_of(Counts("", 0, each, 1, 0, 0)).total
    )
]


def ranked(rows: Mapping[Counts, Iterable[str]]) -> Sequence[Score]:
    """The scores of checked rows, each given with the names of its counts that are only rough."""
    scores = [score_of(row) for row in rows]
    keys = []
    for (row, rough), score in zip(rows.items(), scores, strict=True):
        unknown = [*rough, *(name for name in ("units", "power") if getattr(row, name) is None)]
        known = min(map(TIE_BREAKS.index, unknown), default=len(TIE_BREAKS))
        keys.append(standing(score, row.units or 0, row.power or 0)[: 2 + known])
    # A tie is broken only as far as the counts of all the tied players go.
    return rank(scores, [key[: min(len(x) for x in keys if x[:2] == key[:2])] for key in keys])


def score_counts(counts: Iterable[Counts]) -> Sequence[Score]:
    """The scores of a game from counts alone, in ranking order.

    Players who are level share a place, unless `units` and `power` are there to break the tie.

    Raises:
        IllegalSetup: If no game can end with these counts, such as with a seventh star.
    """
    rows: list[Counts] = []
    for row in counts:
        if not isinstance(row, Counts):
            raise TypeError(f"expected Counts for each player, not {type(row).__name__}")
        rows.append(row)
        check_last(rows)
    check_last(rows)
    return ranked(dict.fromkeys(rows, ()))
