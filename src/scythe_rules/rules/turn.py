"""The frame of a turn: a section, its top action, its bottom action, the next player."""

from __future__ import annotations

from functools import cache, lru_cache

from ..components.cards import FACTORY_CARDS, Amounts
from ..components.mats import BOX_AMOUNT, INNATE, MATS, RECRUIT_BONUS, Column
from ..components.names import Ability, Asset, Bottom, Box, Mat, Section
from ..model.draft import Draft, edit, fire, task
from ..model.moves import END_TURN, Move, Verb, move_of
from ..model.state import Job, Player, State, Task
from . import gains, payment, production
from .cards.objectives import interlude_options
from .moving import steps as movement

MOVE, BOLSTER, TRADE, PRODUCE, FACTORY = SECTIONS = tuple(Section)
_RELENTLESS, _MOVE_BOX = Ability.RELENTLESS, Box.MOVE
_ONE_COIN: Amounts = (("coins", 1),)
_TO_BOTTOM, _TO_END = task(Job.TO_BOTTOM), task(Job.TO_END)
_TAKE_BOTTOM = {action: (move_of(Verb.BOTTOM, action), END_TURN) for action in Bottom}
_FACTORY_MOVE = (move_of(Verb.TOP, MOVE), END_TURN)
_END = (END_TURN,)


def _amount(box: Box, upgrades: tuple[Box, ...]) -> int:
    return BOX_AMOUNT[box] + (box in upgrades)


def box_amount(player: Player, box: Box) -> int:
    return _amount(box, player.upgrades)


def top_cost(player: Player, section: Section) -> Amounts:
    if section is PRODUCE:
        return production.COST[len(player.workers)]
    if section is FACTORY:
        assert player.factory_card
        return FACTORY_CARDS[player.factory_card].pay
    return () if section is MOVE else _ONE_COIN


def barred_section(player: Player) -> Section | None:
    """turn.section"""
    if INNATE[player.faction] is _RELENTLESS and player.section is not FACTORY:
        return None
    return player.section


@cache
def _section_moves(
    barred: Section | None, coin: bool, produce: bool, factory: bool | None
) -> tuple[Move, ...]:
    """By which costs the player can pay. `factory` is None for one without a Factory card."""
    moves = []
    for section, can_pay in zip(SECTIONS, (True, coin, coin, produce, factory), strict=True):
        if section is not barred and can_pay is not None:
            moves += [move_of(Verb.TOP, section)] if can_pay else []
            moves += [move_of(Verb.GAIN)] if section is MOVE else []
            moves.append(move_of(Verb.SKIP, section))
    return tuple(moves)


def section_options(state: State) -> tuple[Move, ...]:
    player = state.players[state.active]
    card = player.factory_card
    moves = _section_moves(
        barred_section(player),
        not payment.shortfall(state, player, _ONE_COIN),
        not payment.shortfall(state, player, production.COST[len(player.workers)]),
        not payment.shortfall(state, player, FACTORY_CARDS[card].pay) if card else None,
    )
    return moves + interlude_options(state, player, False)


def _gain(seat: int, upgrades: tuple[Box, ...], box: Box, asset: Asset) -> Task:
    return Task(Job.GAIN, seat, _amount(box, upgrades), asset)


@lru_cache(maxsize=4096)
def _benefit(
    seat: int, section: Section, upgrades: tuple[Box, ...], bonus: bool
) -> tuple[Task, ...]:
    """The agenda of a mat's top action once it is paid for. `bonus` is the Monument or Armory."""
    if section is MOVE:
        return (_gain(seat, upgrades, Box.GAIN, Asset.COINS), _TO_BOTTOM)
    if section is PRODUCE:
        tasks = [Task(Job.PRODUCE, seat, _amount(Box.PRODUCE, upgrades))]
    elif section is BOLSTER:
        power = _gain(seat, upgrades, Box.POWER, Asset.POWER)
        cards = _gain(seat, upgrades, Box.CARDS, Asset.CARDS)
        tasks = [Task(Job.CHOICE, seat, choices=(power, cards))]
        tasks += [Task(Job.GAIN, seat, 1, Asset.POPULARITY)] * bonus
    else:
        resources = Task(Job.RESOURCES, seat, 2, kinds=gains.ANY_RESOURCE)
        popularity = _gain(seat, upgrades, Box.POPULARITY, Asset.POPULARITY)
        tasks = [Task(Job.CHOICE, seat, choices=(resources, popularity))]
        tasks += [Task(Job.GAIN, seat, 1, Asset.POWER)] * bonus
    return (*tasks, Task(Job.STARS, seat), _TO_BOTTOM)


def take_top(game: Draft, section: Section) -> None:
    seat = game.active
    player = edit(game, seat)
    player.section = section
    if section is MOVE:
        movement.begin(game, _amount(_MOVE_BOX, player.upgrades))
        return
    cost = payment.charge(game, top_cost(player, section))
    if section is FACTORY:
        assert player.factory_card
        benefit = gains.tasks_for(FACTORY_CARDS[player.factory_card], seat)
        game.agenda = (*cost, *benefit, task(Job.STARS, seat), _TO_BOTTOM)
    else:
        structure = player.monument if section is BOLSTER else player.armory
        game.agenda = _benefit(seat, section, player.upgrades, structure is not None)
    fire(game, "take_action")


def take_gain(game: Draft) -> None:
    player = edit(game, game.active)
    player.section = MOVE
    game.agenda = _benefit(game.active, MOVE, player.upgrades, False)
    fire(game, "take_action")


def skip_top(game: Draft, section: Section) -> None:
    edit(game, game.active).section = section
    fire(game, "finish_top")


def bottom_cost(player: Player, column: Column) -> int:
    return column.cost - player.discounts.count(column.bottom)


def bottom_options(state: State) -> tuple[Move, ...]:
    player = state.players[state.active]
    moves: tuple[Move, ...] = _FACTORY_MOVE
    if player.section is not FACTORY:
        assert player.section
        column = MATS[player.mat].by_section[player.section]
        can_pay = payment.spendable(state, player, column.resource) >= bottom_cost(player, column)
        moves = _TAKE_BOTTOM[column.bottom] if can_pay else _END
    return moves + interlude_options(state, player, True)


@lru_cache(maxsize=64)
def self_and_neighbours(seat: int, seats: int) -> tuple[int, ...]:
    """The player, the left neighbour and the right, each once (enlist.ongoing)."""
    return tuple(dict.fromkeys((seat, (seat + 1) % seats, (seat - 1) % seats)))


@lru_cache(maxsize=4096)
def _bottom_agenda(
    seat: int, mat: Mat, action: Bottom, cost: int, *rewarded: int
) -> tuple[Task, ...]:
    """bottom.coins, enlist.ongoing and star.timing"""
    column = MATS[mat].by_bottom[action]
    tasks = [task(Job.PAY, seat, cost, kinds=(column.resource,)), task(Job(action), seat)]
    if column.coins:
        tasks.append(task(Job.GAIN, seat, column.coins, Asset.COINS))
    if seat not in rewarded:
        tasks.append(task(Job.STARS, seat))
    for other in rewarded:
        tasks += task(Job.GAIN, other, 1, RECRUIT_BONUS[action]), task(Job.STARS, other)
    return (*tasks, _TO_END)


def take_bottom(game: Draft, action: Bottom) -> None:
    seat, players = game.active, game.players
    mat = players[seat].mat
    cost = bottom_cost(players[seat], MATS[mat].by_bottom[action])
    rewarded = [x for x in self_and_neighbours(seat, len(players)) if action in players[x].recruits]
    game.agenda = _bottom_agenda(seat, mat, action, cost, *rewarded)
    fire(game, "take_action")


def end_options(state: State) -> tuple[Move, ...]:
    return _END + interlude_options(state, state.players[state.active], True)


def close_turn(game: Draft) -> None:
    game.turn += 1
    game.used = ()
    game.routed = False


def end_turn(game: Draft) -> None:
    close_turn(game)
    game.active = game.actor = (game.active + 1) % len(game.players)
    fire(game, "end_turn")
