"""What a record says of the modules outside its turns: in headers, positions and checks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import MOST_MECHS
from ...components.names import Ability, Chance, Faction
from ...engine.setup import new_game
from ...errors import IllegalSetup, Reason
from ...model.draft import Draft, keep
from ...model.moves import Move, Verb
from ...model.parts import part_of
from ...model.position import PlayerPosition, Position
from ...model.state import State
from ...modules import vesna
from ...modules.fenris.influence import Influence
from ...notation.syntax import Fact, Plain
from ...rules.cards.piles import lacking
from .. import syntax as s

#: Each fact by its name in the notation, and in `PlayerPosition.facts`.
NAMES = {
    **{name: name for name in ("encounters", "rivals", "influence", "past-factory")},
    **{name: name for name in ("marker", "fought")},
    "influence at": "influence-at",
    "factory cards": "factory-cards",
    "discards": "played",
}
#: The headers that the other lines build on, in the order in which they are looked at.
FOUNDATIONS = ("options", "modules", "goals", "base", "slots")
#: The values of the headers, by name and faction.
Settings = Mapping[tuple[str, Faction | None], tuple[Any, ...]]


# From a record to a position


def _deployed(value: Any) -> Iterator[Ability]:
    if isinstance(value, Plain | Move) and value.verb is Verb.DEPLOY:
        yield value.ability if isinstance(value, Move) else value.details[0]
    elif isinstance(value, Fact):
        yield from value.values if value.name == "abilities" else ()
    elif isinstance(value, tuple):
        for item in value:
            yield from _deployed(item)
    elif attrs.has(type(value)):
        yield from _deployed(attrs.astuple(value, recurse=False))


def shown_by_vesna(game: s.Game) -> tuple[Ability, ...]:
    """The abilities that she is seen to have. A turn that is unfinished may be anybody's."""
    if vesna.VESNA not in dict(game.players):
        return ()
    contents = (line.content for line in game.lines)
    hers = [x for x in contents if getattr(x, "faction", vesna.VESNA) in (vesna.VESNA, None)]
    return tuple(_deployed(tuple(x for x in hers if getattr(x, "kind", "") != "check")))


def _her_slots(
    given: tuple[Ability, ...] | None, tokens: tuple[Ability, ...], shown: Sequence[Ability]
) -> tuple[Ability, ...]:
    """vesna.abilities. Where the record names none, any four that fit it will do."""
    for token in tokens:
        if token not in vesna.TOKENS or tokens.count(token) > 1:
            raise IllegalSetup(Reason("vesna.tokens", ability=token))
    possible = (*vesna.PRINTED, *(tokens or vesna.TOKENS))
    if tokens and (len(tokens) != vesna.TOKENS_DRAWN or not {*possible} >= {*(given or ())}):
        raise IllegalSetup(Reason("vesna.abilities"))
    fitting = dict.fromkeys(each for each in (*shown, *possible) if each in possible)
    return given or (*fitting,)[:MOST_MECHS]


def fields_of(
    faction: Faction,
    settings: Settings,
    facts: dict[str, tuple[Any, ...]],
    shown: Sequence[Ability],
) -> dict[str, Any]:
    """The fields of `PlayerPosition` that modules read, from the player's facts by name."""
    slots, rivals = settings.get(("slots", faction)), settings.get(("rivals", faction))
    if faction is vesna.VESNA:
        slots = _her_slots(slots, facts.get("tokens", ()), shown)
    for name in ("tokens", "factory cards") if faction is not vesna.VESNA else ():
        if name in facts:
            raise IllegalSetup(Reason("setup.position/fact", name=name))
    kept = {NAMES[name]: values for name, values in facts.items() if name in NAMES}
    if "rivals" not in settings.get(("modules", None), ()):
        if rivals:
            raise IllegalSetup(Reason("rivals.declare/late"))
    elif sorted(kept.setdefault("rivals", rivals or ())) != sorted(rivals or kept["rivals"]):
        raise IllegalSetup(Reason("setup.position/contradiction", fact="rivals"))
    (base,) = settings.get(("base", faction), [None])
    if base and base not in [*Faction]:
        raise IllegalSetup(Reason("fenris.base/none", faction=base))
    return {"slots": slots, "base": base, "facts": kept}


def missing(playing: Sequence[Faction], settings: Settings) -> tuple[str, Reason] | None:
    """What chance settles in the open, and a record must give: the header that asks for it."""
    for faction in playing:
        if faction not in Faction.__members__.values() and ("base", faction) not in settings:
            free = next((each for each in Faction if each not in playing), Faction.NORDIC)
            line = f"base {faction.title()}: {free.title()}"
            return "players", Reason("read/no-base", faction=faction, example=line)
    if "triumph-tiles" in settings.get(("modules", None), ()) and ("goals", None) not in settings:
        return "modules", Reason("read/no-goals")
    return None


# From a state to a record


def headers_of(state: State) -> Iterator[s.Setting]:
    players, table = state.players, state.table
    slots = {each.faction: PlayerPosition(slots=each.slots) for each in players if each.slots}
    implied = (
        new_game(
            [(each.faction, each.mat) for each in players],
            options=state.options,
            chance=Chance.UNKNOWN,
            position=Position(players=slots, bonus=state.bonus),
        ).modules
        if state.modules
        else ()
    )
    if named := tuple(name for name in state.modules if name not in implied):
        yield s.Setting("modules", named)
    if table.goals:
        yield s.Setting("goals", table.goals)
    for faction, base in table.bases:
        yield s.Setting("base", (Faction(base.removesuffix("-base")),), faction)
    yield from (s.Setting("slots", each.slots, each.faction) for each in players if each.slots)
    for seat, player in enumerate(players):
        if "rivals" in state.modules and (rivals := stated(state, seat, "rivals").values):
            yield s.Setting("rivals", rivals, player.faction)


def tracked(state: State) -> list[str]:
    """The names of the facts that this game's modules keep."""
    return [name for name, own in NAMES.items() if any(own in part.FACTS for part in state.parts)]


def stated(state: State, seat: int, name: str) -> Fact:
    if name.startswith("influence"):
        tokens = part_of(state, Influence)
        return Fact(name, (tokens.held[seat],) if name == "influence" else tokens.lying)
    kept = (part.facts(state, seat) for part in state.parts)
    return Fact(name, next((each[NAMES[name]] for each in kept if NAMES[name] in each), ()))


def learn_her_cards(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    """Whether Vesna can hold these Factory cards. If so, they are known from now on."""
    part, deck = part_of(game, vesna.Workshop), game.cards.factory_deck
    new = lacking(part.cards, named)
    if len(new) > part.cards.count(UNKNOWN) or lacking(deck, new):
        return False
    keep(game, attrs.evolve(part, cards=tuple(sorted(part.cards[len(new) :] + new))))
    game.cards = attrs.evolve(game.cards, factory_deck=lacking(new, deck))
    return True
