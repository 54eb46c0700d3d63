"""The score table."""

from collections.abc import Iterator, Mapping, Sequence

from .. import Faction, Score
from ..languages import Reason
from .words import Words

#: The columns that most games do without.
CHANGES = ("encounters", "influence", "bid", "adjustment")
#: All that a sheet without counts gives.
TOTALS = ("place", "total", "bid", "adjustment")
Names = Mapping[Faction, str] | None


def _signed(coins: int) -> str:
    return f"{coins:+}" if coins else "0"


def columns_of(scores: Sequence[Score]) -> dict[str, list[str]]:
    """Stars, territories and resources show the coins, then the count."""
    columns = {
        "place": [str(each.place) for each in scores],
        "total": [str(each.total) for each in scores],
        "coins": [str(each.coins) for each in scores],
        "stars": [f"{each.for_stars} ({each.stars})" for each in scores],
        "territories": [f"{each.for_territories} ({each.territories})" for each in scores],
        "resources": [f"{each.for_resources} ({each.resources})" for each in scores],
        "bonus": ["?" if x.structure_bonus is None else str(x.structure_bonus) for x in scores],
        "encounters": [str(each.encounter_bonus) for each in scores],
        "influence": [_signed(-each.influence) for each in scores],
        "bid": [_signed(-each.bid) for each in scores],
        "adjustment": [_signed(each.adjustment) for each in scores],
        "popularity": [str(each.popularity) for each in scores],
    }
    return {name: x for name, x in columns.items() if name not in CHANGES or set(x) - {"0"}}


def remarks(scores: Sequence[Score], say: Words) -> Iterator[str]:
    """What the numbers do not tell."""
    if any(each.structure_bonus is None for each in scores):
        yield say("score-no-bonus")
    for each in scores:
        player, what = say.person(each.faction), Reason(f"tie-{each.tie_break}")
        if each.resigned:
            yield say("score-resigned", player=player)
        if each.tie_break:
            yield say("score-tie-break", player=player, total=each.total, what=what)


def score_table(
    scores: Sequence[Score], lang: str = "en", names: Names = None, *, has_counts: bool = True
) -> str:
    """A row for each player."""
    say, padded = Words(lang, names or {}), []
    players = [say.person(each.faction) for each in scores]
    shown = {name: x for name, x in columns_of(scores).items() if has_counts or name in TOTALS}
    for name, cells in ({"place": [], "player": players} | shown).items():
        column = [say(f"column-{name}"), *cells]
        pad, width = str.ljust if name == "player" else str.rjust, max(map(len, column))
        padded.append([pad(cell, width) for cell in column])
    return "\n".join([*map("  ".join, zip(*padded, strict=True)), *remarks(scores, say)])
