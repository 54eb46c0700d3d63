"""The stages of a turn as a diagram for the manual. Its phases and arrows are the machine's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import scythe_rules as sr
from scythe_rules.render.markup import (
    FAINT,
    INK,
    MUTED,
    WHITE,
    bold,
    document,
    element,
    label,
    tag,
)

RULINGS = ("adjust", "call_time", "resign", "correct", "pass_turn", "break_off")
_TURN = {
    "setup": "Cards are dealt",
    "section": "Pick a section of your mat, or your Factory card",
    "top": "Gain, Bolster, Trade, Produce, or the card's top",
    "bottom": "Upgrade, Deploy, Build or Enlist",
    "end": "A last chance to reveal an objective",
    "automa": "In a solo game, the Automa's turn",
}
_MOVE = {
    "move": "Move your units, one by one",
    "combat": "Fight each combat",
    "encounter": "Draw the card, and choose",
    "token": "Lay a Flag, a Trap or Influence",
    "factory": "Take a Factory card",
}
_LEFT, _RIGHT, _WIDTH, _GAP, _LINE = 130, 650, 350, 40, 25
_AS_TOP, _AS_BOTTOM = "#1b6fb5", "#a8560c"


class Box(NamedTuple):
    left: float
    top: float
    right: float
    foot: float

    @property
    def middle(self) -> float:
        return (self.top + self.foot) / 2


class Arrow(NamedTuple):
    course: str
    words: str = ""
    x: float = 0
    y: float = 0
    colour: str = INK
    anchor: str = "start"


def _phases(machine: object) -> dict[str, list[str]]:
    names = [name.split("_") for name in machine.get_nested_state_names() if "_" in name]
    places = {"_".join(parts[:-1]) for parts in names}
    found: dict[str, set[sr.Phase]] = {}
    for parts in names:
        if "_".join(parts) not in places and parts[-1] not in ("settle", "aftermath"):
            found.setdefault(parts[0], set()).add(sr.Phase(parts[-1]))
    return {stage: sorted(found[stage], key=lambda x: (x != stage, x.number)) for stage in found}


def links(machine: object) -> set[tuple[str, str]]:
    """The transitions between stages. The frame stands for all five stages of a Move."""
    found, order = set(), list(_MOVE)
    for trigger, event in machine.events.items():
        for each in (x for several in event.transitions.values() for x in several):
            if trigger in (*RULINGS, "end_game"):
                continue
            source, target = each.source.split("_")[0], each.dest.split("_")[0]
            if source in _MOVE and target in _MOVE:
                ahead = order.index(target) - order.index(source)
                again = ahead <= 0 and trigger in ("meet_enemy", "find_encounter")
                found |= {(source, target)} if ahead == 1 or again else set()
            elif "automa" in (source, target) and source != target:
                found.add((source, target))
            elif source != target:
                found.add(tuple("frame" if x in _MOVE else x for x in (source, target)))
    return found


def _stage(name: str, about: str, phases: list[str], left: float, top: float) -> tuple[str, Box]:
    x, y, chips = left + 12, top + 54, []
    for phase in phases:
        width = 14 + 6.6 * len(phase)
        if x + width > left + _WIDTH - 10:
            x, y = left + 12, y + _LINE
        chips.append(tag("rect", x=x, y=y, width=width, height=20, rx=10, fill="#e9ecf0"))
        chips.append(label(phase, x + width / 2, y + 14, 12.5, text_anchor="middle"))
        x += width + 5
    height = y + 30 - top
    card = tag("rect", x=left, y=top, width=_WIDTH, height=height, rx=8, fill=WHITE, stroke=INK)
    words = bold(name, left + 12, top + 24, 18), label(about, left + 12, top + 44, 14, fill=MUTED)
    return tag("g", card, *words, *chips), Box(left, top, left + _WIDTH, top + height)


def _arrows(at: dict[str, Box]) -> dict[tuple[str, str], Arrow]:
    """Where each arrow runs, if the machine has it."""
    setup, section, _, bottom, end, automa = (at[name] for name in _TURN)
    frame, combat, encounter, token = (at[x] for x in ("frame", "combat", "encounter", "token"))
    inner, outer, edge = _LEFT + _WIDTH, _RIGHT + _WIDTH, frame.left

    def down(source: str, target: str, words: str = "") -> Arrow:
        x, y = at[source].left + _WIDTH / 2, at[source].foot
        return Arrow(f"M{x} {y}V{at[target].top}", words, x + 8, y + 24)

    def left(start: float, stop: float, out: float, words: str = "") -> Arrow:
        course = f"M{_LEFT} {start}H{_LEFT - out}V{stop}H{_LEFT}"
        return Arrow(course, words, _LEFT - 5, start - 5, anchor="end")

    def across(y: float, words: str, colour: str, *, back: bool = False) -> Arrow:
        course = f"M{edge} {y}H{inner}" if back else f"M{inner} {y}H{edge}"
        return Arrow(course, words, (inner + edge) / 2, y - 6, colour, "middle")

    def again(box: Box, words: str) -> Arrow:
        return Arrow(f"M{outer} {box.top + 14}h22v22h-22", words, outer + 27, box.top + 30)

    pairs = [*zip(_TURN, [*_TURN][1:], strict=False), *zip(_MOVE, [*_MOVE][1:], strict=False)]
    return {pair: down(*pair) for pair in pairs} | {
        ("section", "bottom"): left(section.foot - 12, bottom.top + 16, 30, "skip top"),
        ("bottom", "section"): left(bottom.foot - 14, section.top + 50, 68, "end turn"),
        ("end", "section"): left(end.middle, section.top + 32, 82, "end turn"),
        ("automa", "section"): left(automa.middle - 12, section.top + 14, 96, "end turn"),
        ("setup", "automa"): left(setup.middle, automa.middle + 16, 110),
        ("section", "frame"): across(section.middle + 20, "top action: Move", _AS_TOP),
        ("frame", "bottom"): across(bottom.top + 22, "then the bottom action", _AS_TOP, back=True),
        ("bottom", "frame"): across(bottom.foot - 16, "Factory card: Move", _AS_BOTTOM),
        ("frame", "end"): across(end.middle, "then the end", _AS_BOTTOM, back=True),
        ("combat", "combat"): again(combat, "another"),
        ("encounter", "encounter"): again(encounter, "card 42"),
        ("token", "encounter"): Arrow(
            f"M{outer} {token.top + 26}h22V{encounter.foot - 20}h-22",
            "if due",
            outer + 27,
            token.top - 20,
        ),
        ("automa", "combat"): Arrow(
            f"M{inner} {automa.foot - 30}H{frame.right + 16}V{combat.foot - 16}H{outer}",
            "it attacks",
            inner + 14,
            automa.foot - 36,
            MUTED,
        ),
        ("combat", "automa"): Arrow(
            f"M{outer} {combat.foot - 32}H{frame.right + 32}V{automa.foot - 14}H{inner}",
            colour=MUTED,
        ),
    }


def _drawn(link: tuple[str, str], arrow: Arrow) -> str:
    head = f"url(#head{arrow.colour[1:]})"
    return tag(
        "g",
        element("title", " > ".join(link)),
        tag("path", d=arrow.course, fill="none", stroke=arrow.colour, marker_end=head),
        label(arrow.words, arrow.x, arrow.y, 13, fill=arrow.colour, text_anchor=arrow.anchor),
        stroke_width=1.6,
    )


def _heads() -> Iterator[str]:
    size = {"markerWidth": 10, "markerHeight": 8, "markerUnits": "userSpaceOnUse"}
    for colour in (INK, MUTED, _AS_TOP, _AS_BOTTOM):
        tip = tag("path", d="M0 0 10 4 0 8z", fill=colour)
        yield tag("marker", tip, id=f"head{colour[1:]}", refX=10, refY=4, orient="auto", **size)


def machine_svg() -> str:
    machine = sr.phase_machine()
    phases, cards, at = _phases(machine), [], {}
    for stages, left, top, gap in ((_TURN, _LEFT, 24, _GAP), (_MOVE, _RIGHT, 76, 26)):
        for name, about in stages.items():
            card, at[name] = _stage(name, about, phases[name], left, top)
            cards.append(card)
            top = at[name].foot + gap
    at["frame"] = frame = Box(_RIGHT - 16, 24, _RIGHT + _WIDTH + 84, at["factory"].foot + 16)
    size = {"width": frame.right - frame.left, "height": frame.foot - frame.top}
    arrows, foot = _arrows(at), at["automa"].foot + 36
    return document(
        frame.right + 56,
        foot + 24,
        "The stages of a turn, each with the phases inside it",
        tag("defs", *_heads()),
        tag("rect", x=frame.left, y=frame.top, rx=12, fill="#ece5d3", stroke=FAINT, **size),
        bold("A Move, and what it leads to", _RIGHT, 46, 16),
        label("In this order. A stage with nothing due is left out.", _RIGHT, 65, 14, fill=MUTED),
        *cards,
        *(_drawn(link, arrows[link]) for link in sorted(links(machine))),
        label(
            "A sixth star or a ruling leads from any stage to the last one: over.", _LEFT, foot, 14
        ),
    )
