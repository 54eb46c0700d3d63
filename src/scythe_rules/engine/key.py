"""A position as 64 bits.

It is a hash of tuples of whole numbers, which, unlike that of a text, is the same in every process.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import attrs

from ..components.names import Name
from ..model.agenda import Movement
from ..model.state import Player, State, Table, require_state
from ..support.hashing import hash_64
from ..support.storage import Big

_64_BITS = (1 << 64) - 1
_MOST_KEPT = 4096
#: The keys of parts that states share, by identity. Each entry keeps its part alive.
_KEPT: dict[int, tuple[object, int]] = {}


def _shared(part: object, key_of: Callable[[Any], int]) -> int:
    kept = _KEPT.get(id(part))
    if kept is None:
        if len(_KEPT) >= _MOST_KEPT:
            _KEPT.clear()
        kept = _KEPT[id(part)] = (part, key_of(part))
    return kept[1]


def _digest(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=7).digest(), "big")


def _of_table(table: Table) -> int:
    return _digest(attrs.evolve(table, chance=None, seed=None, viewer=None))  # type: ignore[arg-type]


def _codes(names: tuple[Name, ...]) -> tuple[int, ...]:
    return tuple([name.code for name in names]) if names else ()


def _code(name: Name | None) -> int:
    return 0 if name is None else name.code + 1


def _of_player(p: Player) -> int:
    if not p._key:
        mat = (p.abilities, p.upgrades, p.discounts, p.recruits, p.bonuses, p.stars, p.slots)
        parts = (
            (p.faction.code, p.mat.code, _code(p.section), p.factory_card or 0),
            (p.power, p.popularity, p.coins, p.hand, p.objectives),
            (p.character.code, _codes(p.workers), _codes(p.mechs), _codes(p.flags)),
            (_code(p.monument), _code(p.mill), _code(p.mine), _code(p.armory)),
            tuple([_codes(each) for each in mat]),
            _shared(p.traps, _digest) if p.traps else 0,
        )
        object.__setattr__(p, "_key", hash_64(parts))
    return p._key


def _of_movement(now: Movement) -> tuple[object, ...]:
    return (
        now.units_left,
        tuple([(unit.code, space.code) for unit, space in now.spent]),
        _shared(now.attacks, _digest),
        _shared(now.mover, _digest),
        _shared(now.cargo, _digest),
    )


def key(state: State) -> Big:
    """64 bits for a position, for transposition tables and for finding it again.

    States that differ only in the count of turns, the seed or the way of drawing have one key. It
    is the same in every process, on every Python and in both builds.
    """
    require_state(state)
    known: State = state
    parts = (
        tuple([_of_player(player) for player in known.players]),
        (known.phase.code, known.active, known.actor or 0, known.routed, _codes(known.used)),
        (known.encounter_tokens, _shared(known.stocks, hash_64), known.deck, known.discards),
        (_shared(known.table, _of_table), _shared(known.cards, _digest)),
        tuple([_shared(each, _digest) for each in (*known.agenda, known.combat, *known.parts)]),
        _of_movement(known.movement) if known.movement else (),
    )
    return hash_64(parts) & _64_BITS
