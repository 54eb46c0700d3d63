"""The result of each game, from its record or its sheet, or why it is left out."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, pairwise

import attrs

from .. import Ending, Star, State, score
from ..errors import Reason
from ..notation.faults import UnreadableRecord
from ..records.judging.judge import verdict_of
from ..records.judging.referee import Referee
from ..records.reading.reader import RawGame, parse_game
from ..records.syntax import Facts
from ..rules.cards.piles import lacking
from ..support.parallel import parallel_map
from .files import Found, files_in, games_in
from .sheets.columns import Named
from .sheets.counts import BONUSES
from .sheets.games import Player, SheetGame, place_in

#: Why a game is left out, and then why a file is.
CAUSES = ("illegal", "unfinished", "unverified", "unreadable", "no_game", "not_read")
#: Remarks that only explain a sheet's score table.
_ON_THE_TABLE = ("sheet-tier", "sheet-pairs", "sheet-factory")
#: What may hide the true result. All else that is not checked, the record itself declares.
_UNSURE = ("unread", "gap")


@attrs.frozen
class Place:
    """Where a game or a fault is. `game` is a sheet's label, or the game's number in its file."""

    file: str
    line: int | None = None
    game: str | None = None

    def __str__(self) -> str:
        return place_in(self.file, "", self.line)


@attrs.frozen
class LeftOut:
    """A game or file that is not counted. `rule` is the id of a broken rule."""

    place: Place
    cause: str
    message: str
    rule: str | None = None


@attrs.frozen
class Remark:
    """Something to know about `games` of the counted games, and the places of the first few."""

    message: str
    games: int = 0
    places: tuple[Place, ...] = ()


@attrs.frozen
class Result:
    """A finished game. Only a record that starts from the setup has `stars`."""

    place: Place
    #: In ranking order.
    players: tuple[Player, ...]
    remarks: tuple[Reason, ...]
    ending: Ending | None = None
    rounds: int | None = None
    #: Each with how many its player then had, and the round.
    stars: tuple[tuple[Star, int, int], ...] = ()
    #: If not, only the totals, bids and adjustments of the scores mean anything.
    has_counts: bool = True
    #: Why it counts only on trust, and where.
    doubt: LeftOut | None = None

    @property
    def winners(self) -> int:
        return sum(each.score.place == 1 for each in self.players)


def _placings(states: Iterable[State]) -> Iterator[tuple[Star, int, int]]:
    """From the state before each turn, and the last."""
    for before, after in pairwise(states):
        for then, now in zip(before.players, after.players, strict=True):
            new = enumerate(lacking(then.stars, now.stars), len(then.stars) + 1)
            yield from ((star, order, before.round) for order, star in new)


def _doubt(place: Place, why: Iterable[Reason], lang: str) -> LeftOut | None:
    message = " ".join(each.text(lang) for each in why)
    return LeftOut(place, "unverified", message) if message else None


def _tile_decides(state: State) -> bool:
    tiles = state.rules.tiles if state.bonus is None else ()
    ends = (attrs.evolve(state, table=attrs.evolve(state.table, bonus=tile)) for tile in tiles)
    return len({frozenset(x.faction for x in score(end) if x.place == 1) for end in ends}) > 1


def _of_record(place: Place, raw: RawGame, lang: str) -> Result | LeftOut:
    game = parse_game(raw)
    referee = Referee(game)
    verdict = verdict_of(referee, 1, lang)
    place, state = attrs.evolve(place, line=raw.header), verdict.state
    if verdict.is_refused:
        place = attrs.evolve(place, line=verdict.line or raw.header)
        return LeftOut(place, verdict.verdict, verdict.message, verdict.rule)
    if not verdict.finished:
        return LeftOut(place, "unfinished", verdict.message)
    assert state
    assert referee.start
    names, players = game.names, []
    for each in score(state):
        player = state.player(each.faction)
        level = player.mat.title() if player.mat in state.rules.automata else None
        players.append(Player(names.get(player.faction, level), player.faction, player.mat, each))
    declared = (each.cause for each in verdict.unchecked if each.cause not in _UNSURE)
    remarks = tuple(Reason(f"stats-unchecked-{cause}") for cause in declared)
    doubt = _doubt(place, [Reason("stats-no-tile")] * _tile_decides(state), lang)
    if unsure := next((each for each in verdict.unchecked if each.cause in _UNSURE), None):
        doubt = LeftOut(attrs.evolve(place, line=unsure.line), "unverified", unsure.message)
    result = Result(place, tuple(players), remarks, state.ending, doubt=doubt)
    if any(isinstance(x.content, Facts) and x.content.kind == "position" for x in game.lines):
        return attrs.evolve(result, remarks=(*remarks, Reason("stats-position")))
    states = chain([referee.start], (after for *_, after in referee.played), [state])
    rounds = -(-state.turn // len(players))
    return attrs.evolve(result, rounds=rounds, stars=tuple(_placings(states)))


def _bonus_decides(game: SheetGame) -> bool:
    first, *others = game.scores
    near = (first.total - each.total <= BONUSES[-1] for each in others if not each.resigned)
    return first.structure_bonus is None and not game.is_marked and any(near)


def _of_sheet(place: Place, game: SheetGame, lang: str) -> Result | LeftOut:
    place = Place(place_in(place.file, game.tab, None), game.line, game.label or place.game)
    if game.fault or game.wrong:
        cause = game.verdict if game.fault or game.scores else "unfinished"
        return LeftOut(place, cause, game.why_not_legal(lang))
    remarks = tuple(each for each in game.remarks if each.key not in _ON_THE_TABLE)
    doubt = _doubt(place, [*game.doubts, *[Reason("stats-no-bonus")] * _bonus_decides(game)], lang)
    return Result(place, game.players, remarks, None, game.rounds, (), game.has_counts, doubt)


def _judged(found: Found, lang: str) -> tuple[Result | LeftOut | Remark, float]:
    place, game = Place(found.file, game=str(found.number)), found.game
    if isinstance(game, Reason):
        return Remark(game.text(lang), 1, (Place(found.file),)), 0
    if isinstance(game, UnreadableRecord):
        # The file may have been meant as a sheet.
        reason = Reason("stats-neither") if game.reason.key == "read/no-game" else game.reason
        return LeftOut(Place(found.file, game.line), "no_game", reason.text(lang)), 1
    if isinstance(game, SheetGame):
        return _of_sheet(place, game, lang), found.share
    return _of_record(place, game, lang), found.share


def results(
    paths: Sequence[str], lang: str, encoding: str | None, named: Named, executor: Executor | None
) -> Iterator[tuple[Result | LeftOut | Remark, float]]:
    """In order, each with its share of the work. No state comes back from a worker: it is heavy."""
    files, others = files_in(paths)
    found = (each for file in files for each in games_in(file, encoding, named))
    for game, share in parallel_map(partial(_judged, lang=lang), found, executor, batch=4):
        yield game, share / len(files)
    for file in others:
        yield LeftOut(Place(file), "not_read", Reason("stats-not-read").text(lang)), 0
