"""The bottom action of a mat (turn.sequence, bottom.coins, enlist.ongoing)."""

from ..components.mats import PAID_IN, RECRUIT_BONUS, Column
from ..components.memo import memo
from ..components.names import Asset, Bottom, Section
from ..errors import Reason
from ..model import told
from ..model.agenda import Job, Task
from ..model.declarations import Action, PhaseRule
from ..model.draft import Draft, fire, task
from ..model.machine import Phase
from ..model.moves import END_TURN, Move, Verb, move_of
from ..model.state import Player, State
from . import payment
from .turn import interlude_options

_TAKE_BOTTOM = tuple((move_of(Verb.BOTTOM, action), END_TURN) for action in Bottom)
_FACTORY_MOVE = (move_of(Verb.TOP, Section.MOVE), END_TURN)
_END = (END_TURN,)


def column_of(state: State, player: Player, section: Section | None) -> Column | None:
    """None for the Factory card."""
    for column in state.rules.mats[player.mat].columns:
        if column.section is section:
            return column
    return None


def bottom_cost(player: Player, column: Column) -> int:
    return column.cost - player.discounts.count(column.bottom) if player.discounts else column.cost


def can_afford(state: State, player: Player, column: Column) -> bool:
    return payment.spendable(state, player, column.resource) >= bottom_cost(player, column)


def bottom_options(state: State, player: Player) -> tuple[Move, ...]:
    column = column_of(state, player, player.section)
    moves: tuple[Move, ...] = _FACTORY_MOVE
    if column is not None:
        moves = _TAKE_BOTTOM[column.bottom.number] if can_afford(state, player, column) else _END
    return moves + interlude_options(state, player, True)


@memo
def self_and_neighbours(seat: int, seats: int) -> tuple[int, ...]:
    """The player, the left neighbour and the right, each once."""
    return tuple(dict.fromkeys((seat, (seat + 1) % seats, (seat - 1) % seats)))


@memo
def _agenda(seat: int, action: Bottom, cost: int, coins: int, *rewarded: int) -> tuple[Task, ...]:
    """In the order of star.timing."""
    tasks = [task(Job.PAY, seat, cost, kinds=(PAID_IN[action],)), task(Job(action), seat)]
    if coins:
        tasks.append(task(Job.GAIN, seat, coins, Asset.COINS))
    if seat not in rewarded:
        tasks.append(task(Job.STARS, seat))
    for other in rewarded:
        tasks += task(Job.GAIN, other, 1, RECRUIT_BONUS[action]), task(Job.STARS, other)
    return (*tasks, task(Job.TO_END))


def take_bottom(game: Draft, action: Bottom) -> None:
    seat, players = game.active, game.players
    player = players[seat]
    column = game.rules.mats[player.mat].columns[action.number]
    rewarded = [x for x in self_and_neighbours(seat, len(players)) if action in players[x].recruits]
    game.agenda = _agenda(seat, action, bottom_cost(player, column), column.coins, *rewarded)
    if game.tell:
        game.tell(told.BottomTaken(player.faction, action))
    fire(game, "take_bottom")


def why_not_bottom(state: State, player: Player, action: Bottom) -> Reason | None:
    column = state.rules.mats[player.mat].column(action)
    if state.phase is Phase.END:
        return Reason("turn.sequence/bottom")
    if column.section is not player.section:
        return Reason("turn.sequence", action=action, under=column.section, section=player.section)
    if can_afford(state, player, column):
        return None
    price, has = bottom_cost(player, column), payment.spendable(state, player, column.resource)
    facts = {"faction": player.faction, "action": action, "kind": column.resource}
    return Reason("turn.cost/bottom", price=price, has=has, **facts)


RULES = (
    PhaseRule(Phase.BOTTOM, bottom_options),
    Action(Verb.BOTTOM, (Phase.BOTTOM, Phase.END), take_bottom, why_not_bottom),
)
