"""The score table."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import Reason
from ..languages import language
from ..records.text import printable
from ..rules.ranking import Score


def _signed(coins: int) -> str:
    return f"{coins:+}" if coins else "0"


def score_table(scores: Sequence[Score], lang: str = "en") -> str:
    """A row for each player. Stars, territories and resources show the coins, then the count."""
    words = language(lang)
    columns = {
        "place": [str(each.place) for each in scores],
        "player": [printable(words.format_field(each.faction, "")) for each in scores],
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
    for name in ("encounters", "influence", "bid", "adjustment"):
        if set(columns[name]) <= {"0"}:
            del columns[name]
    padded = []
    for name, cells in columns.items():
        column = [words.say(f"column-{name}"), *cells]
        pad, width = str.ljust if name == "player" else str.rjust, max(map(len, column))
        padded.append([pad(cell, width) for cell in column])
    lines = ["  ".join(row) for row in zip(*padded, strict=True)]
    if "?" in columns["bonus"]:
        lines.append(words.say("score-no-bonus"))
    for name, each in zip(columns["player"], scores, strict=True):
        if each.resigned:
            lines.append(words.say("score-resigned", player=name))
        if each.tie_break:
            what = Reason(f"tie-{each.tie_break}")
            lines.append(words.say("score-tie-break", player=name, total=each.total, what=what))
    return "\n".join(lines)
