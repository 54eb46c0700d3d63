"""The state that a record starts from, by its headers and `position` lines."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ...components.names import Chance, Faction
from ...engine.setup import new_game
from ...errors import BrokenRule, IllegalSetup, Reason
from ...model.not_covered import NOT_COVERED, require_covered
from ...model.state import State
from ...notation.entries import FACTS, FORMS, Entry, Fact, Setup, Values
from ...notation.facts import put_facts
from ...notation.faults import UnreadableRecord
from ...notation.words import ABILITIES
from .. import syntax as s

_ABOUT_CARDS = ("combat-value", "combat-card", "combat-cards", "objectives", "factory")


def _facts(lines: Sequence[s.Line], kind: str) -> list[tuple[Faction | None, Fact]]:
    found = (x.content for x in lines if isinstance(x.content, s.Facts) and x.content.kind == kind)
    return [(line.faction, fact) for line in found for fact in line.facts]


def _check_deals(state: State, lines: Sequence[s.Line]) -> None:
    for faction, fact in _facts(lines, "deal"):
        dealt = FACTS[fact.name].dealt
        if dealt and len(fact.values) != (count := dealt(state, state.player(faction or ""))):
            key = f"setup.start/{fact.name.replace(' ', '-')}"
            raise IllegalSetup(Reason(key, faction=faction, count=count))


def _headed(game: s.Game, lines: Sequence[s.Line]) -> Setup:
    setup = Setup([*dict(game.players)], tuple(line.content for line in game.lines))
    for each in (line.content for line in lines if isinstance(line.content, s.Setting)):
        values = [x for x in each.values if type(x) is not str or x not in NOT_COVERED]
        # An ability that is not covered can never be deployed, so any other may take its place.
        others = [x for x in ABILITIES.values() if x not in values] if each.faction else []
        values += others[: len(each.values) - len(values)]
        setup.headers[each.name, each.faction] = tuple(values)
        setup.put(each.faction, FORMS[each.name], tuple(values))
    return setup


def _bids(listed: Iterable[Values], playing: Sequence[Faction]) -> dict[Faction, int]:
    bids: dict[Faction, int] = {}
    for faction, *_, bid in listed:
        if faction in bids or faction not in playing:
            key = "score.bid/twice" if faction in bids else "score.bid/absent"
            raise BrokenRule(Reason(key, faction=faction))
        bids[faction] = bid
    return bids


def _start(game: s.Game, setup: Setup, forms: Iterable[Entry], **how: Any) -> partial[State]:
    """`new_game`, but for the position, once these forms have had their last look at that."""
    for named in (*setup.fields, setup.fields[None].get("to_act")):
        if named and named not in setup.playing:
            raise IllegalSetup(Reason("setup.position/absent", faction=named))
    for form in forms:
        if form.complete:
            form.complete(setup)
    how |= {name: setup.headers.get((name, None), ()) for name in ("options", "modules", "bids")}
    how["bids"] = _bids(how["bids"], setup.playing)
    return partial(new_game, game.players, **how)


def set_up(game: s.Game, seed: int) -> State:
    """A new game by a record's headers. What they leave open is dealt, or is yet to be chosen.

    Raises:
        IllegalSetup: If no game can be set up so.
        UnreadableRecord: If one of its lines is not read.
    """
    for line in game.lines:
        if isinstance(line.content, s.Unread | s.Unreadable):
            raise UnreadableRecord(line.content.reason or Reason("read/ignored"))
        for value in getattr(line.content, "values", ()):
            require_covered(value)
    setup = _headed(game, [line for line in game.lines if line.sets_up])
    # Only a header that is no field by itself needs that look. Others would guess what is open.
    forms = [FORMS[name] for name, _ in setup.headers if not FORMS[name].field]
    start = _start(game, setup, forms, seed=seed)
    return start(position=setup.position() if any(setup.fields.values()) else None)


def _build(game: s.Game, lines: Sequence[s.Line]) -> State:
    """The state that these of a game's lines set up."""
    setup, facts = _headed(game, lines), _facts(lines, "position")
    for dealt in _facts(lines, "deal"):
        put_facts(setup, [dealt])
        setup.facts.clear()  # A later line may say otherwise.
    put_facts(setup, facts)
    if facts:
        first = next((x.faction for x in setup.contents if type(x) is s.Turn), None)
        setup.fields[None].setdefault("to_act", first if first in setup.playing else None)
    start = _start(game, setup, (*FACTS.values(), *FORMS.values()), seed=0, chance=Chance.UNKNOWN)
    try:
        state = start(position=setup.position())
    except BrokenRule:
        _check_deals(start(), lines)
        raise
    _check_deals(state, lines)
    return state


def _rank(line: s.Line) -> int:
    """The headers that the other lines build on come first."""
    name, first = getattr(line.content, "name", ""), [n for n, x in FORMS.items() if x.truth]
    return first.index(name) if name in first else len(first)


def lines_needed(reason: Reason, most: int, judge: Callable[[int], object]) -> int:
    """With how many of its lines `judge` first raises for this reason, as it does with `most`."""

    def is_there(count: int) -> bool:
        try:
            judge(count)
        except BrokenRule as error:
            return error.reason == reason
        return False

    return bisect_left(range(most), True, key=is_there)


def open_game(game: s.Game) -> State | tuple[s.Line, Reason]:
    """The first state, or the line that makes it impossible and why."""
    header = next(line for line in game.lines if isinstance(line.content, s.Players))
    lines = sorted((line for line in game.lines if line.sets_up), key=_rank)
    try:
        return _build(game, lines)
    except BrokenRule as error:
        reason = error.reason
    line = [header, *lines][lines_needed(reason, len(lines), lambda n: _build(game, lines[:n]))]
    about_cards = reason.key.partition("/")[2] in _ABOUT_CARDS and reason.rule != "setup.start"
    is_dealt = about_cards and getattr(line.content, "kind", "") != "position"
    return line, Reason("setup.cards/dealt", cause=reason) if is_dealt else reason
