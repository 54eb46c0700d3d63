"""Who plays, in what order, and with which modules (setup.players, setup.order, setup.modules)."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from ..components.mats import BANNED_PAIRS, MOST_PLAYERS
from ..components.memo import memo
from ..components.names import Faction, Mat, Option, Space, Star
from ..components.spaces import spaces_in
from ..errors import IllegalSetup, Reason
from ..model.not_covered import require_covered
from ..model.ruleset import MODULES, Ruleset, expanded
from .chance import mix

_T = TypeVar("_T")
Seating = tuple[tuple[Faction, Mat], ...]


def modules_named(
    names: Iterable[object], needed: Mapping[str, Iterable[object]]
) -> tuple[str, ...]:
    """These, and for each field of a module the first that declares each needed name there."""
    wanted = set()
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a module is given by its name, not by {type(name).__name__}")
        wanted.add(require_covered(name))
    wanted |= {_declaring(field, name) for field, used in needed.items() for name in used}
    return _together(frozenset(wanted))


@memo
def _declaring(field: str, name: object) -> str:
    return next(x.name for x in MODULES.values() if name in [y.name for y in getattr(x, field)])


@memo
def _together(wanted: frozenset[str]) -> tuple[str, ...]:
    on = expanded(wanted)
    for name in on:
        for other, key in MODULES[name].conflicts.items():
            if other in on:
                raise IllegalSetup(Reason(key, one=name, other=other))
    return tuple(name for name in on if name not in MODULES.defaults)


def _shuffled(items: Iterable[_T], rolls: Iterable[int]) -> list[_T]:
    return [item for item, _ in sorted(zip(items, rolls, strict=False), key=lambda pair: pair[1])]


def _check_count(size: int) -> None:
    if not 1 <= size <= MOST_PLAYERS:
        raise IllegalSetup(Reason("setup.players", count=size))


def random_pairs(rules: Ruleset, size: int, seed: int, options: tuple[Option, ...]) -> Seating:
    mats = [mat for mat in rules.mats if mat not in rules.automata]
    _check_count(size)
    if size > (most := min(len(rules.factions), len(mats))):
        raise IllegalSetup(Reason("setup.players/fewer", count=size, most=most))
    rolls = (mix(seed, -roll) for roll in count(1))
    while True:
        dealt = zip(_shuffled(rules.factions, rolls), _shuffled(mats, rolls), strict=False)
        pairs = tuple(dealt)[:size]
        if Option.BANNED_PAIRS in options or not any(pair in BANNED_PAIRS for pair in pairs):
            return pairs


def check_pairs(rules: Ruleset, pairs: Seating, options: tuple[Option, ...]) -> None:
    """setup.players, setup.banned"""
    for names in zip(*pairs, strict=True):
        for name in names:
            if names.count(name) > 1:
                raise IllegalSetup(Reason("setup.players/twice", name=name))
            if name not in rules.factions and name not in rules.mats:
                raise IllegalSetup(Reason("setup.modules", name=name))
    _check_count(len(pairs))
    for faction, mat in pairs:
        if (faction, mat) in BANNED_PAIRS and Option.BANNED_PAIRS not in options:
            raise IllegalSetup(Reason("setup.banned", faction=faction, mat=mat))


def take_bases(
    rules: Ruleset, pairs: Seating, given: Mapping[Faction, Space], seed: int
) -> tuple[tuple[Faction, Space], ...]:
    """fenris.base: for each faction that has none, the base that is given, or else any free one."""
    homes = rules.board._homes
    taken = [homes[faction] for faction, _ in pairs if faction in homes]
    for faction, base in given.items():
        if faction in homes or base in taken or not base.bit & rules.board._bases:
            raise IllegalSetup(Reason("fenris.base", faction=faction, space=base))
        taken.append(base)
    free = (base for base in spaces_in(rules.board._bases) if base not in taken)
    dealt = _shuffled(free, (mix(seed, -roll) for roll in count(1 << 32)))
    homeless = sorted(faction for faction, _ in pairs if faction not in homes)
    return tuple((faction, given.get(faction) or dealt.pop()) for faction in homeless)


def draw_goals(rules: Ruleset, given: tuple[Star, ...] | None, seed: int) -> tuple[Star, ...]:
    """triumph.tiles: the goals that are given, or else any, if this game draws its goals."""
    tiles, size = [star for star, *_ in rules.track.places], rules.track.drawn
    if given is None:
        given = tuple(_shuffled(tiles, (mix(seed, -roll) for roll in count(1 << 33)))[:size])
    elif not size:
        raise IllegalSetup(Reason("triumph.tiles/off"))
    if len(given) != size or any(given.count(star) > tiles.count(star) for star in given):
        raise IllegalSetup(Reason("triumph.tiles", count=size))
    return tuple(sorted(given))


def in_turn_order(rules: Ruleset, pairs: Seating) -> Seating:
    clockwise = sorted(pairs, key=lambda pair: rules.board.home(pair[0]).number)
    first = clockwise.index(min(pairs, key=lambda pair: rules.mats[pair[1]].number))
    return (*clockwise[first:], *clockwise[:first])
