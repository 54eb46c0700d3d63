"""Paying with resources and cards (turn.cost)."""

from ..components.cards import Amounts
from ..components.names import Ability, Asset, Resource, Space
from ..components.spaces import SpaceSet, spaces_in
from ..errors import Reason
from ..model import told
from ..model.agenda import Job, Task
from ..model.declarations import Action, question
from ..model.draft import Draft, answer, task
from ..model.machine import Phase
from ..model.moves import MOVES, Move, Verb, moves_of
from ..model.state import DISCARDS, Player, State
from ..support.storage import Fixed
from . import tracks
from .bounds import KINDS
from .cards import combat_cards
from .control import controlled, stock_on
from .pieces import change_stock, including, without

_PAY = MOVES[Verb.PAY]
_RESOURCES = tuple(Resource)
_DIFFERENT, _CARD = Job.PAY_DIFFERENT, Job.PAY_CARD
_IN_RESOURCES = {"any_resources": Job.PAY, "different_resources": Job.PAY_DIFFERENT}
#: For each thing that a cost can name.
_ASSETS: Fixed[str, Asset | None] = {**dict.fromkeys(_IN_RESOURCES), **{x.value: x for x in Asset}}


def card_ability(state: State, player: Player) -> Ability | None:
    """The ability by which a combat card could pay for a resource now."""
    for ability in player._traits.card_pays:
        if player.hand and ability not in state.used:
            return ability
    return None


def spendable(state: State, player: Player, kind: Resource) -> int:
    """How much of one resource the player could pay, a card that stands for it included."""
    total: int = 1 if player._traits.card_pays and card_ability(state, player) else 0
    stocks, index = state.stocks, kind.number
    for space in spaces_in(controlled(state, player)):
        total += stocks[space.number][index]
    return total


def means(state: State, player: Player, name: str) -> int:
    """How much the player has of something that a cost can name."""
    asset = _ASSETS[name]
    if asset is not None:
        return tracks.held(player, asset)
    stock = stock_on(state, controlled(state, player))
    in_stock = sum(map(bool, stock) if _IN_RESOURCES[name] is _DIFFERENT else stock)
    return in_stock + (card_ability(state, player) is not None)


def can_pay(state: State, player: Player, cost: Amounts) -> bool:
    for name, price in cost:  # noqa: SIM110
        if means(state, player, name) < price:
            return False
    return True


def too_dear(key: str, state: State, player: Player, cost: Amounts) -> Reason | None:
    for name, price in cost:
        if (has := means(state, player, name)) < price:
            wanted = Reason(f"amount-{name}", count=price)
            return Reason(key, price=wanted, faction=player.faction, has=has)
    return None


def charge(game: Draft, cost: Amounts) -> tuple[Task, ...]:
    """Pay the parts of a cost that leave no choice, and return tasks for the rest."""
    tasks: tuple[Task, ...] = ()
    for name, price in cost:
        asset = _ASSETS[name]
        if asset is None:
            tasks += (task(_IN_RESOURCES[name], game.active, price, kinds=_RESOURCES),)
        elif asset is tracks.CARDS:
            tasks += (task(_CARD, game.active),) * price
        else:
            tracks.pay(game, game.active, asset, price)
    return tasks


def card_options(state: State, job: Task) -> tuple[Move, ...]:
    hand, unnamed = state.players[job.seat].hand, combat_cards.may_go_unnamed(state, job.seat)
    return moves_of(Verb.PAY_CARD, combat_cards.candidates(hand, unnamed))


def _least_share(job: Task, there: int, in_all: int) -> int:
    """A territory pays its whole share at once, and enough that the others can pay the rest."""
    return max(1, job.amount - in_all + there)


def _sources(state: State, job: Task) -> list[tuple[Resource, Space, int]]:
    found = []
    for space in spaces_in(controlled(state, state.players[job.seat]) & ~job.done):
        stock = state.stocks[space.number]
        for kind in job.kinds:
            if there := stock[kind.number]:
                found.append((kind, space, there))
    return found


def resource_options(state: State, job: Task) -> tuple[Move, ...]:
    by_card = card_ability(state, state.players[job.seat]) is not None
    sources = _sources(state, job)
    in_all = by_card + sum([there for _, _, there in sources])
    moves = []
    for kind, space, there in sources:
        most = 1 if len(job.kinds) > 1 else min(job.amount, there)
        for share in range(min(most, _least_share(job, there, in_all)), most + 1):
            moves.append(_PAY[share, kind, space])
    return (*moves, *card_options(state, job)) if by_card else tuple(moves)


def pay(game: Draft, share: int, kind: Resource, space: Space) -> None:
    job = game.agenda[0]
    change_stock(game, space, (kind,), -share)
    if game.tell:
        game.tell(told.Paid(game.players[job.seat].faction, kind, share, space))
    if job.job is _DIFFERENT:
        _owe(game, job.amount - share, without(job.kinds, kind), job.done)
    elif len(job.kinds) > 1:  # Any resources are paid one at a time.
        _owe(game, job.amount - share, job.kinds, job.done)
    else:
        _owe(game, job.amount - share, job.kinds, job.done | space.bit)


def why_not_pay(
    state: State, player: Player, share: int, kind: Resource, space: Space
) -> Reason | None:
    job, there = state.agenda[0], state.stocks[space.number][kind.number]
    if kind not in job.kinds:
        return Reason("turn.cost/kind", kind=kind)
    if not controlled(state, player) & space.bit:
        return Reason("turn.cost/control", faction=player.faction, space=space)
    if there < share:
        return Reason("turn.cost/missing", space=space, count=there, kind=kind)
    if share > job.amount:
        return Reason("turn.cost/too-much", count=job.amount)
    if len(job.kinds) > 1 and share > 1:
        return Reason("turn.cost/kind", kind=kind)
    in_all = bool(card_ability(state, player)) + sum([each[2] for each in _sources(state, job)])
    if job.done & space.bit or share < _least_share(job, there, in_all):
        return Reason("turn.cost/share", space=space, count=job.amount)
    return None


def pay_card(game: Draft, card: int) -> None:
    job = game.agenda[0]
    if job.job is not _CARD:
        ability = card_ability(game, game.players[job.seat])
        assert ability
        game.used = including(game.used, ability)
    combat_cards.transfer(game, job.seat, DISCARDS, card)
    _owe(game, job.amount - 1, job.kinds, job.done)


def why_not_pay_card(state: State, player: Player, card: int) -> Reason | None:
    job = state.agenda[0]
    if job.job is not Job.PAY_CARD and set(player._traits.card_pays) <= set(state.used):
        granting = [each.rule for each in state.rules.abilities.values() if each.traits.card_pays]
        return Reason(granting[0] if granting else "turn.cost/unpaid")
    if card in [move.card for move in card_options(state, job)]:
        return None
    return Reason("combat.hand", faction=player.faction, card=card or "?")


def _owe(game: Draft, rest: int, kinds: tuple[Resource, ...], done: SpaceSet) -> None:
    job = game.agenda[0]
    answer(game, (task(job.job, job.seat, rest, kinds=kinds, done=done),) if rest > 0 else ())


def _unpaid(state: State) -> Reason:
    return Reason("turn.cost/unpaid")


RULES = (
    question(Job.PAY, Phase.PAY, resource_options, _unpaid).within(
        amount=range(1, 5), kinds=KINDS, done=lambda state, _: (state.board._territories, 3)
    ),
    question(Job.PAY_DIFFERENT, Phase.PAY, resource_options, _unpaid).within(
        amount=range(1, 5), kinds=KINDS
    ),
    question(Job.PAY_CARD, Phase.PAY, card_options, _unpaid).within(),
    Action(Verb.PAY, (Phase.PAY,), pay, why_not_pay),
    Action(Verb.PAY_CARD, (Phase.PAY,), pay_card, why_not_pay_card),
)
