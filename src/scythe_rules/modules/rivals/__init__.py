"""Rivals: stars that wait on an opponent's base for a combat to be won."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

import attrs

from ...components.mats import MOST_PLAYERS, MOST_STARS
from ...components.names import Asset, Faction, Star
from ...errors import Reason
from ...model import released
from ...model.agenda import Job, Rout, Task
from ...model.declarations import Action, Decision, question
from ...model.draft import Draft, answer, keep, task
from ...model.events import Event
from ...model.machine import Stage, new_phase
from ...model.module import Module
from ...model.moves import MOVES, PASS, Move, bags, family, moves_of, new_verb
from ...model.parts import Entry, Facts, Part, part_of
from ...model.ruleset import Ruleset
from ...model.state import Player, State
from ...model.traits import Traits
from ...rules import stars, tracks
from ...rules.bounds import any_seat
from ...rules.cards.piles import lacking
from ...rules.pieces import without
from ...support.storage import replaced
from ..fenris import FENRIS
from ..vesna import VESNA

DECLARE, RECLAIM = new_phase("rivals", Stage.SETUP), new_phase("reclaim", Stage.COMBAT)
_DECLARING, _RECLAIMING = Job.add("rivals"), Job.add("reclaim")
RIVALS = new_verb("rivals", "rivals {}", "factions")
STAR_FROM = new_verb("star-from", "star from {}", "faction")
_FACTIONS = tuple(sorted((*released.FACTIONS, FENRIS, VESNA)))
_REWARD, _MOST = 5, 4


@attrs.frozen
class RivalsDeclared(Event):
    """The opponents on whose bases a player's stars lie, told once everybody has chosen."""

    rivals: tuple[Faction, ...]
    _SHOWS = True


@attrs.frozen
class StarReclaimed(Event):
    """A star has come back from the base of `rival`, to be placed."""

    rival: Faction


@attrs.frozen
class RivalsChoice(Decision):
    """Where to put up to `most` stars, or which of the bases of `rivals` a star comes from."""

    most: int
    rivals: tuple[Faction, ...]


@attrs.frozen
class Rivals(Part):
    #: For each seat, the faction on whose base each of its stars lies (rivals.rival).
    stars: tuple[tuple[Faction, ...], ...]
    #: The seats that have yet to choose. Until then every choice is a secret.
    waiting: tuple[int, ...] = ()

    FACTS: ClassVar = {"rivals": Faction}
    FAULTS: ClassVar = {"rivals.declare": "", "rivals.locked": "stars"}
    FIELDS: ClassVar = {"rivals": (_MOST, range(MOST_PLAYERS), _FACTIONS)}

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        waiting = tuple(seat for seat, each in enumerate(facts) if "rivals" not in each)
        placed = tuple(tuple(sorted(each.get("rivals", ()))) for each in facts)
        game.agenda += tuple(task(_DECLARING, seat) for seat in waiting)
        return cls(placed, waiting)

    def facts(self, state: State, seat: int) -> Facts:
        return {} if seat in self.waiting else {"rivals": self.stars[seat]}

    def with_stars(self, seat: int, rivals: tuple[Faction, ...]) -> Rivals:
        return Rivals(replaced(self.stars, seat, rivals), lacking((seat,), self.waiting))

    def seen_by(self, seat: int) -> Rivals:
        if not self.waiting:
            return self
        return Rivals(tuple(x if n == seat else () for n, x in enumerate(self.stars)), self.waiting)

    def lost_since(self, earlier: Rivals, before: State) -> Iterator[Reason]:
        pairs = zip(self.stars, earlier.stars, strict=True)
        if not earlier.waiting and any(Counter(now) - Counter(then) for now, then in pairs):
            yield Reason("rivals.locked")

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        for other, rivals in enumerate(self.stars):
            for rival in set(rivals).intersection(_FACTIONS):
                yield "rivals", ((other - seat) % seats, rival), rivals.count(rival)


def _most(state: State) -> int:
    return _MOST if "war-track" in state.modules else 2


def _choices(state: State, seat: int) -> list[tuple[Faction, ...]]:
    """rivals.declare. All the stars go in one decision, so that their number stays a secret."""
    player = state.players[seat]
    others = sorted(each.faction for each in state.players if each is not player)
    return list(bags(others, range(min(_most(state), MOST_STARS - len(player.stars)) + 1)))


def declare_options(state: State, job: Task) -> tuple[Move, ...]:
    return tuple([MOVES[RIVALS][each] for each in _choices(state, job.seat)])


def declare(game: Draft, *rivals: Faction) -> None:
    part = part_of(game, Rivals).with_stars(game.agenda[0].seat, rivals)
    keep(game, part)
    if not part.waiting:
        for player, placed in zip(game.players, part.stars, strict=True):
            game.report(RivalsDeclared(player.faction, placed))
    answer(game)


def why_not_declare(state: State, player: Player, *rivals: Faction) -> Reason | None:
    opponents = {each.faction for each in state.players if each is not player}
    if len(rivals) > _most(state) or not opponents.issuperset(rivals):
        return Reason("rivals.declare", most=_most(state))
    return Reason("rivals.locked") if len(rivals) + len(player.stars) > MOST_STARS else None


def _reclaim(game: Draft, seat: int, rival: Faction) -> None:
    part = part_of(game, Rivals)
    keep(game, part.with_stars(seat, without(part.stars[seat], rival)))
    game.report(StarReclaimed(game.players[seat].faction, rival))


def _win(game: Draft, rout: Rout) -> tuple[Task, ...]:
    """rivals.win. The star comes back to the supply, from where it is placed as usual."""
    beaten = game.players[rout.loser].faction
    if not rout.fought or stars.open_places(game, game.players[rout.winner], Star.COMBAT) < 1:
        return ()
    if beaten not in part_of(game, Rivals).stars[rout.winner]:
        return (task(_RECLAIMING, rout.winner),)
    _reclaim(game, rout.winner, beaten)
    tracks.gain(game, rout.winner, Asset.COINS, _REWARD)
    return ()


def reclaim_options(state: State, job: Task) -> tuple[Move, ...]:
    moves = moves_of(STAR_FROM, dict.fromkeys(part_of(state, Rivals).stars[job.seat]))
    return (*moves, PASS) if moves and stars.supply(state, job.seat) else moves


def reclaim(game: Draft, rival: Faction) -> None:
    _reclaim(game, game.agenda[0].seat, rival)
    answer(game)


def why_not_reclaim(state: State, player: Player, rival: Faction) -> Reason | None:
    if rival in part_of(state, Rivals).stars[state.agenda[0].seat]:
        return None
    return Reason("rivals.win", faction=player.faction, rival=rival)


def _must_reclaim(state: State) -> Reason | None:
    return None if stars.supply(state, state.agenda[0].seat) else Reason("rivals.locked")


def _guess(game: Draft, viewer: int, rng: Random) -> None:
    waiting = part_of(game, Rivals).waiting
    for seat in range(len(game.players)):
        if waiting and seat not in (viewer, *waiting):
            keep(game, part_of(game, Rivals).with_stars(seat, rng.choice(_choices(game, seat))))


def _decision(state: State) -> Decision:
    rivals = part_of(state, Rivals).stars[state.agenda[0].seat]
    return RivalsChoice(state.phase, state.to_act, _most(state), rivals)


def _any_of(rules: Ruleset) -> list[Faction]:
    return sorted({*_FACTIONS, *rules.factions})


def _are_declared(state: State) -> Iterator[Reason]:
    part = part_of(state, Rivals)
    asked = tuple(job.seat for job in state.agenda if job.job is _DECLARING)
    if len(part.stars) != len(state.players) or (part.waiting != asked and not state.is_over):
        yield Reason("rivals.declare", most=_most(state))
    for player, rivals in zip(state.players, part.stars, strict=False):
        if reason := why_not_declare(state, player, *rivals):
            yield reason


MODULE = Module(
    "rivals",
    # rivals.locked
    traits=Traits(
        stars_away=(lambda state, seat: len(part_of(state, Rivals).stars[seat]),),
        on_victory=(_win,),
    ),
    rules=(
        question(_DECLARING, DECLARE, declare_options).within(seat=any_seat),
        question(_RECLAIMING, RECLAIM, reclaim_options, _must_reclaim).within(seat=any_seat),
        Action(RIVALS, (DECLARE,), declare, why_not_declare, "rivals.declare/late"),
        Action(STAR_FROM, (RECLAIM,), reclaim, why_not_reclaim, "rivals.win/none"),
    ),
    moves=(
        lambda rules: (RIVALS, tuple(bags(_any_of(rules), range(_MOST + 1)))),
        lambda rules: family(STAR_FROM, _any_of(rules)),
    ),
    part=Rivals,
    guess=_guess,
    decisions=dict.fromkeys((DECLARE, RECLAIM), _decision),
    kinds=(RivalsDeclared, StarReclaimed, RivalsChoice),
    invariants=(_are_declared,),
    conflicts={"peace-track": "fenris.modules"},
)
