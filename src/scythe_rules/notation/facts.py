"""The form of a fact: how lines of facts are read, applied and made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Flag, auto
from typing import Any

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Faction, Space
from ..engine.play import legal_moves
from ..errors import BrokenRule, Reason
from ..model.draft import Draft, freeze, thaw
from ..model.state import Player, State, seat_of
from .faults import Span
from .nodes import node
from .patterns import join
from .setup import Entry, Setup, contradiction
from .vocabulary import meaning, quoted
from .words import END, HOME_BASE, Words

Values = tuple[Any, ...]


class Doubt(Flag):
    """The parts of a game that a broken turn can leave unknown, for `--keep-going`."""

    NONE = 0
    #: Power, popularity, coins and cards.
    TRACKS = auto()
    #: Where a player's units are, and the resources under them.
    BOARD = auto()
    #: Upgrades, mechs, structures, recruits and the Factory card, or the deck that plays instead.
    MAT = auto()
    ALL = TRACKS | BOARD | MAT
    #: Any part, of any player.
    ANYBODY = auto()


#: What a module's faults depend on, by their keys, where that is less than all.
FAULTS_DEPEND: dict[str, Doubt] = {}


@node
class Fact:
    """One fact, by the name of its form."""

    name: str
    values: Values

    def __str__(self) -> str:
        return FACTS[self.name].write(self.values)


@attrs.frozen(eq=False)
class FactForm(Entry):
    """A kind of fact. One that is more than a field's value overrides the methods.

    Attributes:
        depends: What must be known to check it.
        lines: The kinds of line that take it. A correction takes those of a position.
        about: `"player"`, `"board"`, or the faction that it belongs to wherever it stands.
        truth: Its values for a seat, where the field does not hold them.
        learn: For face-down cards: whether a seat can hold these. If so, they are now known.
        dealt: How many of them a player starts with.
    """

    depends: Doubt = Doubt.ALL
    lines: tuple[str, ...] = ("position", "check")
    about: str = "player"
    truth: Callable[[State, int], Values] | None = None
    learn: Callable[[Draft, int, tuple[int, ...]], bool] | None = None
    dealt: Callable[[State, Player], int] | None = None

    def lead(self, words: Words, kind: str) -> int | None:
        """How many words name it here. None if they name something else."""
        own = [meaning(word) for word in self.name.split()]
        gap = words.word == "cards" and words.ahead() in ("objective", "factory")  # "cartes Usine"
        return gap + len(own) if words.words[words.index + gap :][: len(own)] == own else None

    def write(self, values: Values) -> str:
        return join(self.name, self.values.write(values))

    def put(self, setup: Setup, whose: Faction | None, fact: Fact) -> None:
        if setup.facts.setdefault((self.name, whose), fact.values) != fact.values:
            raise contradiction(fact)
        setup.put(whose, self, fact.values)

    def is_kept(self, state: State) -> bool:
        group, _, key = self.field.partition(".")
        return group != "facts" or any(key in part.FACTS for part in state.parts)

    def stated(self, state: State, seat: int) -> list[Fact]:
        """What really holds."""
        player, (group, _, key) = state.players[seat], self.field.rpartition(".")
        if self.truth:
            value: Any = self.truth(state, seat)
        elif group == "facts":
            value = sum((part.facts(state, seat).get(key, ()) for part in state.parts), ())
        else:
            value = getattr(player, key)
        values = value if isinstance(value, tuple) else () if value is None else (value,)
        return [Fact(self.name, _from_home(state, seat, values))]

    def changes(self, before: State, state: State, seat: int) -> list[Fact]:
        """What a position must say to make the one state of the other."""
        now = self.stated(state, seat) if self.field else []
        return now if now and now != self.stated(before, seat) else []

    def holds(self, game: Draft, seat: int, fact: Fact, earlier: Sequence[Fact]) -> bool:
        """`earlier` are the facts before it in its line."""
        (truth,) = self.stated(game, seat)
        if self.learn:
            named = tuple(sorted(card for card in fact.values if card != UNKNOWN))
            return len(fact.values) == len(truth.values) and self.learn(game, seat, named)
        return sorted(_from_home(game, seat, fact.values)) == sorted(truth.values)

    def instead(self, state: State, seat: int, fact: Fact) -> list[Fact]:
        """What to tell somebody who claims this wrongly."""
        return self.stated(state, seat)


#: By name, in the order in which they are written. When read, a later one is asked first.
FACTS: dict[str, FactForm] = {}


def declare_facts(*forms: FactForm) -> None:
    FACTS.update({form.name: form for form in forms})


def _from_home(state: State, seat: int, values: Values) -> Values:
    home = state.board.home(state.players[seat].faction)
    spaces = [home if each is HOME_BASE else each for each in values]
    # Beside another base, "home" would be read as part of its name.
    if any(isinstance(x, Space) and x is not home and x.bit & state.board._bases for x in spaces):
        return tuple(spaces)
    return tuple(HOME_BASE if each is home else each for each in spaces)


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


def whose_fact(faction: Faction | None, fact: Fact) -> Faction | None:
    """The faction that a fact is about, in a line about this one or, for None, the board."""
    about = FACTS[fact.name].about
    return about if isinstance(about, Faction) else faction


def put_facts(setup: Setup, facts: Iterable[tuple[Faction | None, Fact]]) -> None:
    """Each comes with the faction that its line names."""
    for faction, fact in facts:
        FACTS[fact.name].put(setup, whose_fact(faction, fact), fact)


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
    form, faction = FACTS[fact.name], whose_fact(faction, fact) or state.on_turn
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


class Repeated(FactForm):
    """A fact that comes once for each item of its field. `truth` gives the values of each.

    With no values it says `none`, and in a correction takes away those that it does not name.
    """

    def key(self, values: Values) -> Any:
        """What no two items share."""
        return values[0]

    def besides(self, held: list[Values], named: list[Values]) -> list[Values]:
        """The items that stay beside those that a correction names."""
        return [each for each in held if self.key(each) not in map(self.key, named)]

    def write(self, values: Values) -> str:
        return super().write(values) if values else join(self.name, "none")

    def item(self, values: Values) -> Any:
        return values

    def put(self, setup: Setup, whose: Faction | None, fact: Fact) -> None:
        items = setup.fields[whose].setdefault(self.field, [])
        items += [self.item(fact.values)] if fact.values else []

    def stated(self, state: State, seat: int) -> list[Fact]:
        return [Fact(self.name, values) for values in super().stated(state, seat)[0].values]
