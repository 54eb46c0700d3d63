"""The state that a record starts from, by its headers and `position` lines."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ... import components
from ...components.cards import UNKNOWN
from ...components.names import Chance, Faction, Space, Structure
from ...engine.setup import new_game
from ...errors import BrokenRule, IllegalSetup, Reason
from ...model.position import PlayerPosition, Position
from ...model.state import State, Stock, Trap
from .. import syntax as s
from ..reading.passages import sets_up
from ..writer import write_fact
from .rulings import bids_of

#: The field of `PlayerPosition` for each fact that is stated once and has one value, or a list.
_SINGLE = {name: name for name in ("power", "popularity", "coins", "character")} | {
    "factory": "factory_card",
    "last": "section",
}
_LISTS = {n: n for n in ("objectives", "workers", "mechs", "abilities", "stars", "flags")} | {
    "cards": "hand"
}
_ABOUT_CARDS = ("combat-value", "combat-card", "combat-cards", "objectives", "factory")


def own(value: Any, home: Space) -> Any:
    """A value of a fact, with `home` made the faction's base."""
    return home if value is s.HOME_BASE else value


def stock_of(fact: s.Fact) -> Stock:
    return Stock(**{str(kind): count for kind, count in fact.values[1:]})


def _player_position(
    faction: Faction, dealt: Sequence[s.Fact], facts: Sequence[s.Fact]
) -> PlayerPosition:
    fields: dict[str, Any] = {_LISTS[fact.name]: fact.values for fact in dealt}
    fields |= {"structures": {}, "upgrades": [], "recruits": [], "traps": []}
    stated: dict[str, tuple[Any, ...]] = {}
    for fact in facts:
        name, values = (
            fact.name,
            tuple(own(value, components.BOARD.home(faction)) for value in fact.values),
        )
        if name in ("upgraded", "enlisted"):
            fields["upgrades" if name == "upgraded" else "recruits"].append(values)
        elif name == "trap":
            fields["traps"].append(Trap(values[1], values[0], *values[2:]))
        elif stated.setdefault(name, values) != values:
            raise IllegalSetup(Reason("setup.position/contradiction", fact=write_fact(fact)))
        elif name in _LISTS:
            fields[_LISTS[name]] = values
        elif name in _SINGLE and values:
            fields[_SINGLE[name]] = values[0]
        elif name != "hand" and values:
            fields["structures"][Structure(name)] = values[0]
    if "hand" in stated:
        (size,) = stated["hand"]
        if len(stated.get("cards", range(size))) != size:
            raise IllegalSetup(Reason("setup.position/contradiction", fact=f"hand {size}"))
        fields["hand"] = stated.get("cards", (UNKNOWN,) * size)
    return PlayerPosition(**fields)


def _check_deal(faction: Faction, facts: Sequence[s.Fact]) -> None:
    for fact in facts:
        count = components.faction_mat(faction).cards if fact.name == "cards" else 2
        if len(fact.values) != count:
            raise IllegalSetup(Reason(f"setup.start/{fact.name}", faction=faction, count=count))


def _build(players: s.Players, lines: Sequence[s.Line], first_to_play: Faction | None) -> State:
    playing = [faction for faction, _ in players.pairs]
    settings: dict[str, Any] = {}
    facts: dict[tuple[str, Faction | None], list[s.Fact]] = {}
    for content in (line.content for line in lines):
        if isinstance(content, s.Setting):
            settings[content.name] = content.values
            named = content.values[0] if content.name == "next" else None
        else:
            assert isinstance(content, s.Facts)
            facts.setdefault((content.kind, content.faction), []).extend(content.facts)
            named = content.faction
        if named and named not in playing:
            raise IllegalSetup(Reason("setup.position/absent", faction=named))
    for faction in playing:
        _check_deal(faction, facts.get(("deal", faction), ()))
    resources: dict[str, Stock] = {}
    tokens: set[Space] = set(components.BOARD.encounters)
    for fact in facts.get(("position", None), ()):
        if fact.name != "resources":
            tokens = (
                tokens | set(fact.values) if fact.name == "encounter" else tokens - set(fact.values)
            )
        elif resources.setdefault(fact.values[0], stock_of(fact)) != stock_of(fact):
            raise IllegalSetup(Reason("setup.position/contradiction", fact=write_fact(fact)))
    from_position = any(kind == "position" for kind, _ in facts) and first_to_play in playing
    position = Position(
        players={
            faction: _player_position(
                faction, facts.get(("deal", faction), ()), facts.get(("position", faction), ())
            )
            for faction in playing
        },
        resources=resources,
        encounters=tokens,
        bonus=settings.get("bonus", [None])[0],
        factory_offer=settings.get("factory"),
        to_act=settings.get("next", [first_to_play if from_position else None])[0],
    )
    return new_game(
        players.pairs,
        seed=0,
        options=settings.get("options", ()),
        chance=Chance.UNKNOWN,
        position=position,
        bids=bids_of(settings.get("bids", ()), playing),
    )


def open_game(game: s.Game) -> State | tuple[s.Line, Reason]:
    """The first state, or the line that makes it impossible and why."""
    header = next(line for line in game.lines if isinstance(line.content, s.Players))
    assert isinstance(header.content, s.Players)
    players = header.content
    turns = (line.content for line in game.lines if isinstance(line.content, s.Turn))
    first_to_play = next((turn.faction for turn in turns), None)
    # The options come first, since they decide whether the players may play at all.
    lines = sorted(
        filter(sets_up, game.lines), key=lambda x: getattr(x.content, "name", "") != "options"
    )

    def fault_of(count: int) -> Reason | None:
        try:
            _build(players, lines[:count], first_to_play)
        except BrokenRule as error:
            return error.reason
        return None

    try:
        return _build(players, lines, first_to_play)
    except BrokenRule as error:
        reason = error.reason
    count = bisect_left(range(len(lines)), True, key=lambda count: fault_of(count) == reason)
    line = lines[count - 1] if count else header
    if (
        getattr(line.content, "kind", "") != "position"
        and reason.key.partition("/")[2] in _ABOUT_CARDS
    ):
        reason = (
            Reason("setup.cards/dealt", cause=reason) if reason.rule != "setup.start" else reason
        )
    return line, reason
