"""The replay page's account of each turn, and its list of them."""

from collections.abc import Iterable, Iterator, Sequence

from .. import records
from ..components.names import Faction
from ..languages import language
from ..model.state import State
from . import captions
from .markup import element, escape, tag
from .scenes import Scene, fault_heading, rule_text
from .scores import Names, player_of
from .summaries import HIGHLIGHTS, summary
from .symbols import use


def _who(faction: Faction, lang: str) -> str:
    return tag("b", element("span", captions.name(faction, lang)), class_=f"f{faction.number}")


def _icon(shape: str, meaning: str) -> str:
    return tag("svg", element("title", meaning), use(shape), viewBox="-12 -12 24 24", role="img")


def highlights(scene: Scene) -> list[tuple[str, Faction | None]]:
    """The shapes that mark a turn in the list and on the chart, and whose each is."""
    if scene.fault:
        return [("refused", None)]
    found = [(HIGHLIGHTS[type(x)], x.faction) for x in scene.events if type(x) in HIGHLIGHTS]
    found += [("mistake", scene.review.faction)] if scene.review and scene.review.better else []
    return [*found, ("end", None)] if scene.state and scene.state.is_over else [*found]


def _fault(verdict: records.Verdict, midway: str, lang: str) -> Iterator[str]:
    say, source = language(lang).say, verdict.source
    if source:
        start, end = verdict.span or (0, len(source))
        marked = escape(source[:start]), element("mark", source[start:end]), escape(source[end:])
        yield tag("p", tag("code", *marked))
    yield element("p", captions.opening(verdict.message), class_="why")
    yield midway
    if verdict.rule:
        rule = element("code", verdict.rule, id="rule")
        yield tag("blockquote", escape(f"{rule_text(verdict.rule, lang)} "), rule)
    if verdict.allowed:
        yield element("p", say("fault-allowed" if verdict.rule else "fault-readings"))
        items = (element("li", x, class_="more" if x == "..." else None) for x in verdict.allowed)
        yield tag("ul", *items, class_="allowed" if verdict.rule else None)


def deeds(scene: Scene, lang: str) -> Iterator[str]:
    rows: list[str] = []
    for faction, done in summary(scene.events, lang):
        told = (element("strong", deed) if strong else escape(deed) for deed, strong in done)
        then = language(lang).say("and-then")
        rows += tag("dt", _who(faction, lang)), tag("dd", then.join(told))
    yield tag("dl", *rows) if rows else ""
    yield element("blockquote", scene.comment) if scene.comment else ""
    yield tag("p", element("code", scene.text), class_="aside") if scene.text else ""
    if scene.corrections:
        yield element("p", language(lang).say("turn-corrected"), class_="why")
    yield from (tag("p", element("code", line)) for line in scene.corrections)
    if scene.review and scene.review.better:
        loss, better = round(scene.review.loss), scene.review.better
        yield element("p", language(lang).say("review-mark", loss=loss, better=better), id="better")


def _actions(scene: Scene, lang: str) -> str:
    if scene.faction and not scene.actions:
        return language(lang).say("turn-unseen")
    return captions.opening(", ".join(records.describe(move, lang) for move in scene.actions))


def _lineup(state: State, lang: str, names: Names) -> str:
    """Each player's mat, with whatever else sets them apart."""
    rows: list[str] = []
    for player, result in zip(state.players, captions.seated_scores(state), strict=True):
        facts = captions.name(player.mat, lang), *captions.notes(state, player, result, lang)
        who = element("span", player_of(result, lang, names))
        told = language(lang).say("and-then").join(facts)
        rows += tag("dt", tag("b", who, class_=f"f{player.faction.number}")), element("dd", told)
    return tag("dl", *rows)


def account(
    number: int, scene: Scene, lang: str, names: Names = None, facts: Iterable[str] = ()
) -> str:
    """What the reader is looking at. The `facts` are told with the setup."""
    say, state = language(lang).say, scene.state
    midway = element("p", say(scene.moment), class_="aside") if scene.moment else ""
    if scene.fault:
        heading = element("h2", fault_heading(scene.fault, lang))
        return tag("div", heading, *_fault(scene.fault, midway, lang), class_="fault")
    assert state
    end = ""
    if state.is_over:
        won, *why = captions.outcome(state, lang, names)
        end = tag("p", element("strong", won), escape(" ".join(["", *why])), class_="outcome")
    if number:
        title = escape(say("turn-number", number=number)), element("small", _actions(scene, lang))
        return "".join([tag("h2", " ".join(title)), end, midway, *deeds(scene, lang)])
    modules = tuple(captions.module_name(each, lang) for each in state.modules)
    facts = [*[say("turn-modules", names=modules)] * bool(modules), *facts]
    return (
        element("h2", say("turn-setup"))
        + (end or element("p", say("turn-first", faction=state.on_turn)))
        + _lineup(state, lang, names)
        + "".join(deeds(scene, lang))
        + tag("ul", "", *(element("li", each) for each in facts), id="headers")
    )


def turn_list(scenes: Sequence[Scene], lang: str) -> str:
    say, items = language(lang).say, []
    for number, scene in enumerate(scenes):
        text = fault_heading(scene.fault, lang) if scene.fault else _actions(scene, lang)
        shapes = [shape for shape, _ in highlights(scene)]
        button = tag(
            "button",
            "" if scene.fault else element("i", number),
            _who(scene.faction, lang) if scene.faction else "",
            element("span", text or say("turn-setup")),
            element("small", say("turn-is-corrected")) if scene.corrections else "",
            *(_icon(shape, say(f"shape-{shape}")) for shape in shapes),
            class_=" ".join(dict.fromkeys(shapes)) or None,
        )
        items.append(tag("li", button))
    return "\n".join(items)
