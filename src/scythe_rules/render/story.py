"""The account of a turn on a page, and its entry in the list of turns."""

from collections.abc import Iterable, Iterator

from .. import Faction, State, records
from . import captions
from .markup import element, escape, tag, use
from .scenes import Scene, fault_heading
from .summaries import summary
from .words import Words, opening


def _who(faction: Faction, name: str) -> str:
    return tag("b", element("span", name), class_=f"f{faction.number}")


def _fault(verdict: records.Verdict, midway: str, say: Words) -> Iterator[str]:
    yield element("h2", fault_heading(verdict, say))
    if source := verdict.source:
        start, end = verdict.span or (0, len(source))
        marked = escape(source[:start]), element("mark", source[start:end]), escape(source[end:])
        yield tag("p", tag("code", *marked))
    yield element("p", opening(verdict.message), class_="why") + midway
    if verdict.rule:
        rule = element("code", verdict.rule, id="rule")
        yield tag("blockquote", escape(f"{say.rule(verdict.rule)} "), rule)
    if verdict.allowed:
        yield element("p", say("fault-allowed" if verdict.rule else "fault-readings"))
        items = (element("li", x, class_="more" if x == "..." else None) for x in verdict.allowed)
        yield tag("ul", *items, class_="allowed" if verdict.rule else None)


def deeds(scene: Scene, say: Words) -> Iterator[str]:
    rows: list[str] = []
    for faction, done in summary(scene.events, say):
        told = (element("strong", deed) if strong else escape(deed) for deed, strong in done)
        rows += tag("dt", _who(faction, say.person(faction))), tag("dd", say("and-then").join(told))
    yield tag("dl", *rows) if rows else ""
    yield element("blockquote", scene.comment) if scene.comment else ""
    yield tag("p", element("code", scene.text), class_="note") if scene.text else ""
    yield element("p", say("turn-corrected"), class_="why") if scene.corrections else ""
    yield from (tag("p", element("code", line)) for line in scene.corrections)
    if scene.review and scene.review.better:
        loss, better = round(scene.review.loss), scene.review.better
        yield element("p", say("review-mark", loss=loss, better=better), id="better")


def _actions(scene: Scene, say: Words) -> str:
    taken = ", ".join(records.describe(move, say.lang) for move in scene.actions)
    return opening(taken) or say("turn-unseen" if scene.faction else "turn-setup")


def _lineup(state: State, say: Words) -> Iterator[str]:
    """Each player's mat, with whatever else sets them apart."""
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        facts = say.name(player.mat), *captions.notes(state, player, result, say)
        yield tag("dt", _who(player.faction, say.person(player.faction)))
        yield element("dd", say("and-then").join(facts))


def account(number: int, scene: Scene, say: Words, facts: Iterable[str] = ()) -> str:
    """What the reader is looking at. The `facts` are told with the setup."""
    midway = element("p", say(scene.moment), class_="note") if scene.moment else ""
    if scene.fault:
        return tag("div", *_fault(scene.fault, midway, say), class_="fault")
    assert scene.state
    state, end = scene.state, ""
    if state.is_over:
        won, *why = captions.outcome(state, say)
        end = tag("p", element("strong", won), escape(" ".join(["", *why])), class_="outcome")
    if number:
        title = escape(say("turn-number", number=number)), element("small", _actions(scene, say))
        return "".join([tag("h2", " ".join(title)), end, midway, *deeds(scene, say)])
    modules = tuple(map(say.module, state.modules))
    facts = [say("turn-modules", names=modules), *facts] if modules else facts
    return (
        element("h2", say("turn-setup"))
        + (end or element("p", say("turn-first", faction=state.on_turn)))
        + tag("dl", *_lineup(state, say))
        + "".join(deeds(scene, say))
        + tag("ul", "", *(element("li", each) for each in facts), id="headers")
    )


def listed(number: int, scene: Scene, say: Words) -> str:
    shapes = [shape for shape, _ in scene.highlights]
    icons = (element("title", say(f"shape-{shape}")) + use(shape) for shape in shapes)
    button = tag(
        "button",
        "" if scene.fault else element("i", number),
        _who(scene.faction, say.name(scene.faction)) if scene.faction else "",
        element("span", fault_heading(scene.fault, say) if scene.fault else _actions(scene, say)),
        element("small", say("turn-is-corrected")) if scene.corrections else "",
        *(tag("svg", icon, viewBox="-12 -12 24 24", role="img") for icon in icons),
        class_=" ".join(dict.fromkeys(shapes)) or None,
    )
    return tag("li", button)
