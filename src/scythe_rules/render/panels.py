"""A panel for each player: score, tracks, stars and mat. It shows only what is public."""

from __future__ import annotations

from functools import lru_cache

from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_STARS, Column
from ..components.names import Faction, Mat, Section, Star
from ..model.state import Player, State
from ..printed import MATS
from ..rules.bottom_actions import bottom_cost
from ..rules.ranking import Score
from ..rules.scoring import score
from .markup import FAINT, INK, MUTED, PAPER, WHITE, bold, element, escape, label, placed, tag
from .symbols import COLOUR, piece, use
from .words import listed, title

WIDTH, HEIGHT = 440, 158


def _frame(faction: Faction, mat: Mat, on_turn: bool) -> str:
    edge = {"stroke": INK if on_turn else FAINT, "stroke_width": 2.5 if on_turn else 1}
    name = tag(
        "text",
        element("tspan", title(faction), font_weight=700, font_size=19),
        escape(f" {title(mat)}"),
        x=44,
        y=26,
        font_size=15,
    )
    return (
        tag("rect", x=2, y=2, width=WIDTH - 4, height=HEIGHT - 4, rx=9, fill=WHITE, **edge)
        + placed(25, 20, piece("character", faction), scale=0.72)
        + name
    )


def _standing(state: State, player: Player, result: Score) -> str:
    if state.is_over:
        note = "winner" if result.place == 1 else f"place {result.place}"
    else:
        note = "on turn" if state.on_turn is player.faction else ""
    return tag(
        "g",
        bold(note, 328, 25, 13) if note else "",
        label("score", 380, 25, 13, fill=MUTED),
        bold(result.total, 427, 27, 22),
        text_anchor="end",
    )


def _track(shape: str, x: float, value: int, most: int, faction: Faction) -> str:
    filled = INK if faction is Faction.POLANIA else COLOUR[faction]
    return placed(
        x,
        47,
        use(shape),
        bold(value, 11, 5.5, 15),
        tag("path", d="M34 0h72", stroke="#e6e1d4", stroke_width=8),
        tag("path", d=f"M34 0h{72 * value / most:g}", stroke=filled, stroke_width=8),
    )


def _holdings(player: Player) -> str:
    counts = (
        ("coins", 278, player.coins),
        ("cards", 342, len(player.hand)),
        ("objectives", 400, len(player.objectives)),
    )
    return "".join(use(shape, x, 47) + bold(count, x + 11, 52.5, 15) for shape, x, count in counts)


@lru_cache(maxsize=256)
def _stars(stars: tuple[Star, ...]) -> str:
    slots = (
        use("star" if n < len(stars) else "no-star", 22 + 17 * n, 68) for n in range(MOST_STARS)
    )
    names = (
        star if stars.count(star) == 1 else f"{stars.count(star)} {star}"
        for star in dict.fromkeys(stars)
    )
    goals = ", ".join(names)
    return "".join(slots) + label(goals, 124, 72.5, 13 if len(goals) < 50 else 11)


def _column(player: Player, column: Column, index: int) -> str:
    """A section: its top action, and below it the bottom action with what that costs now."""
    picked = player.section is column.section
    edge = {"stroke": INK, "stroke_width": 1.5} if picked else {}
    recruit = column.bottom in player.recruits
    return placed(
        13 + 104.5 * index,
        81,
        tag("rect", width=100.5, height=36, rx=5, fill="#ffe9b8" if picked else PAPER, **edge),
        bold(column.section.title(), 6, 15, 13),
        use("pawn", 90, 10) if picked else "",
        label(column.bottom, 6, 30, 12),
        use("recruit", 72, 10) if recruit else "",
        bold(bottom_cost(player, column), 74, 30.5, 13),
        use(column.resource, 90, 26),
    )


def _line(heading: str, names: str, x: float, y: float) -> str:
    start = element("tspan", heading, fill=MUTED)
    return tag("text", start, escape(f" {names or 'none'}"), x=x, y=y, font_size=12.5)


def _development(player: Player) -> str:
    lines = _line("mechs", listed(player.abilities), 14, 133)
    lines += _line("upgrades", ", ".join(player.upgrades), 14, 148)
    if player.factory_card is not None:
        picked = player.section is Section.FACTORY
        card = bold(f"Factory {player.factory_card or '?'}", 410, 133, 12.5, text_anchor="end")
        lines += card + (use("pawn", 420, 128) if picked else "")
    return lines


def panels(state: State) -> list[list[str]]:
    """The layers of each player's panel. They are small, as a replay stores each only once."""
    results = {result.faction: result for result in score(state)}
    drawn = []
    for player in state.players:
        faction, columns = player.faction, MATS[player.mat].by_section.values()
        drawn.append(
            [
                _frame(faction, player.mat, faction is state.on_turn and not state.is_over),
                _standing(state, player, results[faction]),
                _track("power", 22, player.power, MOST_POWER, faction),
                _track("popularity", 150, player.popularity, MOST_POPULARITY, faction),
                _holdings(player),
                _stars(player.stars),
                *(_column(player, column, index) for index, column in enumerate(columns)),
                _development(player),
            ]
        )
    return drawn
