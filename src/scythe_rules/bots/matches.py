"""Many games between bots. Each depends only on the seed and its number, wherever it is played."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

import attrs

from ..components.names import Option
from ..engine.chance import mix
from ..engine.setup import new_game
from ..model.state import State
from ..parallel import ordered_map, unordered_map
from ..records.text import printable
from ..rules.scoring import score
from .entrants import Entrant, maker_of, name_of
from .game import play_game
from .outcomes import Forfeit, Outcome, Seat
from .standings import Standings, Tally

#: The default limit. Random play, the slowest, takes about 50 to 150 rounds.
MOST_ROUNDS = 1000
_DEAL, _CARDS, _BOTS = range(3)


@attrs.frozen
class Match:
    """All that a worker needs to play any game of a run."""

    entrants: tuple[Entrant, ...]
    names: tuple[str, ...]
    seed: int
    options: tuple[Option, ...]
    max_turns: int
    #: Whether the same factions and mats are played once with each bot in each seat.
    rotate: bool
    write: bool

    def play(self, number: int) -> Outcome:
        size = len(self.entrants)
        deal, shift = divmod(number - 1, size if self.rotate else 1)
        order = [(seat + shift) % size for seat in range(size)]
        dealt = new_game(size, seed=self._seed(_DEAL, deal), options=self.options)
        pairs = [(each.faction, each.mat) for each in dealt.players]
        start = new_game(pairs, seed=self._seed(_CARDS, number), options=self.options)
        seeds = [self._seed(_BOTS + seat, number) for seat in range(size)]
        entrants = [self.entrants[index] for index in order]
        names = [self.names[index] for index in order]
        moves, end, failure = play_game(start, entrants, seeds, self.max_turns)
        forfeit = None
        if failure:
            forfeit = Forfeit(number, names[failure.seat], pairs[failure.seat][0], failure.reason)
        seats = _seats(end, names, forfeit)
        outcome = Outcome(number, seats, end.turn, end.is_over, forfeit, record=None)
        if not self.write:
            return outcome
        from .. import records

        game = records.from_moves(start, moves, self._headers(outcome))
        return attrs.evolve(outcome, record=records.dumps([game]))

    def _seed(self, purpose: int, number: int) -> int:
        return mix(mix(self.seed, purpose), number) >> 16

    def _headers(self, outcome: Outcome) -> dict[str, str]:
        headers = {
            "event": f"game {outcome.number} of seed {self.seed}",
            "names": ", ".join(f"{seat.faction.title()} {seat.bot}" for seat in outcome.seats),
        }
        if outcome.forfeit:
            headers["forfeit"] = f"{outcome.forfeit.faction.title()} {outcome.forfeit.reason}"
        elif not outcome.finished:
            headers["stopped"] = f"at the limit of {self.max_turns} turns"
        return {name: printable(text) for name, text in headers.items()}


def _seats(state: State, names: Sequence[str], forfeit: Forfeit | None) -> tuple[Seat, ...]:
    """The ranking as the game stands, except that a bot which forfeits is last."""
    scores = {each.faction: each for each in score(state)}
    out = forfeit.faction if forfeit else None
    places = [each.place for each in scores.values() if each.faction is not out]
    seats = []
    for player, name in zip(state.players, names, strict=True):
        mine = scores[player.faction]
        ahead = len(places) if player.faction is out else sum(p < mine.place for p in places)
        seats.append(Seat(name, player.faction, player.mat, mine.total, 1 + ahead))
    return tuple(seats)


def _whole(value: Any, name: str, least: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if least is not None and value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return operator.index(value)


def _match(
    bots: Iterable[Entrant],
    seed: int,
    options: Iterable[str],
    max_turns: int | None,
    *,
    rotate: bool,
    write: bool,
) -> Match:
    """Check everything here, so that a mistake is an error now and not a thousand forfeits."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a list with one for each seat, not {type(bots).__name__}")
    entrants = tuple(bots)
    agreed = new_game(len(entrants), seed=0, options=options).options
    for entrant in entrants:
        maker_of(entrant)
    names = [name_of(entrant) for entrant in entrants]
    if rotate:
        repeats = [names[:index].count(name) for index, name in enumerate(names)]
        names = [f"{name} ({n + 1})" if n else name for name, n in zip(names, repeats, strict=True)]
    limit = MOST_ROUNDS * len(entrants) if max_turns is None else _whole(max_turns, "max_turns", 1)
    return Match(entrants, tuple(names), _whole(seed, "seed"), agreed, limit, rotate, write)


def selfplay(
    bots: Iterable[Entrant],
    *,
    games: int = 1,
    seed: int = 0,
    options: Iterable[str] = (),
    max_turns: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Outcome]:
    """Play games with factions and mats dealt at random, and give each with its record, in order.

    Args:
        bots: One for each seat, in turn order: anything that `make_bot` takes.
        games: How many games.
        seed: Settles every deal, every draw and the bots' own seeds.
        options: As for `new_game`.
        max_turns: Stops a game after so many turns of all players together. By default, 1,000
            for each player.
        executor: Where to play. The results are the same on any.
    """
    match = _match(bots, seed, options, max_turns, rotate=False, write=True)
    return ordered_map(match.play, range(1, _whole(games, "games", 1) + 1), executor)


def arena(
    bots: Iterable[Entrant],
    *,
    games: int = 100,
    seed: int = 0,
    options: Iterable[str] = (),
    max_turns: int | None = None,
    executor: Executor | None = None,
    on_game: Callable[[Outcome], object] | None = None,
    records: bool = False,
) -> Standings:
    """Play bots against each other at one table, with seats rotated, and count their wins.

    Args:
        bots: Two to seven: anything that `make_bot` takes.
        games: How many games. A multiple of the number of bots gives each the same seats.
        seed: Settles every deal, every draw and the bots' own seeds.
        options: As for `new_game`.
        max_turns: As for `selfplay`. A game that is stopped is scored as it stands.
        executor: Where to play. The standings are the same on any.
        on_game: Called with each game's outcome as soon as it ends.
        records: Whether those outcomes hold the games' records.
    """
    match = _match(bots, seed, options, max_turns, rotate=True, write=records)
    if len(match.entrants) < 2:
        raise ValueError("an arena needs at least two bots")
    tally, numbers = Tally(), range(1, _whole(games, "games", 1) + 1)
    with closing(unordered_map(match.play, numbers, executor)) as outcomes:
        for outcome in outcomes:
            tally.add(outcome)
            if on_game:
                on_game(outcome)
    return tally.standings()
