"""Hypothesis strategies. They shrink towards fewer players, earlier stages and fewer moves."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from ..components.mats import MOST_PLAYERS
from ..components.names import Chance, Option
from ..model.state import State
from ..support.extras import require
from .positions import STAGES, Players, Setup, random_setup, read
from .walk import random_walk

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _strategies() -> Any:
    return require("hypothesis.strategies", extra="testing")


def setups(
    *,
    stage: str | None = None,
    players: Players = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    modules: Iterable[str] | None = (),
) -> SearchStrategy[Setup]:
    """Valid setups. The arguments are those of `random_setup`: each one left as None varies."""
    st = _strategies()
    players, options, modules = read(players), read(options), read(modules)
    # Checks the arguments now, where the mistake is.
    given = random_setup(
        Random(0),
        stage=stage,
        players=players,
        options=options or (),
        chance=chance,
        modules=modules,
    )
    seats, agreed = st.integers(1, MOST_PLAYERS), st.sets(st.sampled_from(Option)).map(sorted)
    if modules is None or given.modules:
        # Two players and no options go with any module. What else does is left to `random_setup`.
        seats, agreed = st.sampled_from([2, None, None]), st.sampled_from([(), None, None])
    strategy: SearchStrategy[Setup] = st.builds(
        random_setup,
        st.integers(0, 2**32).map(Random),
        stage=st.sampled_from(STAGES) if stage is None else st.just(stage),
        players=seats if players is None else st.just(players),
        options=agreed if options is None else st.just(options),
        chance=st.sampled_from(Chance) if chance is None else st.just(chance),
        modules=st.just(modules),
    )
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
    """Valid states in any phase, even the end: one of `setups`, then up to `max_moves` moves."""
    st = _strategies()
    if not isinstance(max_moves, int) or max_moves < 0:
        raise ValueError(f"max_moves must be a whole number, 0 or more, not {max_moves!r}")
    strategy: SearchStrategy[State] = st.builds(
        _played,
        setups(stage=stage, players=players, options=options, chance=chance, modules=modules),
        st.integers(0, max_moves),
    )
    return strategy


def _played(setup: Setup, moves: int) -> State:
    start = setup.new_game()
    walk = islice(random_walk(start, Random(setup.seed)), moves)
    return [start, *(state for _, state in walk)][-1]
