"""Who is who, over many games."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..errors import Reason
from ..notation.vocabulary import fold, quoted, tidy


def _likenesses(name: str) -> set[str]:
    """Two names share one if they differ by an accent, a sign, a slip or a further word."""
    words = re.findall(r"\w+", fold(name[:60]))
    plain = "".join(words)
    # Another digit makes another person.
    slips = {plain[:at] + plain[at + 1 :] for at, x in enumerate(plain) if x.isalpha()}
    return {plain, *words[:1], *(slips if len(plain) > 3 else ())} - {""}


def _is_near(name: str, other: str) -> bool:
    """Not if they have only a first name in common."""
    first, second = (re.findall(r"\w+", fold(each)) for each in (name, other))
    is_shorter = min(len(first), len(second)) == 1
    return is_shorter or bool((_likenesses(name) & _likenesses(other)) - {first[0]})


class People:
    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._alike: dict[str, str] = {}

    def spelling(self, name: str | None) -> str | None:
        """As that person was first written, whatever the letter case and the spaces."""
        if name is None:
            return None
        key = unicodedata.normalize("NFKC", tidy(name)).casefold()
        return self._spellings.setdefault(" ".join(key.split()), name)

    def remarks(self, table: Sequence[str | None]) -> Iterator[Reason]:
        """What an organiser should look at in the names of one game."""
        people = [self.spelling(each) for each in table]
        for written, name in zip(table, people, strict=True):
            if not (written and name):
                yield Reason("stats-nobody")
                continue
            if name != written:
                yield Reason("stats-spelling", written=quoted(written), name=quoted(name))
            if people.count(name) > 1:
                yield Reason("stats-seats", name=quoted(name))
            for other in sorted({self._alike.setdefault(each, name) for each in _likenesses(name)}):
                if other not in people and _is_near(name, other):
                    first, second = sorted(map(quoted, (name, other)))
                    yield Reason("stats-near", name=first, other=second)
