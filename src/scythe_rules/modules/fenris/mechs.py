"""Fenris's four mech abilities. All are Doubtful."""

import attrs

from ...components.cards import COMBAT_DECK
from ...components.mats import MOST_MECHS, MOST_WORKERS
from ...components.names import Faction, Space
from ...components.spaces import SpaceSet, mask_of, spaces_in
from ...errors import Reason
from ...model.agenda import Job, Rout, Task
from ...model.declarations import Action, question
from ...model.draft import Draft, answer, keep, task
from ...model.events import Event
from ...model.machine import Stage, new_phase
from ...model.moves import MOVES, PASS, Move, Verb, family, moves_of, new_verb
from ...model.parts import part_of
from ...model.state import Player, State, seat_if_playing
from ...model.traits import CardRule, Doubt, TollLink, ability
from ...rules.bounds import other_seats
from ...rules.fighting.combat import could_hold
from ...rules.pieces import WORKER
from . import influence

HANDING_OVER, _HORRIFYING = new_phase("horrify", Stage.MOVE, Stage.COMBAT), Job.add("horrify")
HAND_OVER = new_verb("horrify", "horrify {}", "amount")
_DRIVEN_OFF = range(1, 2 + MOST_MECHS + MOST_WORKERS)
_ALIKE = ((), *((value,) * n for value, most in COMBAT_DECK.items() for n in range(1, most + 1)))


@attrs.frozen
class InfluenceGiven(Event):
    """Tokens from Fenris's supply, handed to `victim` by Horrify."""

    victim: Faction
    amount: int


def _leap(state: State, player: Player, origin: Space) -> SpaceSet:
    board, (x, y) = state.board, state.board.xy(origin)
    found: SpaceSet = 0
    for over in spaces_in(board._touches[origin.number]):
        across, down = board.xy(over)
        beyond = (2 * across - x, 2 * down - y)
        found |= mask_of(s for s in spaces_in(board._touches[over.number]) if board.xy(s) == beyond)
    return found


def _fanatical(state: State, player: Player, origin: Space) -> SpaceSet:
    return influence.lying(state) & ~state.board._touches[origin.number]


def _take_back(game: Draft, target: Space) -> None:
    influence.take(game, seat_if_playing(game, influence.FENRIS) or 0, target)


def _alike(player: Player) -> tuple[Move, ...]:
    return tuple([MOVES[Verb.PLAY][cards] for cards in _ALIKE if could_hold(player.hand, cards)])


def _why_not_alike(player: Player, cards: tuple[int, ...]) -> Reason | None:
    return None if cards in _ALIKE else Reason("fenris.death-ray", doubt="fenris.death-ray")


def _may_horrify(game: Draft, rout: Rout) -> tuple[Task, ...]:
    aggressor = rout.winner == game.active
    return (task(_HORRIFYING, rout.winner, rout.units, rival=rout.loser),) if aggressor else ()


def _most(state: State, job: Task) -> int:
    return min(job.amount, influence.supply(state, job.seat))


def horrify_options(state: State, job: Task) -> tuple[Move, ...]:
    moves = moves_of(HAND_OVER, range(1, _most(state, job) + 1))
    return (*moves, PASS) if moves else ()


def horrify(game: Draft, amount: int) -> None:
    job = game.agenda[0]
    part = part_of(game, influence.Influence)
    keep(game, part.with_more(job.seat, -amount).with_more(job.rival, amount))
    game.report(InfluenceGiven(influence.FENRIS, game.players[job.rival].faction, amount))
    answer(game)


def why_not_horrify(state: State, player: Player, amount: int) -> Reason | None:
    most = _most(state, state.agenda[0])
    return None if 0 < amount <= most else Reason("fenris.horrify", most=most)


def _doubted_link(rule: str) -> tuple[Doubt, ...]:
    return (Doubt(rule, ("move.adjacent",), applies=lambda _, __, of: of["unit"] is not WORKER),)


_FANATICAL = TollLink(_fanatical, _take_back)
_HORRIFY_DOUBT = Doubt("fenris.horrify", ("fenris.horrify", "fenris.horrify/none"))
ABILITIES = (
    ability("fenris.leap", links=(_leap,), doubts=_doubted_link("fenris.leap")),
    ability("fenris.horrify", on_victory=(_may_horrify,), doubts=(_HORRIFY_DOUBT,)),
    ability("fenris.death-ray", card_rules=(CardRule(_alike, _why_not_alike),)),
    ability("fenris.fanatical", toll_links=(_FANATICAL,), doubts=_doubted_link("fenris.fanatical")),
)
RULES = (
    question(_HORRIFYING, HANDING_OVER, horrify_options).within(
        seat=influence.its_turn, amount=_DRIVEN_OFF, rival=other_seats
    ),
    Action(HAND_OVER, (HANDING_OVER,), horrify, why_not_horrify, "fenris.horrify/none"),
)
FAMILIES = (family(HAND_OVER, _DRIVEN_OFF), (Verb.PLAY, _ALIKE))
