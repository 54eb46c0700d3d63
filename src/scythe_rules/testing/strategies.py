"""Hypothesis strategies. A failure shrinks to fewer modules, players, pieces and moves."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate, compress
from random import Random
from typing import TYPE_CHECKING, Any
from zlib import crc32

import attrs

from ..components.mats import BANNED_PAIRS, MOST_PLAYERS
from ..components.names import Chance, Faction, Mat, Space
from ..engine.chance import mix
from ..engine.play import apply
from ..engine.seating import Seating, modules_named
from ..errors import IllegalSetup
from ..model.moves import Move
from ..model.ruleset import MODULES, Ruleset, ruleset_of
from ..model.state import State
from ..support.extras import require
from .positions import STAGES, Players, Setup, guests_of, random_setup, read, seated
from .thinning import ROWS, thinned
from .walk import choose

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@attrs.frozen
class Game:
    """A setup, and legal moves from it. Its `repr` shows both."""

    setup: Setup
    moves: tuple[Move, ...] = attrs.field(repr=lambda moves: repr([*map(str, moves)]))

    def states(self) -> list[State]:
        """The first state, and the one after each move."""
        return [*accumulate(self.moves, apply, initial=self.setup.new_game())]


def _strategies() -> Any:
    return require("hypothesis.strategies", extra="testing")


def _bytes(size: int) -> Any:
    return _strategies().binary(min_size=size, max_size=size)


def _one(draw: Any, given: Any, options: Iterable[Any]) -> Any:
    return draw(_strategies().sampled_from([*options])) if given is None else given


def _modules(draw: Any, players: Any, options: Any) -> tuple[str, ...]:
    """Some of those that go with each other, and with the arguments."""
    st, named = _strategies(), tuple[str, ...]()
    for name in draw(st.lists(st.sampled_from([*MODULES][1:]), unique=True)):
        with suppress(IllegalSetup):
            seated(Random(0), 0, players, options or (), (*named, name))
            named += (name,)
    return named


def _seats(draw: Any, rules: Ruleset, guests: list[Faction], size: int | None) -> Seating:
    """Seat by seat, with the modules' own factions first."""
    mats = [mat for mat in rules.mats if mat not in rules.automata]
    sizes = range(len(guests) or 1, min(MOST_PLAYERS, len(mats)) + 1)
    size = 2 if rules.automata else _one(draw, size, sizes)
    factions = guests[:size]
    while len(factions) < size:
        factions.append(_one(draw, None, (x for x in rules.factions if x not in factions)))
    pairs: dict[Faction, Mat] = {}
    # Those that cannot have every mat pick first.
    for faction in sorted(factions, key=lambda faction: faction not in dict(BANNED_PAIRS)):
        free = (x for x in mats if x not in pairs.values() and (faction, x) not in BANNED_PAIRS)
        pairs[faction] = _one(draw, None, rules.automata if rules.automata and pairs else free)
    return tuple(pairs.items())


def _setup(draw: Any, stage: Any, players: Any, options: Any, chance: Any, modules: Any) -> Setup:
    named = _modules(draw, players, options) if modules is None else modules
    rules = ruleset_of(modules_named(named, {}))
    guests, counted = guests_of(rules), players is None or isinstance(players, int)
    pairs = _seats(draw, rules, guests, players) if counted else players
    # The seed says where each part would lie, and the marks which parts there are.
    rng = Random(draw(_strategies().integers(0, 2**32)))
    more = {"stage": _one(draw, stage, STAGES), "chance": _one(draw, chance, Chance)}
    setup = random_setup(rng, players=pairs, options=options, modules=named, **more)
    if options is None:
        setup = attrs.evolve(setup, options=tuple(compress(setup.options, draw(_bytes(3)))))
    if setup.position and more["stage"] != "start":
        marks = {faction: [draw(_bytes(8)) for _ in range(ROWS)] for faction, _ in setup.players}
        if players is None and not rules.automata:
            staying = {x: rows for x, rows in marks.items() if rows[-1][-1] or x in guests}
            marks = staying or dict([*marks.items()][:1])
        position = thinned(setup.position, marks, draw(_bytes(len(Space))), stars_stay=bool(stage))
        left = tuple(pair for pair in setup.players if pair[0] in marks)
        setup = attrs.evolve(setup, players=left, position=position)
    try:
        setup.new_game()
    except IllegalSetup:
        require("hypothesis", extra="testing").reject()
    return setup


def setups(
    *,
    stage: str | None = None,
    players: Players = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    modules: Iterable[str] | None = (),
) -> SearchStrategy[Setup]:
    """Valid setups. The arguments are those of `random_setup`: each one left as None varies."""
    composite = _strategies().composite
    given: dict[str, Any] = {"stage": stage, "chance": chance}
    given |= {"players": read(players), "options": read(options), "modules": read(modules)}
    # Checks the arguments now, where the mistake is.
    strict: dict[str, Any] = given | {"options": given["options"] or ()}
    random_setup(Random(0), **strict)
    strategy: SearchStrategy[Setup] = composite(_setup)(**given)
    return strategy


class _Choice(Random):
    """Ranks the moves, so that the same one is picked while others come and go."""

    def choice(self, moves: Any) -> Any:
        salt = self.getrandbits(32)
        return min(moves, key=lambda move: mix(salt, crc32(str(move).encode())))


def _game(draw: Any, starts: SearchStrategy[Setup], max_moves: int) -> Game:
    setup, moves = draw(starts), list[Move]()
    state, left = setup.new_game(), draw(_strategies().integers(0, max_moves))
    while left and len(moves) < max_moves and not state.is_over:
        # Draws use up no choice, since there are fewer of them once a seat or a card has gone.
        choice = draw(_bytes(1))[0] if state.to_act else len(moves)
        left -= bool(state.to_act)
        moves.append(choose(state, _Choice(setup.seed << 8 | choice)))
        state = apply(state, moves[-1])
    return Game(setup, tuple(moves))


def games(
    *,
    stage: str | None = None,
    players: Players = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    modules: Iterable[str] | None = (),
    max_moves: int = 100,
) -> SearchStrategy[Game]:
    """One of `setups`, and then up to `max_moves` moves."""
    starts = setups(stage=stage, players=players, options=options, chance=chance, modules=modules)
    if not isinstance(max_moves, int) or max_moves < 0:
        raise ValueError(f"max_moves must be a whole number, 0 or more, not {max_moves!r}")
    strategy: SearchStrategy[Game] = _strategies().composite(_game)(starts, max_moves)
    return strategy


def states(
    *,
    stage: str | None = None,
    players: Players = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    modules: Iterable[str] | None = (),
    max_moves: int = 100,
) -> SearchStrategy[State]:
    """Valid states in any phase, even the end: where one of `games` leads."""
    return games(
        stage=stage,
        players=players,
        options=options,
        chance=chance,
        modules=modules,
        max_moves=max_moves,
    ).map(last_state)


def last_state(game: Game) -> State:
    """Hypothesis shows a failing state as this call, and so shows the game."""
    return game.states()[-1]
