"""The frame of a turn: the pauses between its actions, its end, and who is next (turn.order)."""

from ..model import told
from ..model.agenda import LAST_STARS, TO_NEXT_TURN, Job, Task
from ..model.declarations import Action, PhaseRule, chore, resumption
from ..model.draft import Draft, answer, fire, task
from ..model.machine import Phase
from ..model.moves import END_TURN, Move, Verb
from ..model.state import Player, State
from . import bribes
from .cards import objectives
from .ending import close_turn, end_game

_END = (END_TURN,)


def interlude_options(state: State, player: Player, at_end: bool) -> tuple[Move, ...]:
    """What may happen between two actions."""
    moves = objectives.options(state, player, at_end)
    return moves + bribes.options(state) if state.table.options else moves


def end_options(state: State, player: Player) -> tuple[Move, ...]:
    return _END + interlude_options(state, player, True)


def opening_tasks(state: State) -> tuple[Task, ...]:
    """The agenda with which the turn of the active player begins."""
    jobs = state.players[state.active]._traits.plays_turn
    if not jobs:
        return (task(Job.TO_SECTION),)
    return (*[task(job, state.active) for job in jobs], task(TO_NEXT_TURN))


def _hand_on(game: Draft, following: int) -> None:
    if game.tell:
        game.tell(told.TurnEnded(game.players[game.active].faction))
    close_turn(game)
    game.active = game.actor = following


def _next_turn(game: Draft, job: Task) -> None:
    _hand_on(game, (game.active + 1) % len(game.players))
    for rule in game.rules.endings:
        if rule.reached(game):
            end_game(game, rule.ending, game.active)
            return
    if game.players[game.active]._traits.plays_turn:
        game.agenda = opening_tasks(game)
        fire(game, "automa_turn")
    else:
        fire(game, "end_turn")


def end_turn(game: Draft) -> None:
    rules, following = game.rules, (game.active + 1) % len(game.players)
    if rules.last_goals or rules.endings or game.players[following]._traits.plays_turn:
        game.agenda = (task(LAST_STARS, game.active), task(TO_NEXT_TURN))
        fire(game, "close_turn")
    else:
        _hand_on(game, following)
        fire(game, "end_turn")


RULES = (
    PhaseRule(Phase.END, end_options),
    Action(Verb.PASS, (), answer),
    Action(Verb.END_TURN, (Phase.BOTTOM, Phase.END), end_turn),
    chore(TO_NEXT_TURN, _next_turn).within(seat=[0]),
    resumption(Job.TO_SECTION, "to_section"),
    resumption(Job.TO_BOTTOM, "to_bottom"),
    resumption(Job.TO_END, "to_end"),
)
