"""A panel for each player: score, tracks, stars and mat."""

from collections.abc import Iterator

from .. import Score, components, queries
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_STARS
from ..components.names import Faction
from ..languages import language
from ..model.state import Player, State
from .captions import counted, name, notes, seated_scores
from .markup import FAINT, INK, MUTED, PAPER, WHITE, bold, element, escape, label, placed, tag, wrap
from .symbols import line_colour, piece, use

WIDTH, _TEXT, _LINE = 440, 133, 15
_PICKED = "#ffe9b8"


def _frame(player: Player, on_turn: bool, height: int, lang: str) -> str:
    edge = {"stroke": INK if on_turn else FAINT, "stroke_width": 2.5 if on_turn else 1}
    faction = element("tspan", name(player.faction, lang), font_weight=700, font_size=19)
    return (
        tag("rect", x=2, y=2, width=WIDTH - 4, height=height - 4, rx=9, fill=WHITE, **edge)
        + placed(25, 20, piece("character", player.faction), scale=0.72)
        + tag("text", faction, escape(f" {name(player.mat, lang)}"), x=44, y=26, font_size=15)
    )


def _standing(state: State, result: Score, lang: str) -> str:
    say = language(lang).say
    if state.is_over:
        note = say("panel-winner" if result.place == 1 else "panel-place", place=result.place)
    else:
        note = say("panel-on-turn") if state.on_turn is result.faction else ""
    return tag(
        "g",
        bold(note, 328, 25, 13) if note else "",
        label(say("panel-score"), 380, 25, 13, fill=MUTED),
        bold(result.total, 427, 27, 22),
        text_anchor="end",
    )


def _track(shape: str, x: float, value: int, most: int, faction: Faction) -> str:
    return placed(
        x,
        47,
        use(shape),
        bold(value, 11, 5.5, 15),
        tag("path", d="M34 0h72", stroke="#e6e1d4", stroke_width=8),
        tag("path", d=f"M34 0h{72 * value / most:g}", stroke=line_colour(faction), stroke_width=8),
    )


def _holdings(player: Player) -> str:
    counts = (
        ("coins", 278, player.coins),
        ("cards", 342, len(player.hand)),
        ("objectives", 400, len(player.objectives)),
    )
    return "".join(use(shape, x, 47) + bold(count, x + 11, 52.5, 15) for shape, x, count in counts)


def _stars(player: Player, lang: str) -> str:
    count, goals = len(player.stars), counted(player.stars, lang)
    slots = (use("star" if n < count else "no-star", 22 + 17 * n, 68) for n in range(MOST_STARS))
    return "".join(slots) + label(goals, 124, 72.5, min(13, 640 // max(len(goals), 1)))


def _sections(state: State, player: Player, lang: str) -> Iterator[str]:
    """Each with its top action, and below it the bottom action with what that costs now."""
    costs = queries.costs(state, player.faction)
    for index, column in enumerate(components.player_mat(player.mat).columns):
        picked = player.section is column.section
        edge = {"stroke": INK, "stroke_width": 1.5} if picked else {}
        yield placed(
            13 + 104.5 * index,
            81,
            tag("rect", width=100.5, height=36, rx=5, fill=_PICKED if picked else PAPER, **edge),
            bold(name(column.section, lang, "short"), 5, 15, 13),
            use("pawn", 92, 10) if picked else "",
            label(name(column.bottom, lang, "short").lower(), 5, 30, 12),
            use("recruit", 79, 10) if column.bottom in player.recruits else "",
            bold(costs[column.bottom][column.resource], 74, 30.5, 13),
            use(column.resource, 90, 26),
        )


def _tracker(automa: queries.AutomaStatus) -> Iterator[str]:
    """What the Automa has in place of a mat."""
    pitch = 416 / (automa.star_places[-1] + 1)
    for place in range(automa.star_places[-1] + 1):
        paint = {"fill": _PICKED, "stroke": INK} if place == automa.marker else {"fill": PAPER}
        yield placed(
            12 + pitch * (place + 0.5),
            81,
            tag("rect", x=1 - pitch / 2, width=pitch - 2, height=36, rx=4, **paint),
            use("star", 0, 11) if place in automa.star_places else "",
            use("pawn", 0, 26) if place == automa.marker else label(place, 0, 31, 10, fill=MUTED),
            text_anchor="middle",
        )


def _lines(state: State, player: Player, result: Score, lang: str) -> list[str]:
    say = language(lang).say
    lists = {"note-mechs": player.abilities, "note-upgrades": player.upgrades}
    usual = [say(key, names=terms) for key, terms in lists.items() if terms]
    return wrap([*usual, *notes(state, player, result, lang)], 68, lang)


def panels(states: list[State], lang: str) -> Iterator[tuple[int, list[list[str]]]]:
    """For each player, the height that fits all these states, and the layers for each of them.

    The layers are small, as a replay stores each only once.
    """
    scores = list(map(seated_scores, states))
    for seat in range(len(states[0].players)):
        seen = [(x, x.players[seat], each[seat]) for x, each in zip(states, scores, strict=True)]
        texts = [_lines(*each, lang) for each in seen]
        height = _TEXT + _LINE * max(map(len, texts)) - 5
        yield height, [_layers(*x, text, height, lang) for x, text in zip(seen, texts, strict=True)]


def _layers(
    state: State, player: Player, result: Score, lines: list[str], height: int, lang: str
) -> list[str]:
    faction, automa = player.faction, queries.automa(state)
    is_automa = automa and automa.faction is faction
    return [
        _frame(player, faction is state.on_turn and not state.is_over, height, lang),
        _standing(state, result, lang),
        _track("power", 22, player.power, MOST_POWER, faction),
        _track("popularity", 150, player.popularity, MOST_POPULARITY, faction),
        _holdings(player),
        _stars(player, lang),
        *(_tracker(automa) if automa and is_automa else _sections(state, player, lang)),
        "".join(label(line, 14, _TEXT + _LINE * n, 12.5) for n, line in enumerate(lines)),
    ]
