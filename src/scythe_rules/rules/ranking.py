"""From counts to totals and places (score.total, score.tie), for games and score sheets alike."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from ..components.names import Faction

#: What breaks a tie, in order. `units` are workers, mechs and structures.
TIE_BREAKS = ("units", "power", "popularity", "resources", "territories", "stars")


@attrs.frozen
class Score:
    """One player's score, as it would stand if the game ended now.

    Attributes:
        faction: Whose score it is. On a score sheet, the player's name.
        place: 1 for the winner. Players who are level on every tie-break share a place.
        total: The final number of coins, after the bid and any adjustment.
        popularity: The popularity, which sets the rates.
        coins: Coins in hand.
        stars: The number of stars, which earn `for_stars`.
        territories: The number of territories as they score, which earn `for_territories`.
        resources: The number of resources controlled, which earn `for_resources`.
        structure_bonus: Coins from the bonus tile, or None if the tile is unknown.
        encounter_bonus: Polania's coins for encounter territories, with six or seven players.
        influence: The coins lost for Influence tokens.
        bid: What was bid for the faction and mat.
        adjustment: A referee's change to the total.
        resigned: Whether the player resigned, and so is last.
        tie_break: What put this player ahead of the next, who has the same total: `"units"`,
            `"power"`, `"popularity"`, `"resources"`, `"territories"` or `"stars"`. Otherwise None.
    """

    faction: Faction | str
    place: int
    total: int
    popularity: int
    coins: int
    stars: int
    for_stars: int
    territories: int
    for_territories: int
    resources: int
    for_resources: int
    structure_bonus: int | None
    encounter_bonus: int = 0
    influence: int = 0
    bid: int = 0
    adjustment: int = 0
    resigned: bool = False
    # It explains the place, and version 1 of the JSON has no room for it.
    tie_break: str | None = attrs.field(default=None, eq=False)


class Ranking(tuple[Score, ...]):
    """Scores in ranking order, which print as a table."""

    __slots__ = ()


def tally(name: Faction | str, **counts: Any) -> Score:
    """score.total, from the fields of a `Score` that are counted. The place is left for `rank`."""
    has = Counter({field: count for field, count in counts.items() if count})
    band = (has["popularity"] >= 7) + (has["popularity"] >= 13)
    earned = {
        "for_stars": has["stars"] * (3 + band),
        "for_territories": has["territories"] * (2 + band),
        "for_resources": has["resources"] // 2 * (1 + band),
    }
    gross = has["coins"] + sum(earned.values()) + has["structure_bonus"] + has["encounter_bonus"]
    counts |= earned | {"influence": min(has["influence"], gross)}
    return Score(name, 0, gross - counts["influence"] - has["bid"] + has["adjustment"], **counts)


def standing(score: Score, units: int, power: int) -> tuple[int, ...]:
    """score.tie: the higher ranks first. A key for `rank`, which may be cut short."""
    counts = (score.popularity, score.resources, score.territories, score.stars)
    return (not score.resigned, score.total, units, power, *counts)


def _tie_break(key: tuple[int, ...], keys: Sequence[tuple[int, ...]]) -> str | None:
    behind = max((other for other in keys if other < key), default=())
    if behind[:2] != key[:2]:
        return None
    return next(name for name, a, b in zip(TIE_BREAKS, key[2:], behind[2:], strict=False) if a != b)


def rank(scores: Sequence[Score], keys: Sequence[tuple[int, ...]]) -> tuple[Score, ...]:
    placed = [
        attrs.evolve(
            each, place=1 + sum(other > key for other in keys), tie_break=_tie_break(key, keys)
        )
        for each, key in zip(scores, keys, strict=True)
    ]
    return Ranking(sorted(placed, key=lambda each: each.place))
