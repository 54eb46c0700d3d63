"""Hypothesis strategies. A failure shrinks to fewer modules, players, pieces and moves."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, compress
from random import Random
from typing import TYPE_CHECKING, Any, TypedDict
from zlib import crc32

import attrs
from typing_extensions import Unpack

from ..components.names import Chance
from ..engine.chance import mix
from ..engine.play import apply
from ..errors import IllegalSetup
from ..model.moves import Move
from ..model.ruleset import MODULES, ruleset_of
from ..model.state import State
from ..support.extras import require
from .positions import STAGES, Players, Setup, guests_of, random_setup, read, seated
from .thinning import thinned
from .walk import choose

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
else:
    SearchStrategy = Iterable  # So that the annotations can be read without Hypothesis.

_strategies = partial(require, "hypothesis.strategies", extra="testing")


class Arguments(TypedDict, total=False):
    """Those of `random_setup`. Each one that is left out varies, but for the modules."""

    stage: str | None
    players: Players
    options: Iterable[str] | None
    chance: str | None
    modules: Iterable[str] | None


@attrs.frozen
class Game:
    """A setup, and legal moves from it. Its `repr` shows both."""

    setup: Setup
    moves: tuple[Move, ...] = attrs.field(repr=lambda moves: repr([*map(str, moves)]))

    def states(self) -> list[State]:
        """The first state, and the one after each move."""
        return [*accumulate(self.moves, apply, initial=self.setup.new_game())]


def _marks(draw: Any, size: int) -> bytes:
    return bytes(draw(_strategies().binary(min_size=size, max_size=size)))


def _modules(draw: Any, players: Players, options: Any) -> tuple[str, ...]:
    """Some of those that go with each other, and with the arguments."""
    st, named = _strategies(), tuple[str, ...]()
    for name in draw(st.lists(st.sampled_from([*MODULES][1:]), unique=True)):
        with suppress(IllegalSetup):
            seated(Random(0), 0, players, options or (), (*named, name))
            named += (name,)
    return named


def _fewer_seats(setup: Setup, marks: Sequence[int]) -> Setup:
    """A module's own faction stays, and so does the last seat."""
    rules, position = ruleset_of(setup.modules), setup.position
    marked = zip(setup.players, marks, strict=False)
    stay = [pair for pair, mark in marked if mark or rules.automata or pair[0] in guests_of(rules)]
    seats = dict(stay or setup.players[:1])
    if position:
        players = {name: each for name, each in position.players.items() if name in seats}
        to_act = position.to_act if position.to_act in seats else None
        position = attrs.evolve(position, players=players, to_act=to_act)
    return attrs.evolve(setup, players=tuple(seats.items()), position=position)


def _setup(draw: Any, given: dict[str, Any]) -> Setup:
    st, marks, drawn = _strategies(), partial(_marks, draw), dict(given)
    if "modules" not in given:
        drawn["modules"] = _modules(draw, given.get("players"), given.get("options"))
    for name, values in (("stage", STAGES), ("chance", Chance)):
        drawn[name] = given.get(name) or draw(st.sampled_from(values))
    # The seed says where each part would lie, and the marks which parts there are.
    setup = random_setup(Random(draw(st.integers(0, 2**32))), **drawn)
    if "options" not in given:
        setup = attrs.evolve(setup, options=tuple(compress(setup.options, marks(3))))
    if setup.position and drawn["stage"] != "start":
        position = thinned(setup.position, marks, stars_stay="stage" in given)
        setup = attrs.evolve(setup, position=position)
    if "players" not in given:
        setup = _fewer_seats(setup, marks(len(setup.players)))
    try:
        setup.new_game()
    except IllegalSetup:
        require("hypothesis", extra="testing").reject()
    return setup


def setups(**arguments: Unpack[Arguments]) -> SearchStrategy[Setup]:
    """Valid setups. The arguments are those of `random_setup`: each one left as None varies."""
    composite, given = _strategies().composite, {"modules": (), **arguments}
    given = {name: read(each) for name, each in given.items() if each is not None}
    # Checks the arguments now, where the mistake is.
    strict: dict[str, Any] = {"options": (), "modules": None, **given}
    random_setup(Random(0), **strict)
    strategy: SearchStrategy[Setup] = composite(_setup)(given)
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
        choice = _marks(draw, 1)[0] if state.to_act else len(moves)
        left -= bool(state.to_act)
        moves.append(choose(state, _Choice(setup.seed << 8 | choice)))
        state = apply(state, moves[-1])
    return Game(setup, tuple(moves))


def games(*, max_moves: int = 100, **arguments: Unpack[Arguments]) -> SearchStrategy[Game]:
    """One of `setups`, and then up to `max_moves` moves."""
    if not isinstance(max_moves, int) or max_moves < 0:
        raise ValueError(f"max_moves must be a whole number, 0 or more, not {max_moves!r}")
    strategy: SearchStrategy[Game] = _strategies().composite(_game)(setups(**arguments), max_moves)
    return strategy


def states(*, max_moves: int = 100, **arguments: Unpack[Arguments]) -> SearchStrategy[State]:
    """Valid states in any phase, even the end: where one of `games` leads."""
    return games(max_moves=max_moves, **arguments).map(last_state)


def last_state(game: Game) -> State:
    """Hypothesis shows a failing state as this call, and so shows the game."""
    return game.states()[-1]
