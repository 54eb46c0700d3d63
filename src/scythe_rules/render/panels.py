"""A panel for each player: score, tracks, stars and mat."""

from collections.abc import Iterator

from .. import Faction, Player, Score, State, components, queries
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_STARS
from .captions import notes, seated_scores, wrap
from .markup import FAINT, INK, MUTED, PAPER, WHITE, bold, element, escape, label, placed, tag, use
from .symbols import line_colour, piece
from .words import Words

WIDTH, _TEXT, _LINE = 440, 133, 15
_PICKED = {"fill": "#ffe9b8", "stroke": INK}


def _frame(player: Player, on_turn: bool, height: int, say: Words) -> str:
    edge = {"stroke": INK if on_turn else FAINT, "stroke_width": 2.5 if on_turn else 1}
    faction = element("tspan", say.name(player.faction), font_weight=700, font_size=19)
    return (
        tag("rect", x=2, y=2, width=WIDTH - 4, height=height - 4, rx=9, fill=WHITE, **edge)
        + placed(25, 20, piece("character", player.faction), scale=0.72)
        + tag("text", faction, escape(f" {say.name(player.mat)}"), x=44, y=26, font_size=15)
    )


def _standing(state: State, result: Score, say: Words) -> str:
    if state.is_over:
        note = say("panel-winner" if result.place == 1 else "panel-place", place=result.place)
    else:
        note = say("panel-on-turn") if state.on_turn is result.faction else ""
    score = label(say("panel-score"), 380, 25, 13, fill=MUTED) + bold(result.total, 427, 27, 22)
    return tag("g", note and bold(note, 328, 25, 13), score, text_anchor="end")


def _count(shape: str, x: int, count: int) -> str:
    return use(shape, x, 47) + bold(count, x + 11, 52.5, 15)


def _track(shape: str, x: int, value: int, most: int, faction: Faction) -> str:
    bars = ((72, FAINT), (72 * value // most, line_colour(faction)))
    drawn = (tag("path", d=f"M{x + 34} 47h{n}", stroke=ink, stroke_width=8) for n, ink in bars)
    return _count(shape, x, value) + "".join(drawn)


def _stars(player: Player, say: Words) -> str:
    count, goals = len(player.stars), say.counted(player.stars)
    slots = (use("star" if n < count else "no-star", 22 + 17 * n, 68) for n in range(MOST_STARS))
    return "".join(slots) + label(goals, 124, 72.5, min(13, 640 // max(len(goals), 1)))


def _sections(state: State, player: Player, say: Words) -> Iterator[str]:
    """Each with its top action, and below it the bottom action with what that costs now."""
    costs = queries.costs(state, player.faction)
    for index, column in enumerate(components.player_mat(player.mat).columns):
        picked = player.section is column.section
        yield placed(
            13 + 104.5 * index,
            81,
            tag("rect", width=100.5, height=36, rx=5, **_PICKED if picked else {"fill": PAPER}),
            bold(say.name(column.section, "short"), 5, 15, 13),
            use("pawn", 92, 10) if picked else "",
            label(say.name(column.bottom, "short").lower(), 5, 30, 12),
            use("recruit", 79, 10) if column.bottom in player.recruits else "",
            bold(costs[column.bottom][column.resource], 74, 30.5, 13),
            use(column.resource, 90, 26),
        )


def _tracker(automa: queries.AutomaStatus) -> Iterator[str]:
    """What the Automa has in place of a mat."""
    pitch = 416 / (automa.star_places[-1] + 1)
    for place in range(automa.star_places[-1] + 1):
        paint = _PICKED if place == automa.marker else {"fill": PAPER}
        yield placed(
            12 + pitch * (place + 0.5),
            81,
            tag("rect", x=1 - pitch / 2, width=pitch - 2, height=36, rx=4, **paint),
            use("star", 0, 11) if place in automa.star_places else "",
            use("pawn", 0, 26) if place == automa.marker else label(place, 0, 31, 10, fill=MUTED),
            text_anchor="middle",
        )


def _lines(state: State, player: Player, result: Score, say: Words) -> list[str]:
    lists = {"note-mechs": player.abilities, "note-upgrades": player.upgrades}
    usual = [say(key, names=terms) for key, terms in lists.items() if terms]
    return wrap([*usual, *notes(state, player, result, say)], 68, say)


def _layers(
    state: State, player: Player, result: Score, lines: list[str], height: int, say: Words
) -> list[str]:
    faction, automa = player.faction, queries.automa(state)
    is_automa = automa and automa.faction is faction
    return [
        _frame(player, faction is state.on_turn and not state.is_over, height, say),
        _standing(state, result, say),
        _track("power", 22, player.power, MOST_POWER, faction),
        _track("popularity", 150, player.popularity, MOST_POPULARITY, faction),
        _count("coins", 278, player.coins),
        _count("cards", 342, len(player.hand)) + _count("objectives", 400, len(player.objectives)),
        _stars(player, say),
        *(_tracker(automa) if automa and is_automa else _sections(state, player, say)),
        "".join(label(line, 14, _TEXT + _LINE * n, 12.5) for n, line in enumerate(lines)),
    ]


def panels(states: list[State], say: Words) -> Iterator[tuple[str, int, list[list[str]]]]:
    """For each player: a title, the height that fits all these states, and the layers of each.

    The layers are small, as a replay stores each only once.
    """
    scores = list(map(seated_scores, states))
    for seat, player in enumerate(states[0].players):
        seen = [(x, x.players[seat], each[seat]) for x, each in zip(states, scores, strict=True)]
        texts = [_lines(*each, say) for each in seen]
        height = _TEXT + _LINE * max(map(len, texts)) - 5
        layers = [_layers(*x, text, height, say) for x, text in zip(seen, texts, strict=True)]
        yield say.person(player.faction), height, layers
