"""One 64-bit hash of nested tuples of whole numbers, on every Python."""

import sys
from collections.abc import Callable
from typing import Any

_64_BITS = (1 << 64) - 1
_PRIME_1, _PRIME_2, _PRIME_5 = 11400714785074694791, 14029467366897019727, 2870177450012600261


def spelt_out(value: int | tuple[Any, ...]) -> int:
    """What `hash` gives on a 64-bit CPython: a remainder for a number, and xxHash for a tuple."""
    if isinstance(value, int):
        rest = abs(value) % ((1 << 61) - 1)
        return rest if value >= 0 else -2 if rest == 1 else -rest
    bits = _PRIME_5
    for item in value:
        bits = (bits + spelt_out(item) * _PRIME_2) & _64_BITS
        bits = ((bits << 31 | bits >> 33) * _PRIME_1) & _64_BITS
    bits = (bits + (len(value) ^ _PRIME_5 ^ 3527539)) & _64_BITS
    return 1546275796 if bits == _64_BITS else bits - (bits >> 63 << 64)


#: A browser's Python has 32 bits, with which positions collide.
hash_64: Callable[[Any], int] = hash if sys.hash_info.width == 64 else spelt_out
