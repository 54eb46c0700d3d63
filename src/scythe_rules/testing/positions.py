"""Random setups: who plays, with which modules, and from which position."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import attrs

from ..components.mats import MOST_MECHS, MOST_PLAYERS
from ..components.names import Ability, Chance, Faction, Mat, Option
from ..engine.seating import Seating, modules_named, random_pairs
from ..engine.setup import new_game
from ..errors import IllegalSetup
from ..model.position import PlayerPosition, Position
from ..model.ruleset import Ruleset, ruleset_of
from ..model.state import Player, State
from ..modules import vesna
from .builder import PROGRESS
from .module_pieces import ModuleBuilder

STAGES = ("start", *PROGRESS)
Players = int | Iterable[tuple[str, str]] | None


@attrs.frozen
class Setup:
    """The arguments of one call of `new_game`. Its `repr` is all that it takes to repeat a test."""

    players: tuple[tuple[Faction, Mat], ...]
    seed: int
    options: tuple[Option, ...]
    chance: Chance
    position: Position | None
    modules: tuple[str, ...] = ()

    def new_game(self) -> State:
        """The state that these arguments give."""
        return new_game(**attrs.asdict(self, recurse=False))


def random_setup(
    rng: Random,
    *,
    stage: str | None = None,
    players: Players = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    modules: Iterable[str] | None = (),
) -> Setup:
    """A valid setup of a game that is not over. Whatever is left as None is picked at random.

    Args:
        rng: The only source of randomness.
        stage: `"start"` for the normal setup; `"early"`, `"mid"` or `"late"` for a position. Late
            players have three to five stars.
        players: As for `new_game`. Likewise `options` and `chance`.
        modules: Their names, or None for any combination that goes with the other arguments.
            Unless `players` gives pairs, `"fenris"` and `"vesna"` seat those factions, and
            `"automa"` seats the Automa at any level. `"slots"` deals any four abilities.
    """
    if stage is None:
        stage = rng.choice(STAGES)
    if stage not in STAGES:
        raise ValueError(f"unknown stage {stage!r}: choose from {', '.join(STAGES)}")
    seed = rng.getrandbits(32)
    start, named = _table(rng, seed, read(players), read(options), read(modules))
    mode = rng.choice(list(Chance)) if chance is None else Chance(chance)
    pairs = tuple((player.faction, player.mat) for player in start.players)
    slots = {
        player.faction: PlayerPosition(slots=four)
        for player in start.players
        if (four := _slots(rng, start, player, "slots" in named, begun=stage != "start"))
    }
    position = Position(players=slots) if slots else None
    setup = Setup(pairs, seed, start.options, Chance.UNKNOWN, position, start.modules)
    if stage != "start":
        position = ModuleBuilder(rng, setup.new_game() if slots else start, stage, mode).position()
    return attrs.evolve(setup, chance=mode, position=position)


def read(argument: Any) -> Any:
    """An argument that can be used again, although it was given as an iterator."""
    return tuple(argument) if isinstance(argument, Iterator) else argument


def _table(
    rng: Random, seed: int, players: Any, options: Any, modules: Any
) -> tuple[State, tuple[str, ...]]:
    """A game that has the players, options and modules, and the modules that were named for it."""
    if modules is not None:
        return seated(rng, seed, players, options, modules), tuple(modules)
    # Wrong arguments are refused here. Others go with some combination, if only the empty one.
    seated(rng, seed, players, options, ())
    while True:
        named = _any_modules(rng)
        with suppress(IllegalSetup):
            return seated(rng, seed, players, options, named), named


def _any_modules(rng: Random) -> tuple[str, ...]:
    if rng.random() < 0.3:
        odds = {"automa": 1, "long-reach": 0.4}
    else:
        track = rng.choice(("war-track", "peace-track", "triumph-tiles"))
        odds = {track: 0.75, "rivals": 0.4, "fenris": 0.5, "vesna": 0.4}
    odds |= {"slots": 0.4, "more-tiles": 0.3, "no-invaders": 0.1}
    return tuple(name for name, share in odds.items() if rng.random() < share)


def guests_of(rules: Ruleset) -> list[Faction]:
    return [faction for faction in rules.factions if faction not in rules.board._homes]


def seated(rng: Random, seed: int, players: Any, options: Any, modules: Iterable[str]) -> State:
    """With unknown cards nothing is dealt: this only checks the arguments and seats everybody."""
    rules = ruleset_of(modules_named([modules] if isinstance(modules, str) else modules, {}))
    guests = guests_of(rules)
    if players is None:
        most = min(MOST_PLAYERS, len(rules.mats))
        players = 2 if rules.automata else rng.randint(len(guests) or 1, most)
    if isinstance(players, int) and (guests or rules.automata):
        players = _pairs(rng, rules, players, guests)
    seat = partial(new_game, players, seed=seed, chance=Chance.UNKNOWN, modules=modules)
    if options is None:
        options = [each for each in Option if rng.random() < 0.25]
        with suppress(IllegalSetup):
            return seat(options=options)
        # The Automa takes no bribes.
        options = [each for each in options if each is not Option.BRIBES]
    return seat(options=options)


def _pairs(rng: Random, rules: Ruleset, size: int, guests: list[Faction]) -> Seating:
    """Pairs with the Automa among them, or the `guests`, as far as there is room."""
    while True:
        pairs = random_pairs(rules, size, rng.getrandbits(32), ())
        if rules.automata:
            return (*pairs[1:], (pairs[0][0], rng.choice(list(rules.automata))))
        if sum(faction in guests for faction, _ in pairs) == min(size, len(guests)):
            return pairs


def _slots(
    rng: Random, start: State, player: Player, any_four: bool, *, begun: bool
) -> tuple[Ability, ...]:
    """Abilities other than the printed ones: by the house rule, or as Vesna has chosen."""
    if any_four and not player._traits.plays_turn:
        return tuple(rng.sample(start.rules.mech_abilities(), MOST_MECHS))
    if begun and player.faction is vesna.VESNA:
        kept = [ability for ability in vesna.PRINTED if rng.random() < 0.7]
        return (*kept, *rng.sample(vesna.TOKENS, MOST_MECHS - len(kept)))
    return ()
