"""Hypothesis strategies. They shrink towards fewer players, earlier stages and fewer moves."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from ..components.mats import MOST_PLAYERS
from ..components.names import Chance, Option
from ..extras import require
from ..model.state import State
from .positions import STAGES, Setup, random_setup
from .walk import random_walk

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _strategies() -> Any:
    return require("hypothesis.strategies", extra="testing")


def setups(
    *,
    stage: str | None = None,
    players: int | Iterable[tuple[str, str]] | None = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
) -> SearchStrategy[Setup]:
    """Valid setups. The arguments are those of `random_setup`: each one left as None varies."""
    st = _strategies()
    # Checks the arguments now, where the mistake is, and reads each iterable only once.
    given = random_setup(
        Random(0), stage=stage, players=players, options=options or (), chance=chance
    )
    if players is None:
        seats = st.integers(1, MOST_PLAYERS)
    else:
        seats = st.just(given.players if isinstance(players, Iterable) else players)
    agreed = st.sets(st.sampled_from(Option)).map(sorted)
    strategy: SearchStrategy[Setup] = st.builds(
        random_setup,
        st.integers(0, 2**32).map(Random),
        stage=st.sampled_from(STAGES) if stage is None else st.just(stage),
        players=seats,
        options=agreed if options is None else st.just(given.options),
        chance=st.sampled_from(Chance) if chance is None else st.just(chance),
    )
    return strategy


def states(
    *,
    stage: str | None = None,
    players: int | Iterable[tuple[str, str]] | None = None,
    options: Iterable[str] | None = None,
    chance: str | None = None,
    max_moves: int = 100,
) -> SearchStrategy[State]:
    """Valid states in any phase, even the end: one of `setups`, then up to `max_moves` moves."""
    st = _strategies()
    if not isinstance(max_moves, int) or max_moves < 0:
        raise ValueError(f"max_moves must be a whole number, 0 or more, not {max_moves!r}")
    strategy: SearchStrategy[State] = st.builds(
        _played,
        setups(stage=stage, players=players, options=options, chance=chance),
        st.integers(0, max_moves),
    )
    return strategy


def _played(setup: Setup, moves: int) -> State:
    start = setup.new_game()
    walk = islice(random_walk(start, Random(setup.seed)), moves)
    return [start, *(state for _, state in walk)][-1]
