"""The words on the replay page: the list of turns, what a turn changed, a fault, the scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..components.names import Faction
from ..rules.ranking import Score
from . import words
from .markup import element, escape, tag
from .scenes import Scene, fault_heading

if TYPE_CHECKING:
    from ..records import Verdict


def _who(faction: Faction | None) -> str:
    return element("b", words.title(faction) if faction else "Board", class_=faction)


def _clause_marked(verdict: Verdict) -> str:
    source = verdict.source
    start, end = verdict.span or (0, len(source))
    return escape(source[:start]) + element("mark", source[start:end]) + escape(source[end:])


def _fault(verdict: Verdict) -> Iterator[str]:
    yield element("h2", fault_heading(verdict))
    if verdict.source:
        yield tag("p", tag("code", _clause_marked(verdict)))
    yield element("p", verdict.message, class_="why")
    if verdict.rule:
        yield tag("p", "Rule: ", element("code", verdict.rule, id="rule"))
    if verdict.allowed:
        yield element("p", "Allowed here:" if verdict.rule else "It could mean:")
        yield tag("ul", *(element("li", each) for each in verdict.allowed))


def account(index: int, scene: Scene) -> str:
    """What the reader is looking at."""
    if scene.fault:
        return tag("div", *_fault(scene.fault), class_="fault")
    assert scene.state
    if index == 0:
        first = words.title(scene.state.on_turn)
        return element("h2", "Setup") + element("p", f"{first} plays first.")
    end = ", game over" if scene.state.is_over else ""
    parts = [
        tag(
            "h2",
            f"Turn {index}{end} ",
            element("small", f"line {scene.line}") if scene.line else "",
        ),
        tag("p", element("code", scene.text)),
        element("blockquote", scene.comment) if scene.comment else "",
    ]
    rows = [
        tag("dt", _who(who)) + element("dd", ", ".join(phrases))
        for who, phrases in scene.changes.items()
    ]
    return "".join(parts) + (tag("dl", *rows) if rows else "<p>Only the section changed.</p>")


def turn_list(scenes: Sequence[Scene]) -> str:
    items = []
    for index, scene in enumerate(scenes):
        text = scene.text or (fault_heading(scene.fault) if scene.fault else "Setup")
        sign = element("b", "\N{MULTIPLICATION X}" if scene.fault else index)
        kind = "fault" if scene.fault else None
        items.append(tag("li", tag("button", sign, element("span", text), class_=kind)))
    return "\n".join(items)


def score_row(result: Score) -> str:
    def earned(coins: int, count: int) -> str:
        return tag("td", f"{coins} ", element("small", f"({count})"))

    bonus = result.encounter_bonus + (result.structure_bonus or 0)
    return (
        tag("th", f"{result.place} ", _who(Faction(result.faction)), scope="row")
        + element("td", result.popularity)
        + element("td", result.coins)
        + earned(result.for_stars, result.stars)
        + earned(result.for_territories, result.territories)
        + earned(result.for_resources, result.resources)
        + element("td", f"{bonus or ''}?" if result.structure_bonus is None else bonus)
        + element("td", result.total)
    )
