"""Picking a section, and its top action (turn.section, gain.coins, bolster.gain, trade.gain)."""

from ..components.cards import Amounts
from ..components.mats import BOX_AMOUNT
from ..components.memo import memo
from ..components.names import Asset, Box, Section
from ..errors import Reason
from ..model import told
from ..model.agenda import Job, Task
from ..model.declarations import Action, PhaseRule
from ..model.draft import Draft, PlayerDraft, edit, fire, task
from ..model.machine import BETWEEN_ACTIONS, Phase
from ..model.moves import Move, Verb, move_of
from ..model.state import Player, State
from . import gains, payment, production
from .moving import steps
from .turn import interlude_options

MOVE, BOLSTER, TRADE, PRODUCE, FACTORY = SECTIONS = tuple(Section)
_MOVE_BOX = Box.MOVE
_ONE_COIN: Amounts = (("coins", 1),)
_TO_BOTTOM = task(Job.TO_BOTTOM)


def box_amount(upgrades: tuple[Box, ...], box: Box) -> int:
    return BOX_AMOUNT[box] + (box in upgrades)


def top_cost(state: State, player: Player, section: Section) -> Amounts:
    if section is PRODUCE:
        return production.COST[len(player.workers)]
    if section is FACTORY:
        assert player.factory_card
        return state.rules.factory_cards[player.factory_card].top.pay
    return () if section is MOVE else _ONE_COIN


def barred_section(player: Player) -> Section | None:
    if player._traits.repeats_section and player.section is not FACTORY:
        return None
    return player.section


@memo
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


def section_options(state: State, player: Player) -> tuple[Move, ...]:
    barred, to_produce = barred_section(player), production.COST[len(player.workers)]
    moves = _section_moves(
        barred,
        player.coins > 0,
        not to_produce or barred is PRODUCE or payment.can_pay(state, player, to_produce),
        payment.can_pay(state, player, top_cost(state, player, FACTORY))
        if player.factory_card
        else None,
    )
    for change in player._traits.sections:
        moves = change(state, player, moves)
    return moves + interlude_options(state, player, False)


def _gain(seat: int, upgrades: tuple[Box, ...], box: Box, asset: Asset) -> Task:
    return task(Job.GAIN, seat, box_amount(upgrades, box), asset)


@memo
def _benefit(
    seat: int, section: Section, upgrades: tuple[Box, ...], bonus: bool
) -> tuple[Task, ...]:
    """The agenda of a mat's top action once it is paid for. `bonus` is the Monument or Armory."""
    if section is MOVE:
        return (_gain(seat, upgrades, Box.GAIN, Asset.COINS), _TO_BOTTOM)
    if section is PRODUCE:
        tasks = [Task(Job.PRODUCE, seat, box_amount(upgrades, Box.PRODUCE))]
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
    return (*tasks, task(Job.STARS, seat), _TO_BOTTOM)


def _pick(game: Draft, section: Section, top: bool) -> PlayerDraft:
    player = edit(game, game.active)
    player.section = section
    if game.tell:
        game.tell(told.SectionPicked(player.faction, section, top))
    return player


def take_factory_top(game: Draft, card: int) -> None:
    """factory.action"""
    seat, deal = game.active, game.rules.factory_cards[card].top
    _pick(game, FACTORY, True)
    cost = payment.charge(game, deal.pay)
    game.agenda = (*cost, *gains.tasks_for(deal, seat), task(Job.STARS, seat), _TO_BOTTOM)
    fire(game, "take_top")


def take_top(game: Draft, section: Section) -> None:
    if section is FACTORY:
        take_factory_top(game, game.players[game.active].factory_card or 0)
        return
    player = _pick(game, section, True)
    if section is MOVE:
        steps.begin(game, box_amount(player.upgrades, _MOVE_BOX))
        return
    payment.charge(game, top_cost(game, player, section))
    structure = player.monument if section is BOLSTER else player.armory
    game.agenda = _benefit(game.active, section, player.upgrades, structure is not None)
    fire(game, "take_top")


def take_gain(game: Draft) -> None:
    game.agenda = _benefit(game.active, MOVE, _pick(game, MOVE, True).upgrades, False)
    fire(game, "take_top")


def skip_top(game: Draft, section: Section) -> None:
    _pick(game, section, False)
    fire(game, "skip_top")


def why_not_skip(state: State, player: Player, section: Section = Section.MOVE) -> Reason | None:
    if state.phase is not Phase.SECTION:
        return Reason("turn.sequence/top")
    if section is FACTORY and not player.factory_card:
        return Reason("factory.action/no-card", faction=player.faction)
    if section is barred_section(player):
        return Reason("turn.section", faction=player.faction, section=section)
    return None


def why_not_top(state: State, player: Player, section: Section) -> Reason | None:
    key = "produce.cost" if section is PRODUCE else "turn.cost"
    return why_not_skip(state, player, section) or payment.too_dear(
        key, state, player, top_cost(state, player, section)
    )


def _factory_move(game: Draft, section: Section) -> None:
    """factory.move"""
    steps.begin(game, 1)


RULES = (
    PhaseRule(Phase.SECTION, section_options),
    Action(Verb.TOP, (Phase.SECTION, Phase.END), take_top, why_not_top),
    Action(Verb.TOP, (Phase.BOTTOM,), _factory_move, why_not_top),
    Action(Verb.GAIN, BETWEEN_ACTIONS, take_gain, why_not_skip),
    Action(Verb.SKIP, BETWEEN_ACTIONS, skip_top, why_not_skip),
)
