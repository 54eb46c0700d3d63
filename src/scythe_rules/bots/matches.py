"""Many games between bots. Each depends only on the seed and its number, wherever it is played."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from hashlib import blake2b
from secrets import randbits
from typing import Any, NamedTuple

import attrs

from .. import Faction, Mat, State, score
from ..engine.chance import mix
from ..errors import Reason, ScytheError
from ..support.parallel import parallel_map
from ..support.text import printable
from .entrants import Entrant, maker_of, name_of
from .game import play_game
from .lineups import Lineup, lineup_of
from .outcomes import Forfeit, Outcome, Seat
from .standings import Standings, Tally

#: The default limit. Random play, the slowest, takes about 50 to 150 rounds.
MOST_ROUNDS = 1000
_DEAL, _CARDS = range(2)


class _Table(NamedTuple):
    """Who plays one game: each bot with its name, and perhaps the Automa at some level."""

    bots: Sequence[tuple[str, Entrant]]
    level: Mat | None = None


@attrs.frozen
class _Run:
    """All that a worker needs to play any game of a run."""

    #: Each of these plays each deal of factions and mats.
    tables: Sequence[_Table]
    lineup: Lineup
    seed: int
    max_turns: int
    write: bool

    def play(self, number: int) -> Outcome:
        start, seated = self.set_up(number)
        names = {each.faction: str(each.mat) for each in start.players}
        names |= {faction: name for faction, (name, _) in seated.items()}
        bots = {
            each.faction: (seated[each.faction][1], self._bot_seed(number, seat))
            for seat, each in enumerate(start.players)
            if each.faction in seated
        }
        moves, end, failure = play_game(start, bots, self.max_turns)
        forfeit = Forfeit(number, names[failure.faction], *failure) if failure else None
        seats = _seats(end, names, forfeit)
        outcome = Outcome(number, seats, end.turn, end.is_over, forfeit, None, self.seed)
        if not self.write:
            return outcome
        from .. import records

        game = records.from_moves(start, moves, self._headers(outcome))
        return attrs.evolve(outcome, record=records.dumps([game]))

    def set_up(self, number: int) -> tuple[State, dict[Faction, tuple[str, Entrant]]]:
        deal, shift = divmod(number - 1, len(self.tables))
        bots, level = self.tables[shift]
        pairs = self.lineup.deal(len(bots), level, self._seed(_DEAL, deal))
        if (seats := len(pairs) - bool(level)) != len(bots):
            raise ScytheError(Reason("run-seats", bots=len(bots), seats=seats))
        start = self.lineup.start(pairs, self._seed(_CARDS, number))
        factions = [faction for faction, _ in pairs]
        if len(self.tables) == 1 and not (self.lineup.pairs or level):
            # Self-play seats its bots in turn order, which the base of Vesna or Fenris may change.
            factions = [each.faction for each in start.players]
        return start, dict(zip(factions, bots, strict=False))

    def _seed(self, purpose: int, number: int) -> int:
        return mix(mix(self.seed, purpose), number) >> 16

    def _bot_seed(self, number: int, seat: int) -> int:
        """By a one-way hash, since `mix` can be run backwards to the seed that deals the cards."""
        digest = blake2b(f"{self.seed:x} {number} {seat}".encode(), digest_size=6).digest()
        return int.from_bytes(digest, "big")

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


def _seats(state: State, names: Mapping[Faction, str], forfeit: Forfeit | None) -> tuple[Seat, ...]:
    """The ranking as the game stands, except that a bot which forfeits is last."""
    scores = {each.faction: each for each in score(state)}
    out = forfeit.faction if forfeit else None
    places = [each.place for each in scores.values() if each.faction is not out]
    seats = []
    for player in state.players:
        mine = scores[player.faction]
        ahead = len(places) if player.faction is out else sum(p < mine.place for p in places)
        seats.append(Seat(names[player.faction], player.faction, player.mat, mine.total, 1 + ahead))
    return tuple(seats)


def _whole(value: Any, name: str, least: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if least is not None and value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return operator.index(value)


def _named(bots: Iterable[Entrant]) -> list[tuple[str, Entrant]]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a list with one for each seat, not {type(bots).__name__}")
    entrants = tuple(bots)
    for entrant in entrants:
        maker_of(entrant)
    return [(name_of(entrant), entrant) for entrant in entrants]


def _run(
    tables: Sequence[_Table],
    lineup: Lineup,
    seed: int | None,
    max_turns: int | None,
    *,
    write: bool,
) -> _Run:
    """Check everything here, so that a mistake is an error now and not a thousand forfeits."""
    size = len(tables[0].bots) + bool(lineup.levels)
    limit = MOST_ROUNDS * size if max_turns is None else _whole(max_turns, "max_turns", 1)
    run = _Run(tables, lineup, randbits(64) if seed is None else _whole(seed, "seed"), limit, write)
    run.set_up(1)
    return run


def selfplay(
    bots: Iterable[Entrant],
    *,
    games: int = 1,
    seed: int | None = None,
    players: Iterable[tuple[str, str]] = (),
    options: Iterable[str] = (),
    modules: Iterable[str] = (),
    automa: Iterable[str] = (),
    max_turns: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Outcome]:
    """Play games, and give each with its record, in order.

    Args:
        bots: One for each seat, in turn order or in that of `players`: anything that `make_bot`
            takes.
        games: How many games.
        seed: Settles every deal, every draw and the bots' own seeds. By default a fresh one is
            taken, which each outcome and its record give.
        players: A (faction, mat) pair for each bot, and perhaps the Automa's, with its level in
            place of a mat. By default they are dealt for each game.
        options: As for `new_game`.
        modules: Likewise.
        automa: A level of the Automa, for one bot to meet; or several, which it meets in turn.
        max_turns: Stops a game after so many turns of all players together. By default, 1,000
            for each player.
        executor: Where to play. The results are the same on any.
    """
    lineup, named = lineup_of(players, options, modules, automa), _named(bots)
    tables = [_Table(named, level) for level in lineup.levels] or [_Table(named)]
    run = _run(tables, lineup, seed, max_turns, write=True)
    return parallel_map(run.play, range(1, _whole(games, "games", 1) + 1), executor)


def _arena_tables(entrants: Iterable[Entrant], levels: Sequence[Mat]) -> list[_Table]:
    named = _named(entrants)
    bots = []
    for index, (name, entrant) in enumerate(named):
        repeats = [earlier for earlier, _ in named[:index]].count(name)
        bots.append((f"{name} ({repeats + 1})" if repeats else name, entrant))
    if levels:
        tables = [_Table([(f"{name} vs {x}", bot)], x) for name, bot in bots for x in levels]
    else:
        tables = [_Table(bots[shift:] + bots[:shift]) for shift in range(len(bots))]
    return tables or [_Table([], *levels[:1])]


def arena(
    bots: Iterable[Entrant],
    *,
    games: int = 100,
    seed: int | None = None,
    players: Iterable[tuple[str, str]] = (),
    options: Iterable[str] = (),
    modules: Iterable[str] = (),
    automa: Iterable[str] = (),
    max_turns: int | None = None,
    executor: Executor | None = None,
    on_game: Callable[[Outcome], object] | None = None,
    records: bool = False,
) -> Standings:
    """Play bots against each other at one table, with seats rotated, and count their wins.

    Args:
        bots: Two to seven, or any number against the Automa: anything that `make_bot` takes.
        games: How many games. A multiple of the number of bots gives each the same seats.
        seed: As for `selfplay`. The standings give it.
        players: As for `selfplay`, but each bot plays each pair in turn.
        options: As for `new_game`.
        modules: Likewise.
        automa: Levels of the Automa. Each bot then meets each of them alone, in turn, and has a
            win rate for each under a name such as `"greedy vs autometta"`.
        max_turns: As for `selfplay`. A game that is stopped is scored as it stands.
        executor: Where to play. The standings are the same on any.
        on_game: Called with each game's outcome as soon as it ends.
        records: Whether those outcomes hold the games' records.
    """
    lineup = lineup_of(players, options, modules, automa)
    run = _run(_arena_tables(bots, lineup.levels), lineup, seed, max_turns, write=records)
    if len(run.tables) < 2 and not lineup.levels:
        raise ValueError("an arena needs at least two bots, or the Automa")
    tally, numbers = Tally(), range(1, _whole(games, "games", 1) + 1)
    with closing(parallel_map(run.play, numbers, executor, in_order=False)) as outcomes:
        for outcome in outcomes:
            tally.add(outcome)
            if on_game:
                on_game(outcome)
    return tally.standings()
