"""The people of a game. A name is opaque text, which stands for a faction once it is seated."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ...components.names import Faction
from ...notation.vocabulary import fold
from ...notation.words import FACTIONS, scan, seat_mark

#: What follows a name at the head of a line, as in `**Jo** (blue):`.
_TO_THE_COLON = r"(?=[\s*_`]*(?:\([^()]*\)[\s*_`]*)?:)"
#: What precedes an item of a list, as in `result: 1. Jo 25, 2. Kim 11`.
_TO_AN_ITEM = re.compile(r"(?:^[^:]*:|[,;])[\s*_`-]*(?:[1-7][.)] [\s*_`]*)?$")


def _either(names: Collection[str]) -> str:
    """A pattern for any of the names, but not for part of a longer word."""
    each = (
        r"(?<![^\W_])" * name[0].isalnum() + re.escape(name) + r"(?![^\W_])" * name[-1].isalnum()
        for name in sorted(names, key=len, reverse=True)
    )
    return f"(?i:{'|'.join(each)})"


class People:
    """A name that two people share, or that is that of a faction in the game, stands for nobody."""

    def __init__(self, names: Mapping[Faction, str], playing: Collection[Faction] = ()) -> None:
        self.names = names
        bearers: defaultdict[str, set[Faction]] = defaultdict(set)
        for faction, name in names.items():
            if fold(name) not in playing:
                bearers[name].add(faction)
                bearers[fold(name).strip() or name].add(faction)
        self._whose = {name: min(whose) for name, whose in bearers.items() if len(whose) == 1}
        self._pattern = _either(self._whose)

    def __bool__(self) -> bool:
        return bool(self._whose)

    def whose(self, name: str) -> Faction | None:
        return self._whose.get(name) or self._whose.get(fold(name).strip())

    def found_in(self, text: str, *, heading: bool = False) -> Iterator[re.Match[str]]:
        """Each name in a text, or only those that a colon follows."""
        found = re.finditer(self._pattern + _TO_THE_COLON * heading, text) if self else ()
        return (each for each in found if self.whose(each[0]))

    def first_in(self, text: str) -> Faction | None:
        """The person or the faction that a text begins with."""
        found = next(self.found_in(text), None)
        words = scan(self.marked(text, found) if found else text)
        return FACTIONS.get(words[0][0]) if words else None

    def marked(self, text: str, found: re.Match[str]) -> str:
        """The text with a word for the person's faction in place of a name, and just as long."""
        faction = self.whose(found[0])
        assert faction
        return text[: found.start()] + seat_mark(faction).ljust(len(found[0])) + text[found.end() :]

    def readings(self, text: str) -> tuple[str, str]:
        """The text with the names marked that would pass for something else, and with them all.

        A name made of the notation's own words, such as "Mill" or "7", only begins an item.
        """
        first = second = text
        for found in self.found_in(text):
            words = [word for word, _ in scan(found[0])]
            if not FACTIONS.keys().isdisjoint(words) or "#" in found[0][1:]:
                first, second = self.marked(first, found), self.marked(second, found)
            elif any(x[0] == "!" for x in words) or _TO_AN_ITEM.search(second[: found.start()]):
                second = self.marked(second, found)
        return first, second


NOBODY = People({})
