"""The end of a game (end.sixth-star, end.pending-combat, end.called)."""

import attrs

from ..components.mats import MOST_STARS
from ..components.names import Ending
from ..errors import Reason
from ..model import told
from ..model.agenda import Job, Task
from ..model.declarations import PhaseRule, chore
from ..model.draft import Draft, fire
from ..model.machine import Phase
from ..model.state import State
from .control import contested, home_of, opponents
from .pieces import travel


def close_turn(game: Draft) -> None:
    game.turn += 1
    game.used = ()
    game.routed = False


def end_game(game: Draft, ending: Ending, seat: int) -> None:
    """`seat` is the player who ends it."""
    unfought = contested(game)
    for attack in game.movement.attacks if game.movement else ():
        if attack.target.bit & unfought:
            attacker = game.players[game.active]
            # A retreat may have taken the lake that the unit came from.
            taken = attack.origin.bit & opponents(game, attacker)
            back = home_of(game, attacker) if taken else attack.origin
            travel(game, game.active, attack.unit, attack.target, back, attack.cargo)
    if ending is not Ending.SIXTH_STAR:
        game.table = attrs.evolve(game.table, ending=ending)
    game.agenda = ()
    game.movement = game.combat = game.actor = None
    if game.tell:
        game.tell(told.GameEnded(game.players[seat].faction, ending))
    fire(game, "end_game")


def why_over(state: State) -> Reason:
    if state.ending is Ending.SIXTH_STAR:
        return Reason("end.sixth-star")
    return Reason("end.called", why=Reason(f"ending-{state.ending}", faction=state.table.resigned))


def _already_over(game: Draft, job: Task) -> None:
    """For a position in which somebody has six stars, or whose game has ended already."""
    end_game(game, game.table.ending or Ending.SIXTH_STAR, job.seat)


def _has_six_stars(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return MOST_STARS in [len(player.stars) for player in state.players]


RULES = (
    PhaseRule(Phase.OVER, lambda state, player: (), why_over),
    chore(Job.TO_OVER, _already_over).within(_has_six_stars, seat=[0]),
)
