"""A cursor over the words of a line, for the parsers."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from ..components import BOARD, names
from ..components.names import Ability, Faction, Name, Section, Space, Terrain
from ..components.spaces import spaces_in
from ..errors import Reason
from ..model.not_covered import NOT_COVERED
from ..model.ruleset import MODULES
from . import limits
from .faults import Span, UnreadableRecord
from .vocabulary import FILLER, fold, misspelt, nearest, openings, phrases, quoted

_T = TypeVar("_T")
_N = TypeVar("_N", bound=Name)

_PIECE = re.compile(r"[a-z][0-9]+|[a-z]+|[0-9]+|[-=]*>+|-+|[^\s'\"]")
_TERRITORY = re.compile("[a-z][0-9]+")
#: A dash is a sign where it touches the number and no name: "Saxony - 5" and "Saxony-5" are 5.
_MINUS = re.compile(r"(?<![\w)-])-\$?$")
END = ""
#: A terrain stands for whichever territory fits. `Terrain.BASE` is the player's own base.
Place = Space | Terrain
HOME_BASE = Terrain.BASE
#: What may stand between two clauses, or two items of a list.
JOINERS = frozenset({",", "+", "and", "&", "then", "-", ".", "/", ";"})
#: The verbs that follow a faction's name at the start of a clause.
NOTE_VERBS = frozenset({"draws", "discards", "declines", "paying", "retreat", "(winner)"})
_TOKENS = ("tokens", "(pieces)")
#: What may stand between a number and the thing: "2 pions de bois".
_MEASURES = (*_TOKENS, "from")
_LONGEST_PHRASE = 24


def by_word(kind: type[_N]) -> dict[str, _N]:
    return {str(name): name for name in kind.every()}


_TABLES: list[tuple[dict[str, Any], Callable[[], dict[str, Any]]]] = []


def table(make: Callable[[], dict[str, _T]]) -> dict[str, _T]:
    """A table of what modules can add to. It is empty until the records are loaded."""
    _TABLES.append(({}, make))
    return _TABLES[-1][0]


def fill_tables() -> None:
    for words, make in _TABLES:
        words.update(make())


def _on_mechs() -> dict[str, Ability]:
    innate = {mat.ability for module in MODULES.values() for mat in module.factions}
    return {word: each for word, each in by_word(Ability).items() if each not in innate}


_COUNTED = {f"{x}s": x for x in ("upgrade", "mech", "structure", "worker", "encounter")}
_COUNTED["recruits"] = "enlist"
ABILITIES = table(_on_mechs)
FACTIONS = table(lambda: by_word(Faction))
MATS = table(lambda: by_word(names.Mat))
#: The mats that play by themselves.
LEVELS = table(lambda: {str(mat): mat for module in MODULES.values() for mat in module.automata})
STARS = table(lambda: {_COUNTED.get(word, word): x for word, x in by_word(names.Star).items()})
#: Where a module can keep a unit that is not on the board.
WHEREABOUTS = table(lambda: {str(x): x for x in Space.every() if x not in [*Space]})
#: The names of those that a module adds may stand in a stored record's free headers.
FIRST_FACTIONS = tuple(map(str, Faction))
ASSETS = by_word(names.Asset)
BOTTOMS = by_word(names.Bottom)
BOXES = by_word(names.Box)
RESOURCES = by_word(names.Resource)
SECTIONS = by_word(Section) | {"gain": Section.MOVE}
STRUCTURES = by_word(names.Structure)
UNITS = by_word(names.Unit)
SPACES: dict[str, Place] = {
    **{space.lower(): space for space in spaces_in(BOARD._territories)},
    **{str(faction): BOARD.home(faction) for faction in Faction},
    "factory": Space.D4,
    "home": HOME_BASE,
}
PLACES: dict[str, Place] = by_word(Terrain) | SPACES


def seat_mark(faction: str) -> str:
    """A word of one character for a faction, which no text holds. It takes a person's place."""
    return chr(0xFDD0 + [*FACTIONS].index(faction))


_SIGNS = table(lambda: {"$": "coins", "!": ".", **{seat_mark(word): word for word in FACTIONS}})


@lru_cache(maxsize=1024)
def _alone(piece: str) -> tuple[str, bool]:
    """The word for one piece of text, and whether a longer phrase may begin with it."""
    is_itself = piece in (*SPACES, *JOINERS, *"()=?:") or (piece.isascii() and piece.isdigit())
    word = "-" if piece[-1] in "->" else piece if is_itself else f"!{piece}"
    return phrases().get((piece,)) or _SIGNS.get(piece, word), (piece,) in openings()


def _phrase(pieces: list[re.Match[str]]) -> tuple[str, int] | None:
    """The word for the longest phrase that these pieces begin with, and where that ends."""
    parts: tuple[str, ...] = ()
    found = None
    for piece in pieces:
        if piece[0] not in ("-", "/"):
            parts += (piece[0],)
            found = (phrases()[parts], piece.end()) if parts in phrases() else found
            if parts not in openings():
                break
    return found


def scan(text: str) -> list[tuple[str, Span]]:
    """The words of a text, each with its place."""
    pieces, found, end = list(_PIECE.finditer(fold(text))), [], 0
    for index, piece in enumerate(pieces):
        (word, goes_on), span = _alone(piece[0]), piece.span()
        if span[0] < end:
            continue
        if goes_on and (phrase := _phrase(pieces[index : index + _LONGEST_PHRASE])):
            word, end = phrase
            span = span[0], end
        if word != FILLER:
            found.append((word, span))
    return found


class Words:
    """A text as words of the notation. A word that is unknown starts with `!`."""

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text, self.offset, self.index = text, offset, 0
        found = scan(text)
        self.words, self.spans = [word for word, _ in found], [span for _, span in found]
        self.word: str = self.ahead(0)
        depth = 0
        for index, word in enumerate(self.words) if "(" in self.words else ():
            depth += (word == "(") - (word == ")")
            if depth > limits.NESTING:
                self.index = index
                self.refuse(Reason("read/nesting", most=limits.NESTING))

    def ahead(self, distance: int = 1) -> str:
        index = self.index + distance
        return self.words[index] if index < len(self.words) else END

    def advance(self, distance: int = 1) -> None:
        self.index = index = self.index + distance
        self.word = self.words[index] if index < len(self.words) else END

    def accept(self, word: str) -> bool:
        if self.word != word:
            return False
        self.advance()
        return True

    def accept_any(self, *words: str) -> bool:
        return self.word in words and self.accept(self.word)

    def require(self, word: str) -> None:
        if not self.accept(word):
            self.expected("word", {word: word}, wanted=word)

    def past_joiners(self) -> int:
        """The distance to the next word that is no joiner."""
        distance, word = 0, self.word
        while word in JOINERS:
            word = self.ahead(distance := distance + 1)
        return distance

    def skip_joiners(self) -> bool:
        if self.word not in JOINERS:
            return False
        self.advance(self.past_joiners())
        return True

    def goes_on(self, begins: Callable[[Words], object]) -> bool:
        """Whether an item of a list begins after any joiners. If not, the cursor stays."""
        before = self.index
        self.skip_joiners()
        if self.word and begins(self):
            return True
        self.advance(before - self.index)
        return False

    def series(
        self, read: Callable[[Words], _T], begins: Callable[[Words], object]
    ) -> tuple[_T, ...]:
        """One item, and as many as follow."""
        found = [read(self)]
        while self.word and self.goes_on(begins):
            found.append(read(self))
        return tuple(found)

    def skip_separators(self) -> None:
        """Whatever may stand between the parts of a seat or a total."""
        while self.skip_joiners() or self.accept_any("(", ")", "vs", "with", ":", "="):
            pass

    def unbracket(self) -> None:
        """Drop a pair of brackets that opens here, as in `trade(oil oil)`."""
        if self.word != "(":
            if self.word == ":":
                self.advance()
            return
        if ")" not in self.words[self.index :]:
            self.refuse(Reason("read/bracket"))
        for index in (self.words.index(")", self.index), self.index):
            del self.words[index], self.spans[index]
        self.advance(0)

    def maybe(self, table: Mapping[str, _T]) -> _T | None:
        found = table.get(self.word)
        if found is not None:
            self.advance()
        return found

    def one_of(self, table: Mapping[str, _T], what: str) -> _T:
        if self.word not in table:
            self.expected(what, table)
        found = table[self.word]
        self.advance()
        return found

    def maybe_number(self) -> int | None:
        if not self.word.isdigit():
            return None
        if len(self.word) > 9 or int(self.word) > limits.NUMBER:
            self.refuse(Reason("read/number", most=limits.NUMBER))
        number = int(self.word)
        self.advance()
        return number

    def number(self) -> int:
        number = self.maybe_number()
        return self.expected("number") if number is None else number

    def signed(self) -> int:
        """A number that may be below 0, once any dash before it has been passed."""
        start = self.spans[self.index][0] if self.word else 0
        return -self.number() if _MINUS.search(fold(self.text[:start][-3:])) else self.number()

    def card(self) -> int:
        if not self.word.strip("0"):
            self.expected("card")
        return self.maybe_number() or self.expected("card")

    def counted_at(self, distance: int = 0) -> str:
        """The word so far ahead or, if a count begins there, what it counts."""
        word = self.ahead(distance)
        if word.isdigit() or word in _TOKENS:
            while (word := self.ahead(distance + 1)) in _MEASURES:
                distance += 1
        return word

    def counted(self, table: Mapping[str, _T], what: str) -> tuple[int | None, _T]:
        """Such as `2 oil`, `2 tokens of oil`, `oil tokens` or `$2`, but not just `workers`."""
        count = self.maybe_number()
        while self.word in (_TOKENS if count is None else _MEASURES):
            self.advance()
        word = self.word
        if count is None and word in ("worker", "mech") and word in table and self.is_plural():
            self.refuse(Reason("read/how-many"))
        item = self.one_of(table, what)
        self.accept_any(*_TOKENS)
        return self.maybe_number() if count is None and word == "coins" else count, item

    def place(self, table: Mapping[str, Place] = PLACES) -> Place:
        place = self.one_of(table, "place")
        if type(place) is Space and place.bit & BOARD._bases:
            self.accept("home")  # "the Togawa base"
        elif place is HOME_BASE and self.word in FIRST_FACTIONS and self.ahead() not in NOTE_VERBS:
            return self.place(table)  # "base Togawa"
        return place

    def space(self) -> Place:
        self.accept("at")
        return self.place(SPACES)

    def is_place(self, distance: int = 0) -> bool:
        word, following = self.ahead(distance), self.ahead(distance + 1)
        if word in FACTIONS:
            return following not in NOTE_VERBS
        return word in PLACES and not (word == "factory" and following == "(")

    def maybe_at(self) -> Place | None:
        if self.word == "-" and self.is_place(1) and self.ahead() != "factory":
            self.advance()
        return self.place() if self.accept_any("at", "to") or self.is_place() else None

    def is_plural(self) -> bool:
        return self.written().endswith(("s", "S"))

    def written(self, distance: int = 0) -> str:
        start, end = self.spans[self.index + distance]
        is_a_seat = self.ahead(distance) in FACTIONS and end == start + 1
        return self.ahead(distance).title() if is_a_seat else self.text[start:end]

    def span_from(self, first: int) -> Span:
        end = self.spans[self.index - 1][1]
        closing = self.text[end:].lstrip().startswith(")") and self.word != ")"
        end = self.text.index(")", end) + 1 if closing else end
        return self.spans[first][0] + self.offset, end + self.offset

    def refuse(self, reason: Reason) -> NoReturn:
        size = len(self.text.rstrip())
        start, end = self.spans[self.index] if self.index < len(self.spans) else (size, size + 1)
        raise UnreadableRecord(reason, span=(start + self.offset, end + self.offset))

    def expected(
        self, what: str, table: Mapping[str, object] | None = None, **facts: str
    ) -> NoReturn:
        wanted = Reason(f"wanted-{what}", **facts)
        if self.word == END:
            self.refuse(Reason("read/missing", wanted=wanted))
        if _TERRITORY.fullmatch(self.word[1:]) and self.word[0] == "!":
            self.refuse(Reason("read/territory", word=quoted(self.written())))
        name = self.word.removeprefix("!")
        if name in NOT_COVERED and not (table and nearest(name, table, cutoff=0.9)):
            self.refuse(Reason("read/not-covered", name=name))
        if self.word[0] == "!" and name.isalpha():
            self.refuse(misspelt(self.written(), table or ()))
        self.refuse(Reason("read/unexpected", word=quoted(self.written()), wanted=wanted))

    def finish(self) -> None:
        self.skip_joiners()
        if self.word != END:
            self.expected("end")
