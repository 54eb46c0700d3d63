"""The buttons for a decision. A move with several details is put together a tap at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import scythe_rules as sr

from .. import components, queries, records
from .routine import in_full, produces_everywhere
from .words import Json, Words, button, tap

_IN_PARTS = ("upgrade", "deploy", "build", "enlist", "swap", "rivals")
#: These are one tap each while they are few.
_HEAPS, _FEW = ("collect", "play"), 12
_NUMBERS = ("dial", "play", "card", "encounter", "automa-card", "horrify")


def described(move: sr.Move, view: sr.State, say: Words) -> Json:
    """The button for one whole move, in all its words."""
    plain, full = records.describe(move, say.lang), records.describe(move, say.lang, state=view)
    more = full.removeprefix(plain).lstrip(" :") if full.startswith(plain) else None
    if more is None or move.verb is sr.Verb.PASS:
        return button(more or full, tap(move))
    return button(plain, tap(move), detail=more)


def _whole(move: sr.Move, view: sr.State, say: Words, alike: int) -> Json:
    found, space = described(move, view, say), getattr(move, "space", None)
    about = found.get("detail") or found["label"]
    if move.args and (move.verb in _NUMBERS or (hasattr(move, "card") and alike > _FEW / 2)):
        label = "+".join(str(number) for number in move.args)
        caption = (
            "" if move.verb in _NUMBERS else records.describe(move, say.lang).rpartition(" ")[0]
        )
        return button(label, tap(move), title=about, row=f"numbers {move.verb}", caption=caption)
    if move.verb is sr.Verb.COLLECT:
        chips = [(kind, "") for kind in move.resources]
        return button("", tap(move), title=about, chips=chips, row="numbers")
    if move.verb is sr.Verb.TAKE:
        return found | {"chips": [(move.asset, "")], "row": "take"}
    if move.verb is sr.Verb.PLACE:
        return button(
            say.name(space), tap(move), space=space, row="numbers" if alike <= 8 else None
        )
    row = "last" if move.verb in (sr.Verb.PASS, sr.Verb.END_TURN) else "spaces" if space else "list"
    return found | {"space": space, "row": row}


def _part(move: sr.Move, part: Any, view: sr.State, say: Words) -> Json:
    """How one detail of a move looks."""
    who = view.to_act
    assert who
    match part:
        case sr.Space():
            return {"space": part, "row": None}
        case sr.Box():
            count = queries.boxes(view, who)[part]
            return {"chips": [("", f"{count} \N{RIGHTWARDS ARROW} {count + 1}")]}
        case sr.Bottom() if move.verb is sr.Verb.UPGRADE:
            ((kind, cost),) = queries.costs(view, who)[part].items()
            return {"chips": [(kind, f"{cost} \N{RIGHTWARDS ARROW} {cost - 1}")]}
        case sr.Bottom():
            return {"chips": [(components.RECRUIT_BONUS[part], "+1")]}
        case sr.Asset():
            return {"chips": [(part, f"+{dict(components.faction_mat(who).bonuses)[part]}")]}
        case sr.Resource():
            return {"chips": [(part, "")]}
        case sr.Structure():
            return {"chips": [(part, "")], "detail": say.library(f"does-{part}")}
        case sr.Ability():
            return {"detail": components.ability(part).text(say.lang)}
    return {}


def keys_of(move: sr.Move) -> list[str]:
    return [f"{move.verb} {part}" for part in move.args]


def matching(moves: Sequence[sr.Move], keys: Sequence[str]) -> list[sr.Move]:
    return [move for move in moves if Counter(keys) <= Counter(keys_of(move))]


def _parts(moves: Sequence[sr.Move], keys: list[str], view: sr.State, say: Words) -> Iterator[Json]:
    """The details may come in any order, and the move is made once only one fits them."""
    found: dict[tuple[str, bool], Json] = {}
    for move in matching(moves, keys):
        heap, left = move.verb in (*_HEAPS, "rivals"), Counter(keys)
        for place, (part, key) in enumerate(zip(move.args, keys_of(move), strict=True)):
            pressed, left[key] = left[key] > 0, left[key] - 1
            if (key, pressed) not in found:
                then = [*(Counter(keys) - Counter([key])).elements()] if pressed else [*keys, key]
                fit = () if pressed else matching(moves, then)
                row = f"numbers {pressed}" if heap else f"parts {move.verb} {place}"
                looks = {"row": row, "pressed": pressed} | _part(move, part, view, say)
                label = say.name(part, "short") + f" \N{MULTIPLICATION SIGN}{keys.count(key)}" * (
                    pressed and heap
                )
                looks["caption"] = (
                    "" if heap or "space" in looks else say(f"part-{move.verb}-{place}")
                )
                request = tap(*fit) if len(fit) == 1 else tap(keys=then)
                found[key, pressed] = button(label, request, **looks)
        if len(move.args) == len(keys):
            found["", False] = described(move, view, say) | {"row": "last"}
    yield from found.values()


def buttons(
    moves: Sequence[sr.Move], keys: list[str], view: sr.State, say: Words
) -> Iterator[Json]:
    alike = Counter(move.verb for move in moves)
    in_parts = [
        x for x in moves if x.verb in _IN_PARTS or (x.verb in _HEAPS and alike[x.verb] > _FEW)
    ]
    yield from _parts(in_parts, keys, view, say)
    if (
        view.phase is sr.Phase.PRODUCE
        and len(full := in_full(moves)) > 1
        and produces_everywhere(view)
    ):
        yield button(say("produce-all"), tap(*full), row="first")
    # On the board, a space stands for the last of its moves, which is the largest.
    yield from (_whole(x, view, say, alike[x.verb]) for x in moves if x not in in_parts)
