"""The forms of the headers and the facts, and the setup that they fill in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Faction, Space
from ..errors import IllegalSetup, Reason
from ..model.draft import Draft
from ..model.machine import Phase
from ..model.position import PlayerPosition, Position
from ..model.state import Player, State
from .forms import node
from .patterns import Slot, join
from .vocabulary import meaning
from .words import HOME_BASE, Words

Values = tuple[Any, ...]
#: The values of each header or fact, by its name and whose it is.
Said = dict[tuple[str, Faction | None], Values]


@attrs.frozen(eq=False)
class Entry:
    """What the forms of a header and of a fact have in common.

    Attributes:
        name: Its words, in clean notation.
        values: What follows them, as a tuple.
        field: Where `PlayerPosition` has it or, if it is nobody's, `Position`. `structures.mill`
            is one key of a mapping, and so is `facts.NAME`, for what a module's part keeps.
        complete: Has a last look at the setup, whether or not the record gave this entry, and
            raises `IllegalSetup` for what is wrong or lacking.
        phases: Those of the decisions in a game's setup that it stands for.
    """

    name: str
    values: Slot
    field: str = ""
    complete: Callable[[Setup], None] | None = attrs.field(default=None, kw_only=True)
    phases: tuple[Phase, ...] = attrs.field(default=(), kw_only=True)


@attrs.define
class Setup:
    """The forms of the headers and facts fill this in, one after the other."""

    playing: Sequence[Faction]
    #: What each line of the record says, for what only the whole game shows.
    contents: Values = ()
    headers: Said = attrs.Factory(dict)
    facts: Said = attrs.Factory(dict)
    #: Those of each faction's `PlayerPosition`, and under None those of the `Position`.
    fields: dict[Faction | None, dict[str, Any]] = attrs.Factory(lambda: defaultdict(dict))

    def gives(self, name: str, whose: Faction | None = None) -> bool:
        """Whether the record has this header anywhere."""
        return (name, whose) in ((x.name, x.faction) for x in self.contents if type(x) is Setting)

    def put(self, whose: Faction | None, form: Entry, values: Values) -> None:
        value: Any = tuple("home" if each is HOME_BASE else each for each in values)
        if form.values.is_single:
            value = value[0] if value else None
        fields, (name, _, key) = self.fields[whose], form.field.partition(".")
        if key and value is not None:
            fields.setdefault(name, {})[key] = value
        elif key:
            fields.get(name, {}).pop(key, None)
        elif name:
            fields[name] = value

    def position(self) -> Position:
        players = {whose: PlayerPosition(**x) for whose, x in self.fields.items() if whose}
        return Position(players=players, **self.fields[None])


def contradiction(fact: object) -> IllegalSetup:
    return IllegalSetup(Reason("setup.position/contradiction", fact=str(fact)))


@node
class Setting:
    """One header, by the name of its form."""

    name: str
    values: Values
    faction: Faction | None = None

    def __str__(self) -> str:
        return f"{join(self.name, self.faction)}: {FORMS[self.name].values.write(self.values)}"


@attrs.frozen(eq=False)
class HeaderForm(Entry):
    """A kind of header.

    Attributes:
        word: The word of the notation that the name is a spelling of, if that is another.
        sets_up: Whether it belongs above the first turn.
        of_a_faction: Whether its name is followed by a faction's, as in `adjust Saxony:`.
        reserved: Whether text that cannot be read under this name is always a fault. Stored
            records may use any other name for a free header, so a new one leaves this False.
        headings: Other words that make a heading this header, as in "Final scores".
        truth: For one that the other lines build on, its values in a game, by whose they are.
    """

    word: str = ""
    sets_up: bool = True
    of_a_faction: bool = False
    reserved: bool = False
    headings: tuple[str, ...] = ()
    repeats: bool = False
    example: str = ""
    truth: Callable[[State], Mapping[Any, Values]] | None = None


#: By name, and by the word of the notation.
FORMS: dict[str, HeaderForm] = {}
SETTINGS: dict[str, HeaderForm] = {}


def declare_headers(*forms: HeaderForm) -> None:
    for form in forms:
        FORMS[form.name] = SETTINGS[form.word or form.name] = form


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
        lines: The kinds of line that take it. A correction takes those of a position.
        about: `"player"`, `"board"`, or the faction that it belongs to wherever it stands.
        truth: Its values for a seat, where the field does not hold them.
        learn: For face-down cards: whether a seat can hold these. If so, they are now known.
        dealt: How many of them a player starts with.
        rests_on_all: Whether a broken turn of any player leaves it in doubt, for `--keep-going`.
    """

    lines: tuple[str, ...] = ("position", "check")
    about: str = "player"
    truth: Callable[[State, int], Values] | None = None
    learn: Callable[[Draft, int, tuple[int, ...]], bool] | None = None
    dealt: Callable[[State, Player], int] | None = None
    rests_on_all: bool = False

    def lead(self, words: Words, kind: str) -> int | None:
        """How many words name it here. None if they name something else."""
        gap = words.word == "cards" and words.ahead() in ("objective", "factory")  # "cartes Usine"
        for distance, word in enumerate(self.name.split(), gap):
            if words.ahead(distance) != meaning(word):
                return None
        return distance + 1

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
        claimed = _from_home(game, seat, fact.values)
        return fact.name == truth.name and sorted(claimed) == sorted(truth.values)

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
