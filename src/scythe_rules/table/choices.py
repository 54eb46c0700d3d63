"""The mat and the buttons of a decision. A move with several details is made a tap at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import scythe_rules as sr

from .. import Box, Move, Phase, Section, State, Verb, components, queries, records
from ..render.words import Words, opening
from .controls import Json, button, tap

_IN_PARTS = ("upgrade", "deploy", "build", "enlist", "swap", "rivals")
#: These are one tap each while they are few.
_HEAPS, _FEW = ("collect", "play"), 12
_NUMBERS = ("dial", "play", "card", "encounter", "automa-card", "horrify")
_TO = " \N{RIGHTWARDS ARROW} "


def mat(view: State, offered: Sequence[Move], say: Words) -> Iterator[Json]:
    """A column for each section, with its present costs. What is not lit says why when tapped."""
    player, lit = view.player(view.on_turn), {*map(str, offered)}
    is_first, by_card = view.phase is Phase.SECTION, player.section is Section.FACTORY
    if not is_first and (view.phase is not Phase.BOTTOM or by_card):
        return
    costs, boxes = queries.costs(view, player.faction), queries.boxes(view, player.faction)
    gains: dict[str, list[tuple[str, object]]] = {
        Section.MOVE: [("worker", boxes[Box.MOVE])],
        Box.GAIN: [("coins", f"+{boxes[Box.GAIN]}")],
        Section.BOLSTER: [("power", boxes[Box.POWER]), ("", "/"), ("cards", boxes[Box.CARDS])],
        Section.TRADE: [("goods", 2), ("", "/"), ("popularity", boxes[Box.POPULARITY])],
        Section.PRODUCE: [("territory", boxes[Box.PRODUCE])],
    }

    def action(term: str, chips: Sequence[tuple[str, object]], *moves: str) -> Json:
        paid = [(kind, f"\N{MINUS SIGN}{count}") for kind, count in costs.get(term, {}).items()]
        label = say.name(term, "short")
        return button(label, tap(*moves), chips=[*paid, *chips], lit=moves[0] in lit)

    for column in components.player_mat(player.mat).columns:
        section, bottom = column.section, column.bottom
        tops = (section, Box.GAIN) if section is Section.MOVE else (section,)
        coins = [("coins", f"+{column.coins}")] * bool(column.coins)
        coins += [("recruit", "")] * (bottom in player.recruits)
        yield {
            "top": [action(top, gains[top], top) for top in tops if is_first],
            "bottom": action(bottom, coins, *[f"skip {section}"] * is_first, bottom),
            "pawn": player.section is section,
        }


def described(move: Move, view: State, say: Words) -> Json:
    """The button for one whole move, in all its words."""
    plain, full = records.describe(move, say.lang), records.describe(move, say.lang, state=view)
    more = full.removeprefix(plain).lstrip(" :") if full.startswith(plain) else None
    row = "last" if move.verb in (Verb.PASS, Verb.END_TURN) else "list"
    if more is None or move.verb is Verb.PASS:
        return button(more or full, tap(move), row)
    return button(plain, tap(move), row, detail=more)


def _whole(move: Move, view: State, say: Words, alike: int) -> Json:
    found, space = described(move, view, say), getattr(move, "space", None)
    small = found | {"title": found.get("detail") or found["label"], "detail": None}
    if move.args and move.verb in _NUMBERS:
        return small | {"label": "+".join(map(str, move.args)), "row": "numbers"}
    if hasattr(move, "card") and alike > _FEW / 2:
        caption = opening(records.describe(move, say.lang).replace(str(move.card), "…"))
        return small | {"label": str(move.card), "row": f"numbers {move.verb}", "caption": caption}
    if move.verb is Verb.COLLECT:
        return small | {"label": "", "chips": [(x, "") for x in move.resources], "row": "numbers"}
    if move.verb is Verb.TAKE:
        return found | {"chips": [(move.asset, "")], "row": "take"}
    if move.verb is Verb.PLACE:
        return button(say.name(space), tap(move), "numbers" if alike <= 8 else None, space=space)
    return found | {"space": space, "row": "spaces"} if space else found


def _part(move: Move, part: Any, view: State, say: Words) -> Json:
    """How one detail of a move looks."""
    who = view.to_act or view.on_turn
    match part:
        case sr.Space():
            return {"space": part, "row": None}
        case Box():
            count = queries.boxes(view, who)[part]
            return {"chips": [("", f"{count}{_TO}{count + 1}")]}
        case sr.Bottom() if move.verb is Verb.UPGRADE:
            ((kind, cost),) = queries.costs(view, who)[part].items()
            return {"chips": [(kind, f"{cost}{_TO}{cost - 1}")]}
        case sr.Bottom():
            return {"chips": [(components.RECRUIT_BONUS[part], "+1")]}
        case sr.Asset():
            return {"chips": [(part, f"+{dict(components.faction_mat(who).bonuses)[part]}")]}
        case sr.Resource():
            return {"chips": [(part, "")]}
        case sr.Structure():
            return {"chips": [(part, "")], "detail": opening(say(f"does-{part}"))}
        case sr.Ability():
            return {"detail": components.ability(part).text(say.lang)}
    return {}


def _keys_of(move: Move) -> list[str]:
    return [f"{move.verb} {part}" for part in move.args]


def matching(moves: Sequence[Move], keys: Sequence[str]) -> list[Move]:
    return [move for move in moves if Counter(keys) <= Counter(_keys_of(move))]


def _parts(moves: Sequence[Move], keys: list[str], view: State, say: Words) -> Iterator[Json]:
    """The details may come in any order, and the move is made once only one fits them."""
    found: dict[tuple[str, bool], Json] = {}
    for move in matching(moves, keys):
        is_heap, left = move.verb in (*_HEAPS, "rivals"), Counter(keys)
        for place, (part, key) in enumerate(zip(move.args, _keys_of(move), strict=True)):
            pressed, left[key] = left[key] > 0, left[key] - 1
            if (key, pressed) in found:
                continue
            then = [*(Counter(keys) - Counter([key])).elements()] if pressed else [*keys, key]
            fit = () if pressed else matching(moves, then)
            label, looks = say.name(part, "short"), {"row": "held" if pressed else "heap"}
            if is_heap and pressed:
                label += f" \N{MULTIPLICATION SIGN}{keys.count(key)}"
            elif not is_heap and not isinstance(part, sr.Space):
                caption = say(f"table-part-{move.verb}-{place}")
                looks = {"row": f"parts {move.verb} {place}", "caption": caption}
            made = button(label, tap(*fit) if len(fit) == 1 else tap(keys=then), pressed=pressed)
            found[key, pressed] = made | looks | _part(move, part, view, say)
        if len(move.args) == len(keys):
            found["", False] = described(move, view, say) | {"row": "last"}
    yield from found.values()


def buttons(moves: Sequence[Move], keys: list[str], view: State, say: Words) -> Iterator[Json]:
    alike = Counter(move.verb for move in moves)
    in_parts = {x for x in alike if x in _IN_PARTS or (x in _HEAPS and alike[x] > _FEW)}
    yield from _parts([move for move in moves if move.verb in in_parts], keys, view, say)
    # A space stands for the last of its moves, which is the largest.
    yield from (_whole(x, view, say, alike[x.verb]) for x in moves if x.verb not in in_parts)
    if len(full := {x.space: x for x in moves if x.verb is Verb.PRODUCE}.values()) > 1:
        with suppress(sr.IllegalMove):
            reduce(sr.apply, full, view)
            yield button(say("table-produce-all"), tap(*full))
