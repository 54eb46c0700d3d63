"""The fitted weights: what each input is worth, in coins."""

import json
import pkgutil
from functools import cache
from typing import Any

#: A function that names inputs, and its arguments. A name that is given twice counts twice.
Fact = tuple[Any, ...]
_MOST_FACTS = 50_000


class Weights(dict[Fact, int]):
    """The worth of each fact, in thousandths: a sum of whole numbers is the same in any order."""

    def __init__(self, stored: dict[str, dict[str, float]]) -> None:
        self.odds = stored["odds"]
        self._inputs = {name: round(1000 * worth) for name, worth in stored["inputs"].items()}

    def __missing__(self, fact: Fact) -> int:
        if len(self) >= _MOST_FACTS:
            self.clear()
        total = self[fact] = sum([self._inputs.get(name, 0) for name in fact[0](*fact[1:])])
        return total

    def total(self, facts: list[Fact]) -> float:
        return sum(map(self.__getitem__, facts)) / 1000


@cache
def fitted() -> Weights:
    """Those that `python -m fitting` made."""
    return Weights(json.loads(pkgutil.get_data(__package__, "weights.json") or b""))
