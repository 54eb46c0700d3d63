"""The forms that say what happened on a real table: its facts, and a card that we lack."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

import scythe_rules as sr

from .. import components, queries
from ..render.captions import amounts
from ..render.words import Words
from .controls import Json, Options, field, named

#: Each of these is a fact of its own, where other lists are one fact.
_PAIRS = ("upgraded", "enlisted")
_PRINTED, _PROMOTIONAL = range(1, 43), range(43, 75)


def _player_fields(state: sr.State, player: sr.Player, say: Words) -> Iterator[Json]:
    home = state.board.home(player.faction)

    def fact(name: str, value: object, options: Options = ()) -> Json:
        return field(f"{player.faction.title()} {name}", say(f"table-fact-{name}"), value, options)

    def at(*spaces: str | None) -> list[str]:
        return ["home" if x is home else (x or "none").removesuffix("-base") for x in spaces]

    def pairs(word: str, both: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(f"{a} {word} {b}", f"{say.title(a)} / {say.title(b)}") for a, b in both]

    places = [*{at(x)[0]: say.title(x) for x in (*state.board.spaces, player.character)}.items()]
    none = ("none", say.title(None))
    yield from (fact(name, getattr(player, name)) for name in ("coins", "power", "popularity"))
    if not any(player.hand):
        yield fact("hand", len(player.hand))
    yield fact("character", at(player.character)[0], places)
    yield from (fact(name, at(*getattr(player, name)), places) for name in ("workers", "mechs"))
    yield fact("stars", [*player.stars], named(sr.Star.every(), say))
    if not (slots := queries.slots(state, player.faction)):
        return
    yield fact("abilities", [*player.abilities], named(slots, say))
    yield from (fact(x, at(player.structures.get(x))[0], [none, *places]) for x in sr.Structure)
    upgraded = pairs("to", zip(player.upgrades, player.discounts, strict=True))
    yield fact("upgraded", [*dict(upgraded)], pairs("to", product(sr.Box, sr.Bottom)))
    enlisted = pairs("for", zip(player.recruits, player.bonuses, strict=True))
    yield fact("enlisted", [*dict(enlisted)], pairs("for", product(sr.Bottom, sr.Asset)))
    yield fact("last", player.section or "none", [none, *named(sr.Section, say)])


def _space_fields(state: sr.State, say: Words) -> Iterator[Json]:
    for space in sorted(state.board.spaces, key=lambda space: space not in state.resources):
        if state.board.terrain(space) is not sr.Terrain.BASE:
            stock = state.resources.get(space, sr.Stock())
            fields = [field(f"{space} {x}", say.title(x), getattr(stock, x)) for x in sr.Resource]
            if space in state.board.encounters:
                token = space in state.encounters
                fields.append(field(f"{space} encounter", say("map-token"), token))
            yield {"title": f"{space} {amounts(stock, say)}", "fields": fields}


def facts_form(state: sr.State, say: Words) -> list[Json]:
    groups = [(say.title(x.faction), _player_fields(state, x, say)) for x in state.players]
    groups.append((say("table-board"), _space_fields(state, say)))
    return [{"title": title, "fields": [*fields]} for title, fields in groups]


def values_of(form: Iterable[Json]) -> Json:
    found: Json = {}
    for each in form:
        found |= values_of(each["fields"]) if "fields" in each else {each["name"]: each["value"]}
    return found


def make_true(values: Json, state: sr.State, move: sr.Move) -> None:
    """Change the values to what a refused move would have done to the pieces."""
    who, now = state.on_turn.title(), queries.decision(state)
    if move.verb is sr.Verb.STEP and isinstance(now, queries.Step) and now.unit:
        for item in (now.unit, *now.cargo):
            if isinstance(item, sr.Resource):
                values[f"{now.space} {item}"] -= 1
                values[f"{move.space} {item}"] += 1
            elif item == "character":
                values[f"{who} character"] = move.space
            else:
                spaces = values[f"{who} {item}s"]
                spaces[spaces.index(now.space if now.space in spaces else "home")] = move.space
    elif move.verb is sr.Verb.BUILD:
        values[f"{who} {move.structure}"] = move.space
    elif move.verb is sr.Verb.DEPLOY:
        values[f"{who} mechs"].append(move.space)
        values[f"{who} abilities"].append(move.ability)


def fact_lines(is_position: bool, before: Json, values: Json) -> list[str]:
    """A line for each player whose facts have changed, and one for the board."""
    said: dict[str, dict[str, None]] = {}
    for name in (name for name in before if values.get(name, before[name]) != before[name]):
        (whose, fact), value = name.split(), values[name]
        if fact == "encounter":
            whose, facts = "board", ["no " * (not value) + f"encounter {whose}"]
        elif fact in [*sr.Resource]:
            stock = (f"{n} {x}" for x in sr.Resource if (n := values[f"{whose} {x}"]))
            whose, facts = "board", [f"{whose} {' '.join(stock) or 'empty'}"]
        elif isinstance(value, list):
            # A pair adds to those that are there, unless `none` comes first.
            cleared = [""] * bool(before[name])
            items = cleared + value if fact in _PAIRS else [" ".join(value)]
            facts = [f"{fact} {each or 'none'}" for each in items]
        else:
            facts = [f"{fact} {value}"]
        said.setdefault(whose, {}).update(dict.fromkeys(facts))
    kind = "position" if is_position else "correct"
    return [f"{kind} {whose}: {', '.join(facts)}" for whose, facts in said.items()]


def encounter_form(state: sr.State, say: Words) -> list[Json]:
    """It offers the kinds of cost and gain that the known cards have."""
    deals = [deal for card in _PRINTED for deal in components.encounter(card).options]
    cards = [(card, card) for card in map(str, _PROMOTIONAL)]
    form = [field("card", say("table-card"), "", [("", say("table-not-noted")), *cards])]
    for side in ("pay", "gain"):
        kinds = dict.fromkeys(name for deal in deals for name, _ in getattr(deal, side))
        options: dict[str, str] = {}
        for name, count in product(sorted(kinds), range(1, 7)):
            with suppress(ValueError):
                stated({side: [amount := f"{count} {name}"]})
                options.setdefault(say(f"amount-{name}", count=count), amount)
        form.append(field(side, say(f"table-{side}"), [], ((y, x) for x, y in options.items())))
    # Polania's second option is from the same card.
    return form[1:] if state.phase is sr.Phase.ENCOUNTER else form


def stated(values: Json) -> sr.Move:
    pay, gain = Counter[str](), Counter[str]()
    for side, total in (("pay", pay), ("gain", gain)):
        for count, name in map(str.split, values.get(side, ())):
            total[name] += int(count)
    return sr.stated_encounter(pay, gain, int(values.get("card") or 0))
