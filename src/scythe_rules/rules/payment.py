"""Paying with resources and cards (turn.cost, crimea.coercion)."""

from __future__ import annotations

from ..components.board import numbers_in, spaces_in
from ..components.cards import Amounts
from ..components.mats import INNATE
from ..components.names import Ability, Asset, Resource, Space
from ..model.draft import Draft, answer, task
from ..model.moves import MOVES, Move, Verb, moves_of
from ..model.state import DISCARDS, Job, Player, State, Task
from . import tracks
from .cards import combat_cards
from .control import controlled, stock_on
from .pieces import add_resources, without

_COERCION = Ability.COERCION
_PAY = MOVES[Verb.PAY]
_ASSETS = {str(asset): asset for asset in Asset}
_DIFFERENT = Job.PAY_DIFFERENT
_IN_RESOURCES = {"any_resources": Job.PAY, "different_resources": Job.PAY_DIFFERENT}


def can_coerce(state: State, player: Player) -> bool:
    return INNATE[player.faction] is _COERCION and player.hand != () and not state.used


def spendable(state: State, player: Player, kind: Resource) -> int:
    """How much of one resource the player could pay, a card by Coercion included."""
    total, stocks, index = int(can_coerce(state, player)), state.stocks, kind.number
    for number in numbers_in(controlled(state, player)):
        total += stocks[number][index]
    return total


def shortfall(state: State, player: Player, cost: Amounts) -> tuple[str, int, int] | None:
    """The first part of a cost that the player cannot pay: its name, the price and the means."""
    for name, price in cost:
        if name in _IN_RESOURCES:
            stock = stock_on(state, controlled(state, player))
            means = sum(map(bool, stock) if _IN_RESOURCES[name] is _DIFFERENT else stock)
            means += can_coerce(state, player)
        else:
            means = len(player.hand) if name == "cards" else getattr(player, name)
        if means < price:
            return name, price, means
    return None


def charge(game: Draft, cost: Amounts) -> tuple[Task, ...]:
    """Pay the parts of a cost that leave no choice, and return tasks for the rest."""
    tasks: tuple[Task, ...] = ()
    for name, price in cost:
        if name in _IN_RESOURCES:
            tasks += (task(_IN_RESOURCES[name], game.active, price, kinds=tuple(Resource)),)
        elif name == "cards":
            tasks += (task(Job.PAY_CARD, game.active),) * price
        else:
            tracks.lose(game, game.active, _ASSETS[name], price)
    return tasks


def card_options(state: State, job: Task) -> tuple[Move, ...]:
    return moves_of(Verb.PAY_CARD, combat_cards.candidates(state, state.players[job.seat].hand))


def resource_options(state: State, job: Task) -> tuple[Move, ...]:
    """A territory pays its whole share at once, and enough that the others can pay the rest."""
    player = state.players[job.seat]
    coerce = can_coerce(state, player)
    sources, means = [], int(coerce)
    for space in spaces_in(controlled(state, player) & ~job.done):
        stock = state.stocks[space.number]
        for kind in job.kinds:
            if there := stock[kind.number]:
                sources.append((kind, space, there))
                means += there
    moves = []
    for kind, space, there in sources:
        most = 1 if len(job.kinds) > 1 else min(job.amount, there)
        for share in range(max(1, min(most, job.amount - means + there)), most + 1):
            moves.append(_PAY[share, kind, space])
    return (*moves, *card_options(state, job)) if coerce else tuple(moves)


def pay(game: Draft, share: int, kind: Resource, space: Space) -> None:
    job = game.agenda[0]
    add_resources(game, space, (kind,), -share)
    if job.job is _DIFFERENT:
        _owe(game, job.amount - share, without(job.kinds, kind), job.done)
    else:
        _owe(game, job.amount - share, job.kinds, job.done | space.bit)


def pay_card(game: Draft, card: int) -> None:
    job = game.agenda[0]
    combat_cards.transfer(game, job.seat, DISCARDS, card)
    if job.job is not Job.PAY_CARD:
        game.used += (_COERCION,)
    _owe(game, job.amount - 1, job.kinds, job.done)


def _owe(game: Draft, rest: int, kinds: tuple[Resource, ...], done: int) -> None:
    job = game.agenda[0]
    if rest > 0:
        answer(game, task(job.job, job.seat, rest, kinds=kinds, done=done))
    else:
        answer(game)
