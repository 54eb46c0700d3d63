"""Patterns of words. One pattern both reads a value and writes it in clean notation."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Faction, Mat, Resource, Space, Unit
from . import words as w
from .words import END, HOME_BASE, Words

_T = TypeVar("_T")
Load = tuple[tuple[Unit | Resource, int], ...]
CARRIED: dict[str, Unit | Resource] = {**w.UNITS, **w.RESOURCES}


def spelt(value: Any) -> str:
    """A name, a place or a number in clean notation."""
    if value is HOME_BASE:
        return "home"
    if isinstance(value, Faction | Mat):
        return value.title()
    if isinstance(value, Space) and value.endswith("-base"):
        return value.removesuffix("-base").title()
    return "" if value is None else str(value)


def join(*parts: object) -> str:
    return " ".join(filter(None, map(spelt, parts)))


@attrs.frozen
class Slot:
    """How one value is read and written."""

    read: Callable[[Words], Any]
    write: Callable[[Any], str] = spelt
    #: The words that it can begin with, where that is asked.
    first: Collection[str] = ()
    #: Whether it is a tuple only for the form's sake: see `single`.
    is_single: bool = False


def pattern(*parts: str | Slot) -> Slot:
    """Words and slots in a row, for a tuple with the value of each slot.

    Among the words, `[a|b]` passes over one of these if it is there, and `to[a|b]` does so for
    `to` as well, which is then the one to be written. At `()` a pair of brackets may open.
    """
    pieces = [x for part in parts for x in (part.split() if isinstance(part, str) else [part])]
    steps = [(x, "", []) if isinstance(x, Slot) else (None, *_literal(x)) for x in pieces]

    def read(words: Words) -> tuple[Any, ...]:
        values = []
        for slot, word, optional in steps:
            if slot:
                values.append(slot.read(words))
            elif optional:
                words.accept_any(*optional)
            elif word:
                words.require(word)
            else:
                words.unbracket()
        return tuple(values)

    def write(values: Sequence[Any]) -> str:
        left = iter(values)
        return join(*[slot.write(next(left)) if slot else word for slot, word, _ in steps])

    opening = next(([*optional[-1:]] or [word] for slot, word, optional in steps if word), [])
    return Slot(read, write, opening)


def _literal(piece: str) -> tuple[str, list[str]]:
    word, _, others = piece.removeprefix("()").removesuffix("]").partition("[")
    return word, f"{word} {others}".replace("|", " ").split() if others else []


def single(*parts: str | Slot) -> Slot:
    """A pattern with one slot, whose value a position takes as it is and not as a list."""
    return attrs.evolve(pattern(*parts), is_single=True)


def one_of(table: Mapping[str, Any], what: str) -> Slot:
    """One of a table's words. Any other is refused with the message `wanted-{what}`."""
    return Slot(lambda words: words.one_of(table, what), first=table)


def maybe(slot: Slot) -> Slot:
    return Slot(lambda words: slot.read(words) if words.word in slot.first else None)


def or_unknown(slot: Slot, unknown: int | None = UNKNOWN) -> Slot:
    return Slot(
        lambda words: unknown if words.accept("?") else slot.read(words),
        lambda value: slot.write(value) if value else "?",
    )


def or_none(slot: Slot) -> Slot:
    """A slot for a tuple, or `none` for an empty one."""
    return Slot(
        lambda words: () if words.accept_any("nothing", "no") else slot.read(words),
        lambda values: slot.write(values) if values else "none",
        is_single=slot.is_single,
    )


def spaced(values: Sequence[Any]) -> str:
    return join(*values)


def many(slot: Slot, begins: Callable[[Words], object] | None = None, glue: str = " ") -> Slot:
    """One value or more, divided in any way."""
    return Slot(
        lambda words: words.series(slot.read, begins or (lambda at: at.word in slot.first)),
        lambda values: glue.join(map(slot.write, values)),
    )


def listed(slot: Slot, glue: str = ", ") -> Slot:
    """The same, up to the end of the text."""
    return many(slot, lambda _: True, glue)


def tally(counted: Iterable[tuple[int | None, _T]]) -> tuple[tuple[_T, int], ...]:
    """Each thing once, with its sum. One that has no count is one."""
    counts: dict[_T, int] = {}
    for count, item in counted:
        counts[item] = counts.get(item, 0) + (1 if count is None else count)
    return tuple(counts.items())


def is_cargo(words: Words) -> bool:
    return words.counted_at() in CARRIED


def read_load(words: Words, goes_on: Callable[[Words], bool] = is_cargo) -> Load:
    return tally(words.series(lambda at: at.counted(CARRIED, "cargo"), goes_on))


def is_another_space(words: Words) -> bool:
    """After a comma, `factory 7` and `C6 2 oil` begin the next fact."""
    joiner, is_alone = words.ahead(-1), words.ahead() in (END, *w.JOINERS, *w.SPACES)
    return words.word in w.SPACES and (joiner not in w.JOINERS or (is_alone and joiner != "-"))


def _write_load(items: Load) -> str:
    return " ".join(
        str(item)
        if item is Unit.CHARACTER and count == 1
        else f"{count} {item}{'s' * (isinstance(item, Unit) and count != 1)}"
        for item, count in items
    )


ABILITY, ASSET = one_of(w.ABILITIES, "ability"), one_of(w.ASSETS, "asset")
BOTTOM, BOX = one_of(w.BOTTOMS, "bottom"), one_of(w.BOXES, "box")
FACTION, SECTION = one_of(w.FACTIONS, "faction"), one_of(w.SECTIONS, "section")
#: Who does something. None is the player whose turn it is.
SUBJECT = maybe(FACTION)
NUMBER, MAYBE_NUMBER, CARD = Slot(Words.number), Slot(Words.maybe_number), Slot(Words.card)
CARDS = many(or_unknown(CARD), lambda words: words.word.isdigit() or words.word == "?")
LOAD = Slot(read_load, _write_load)
#: A territory or a base by its name.
SPACE = Slot(Words.space)
SPACE_LIST = many(SPACE, is_another_space)
#: Where something happens, which may be left out or given as a terrain.
AT = Slot(Words.maybe_at, lambda place: join(place and "at", place))
