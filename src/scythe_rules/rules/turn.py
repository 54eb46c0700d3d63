"""The frame of a turn: a section, its top action, its bottom action, the next player."""

from __future__ import annotations

from functools import cache, lru_cache

from ..components.cards import FACTORY_CARDS, Amounts
from ..components.mats import BOX_AMOUNT, INNATE, MATS, RECRUIT_BONUS, Column
from ..components.names import Ability, Asset, Bottom, Box, Section
from ..draft import Draft, edit, fire, task
from ..moves import END_TURN, Move, Verb, move_of
from ..state import Job, Player, State, Task
from . import gains, movement, payment, production
from .interludes import interlude_options

MOVE, BOLSTER, TRADE, PRODUCE, FACTORY = SECTIONS = tuple(Section)
_RELENTLESS = Ability.RELENTLESS
_ONE_COIN: Amounts = (("coins", 1),)
_TO_BOTTOM, _TO_END = task(Job.TO_BOTTOM), task(Job.TO_END)
_TAKE_BOTTOM = {action: (move_of(Verb.BOTTOM, action), END_TURN) for action in Bottom}
_FACTORY_MOVE = (move_of(Verb.TOP, MOVE), END_TURN)
_END = (END_TURN,)


def box_amount(player: Player, box: Box) -> int:
    return BOX_AMOUNT[box] + (box in player.upgrades)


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
def _section_moves(barred: Section | None, *affordable: bool) -> tuple[Move, ...]:
    moves = []
    # Without a Factory card there is no fifth answer, and so no fifth section.
    for section, can_pay in zip(SECTIONS, affordable, strict=False):
        if section is not barred:
            moves += [move_of(Verb.TOP, section)] if can_pay else []
            moves += [move_of(Verb.GAIN)] if section is MOVE else []
            moves.append(move_of(Verb.SKIP, section))
    return tuple(moves)


def section_options(state: State) -> tuple[Move, ...]:
    player = state.players[state.active]
    barred = barred_section(player)
    coin = not payment.shortfall(state, player, _ONE_COIN)
    produce = not payment.shortfall(state, player, top_cost(player, PRODUCE))
    if player.factory_card:
        factory = not payment.shortfall(state, player, top_cost(player, FACTORY))
        moves = _section_moves(barred, True, coin, coin, produce, factory)
    else:
        moves = _section_moves(barred, True, coin, coin, produce)
    return moves + interlude_options(state, player, at_end=False)


def _gain(player: Player, seat: int, box: Box, asset: Asset) -> Task:
    return task(Job.GAIN, seat, box_amount(player, box), asset)


def _top_benefit(player: Player, seat: int, section: Section) -> tuple[Task, ...]:
    if section is PRODUCE:
        return (task(Job.PRODUCE, seat, box_amount(player, Box.PRODUCE)),)
    if section is FACTORY:
        assert player.factory_card
        return gains.tasks_for(FACTORY_CARDS[player.factory_card], seat)
    if section is BOLSTER:
        first = _gain(player, seat, Box.POWER, Asset.POWER)
        second = _gain(player, seat, Box.CARDS, Asset.CARDS)
        bonus = player.monument and Asset.POPULARITY
    else:
        first = task(Job.RESOURCES, seat, 2, kinds=gains.ANY_RESOURCE)
        second = _gain(player, seat, Box.POPULARITY, Asset.POPULARITY)
        bonus = player.armory and Asset.POWER
    choice = task(Job.CHOICE, seat, choices=(first, second))
    return (choice, task(Job.GAIN, seat, 1, bonus)) if bonus else (choice,)


def take_top(game: Draft, section: Section) -> None:
    seat = game.active
    player = edit(game, seat)
    player.section = section
    if section is MOVE:
        movement.begin(game, box_amount(player, Box.MOVE))
        return
    cost = payment.charge(game, top_cost(player, section))
    game.agenda = (*cost, *_top_benefit(player, seat, section), task(Job.STARS, seat), _TO_BOTTOM)
    fire(game, "take_action")


def take_gain(game: Draft) -> None:
    player = edit(game, game.active)
    player.section = MOVE
    game.agenda = (_gain(player, game.active, Box.GAIN, Asset.COINS), _TO_BOTTOM)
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
    return moves + interlude_options(state, player, at_end=True)


@lru_cache(maxsize=64)
def self_and_neighbours(seat: int, seats: int) -> tuple[int, ...]:
    """The player, the left neighbour and the right, each once (enlist.ongoing)."""
    return tuple(dict.fromkeys((seat, (seat + 1) % seats, (seat - 1) % seats)))


def take_bottom(game: Draft, action: Bottom) -> None:
    """bottom.coins, enlist.ongoing and star.timing"""
    seat = game.active
    player = game.players[seat]
    column = MATS[player.mat].by_bottom[action]
    tasks = [
        task(Job.PAY, seat, bottom_cost(player, column), kinds=(column.resource,)),
        task(Job(action), seat),
    ]
    if column.coins:
        tasks.append(task(Job.GAIN, seat, column.coins, Asset.COINS))
    for other in self_and_neighbours(seat, len(game.players)):
        enlisted = action in game.players[other].recruits
        if enlisted:
            tasks.append(task(Job.GAIN, other, 1, RECRUIT_BONUS[action]))
        if enlisted or other == seat:
            tasks.append(task(Job.STARS, other))
    game.agenda = (*tasks, _TO_END)
    fire(game, "take_action")


def end_options(state: State) -> tuple[Move, ...]:
    return _END + interlude_options(state, state.players[state.active], at_end=True)


def close_turn(game: Draft) -> None:
    game.turn += 1
    game.used = ()
    game.routed = False


def end_turn(game: Draft) -> None:
    close_turn(game)
    game.active = game.actor = (game.active + 1) % len(game.players)
    fire(game, "end_turn")
