"""The facts of the base game."""

from collections import Counter
from collections.abc import Sequence

import attrs

from ..components import BOARD
from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.names import Faction, Resource, Space, Star, Structure
from ..components.spaces import mask_of, spaces_in
from ..errors import BrokenRule, Reason
from ..model.draft import Draft, edit
from ..model.state import State, Stock
from ..rules.cards import objectives, unknown_cards
from ..rules.cards.piles import lacking
from ..rules.ranking import Score
from ..rules.scoring import score
from . import patterns as p
from .facts import Doubt, Fact, FactForm, Repeated, Values, declare_facts
from .patterns import Slot, join, many, or_none, pattern, single
from .setup import Setup, contradiction
from .vocabulary import meaning, parts_of
from .words import FACTIONS, HOME_BASE, RESOURCES, STARS, UNITS, WHEREABOUTS, Words

_ANY_LINE, _CHECK = ("deal", "position", "check"), ("check",)


def _learn_cards(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    if not set(named) <= set(COMBAT_DECK):
        return False
    try:
        unknown_cards.show(game, seat, named)
    except BrokenRule:
        return False
    return True


def revealed(
    held: tuple[int, ...], named: tuple[int, ...], game: Draft, deck: str
) -> tuple[int, ...] | None:
    """Face-down cards with these among them, which leave the deck. None if they cannot be."""
    new, left = lacking(held, named), getattr(game.cards, deck)
    if len(new) > held.count(UNKNOWN) or lacking(left, new):
        return None
    game.cards = attrs.evolve(game.cards, **{deck: lacking(new, left)})  # type: ignore[arg-type]
    return tuple(sorted(held[len(new) :] + new))


def _learn_objectives(game: Draft, seat: int, named: tuple[int, ...]) -> bool:
    held = revealed(game.players[seat].objectives, named, game, "objective_deck")
    edit(game, seat).objectives = held or ()
    return held is not None


def _fill_hands(setup: Setup) -> None:
    for faction in setup.playing:
        for size in setup.facts.get(("hand", faction), ()):
            setup.fields[faction]["hand"] = setup.facts.get(("cards", faction), (UNKNOWN,) * size)
            if len(setup.fields[faction]["hand"]) != size:
                raise contradiction(f"hand {size}")


def read_star(words: Words) -> list[Star]:
    """One goal, or two: in a list of goals, "combat cards" is not one word."""
    parts = [meaning(part) for part in parts_of(words.written() if words.word else "")]
    if len(parts) == 2 and {*parts} <= STARS.keys():
        words.advance()
        return [STARS[part] for part in parts]
    return [words.one_of(STARS, "star")]


def _stars(words: Words) -> tuple[Star, ...]:
    found = read_star(words)
    # With a number, `cards` or `factory` begins the next fact.
    while words.word in STARS and not (
        words.ahead().isdigit() or words.ahead() in ("?", "nothing")
    ):
        found += read_star(words)
    return tuple(found)


def _score(state: State, seat: int) -> Score:
    return next(each for each in score(state) if each.faction is state.players[seat].faction)


class _Pairs(Repeated):
    """The mat does not show which cube went where, only where cubes have left and arrived."""

    def holds(self, game: Draft, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        claimed = {each.values for each in (*earlier, fact) if each.name == self.name}
        real = [each.values for each in self.stated(game, seat)]
        return all(Counter(x[n] for x in claimed) <= Counter(x[n] for x in real) for n in (0, 1))

    def besides(self, held: list[Values], named: list[Values]) -> list[Values]:
        left = [x[0] for x in super().besides(held, named)]
        again = tuple(x[1] for x in named if x[0] in dict(held))
        arrived = lacking(again, tuple(x[1] for x in held))
        if left and len(arrived) > len(left) and len(set(arrived)) > 1:
            raise BrokenRule(Reason("record.correction/pairs", name=self.name))
        return [*zip(left, arrived, strict=False)]

    def instead(self, state: State, seat: int, fact: Fact) -> list[Fact]:
        return []


def _pairs(name: str, values: Slot, field: str, other: str) -> _Pairs:
    def truth(state: State, seat: int) -> Values:
        return tuple(zip(*(getattr(state.players[seat], x) for x in (field, other)), strict=True))

    return _Pairs(name, values, field, Doubt.MAT, truth=truth)


def off_home(words: Words) -> Space:
    """The board is nobody's, so `home` says nothing here."""
    if words.word == "home" and words.ahead() not in FACTIONS:
        words.expected("place")
    space = words.space()
    return words.expected("place") if space is HOME_BASE else Space(space)


def _pile(words: Words) -> Values:
    space = off_home(words)
    if words.accept_any("empty", "nothing"):
        return (space,)
    if any(word in UNITS for word in words.words[words.index :]):
        words.expected("resource", RESOURCES)
    return space, *p.read_load(words)


def _stock(fact: Fact) -> Stock:
    return Stock(**{str(kind): count for kind, count in fact.values[1:]})


class _Resources(FactForm):
    """It has no word: any fact about the board that is no other is this one."""

    def lead(self, words: Words, kind: str) -> int:
        return 0

    def write(self, values: Values) -> str:
        return join(values[0], p.LOAD.write(values[1:]) or "empty")

    def put(self, setup: Setup, whose: Faction | None, fact: Fact) -> None:
        stocks = setup.fields[None].setdefault("resources", {})
        if stocks.setdefault(fact.values[0], _stock(fact)) != _stock(fact):
            raise contradiction(fact)

    def at(self, state: State, space: Space) -> Fact:
        counts = zip(Resource, state.stocks[space.number], strict=True)
        return Fact(self.name, (space, *(each for each in counts if each[1])))

    def changes(self, before: State, state: State, seat: int) -> list[Fact]:
        now = (self.at(state, space) for space in {**before.resources, **state.resources})
        return [fact for fact in now if not self.holds(before, seat, fact, ())]

    def holds(self, game: State, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        return bool(game.stocks[fact.values[0].number] == _stock(fact))

    def instead(self, state: State, seat: int, fact: Fact) -> list[Fact]:
        return [self.at(state, fact.values[0])]


class _Tokens(FactForm):
    """`encounter` and `no encounter`."""

    def spaces(self, state: State) -> int:
        return state.encounter_tokens if self.name == "encounter" else ~state.encounter_tokens

    def put(self, setup: Setup, whose: Faction | None, fact: Fact) -> None:
        tokens = setup.fields[None].setdefault("encounters", set(BOARD.encounters))
        (tokens.update if self.name == "encounter" else tokens.difference_update)(fact.values)

    def changes(self, before: State, state: State, seat: int) -> list[Fact]:
        return [Fact(self.name, (x,)) for x in spaces_in(self.spaces(state) & ~self.spaces(before))]

    def holds(self, game: Draft, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        return not mask_of(fact.values) & ~self.spaces(game)

    def instead(self, state: State, seat: int, fact: Fact) -> list[Fact]:
        return []


class _Status(FactForm):
    def stated(self, state: State, seat: int) -> list[Fact]:
        return [Fact("over" if state.is_over else "running", ())]

    def holds(self, game: Draft, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        return [fact] == self.stated(game, seat)


_COUNT = single("[coins]", p.NUMBER)  # "coins $4"
_TERRITORIES = many(attrs.evolve(p.SPACE, read=off_home))
_ANYWHERE = Slot(lambda words: words.maybe(WHEREABOUTS) or words.space())
declare_facts(
    FactForm(
        "cards",
        or_none(p.CARDS),
        "hand",
        Doubt.TRACKS,
        _ANY_LINE,
        learn=_learn_cards,
        dealt=lambda state, player: state.rules.factions[player.faction].cards,
    ),
    FactForm(
        "objectives",
        or_none(p.CARDS),
        "objectives",
        lines=_ANY_LINE,
        learn=_learn_objectives,
        dealt=lambda _, player: objectives.dealt(player),
    ),
    FactForm(
        "hand",
        _COUNT,
        depends=Doubt.TRACKS,
        truth=lambda state, seat: (len(state.players[seat].hand),),
        complete=_fill_hands,
    ),
    *(FactForm(name, _COUNT, name, Doubt.TRACKS) for name in ("power", "popularity", "coins")),
    FactForm("character", single(_ANYWHERE), "character", Doubt.BOARD),
    FactForm("workers", many(p.SPACE), "workers", Doubt.BOARD),
    FactForm("mechs", or_none(many(p.SPACE)), "mechs", Doubt.BOARD),
    FactForm("abilities", or_none(many(p.ABILITY)), "abilities", Doubt.MAT),
    *(FactForm(str(x), or_none(single(p.SPACE)), f"structures.{x}") for x in Structure),
    FactForm("stars", or_none(Slot(_stars, p.spaced)), "stars", Doubt.ANYBODY),
    FactForm("factory", or_none(single("[cards]", p.CARD)), "factory_card", Doubt.MAT),
    FactForm("last", or_none(single(p.SECTION)), "section"),
    _pairs("upgraded", pattern(p.BOX, "to[for|at|-]", p.BOTTOM), "upgrades", "discounts"),
    _pairs("enlisted", pattern(p.BOTTOM, "for[to|at|-]", p.ASSET), "recruits", "bonuses"),
    FactForm(
        "territories", _COUNT, "", Doubt.ANYBODY, _CHECK, truth=lambda *x: (_score(*x).territories,)
    ),
    FactForm(
        "score",
        pattern("[-] [coins]", Slot(Words.signed)),
        depends=Doubt.ANYBODY,
        lines=_CHECK,
        truth=lambda *x: (_score(*x).total,),
    ),
    _Resources("resources", Slot(_pile), about="board"),
    *(_Tokens(name, _TERRITORIES, about="board") for name in ("encounter", "no encounter")),
    *(_Status(name, pattern(), lines=_CHECK, about="board") for name in ("running", "over")),
)
