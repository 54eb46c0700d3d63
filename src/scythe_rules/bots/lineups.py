"""The factions, mats and modules of a run's games: fixed, or dealt by the seed."""

from collections.abc import Iterable

import attrs

from .. import Faction, Mat, State, new_game
from ..errors import Reason, ScytheError

Pair = tuple[Faction, Mat]
LEVELS = ("autometta", "automa", "automaszyna", "ultimaszyna")


def without_automa(modules: Iterable[str]) -> list[str]:
    """The modules that can be played without the Automa at the table."""
    return [name for name in modules if name not in ("automa", "long-reach")]


@attrs.frozen
class Lineup:
    options: tuple[str, ...]
    modules: tuple[str, ...]
    #: The bots' factions and mats, or none to have them dealt.
    pairs: tuple[Pair, ...]
    #: The Automa's levels if it plays, and its faction unless that is dealt.
    levels: tuple[Mat, ...]
    automa: Faction | None

    def deal(self, bots: int, level: Mat | None, seed: int) -> tuple[Pair, ...]:
        """A pair for each bot, and then the Automa's."""
        if not level:
            return self.pairs or self._dealt(bots, seed)
        # Not in turn order, or the bot would mostly get a mat with a low number.
        dealt = self._dealt(2, seed)[:: 1 if seed % 2 else -1]
        own = next(pair for pair in self.pairs or dealt if self.pairs or pair[0] is not self.automa)
        other = next(faction for faction, _ in dealt if faction is not own[0])
        return own, (self.automa or other, level)

    def _dealt(self, size: int, seed: int) -> tuple[Pair, ...]:
        modules = without_automa(self.modules)
        dealt = new_game(size, seed=seed, options=self.options, modules=modules)
        return tuple((each.faction, each.mat) for each in dealt.players)

    def start(self, pairs: Iterable[Pair], seed: int) -> State:
        return new_game(pairs, seed=seed, options=self.options, modules=self.modules)


def lineup_of(
    players: Iterable[tuple[str, str]],
    options: Iterable[str],
    modules: Iterable[str],
    automa: Iterable[str],
) -> Lineup:
    """From the arguments of `arena` and `selfplay`."""
    automa = [automa] if isinstance(automa, str) else automa
    lists = {"players": players, "options": options, "modules": modules, "automa": automa}
    for name, given in lists.items():
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise TypeError(f"{name} must be a list, not {type(given).__name__}")
    pairs = [_pair(each) for each in players]
    named = [pair for pair in pairs if pair[1] in LEVELS]
    wanted = [level_of(name) for name in automa]
    seats = tuple(pair for pair in pairs if pair not in named)
    levels = tuple(dict.fromkeys(wanted or [level for _, level in named]))
    if len(named) > 1 or (levels and len(seats) > 1):
        raise ScytheError(Reason("run-solo"))
    if named and named[0][1] not in levels:
        raise ScytheError(Reason("run-other-level", level=named[0][1], levels=levels))
    return Lineup(tuple(options), tuple(modules), seats, levels, named[0][0] if named else None)


def _pair(given: tuple[str, str]) -> Pair:
    if isinstance(given, str) or len(given) != 2:
        raise TypeError(f"each player is a (faction, mat) pair, not {given!r}")
    return Faction(given[0]), Mat(given[1])


def level_of(name: str) -> Mat:
    if str(name).lower() not in LEVELS:
        raise ScytheError(Reason("run-level", name=str(name)[:80], levels=LEVELS))
    return Mat(name)
