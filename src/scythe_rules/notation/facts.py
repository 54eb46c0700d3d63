"""Lines of facts: how they are read, checked and made. Then the facts of the base game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import attrs

from ..components import BOARD
from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.names import Faction, Resource, Space, Star, Structure
from ..components.spaces import mask_of, spaces_in
from ..engine.play import legal_moves
from ..errors import BrokenRule, Reason
from ..model.draft import Draft, edit, freeze, thaw
from ..model.state import State, Stock, seat_of
from ..rules.cards import objectives, unknown_cards
from ..rules.cards.piles import lacking
from ..rules.scoring import score
from . import patterns as p
from .entries import FACTS, Fact, FactForm, Repeated, Setup, Values, contradiction, declare_facts
from .faults import Span
from .patterns import Slot, join, many, or_none, pattern, single
from .vocabulary import meaning, parts_of, quoted
from .words import END, FACTIONS, HOME_BASE, JOINERS, RESOURCES, STARS, UNITS, WHEREABOUTS, Words

_ANY_LINE, _CHECK = ("deal", "position", "check"), ("check",)


def _named(words: Words, kind: str, not_about: str) -> tuple[FactForm, int] | None:
    for form in reversed(FACTS.values()):
        if form.about != not_about and (lead := form.lead(words, kind)) is not None:
            return form, lead
    return None


def is_board_fact(words: Words) -> bool:
    return _named(words, "position", "board") is None


def read_facts(kind: str, words: Words, *, about_a_player: bool) -> Iterator[tuple[Fact, Span]]:
    """The facts of a line of this kind, each with its place."""
    kind = kind if kind in ("check", "deal") else "position"
    other = "board" if about_a_player else "player"
    while not words.index or words.word != END:
        first, found = words.index, _named(words, kind, other)
        if kind == "position" and words.word in FACTS and FACTS[words.word].lines == ("check",):
            words.refuse(Reason("read/check-only", word=quoted(words.written())))
        if not found or kind not in found[0].lines:
            forms = (x for x in FACTS.values() if kind in x.lines and x.about != other)
            words.expected("fact", {meaning(form.name.split()[0]): form for form in forms})
        form, lead = found
        words.advance(lead)
        words.accept_any("=", ":")
        is_none = isinstance(form, Repeated) and words.accept("nothing")
        yield Fact(form.name, () if is_none else form.values.read(words)), words.span_from(first)
        words.skip_joiners()


def _whose(faction: Faction | None, fact: Fact) -> Faction | None:
    """The faction that a fact is about, in a line about this one or, for None, the board."""
    about = FACTS[fact.name].about
    return about if isinstance(about, Faction) else faction


def put_facts(setup: Setup, facts: Iterable[tuple[Faction | None, Fact]]) -> None:
    """Each comes with the faction that its line names."""
    for faction, fact in facts:
        FACTS[fact.name].put(setup, _whose(faction, fact), fact)


def facts_between(before: State, state: State, faction: Faction | None) -> list[Fact]:
    """What a position must say of a player, or for None the board, to make one state the other."""
    seat = seat_of(state, faction) if faction else 0
    forms = [x for x in FACTS.values() if (x.about != "board") == bool(faction)]
    # Those that come once are written first.
    forms.sort(key=lambda form: isinstance(form, Repeated))
    return [x for form in forms if form.is_kept(state) for x in form.changes(before, state, seat)]


def check_fact(state: State, faction: Faction | None, fact: Fact, earlier: Sequence[Fact]) -> State:
    """The state with any face-down card that the fact names now known.

    Raises:
        BrokenRule: If the fact does not hold.
    """
    form, faction = FACTS[fact.name], _whose(faction, fact) or state.on_turn
    if not form.is_kept(state):
        raise BrokenRule(Reason("record.check/untracked", name=fact.name))
    if all(player.faction is not faction for player in state.players):
        raise BrokenRule(Reason("record.check/absent", faction=faction))
    game, seat = thaw(state), seat_of(state, faction)
    is_none = isinstance(form, Repeated) and not fact.values
    if form.stated(state, seat) if is_none else not form.holds(game, seat, fact, earlier):
        if actual := ", ".join(map(str, form.instead(state, seat, fact))):
            raise BrokenRule(Reason("record.check", claim=str(fact), actual=actual))
        raise BrokenRule(Reason("record.check/untrue", claim=str(fact)))
    game._moves = ()
    legal_moves(learnt := freeze(game))
    return learnt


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


def read_star(words: Words) -> tuple[Star, ...]:
    """One goal, or two: in a list of goals, "combat cards" is not one word."""
    parts = [meaning(part) for part in parts_of(words.written() if words.word else "")]
    if len(parts) == 2 and {*parts} <= STARS.keys():
        words.advance()
        return tuple(STARS[part] for part in parts)
    return (words.one_of(STARS, "star"),)


def _stars(words: Words) -> tuple[Star, ...]:
    return sum(words.series(read_star, _is_another_star), ())


def _is_another_star(words: Words) -> bool:
    """With a value, `cards`, `workers` or `factory` begins the next fact."""
    has_a_value = words.ahead().isdigit() or words.ahead() in ("?", "nothing")
    return words.word in STARS and not has_a_value and words.ahead(-1) not in JOINERS


def _scored(name: str, values: Slot, field: str) -> FactForm:
    def truth(state: State, seat: int) -> Values:
        scores = {each.faction: each for each in score(state)}
        return (getattr(scores[state.players[seat].faction], field),)

    return FactForm(name, values, lines=_CHECK, truth=truth, rests_on_all=True)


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

    return _Pairs(name, values, field, truth=truth)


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


_COUNT = single("[coins]", p.NUMBER)  # "coins $4"
_TERRITORIES = many(Slot(off_home), p.is_another_space)
_ANYWHERE = Slot(lambda words: words.maybe(WHEREABOUTS) or words.space())
declare_facts(
    FactForm(
        "cards",
        or_none(p.CARDS),
        "hand",
        _ANY_LINE,
        learn=_learn_cards,
        dealt=lambda state, player: state.rules.factions[player.faction].cards,
    ),
    FactForm(
        "objectives",
        or_none(p.CARDS),
        "objectives",
        _ANY_LINE,
        learn=_learn_objectives,
        dealt=lambda _, player: objectives.dealt(player),
    ),
    FactForm(
        "hand",
        _COUNT,
        truth=lambda state, seat: (len(state.players[seat].hand),),
        complete=_fill_hands,
    ),
    *(FactForm(name, _COUNT, name) for name in ("power", "popularity", "coins")),
    FactForm("character", single(_ANYWHERE), "character"),
    FactForm("workers", p.SPACE_LIST, "workers"),
    FactForm("mechs", or_none(p.SPACE_LIST), "mechs"),
    FactForm("abilities", or_none(many(p.ABILITY)), "abilities"),
    *(FactForm(str(x), or_none(single(p.SPACE)), f"structures.{x}") for x in Structure),
    FactForm("stars", or_none(Slot(_stars, p.spaced)), "stars", rests_on_all=True),
    FactForm("factory", or_none(single("[cards]", p.CARD)), "factory_card"),
    FactForm("last", or_none(single(p.SECTION)), "section"),
    _pairs("upgraded", pattern(p.BOX, "to[for|at|-]", p.BOTTOM), "upgrades", "discounts"),
    _pairs("enlisted", pattern(p.BOTTOM, "for[to|at|-]", p.ASSET), "recruits", "bonuses"),
    _scored("territories", _COUNT, "territories"),
    _scored("score", pattern("[-] [coins]", Slot(Words.signed)), "total"),
    _Resources("resources", Slot(_pile), about="board"),
    *(_Tokens(name, _TERRITORIES, about="board") for name in ("encounter", "no encounter")),
    *(_Status(name, pattern(), lines=_CHECK, about="board") for name in ("running", "over")),
)
