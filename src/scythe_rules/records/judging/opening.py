"""The state that a record starts from, by its headers and `position` lines."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Any

from ... import components
from ...components.cards import UNKNOWN
from ...components.names import Chance, Faction, Space
from ...engine.setup import new_game
from ...errors import BrokenRule, IllegalSetup, Reason
from ...model.position import PlayerPosition, Position
from ...model.state import State, Stock, Trap
from ...modules.fenris import FENRIS
from ...modules.vesna import CARDS_DRAWN
from ...notation.syntax import HOME_BASE, Fact
from ...notation.words import STRUCTURES
from ...rules.cards import objectives
from .. import syntax as s
from ..reading.passages import sets_up
from ..writer import write_fact
from . import module_facts
from .rulings import bids_of

#: The field of `PlayerPosition` for each fact that is stated once and has one value, or a list.
_SINGLE = {name: name for name in ("power", "popularity", "coins", "character")} | {
    "factory": "factory_card",
    "last": "section",
}
_LISTS = {n: n for n in ("objectives", "workers", "mechs", "abilities", "stars", "flags")} | {
    "cards": "hand"
}
#: The facts of the `position` and `deal` lines, by kind and faction.
_Facts = dict[tuple[str, Faction | None], list[Fact]]
_ABOUT_CARDS = ("combat-value", "combat-card", "combat-cards", "objectives", "factory")


def stock_of(fact: Fact) -> Stock:
    return Stock(**{str(kind): count for kind, count in fact.values[1:]})


def _player_position(
    dealt: Sequence[Fact], facts: Sequence[Fact]
) -> tuple[dict[str, Any], dict[str, tuple[Any, ...]]]:
    """The fields of a `PlayerPosition` without modules, and the facts that are stated once."""
    fields: dict[str, Any] = {"structures": {}, "upgrades": [], "recruits": [], "traps": []}
    stated: dict[str, tuple[Any, ...]] = {}
    for fact in facts:
        name, values = fact.name, tuple("home" if x is HOME_BASE else x for x in fact.values)
        if name in ("upgraded", "enlisted"):
            fields["upgrades" if name == "upgraded" else "recruits"].append(values)
        elif name == "trap":
            fields["traps"].append(Trap(values[1], values[0], *values[2:]))  # type: ignore[arg-type]
        elif stated.setdefault(name, values) != values:
            raise IllegalSetup(Reason("setup.position/contradiction", fact=write_fact(fact)))
    if "hand" in stated:
        (size,) = stated["hand"]
        if len(stated.setdefault("cards", (UNKNOWN,) * size)) != size:
            raise IllegalSetup(Reason("setup.position/contradiction", fact=f"hand {size}"))
    stated = {fact.name: fact.values for fact in dealt} | stated
    for name, values in stated.items():
        if name in _LISTS:
            fields[_LISTS[name]] = values
        elif name in _SINGLE and values:
            fields[_SINGLE[name]] = values[0]
        elif name in STRUCTURES and values:
            fields["structures"][name] = values[0]
    return fields, stated


def _check_deals(state: State, facts: _Facts) -> None:
    for player in state.players:
        counts = {
            "cards": state.rules.factions[player.faction].cards,
            "objectives": objectives.dealt(player),
            "factory cards": CARDS_DRAWN,
        }
        for fact in facts.get(("deal", player.faction), ()):
            if len(fact.values) != (count := counts.get(fact.name, len(fact.values))):
                key = f"setup.start/{fact.name.replace(' ', '-')}"
                raise IllegalSetup(Reason(key, faction=player.faction, count=count))


def _gathered(lines: Sequence[s.Line]) -> tuple[module_facts.Settings, _Facts]:
    settings, facts = {}, _Facts()
    for content in (line.content for line in lines):
        if isinstance(content, s.Setting):
            settings[content.name, content.faction] = content.values
        elif isinstance(content, s.Facts):
            for fact in content.facts:
                whose = FENRIS if fact.name == "influence at" else content.faction
                facts.setdefault((content.kind, whose), []).append(fact)
    return settings, facts


def _board(facts: Sequence[Fact]) -> dict[str, Any]:
    resources: dict[str, Stock] = {}
    tokens: set[Space] = set(components.BOARD.encounters)
    for fact in facts:
        if fact.name != "resources":
            tokens = (
                tokens | set(fact.values) if fact.name == "encounter" else tokens - set(fact.values)
            )
        elif resources.setdefault(fact.values[0], stock_of(fact)) != stock_of(fact):
            raise IllegalSetup(Reason("setup.position/contradiction", fact=write_fact(fact)))
    return {"resources": resources, "encounters": tokens}


def _build(game: s.Game, lines: Sequence[s.Line]) -> State:
    """The state that these of a game's lines set up."""
    pairs, (settings, facts) = game.players, _gathered(lines)
    playing = [faction for faction, _ in pairs]
    header = {name: values for (name, whose), values in settings.items() if whose is None}
    for named in (*(whose for _, whose in (*settings, *facts)), *header.get("next", ())):
        if named and named not in playing:
            raise IllegalSetup(Reason("setup.position/absent", faction=named))
    players, shown = {}, module_facts.shown_by_vesna(game)
    for faction in playing:
        listed = facts.get(("deal", faction), ()), facts.get(("position", faction), ())
        fields, stated = _player_position(*listed)
        fields |= module_facts.fields_of(faction, settings, stated, shown)
        players[faction] = PlayerPosition(**fields)
    first = next((x.content.faction for x in game.lines if type(x.content) is s.Turn), None)
    from_position = any(kind == "position" for kind, _ in facts) and first in playing
    position = Position(
        players=players,
        bonus=header.get("bonus", [None])[0],
        factory_offer=header.get("factory"),
        to_act=header.get("next", [first if from_position else None])[0],
        goals=header.get("goals"),
        **_board(facts.get(("position", None), ())),
    )
    options, modules = header.get("options", ()), header.get("modules", ())
    start = partial(
        new_game, pairs, seed=0, options=options, modules=modules, chance=Chance.UNKNOWN
    )
    try:
        state = start(position=position, bids=bids_of(header.get("bids", ()), playing))
    except BrokenRule:
        _check_deals(start(), facts)
        raise
    _check_deals(state, facts)
    return state


def _rank(line: s.Line) -> int:
    name, first = getattr(line.content, "name", ""), module_facts.FOUNDATIONS
    return first.index(name) if name in first else len(first)


def _blamed(game: s.Game, lines: Sequence[s.Line], reason: Reason) -> s.Line | None:
    """The first of the lines with which the fault is there. None if it is there without any."""

    def is_there(count: int) -> bool:
        try:
            _build(game, lines[:count])
        except BrokenRule as error:
            return error.reason == reason
        return False

    count = bisect_left(range(len(lines)), True, key=is_there)
    return lines[count - 1] if count else None


def open_game(game: s.Game) -> State | tuple[s.Line, Reason]:
    """The first state, or the line that makes it impossible and why."""
    header = next(line for line in game.lines if isinstance(line.content, s.Players))
    lines = sorted(filter(sets_up, game.lines), key=_rank)
    lack = module_facts.missing([faction for faction, _ in game.players], _gathered(lines)[0])
    try:
        state = _build(game, lines)
    except BrokenRule as error:
        reason, line = error.reason, _blamed(game, lines, error.reason) or header
        is_a_position = getattr(line.content, "kind", "") == "position"
        about_cards = reason.key.partition("/")[2] in _ABOUT_CARDS and reason.rule != "setup.start"
        if not is_a_position:
            return line, Reason("setup.cards/dealt", cause=reason) if about_cards else reason
        # A position may only seem wrong for want of the base or the goals.
        if not lack:
            return line, reason
    if lack:
        asking = (line for line in lines if getattr(line.content, "name", "") == lack[0])
        return next(asking, header), lack[1]
    return state
