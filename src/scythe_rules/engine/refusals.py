"""Why a move that is not on offer is refused. Nothing here decides what is legal."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..components import board
from ..components.board import spaces_in
from ..components.cards import ENCOUNTER_CARDS, UNKNOWN, Amounts
from ..components.mats import FACTIONS, INNATE, MATS, MOST_DIAL, MOST_TOKENS, MOST_WORKERS
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Option,
    Resource,
    Section,
    Space,
    Structure,
)
from ..errors import Reason
from ..model.machine import CHANCE_PHASES, Phase
from ..model.moves import Move, Verb
from ..model.state import Job, Player, State, Task
from ..modules.invaders import tokens
from ..rules import development, payment, production, turn
from ..rules.cards import objectives as interludes
from ..rules.cards.combat_cards import route
from ..rules.cards.conditions import AT_END
from ..rules.cards.piles import lacking
from ..rules.control import built_on, contested, controlled
from ..rules.fighting import combat
from ..rules.movement_refusals import why_not_load, why_not_pick, why_not_step

_IN_COMBAT = (Phase.BATTLE, Phase.ABILITY, Phase.DIAL, Phase.CARDS)
_BETWEEN_ACTIONS = (Phase.SECTION, Phase.BOTTOM, Phase.END)


def why_not(state: State, move: Move) -> Reason:
    if state.phase is Phase.OVER:
        return Reason("end.sixth-star")
    player = state.players[state.active if state.actor is None else state.actor]
    phases, explain = _EXPLAIN.get(move.verb, ((), None))
    reason = explain(state, player, *move.args) if explain and state.phase in phases else None
    return reason or still_due(state) or _out_of_place(state, player, move)


def still_due(state: State) -> Reason | None:
    """The duty that must be met before anything else, if there is one."""
    phase, player = state.phase, state.players[state.active]
    if phase in _IN_COMBAT:
        space = state.combat.space if state.combat else spaces_in(contested(state))[0]
        return Reason("combat.required", space=space)
    if phase is Phase.REVEAL:
        return Reason("encounter.required", space=player.character)
    if phase is Phase.ENCOUNTER and not state.agenda[0].done:
        return Reason("encounter.option/none", card=state.agenda[0].amount)
    if phase is Phase.FACTORY:
        return Reason("factory.take", faction=player.faction)
    if phase is Phase.PAY:
        return Reason("turn.cost/unpaid")
    return Reason("turn.sequence/chance") if phase in CHANCE_PHASES else None


_NO_OCCASION: dict[Verb, str] = {
    **dict.fromkeys((Verb.FIGHT, Verb.DIAL, Verb.PLAY), "combat.required/none"),
    **dict.fromkeys((Verb.ENCOUNTER, Verb.OPTION), "encounter.required/none"),
    **dict.fromkeys((Verb.TAKE, Verb.COLLECT, Verb.LOOK), "turn.benefit/none"),
    **dict.fromkeys((Verb.DEAL_TILE, Verb.DEAL_FACTORY, Verb.DEAL_OBJECTIVE), "setup.start/dealt"),
    Verb.TAKE_FACTORY: "factory.take/none",
    Verb.USE: "combat.ability",
    Verb.RETREAT: "nordic.seaworthy",
    Verb.OBJECTIVE: "objective.timing",
    Verb.ARM: "togawa.shinobi",
    Verb.SPRUNG: "togawa.trap/none",
    Verb.CARD: "turn.draw/none",
    Verb.BRIBE: "turn.bribe/timing",
    Verb.INVITE: "turn.bribe/timing",
}


def _out_of_place(state: State, player: Player, move: Move) -> Reason:
    if move.verb in _NO_OCCASION:
        return Reason(_NO_OCCASION[move.verb])
    if state.phase is Phase.SECTION:
        return Reason("turn.section/first", faction=player.faction)
    return Reason("turn.sequence/not-now", move=str(move), phase=Reason(f"phase-{state.phase}"))


def _too_dear(key: str, state: State, player: Player, cost: Amounts) -> Reason | None:
    short = payment.shortfall(state, player, cost)
    if short is None:
        return None
    name, price, means = short
    return Reason(key, price=Reason(f"cost-{name}", count=price), faction=player.faction, has=means)


def _section(state: State, player: Player, section: Section = Section.MOVE) -> Reason | None:
    if state.phase is not Phase.SECTION:
        return Reason("turn.sequence/top")
    if section is Section.FACTORY and not player.factory_card:
        return Reason("factory.action/no-card", faction=player.faction)
    if section is turn.barred_section(player):
        return Reason("turn.section", faction=player.faction, section=section)
    key = "produce.cost" if section is Section.PRODUCE else "turn.cost"
    return _too_dear(key, state, player, turn.top_cost(player, section))


def _bottom(state: State, player: Player, action: Bottom) -> Reason | None:
    column = MATS[player.mat].by_bottom[action]
    if state.phase is Phase.END:
        return Reason("turn.sequence/bottom")
    if column.section is not player.section:
        return Reason("turn.sequence", action=action, under=column.section, section=player.section)
    return Reason(
        "turn.cost/bottom",
        action=action,
        price=turn.bottom_cost(player, column),
        kind=column.resource,
        faction=player.faction,
        has=payment.spendable(state, player, column.resource),
    )


def _pay(state: State, player: Player, share: int, kind: Resource, space: Space) -> Reason:
    job, there = state.agenda[0], state.stocks[space.number][kind.number]
    if kind not in job.kinds:
        return Reason("turn.cost/kind", kind=kind)
    if not controlled(state, player) & space.bit:
        return Reason("turn.cost/control", faction=player.faction, space=space)
    if there < share:
        return Reason("turn.cost/missing", space=space, count=there, kind=kind)
    if share > job.amount:
        return Reason("turn.cost/too-much", count=job.amount)
    if len(job.kinds) > 1:
        return Reason("turn.cost/kind", kind=kind)
    return Reason("turn.cost/share", space=space, count=job.amount)


def _pay_card(state: State, player: Player, card: int) -> Reason:
    for_a_resource = state.agenda[0].job is not Job.PAY_CARD
    if for_a_resource and (INNATE[player.faction] is not Ability.COERCION or state.used):
        return Reason("crimea.coercion")
    return Reason("combat.hand", faction=player.faction, card=card or "?")


def _offer(state: State, job: Job) -> Task | None:
    """The gain of this kind that is on offer now, alone or as one of a choice."""
    first = state.agenda[0]
    return next((each for each in first.choices or (first,) if each.job is job), None)


def _take(state: State, player: Player, amount: int, asset: Asset) -> Reason | None:
    first = state.agenda[0]
    for offer in first.choices or (first,):
        if offer.asset is asset:
            if amount > offer.amount:
                return Reason("turn.benefit", count=offer.amount, what=asset)
            return (
                Reason("turn.draw") if asset is Asset.CARDS else Reason("turn.tracks", what=asset)
            )
    return None


def _collect(state: State, player: Player, *kinds: Resource) -> Reason | None:
    offer = _offer(state, Job.RESOURCES)
    if offer is None:
        return None
    if len(kinds) > offer.amount or not set(kinds) <= set(offer.kinds):
        key = "trade.gain" if player.section is Section.TRADE else "turn.benefit/resources"
        return Reason(key, count=offer.amount, kinds=offer.kinds)
    return Reason("trade.place/none", faction=player.faction)


def _place(state: State, player: Player, space: Space) -> Reason:
    job = state.agenda[0]
    if job.job is Job.PLACE:
        return Reason("trade.place", faction=player.faction, space=space)
    if len(player.workers) == MOST_WORKERS:
        return Reason("turn.benefit/workers")
    if job.space:
        return Reason("encounter.benefit", space=job.space)
    return Reason("factory.action/mech", faction=player.faction, space=space)


def why_not_produce(state: State, player: Player, amount: int, space: Space) -> Reason:
    if not space.bit & board.FERTILE:
        return Reason("produce.territory/barren", space=space)
    if not space.bit & production.producers(state, player):
        return Reason("produce.territory", faction=player.faction, space=space)
    job = _offer(state, Job.PRODUCE) if state.agenda else None
    if job and job.done & space.bit:
        return Reason("produce.count/twice", space=space)
    if job and (job.amount or space.bit & production.working_mill(player)):
        return Reason("produce.amount", space=space, count=production.output(player, space))
    return Reason("produce.count")


def _upgrade(state: State, player: Player, box: Box, action: Bottom) -> Reason | None:
    if _offer(state, Job.UPGRADE) is None:
        return None
    if box in player.upgrades:
        return Reason("upgrade.cube", box=box)
    return Reason("upgrade.cube/slot", action=action)


def _site(key: str, player: Player, offer: Task, space: Space) -> Reason | None:
    if development.sites(player, offer) & space.bit:
        return None
    if offer.space:
        return Reason("encounter.benefit", space=offer.space)
    if not space.bit & board.LAND:
        return Reason(f"{key}/ground", space=space)
    return Reason(key, faction=player.faction, space=space)


def _deploy(state: State, player: Player, ability: Ability, space: Space) -> Reason | None:
    offer = _offer(state, Job.DEPLOY)
    if offer is None:
        return None
    if ability in player.abilities or ability not in FACTIONS[player.faction].mechs:
        return Reason("deploy.mech", faction=player.faction, ability=ability)
    return _site("deploy.place", player, offer, space)


def _build(state: State, player: Player, structure: Structure, space: Space) -> Reason | None:
    offer = _offer(state, Job.BUILD)
    if offer is None:
        return None
    if structure in player.structures:
        return Reason("build.structure", faction=player.faction, structure=structure)
    taken = Reason("build.one-per-territory", space=space) if built_on(state) & space.bit else None
    return _site("build.place", player, offer, space) or taken


def _enlist(state: State, player: Player, recruit: Bottom, bonus: Asset) -> Reason | None:
    if _offer(state, Job.ENLIST) is None:
        return None
    if recruit in player.recruits:
        return Reason("enlist.recruit", action=recruit)
    return Reason("enlist.recruit/bonus", what=bonus)


def _dial(state: State, player: Player, power: int) -> Reason:
    return Reason("combat.dial", faction=player.faction, most=min(player.power, MOST_DIAL))


def _play(state: State, player: Player, *cards: int) -> Reason:
    assert state.combat
    limit = combat.card_limit(player, state.combat.space)
    if len(cards) > limit:
        return Reason("combat.cards", faction=player.faction, most=limit)
    return Reason("combat.hand", faction=player.faction, card=lacking(player.hand, cards)[-1])


def _card(state: State, player: Player, card: int) -> Reason:
    source, _ = route(state, state.agenda[0])
    if source < 0:
        return Reason("setup.cards/deck", card=card or "?")
    return Reason("combat.hand", faction=state.players[source].faction, card=card or "?")


def _option(state: State, player: Player, number: int) -> Reason | None:
    job = state.agenda[0]
    deals = ENCOUNTER_CARDS[job.amount]
    if not 1 <= number <= len(deals):
        return Reason("encounter.option/none", card=job.amount)
    if job.done & 1 << number:
        return Reason("encounter.option/twice")
    return _too_dear("encounter.option", state, player, deals[number - 1].pay)


def _factory_card(state: State, player: Player, card: int) -> Reason:
    if UNKNOWN in state.cards.factory_offer:
        return Reason("setup.cards/factory", card=card)
    return Reason("factory.take/offer", card=card)


def _objective(state: State, player: Player, card: int) -> Reason:
    could_hold = UNKNOWN in player.objectives and card in state.cards.objective_deck
    if card not in player.objectives and not could_hold:
        return Reason("objective.held", faction=player.faction, card=card)
    if card in AT_END and state.phase is Phase.SECTION:
        return Reason("objective.timing/end", card=card)
    return interludes.unmet(card)


def _token(verb: Verb) -> Callable[..., Reason]:
    def explain(state: State, _: Player, penalty: Asset | None = None) -> Reason:
        player = state.players[state.active]
        if tokens.TOKEN_VERB.get(player.faction) is not verb:
            return Reason("token.place/faction", faction=player.faction)
        if len(player.flags + player.traps) == MOST_TOKENS:
            return Reason("token.place/none-left", faction=player.faction)
        if penalty and penalty not in tokens.unseen_penalties(player):
            return Reason("token.place/twice", what=penalty)
        return Reason("token.place")

    return explain


def _bribe(state: State, player: Player, faction: Any) -> Reason:
    return Reason("turn.bribe/coins" if Option.BRIBES in state.table.options else "turn.bribe")


def _gone(deck: str) -> Callable[..., Reason]:
    return lambda state, player, card: Reason(f"setup.cards/{deck}", card=card)


def _use(state: State, player: Player, ability: Ability) -> Reason:
    return Reason("nordic.artillery" if ability is Ability.ARTILLERY else "togawa.ronin")


_GAINING = (Phase.GAIN, Phase.CHOICE, Phase.RESOURCES)
#: For each kind of move, the phases in which there is more to say than "not now".
_EXPLAIN: dict[Verb, tuple[tuple[Phase, ...], Callable[..., Reason | None]]] = {
    Verb.TOP: (_BETWEEN_ACTIONS, _section),
    Verb.GAIN: (_BETWEEN_ACTIONS, _section),
    Verb.SKIP: (_BETWEEN_ACTIONS, _section),
    Verb.BOTTOM: ((Phase.BOTTOM, Phase.END), _bottom),
    Verb.PICK: ((Phase.MOVE,), why_not_pick),
    Verb.LOAD: ((Phase.STEP, Phase.AIRLIFT), why_not_load),
    Verb.STEP: ((Phase.STEP, Phase.AIRLIFT), why_not_step),
    Verb.TAKE: (_GAINING, _take),
    Verb.COLLECT: (_GAINING, _collect),
    Verb.PLACE: ((Phase.PLACE,), _place),
    Verb.PRODUCE: ((Phase.PRODUCE,), why_not_produce),
    Verb.PAY: ((Phase.PAY,), _pay),
    Verb.PAY_CARD: ((Phase.PAY,), _pay_card),
    Verb.UPGRADE: ((Phase.UPGRADE, Phase.CHOICE), _upgrade),
    Verb.DEPLOY: ((Phase.DEPLOY, Phase.CHOICE), _deploy),
    Verb.BUILD: ((Phase.BUILD, Phase.CHOICE), _build),
    Verb.ENLIST: ((Phase.ENLIST, Phase.CHOICE), _enlist),
    Verb.FIGHT: ((Phase.BATTLE,), lambda *_: Reason("combat.required/none")),
    Verb.USE: ((Phase.ABILITY, Phase.DIAL), _use),
    Verb.DIAL: ((Phase.DIAL,), _dial),
    Verb.PLAY: ((Phase.CARDS,), _play),
    Verb.OPTION: ((Phase.ENCOUNTER,), _option),
    Verb.LOOK: ((Phase.LOOK,), lambda *_: Reason("encounter.benefit/look")),
    Verb.TAKE_FACTORY: ((Phase.FACTORY,), _factory_card),
    Verb.OBJECTIVE: (_BETWEEN_ACTIONS, _objective),
    Verb.FLAG: ((*_BETWEEN_ACTIONS, Phase.MOVE, Phase.TOKEN), _token(Verb.FLAG)),
    Verb.TRAP: ((*_BETWEEN_ACTIONS, Phase.MOVE, Phase.TOKEN), _token(Verb.TRAP)),
    Verb.BRIBE: ((*_BETWEEN_ACTIONS, Phase.BRIBE), _bribe),
    Verb.INVITE: (_BETWEEN_ACTIONS, _bribe),
    Verb.CARD: ((Phase.DRAW,), _card),
    Verb.ENCOUNTER: ((Phase.REVEAL,), _gone("encounter")),
    Verb.SPRUNG: ((Phase.SPRING,), lambda _, __, what: Reason("togawa.trap", what=what)),
    Verb.DEAL_FACTORY: ((Phase.DEAL,), _gone("factory")),
    Verb.DEAL_OBJECTIVE: ((Phase.DEAL,), _gone("objective")),
}
