"""Which rule answers for each phase, each job of the agenda and each kind of move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engine import chance
from ..model.draft import Draft, answer
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb
from ..model.state import Job, State, Task
from ..rules import development, gains, payment, production, stars, turn
from ..rules.cards import combat_cards, encounters, factory
from ..rules.cards import objectives as interludes
from ..rules.fighting import combat
from ..rules.fighting import tactics as combat_abilities
from ..rules.moving import steps as movement
from .invaders import tokens

_Offer = Callable[[State, Task], tuple[Move, ...]]
_Play = Callable[..., None]

#: What each kind of gain offers, apart from taking nothing.
_GAINS: dict[Job, tuple[Phase, _Offer]] = {
    Job.GAIN: (Phase.GAIN, gains.asset_options),
    Job.RESOURCES: (Phase.RESOURCES, gains.resource_options),
    Job.WORKER: (Phase.PLACE, gains.worker_options),
    Job.PRODUCE: (Phase.PRODUCE, production.options),
    Job.UPGRADE: (Phase.UPGRADE, development.upgrade_options),
    Job.DEPLOY: (Phase.DEPLOY, development.deploy_options),
    Job.BUILD: (Phase.BUILD, development.build_options),
    Job.ENLIST: (Phase.ENLIST, development.enlist_options),
    Job.LOOK: (Phase.LOOK, encounters.look_options),
}


def _or_nothing(offer: _Offer) -> _Offer:
    """turn.benefit"""
    nothing = (PASS,)
    return lambda state, job: offer(state, job) + nothing


def _one_of(state: State, job: Task) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = ()
    for choice in job.choices:
        moves += _GAINS[choice.job][1](state, choice)
    return moves


#: The jobs that ask for a decision. One that has no moves to offer is dropped.
QUESTIONS: dict[Job, tuple[Phase, _Offer]] = {
    **{job: (phase, chance.options) for job, (phase, _, _) in chance.EVENTS.items()},
    **{job: (phase, _or_nothing(offer)) for job, (phase, offer) in _GAINS.items()},
    Job.CHOICE: (Phase.CHOICE, _or_nothing(_one_of)),
    Job.PLACE: (Phase.PLACE, gains.place_options),
    Job.PAY: (Phase.PAY, payment.resource_options),
    Job.PAY_DIFFERENT: (Phase.PAY, payment.resource_options),
    Job.PAY_CARD: (Phase.PAY, payment.card_options),
    Job.AIRLIFT: (Phase.AIRLIFT, encounters.airlift_options),
    Job.OPTION: (Phase.ENCOUNTER, encounters.options),
    Job.TOKEN: (Phase.TOKEN, tokens.token_options),
    Job.ARM: (Phase.TOKEN, tokens.arm_options),
    Job.ABILITY: (Phase.ABILITY, combat_abilities.options),
    Job.RETREAT: (Phase.RETREAT, combat.retreat_options),
    Job.BRIBE: (Phase.BRIBE, interludes.invited_options),
}

#: The jobs that need no decision.
CHORES: dict[Job, Callable[[Draft, Task], None]] = {
    Job.DISPLACE: movement.displace,
    Job.BEFORE_COMBAT: combat_abilities.before_combat,
    Job.ROUT: combat.rout,
    Job.STARS: stars.place_stars,
    Job.TO_NEXT_UNIT: lambda game, _: movement.next_unit(game),
    Job.TO_OVER: lambda game, _: stars.end_game(game),
}

#: The jobs that end an agenda, and the trigger with which play goes on.
RESUMPTIONS: dict[Job, str] = {
    Job.TO_SECTION: "begin_turn",
    Job.TO_DIAL: "take_dial",
    Job.TO_AFTERMATH: "finish_move",
    Job.TO_BOTTOM: "finish_top",
    Job.TO_END: "finish_bottom",
}


def _agenda_options(state: State) -> tuple[Move, ...]:
    job = state.agenda[0]
    return QUESTIONS[job.job][1](state, job)


#: The moves on offer in each phase.
OPTIONS: dict[Phase, Callable[[State], tuple[Move, ...]]] = {
    **{phase: _agenda_options for phase, _ in QUESTIONS.values()},
    Phase.SECTION: turn.section_options,
    Phase.MOVE: movement.unit_options,
    Phase.STEP: movement.step_options,
    Phase.BATTLE: combat.battle_options,
    Phase.DIAL: combat.dial_options,
    Phase.CARDS: combat.card_options,
    Phase.FACTORY: factory.options,
    Phase.BOTTOM: turn.bottom_options,
    Phase.END: turn.end_options,
    Phase.OVER: lambda _: (),
}

_BY_VERB: dict[Verb, _Play] = {
    Verb.TOP: turn.take_top,
    Verb.GAIN: turn.take_gain,
    Verb.SKIP: turn.skip_top,
    Verb.BOTTOM: turn.take_bottom,
    Verb.END_TURN: turn.end_turn,
    Verb.PASS: answer,
    Verb.PICK: movement.pick,
    Verb.LOAD: movement.load_unit,
    Verb.STEP: movement.step,
    Verb.TAKE: gains.take,
    Verb.COLLECT: gains.collect,
    Verb.PLACE: gains.place,
    Verb.PRODUCE: production.produce,
    Verb.PAY: payment.pay,
    Verb.PAY_CARD: payment.pay_card,
    Verb.UPGRADE: development.upgrade,
    Verb.DEPLOY: development.deploy,
    Verb.BUILD: development.build,
    Verb.ENLIST: development.enlist,
    Verb.FIGHT: combat.fight,
    Verb.USE: combat_abilities.use,
    Verb.DIAL: combat.dial,
    Verb.PLAY: combat.play,
    Verb.RETREAT: combat.retreat,
    Verb.OPTION: encounters.choose,
    Verb.LOOK: encounters.look,
    Verb.TAKE_FACTORY: factory.take,
    Verb.OBJECTIVE: interludes.reveal,
    Verb.FLAG: tokens.place_flag,
    Verb.TRAP: tokens.place_trap,
    Verb.ARM: tokens.arm,
    Verb.BRIBE: interludes.bribe,
    Verb.INVITE: interludes.invite,
    Verb.CARD: combat_cards.take_random_card,
    Verb.ENCOUNTER: encounters.reveal,
    Verb.SPRUNG: tokens.name_penalty,
    Verb.DEAL_TILE: chance.deal_tile,
    Verb.DEAL_FACTORY: chance.deal_factory_card,
    Verb.DEAL_OBJECTIVE: chance.deal_objective,
}
_IN_PHASE: dict[Phase, dict[Verb, _Play]] = {
    Phase.MOVE: {Verb.PASS: movement.finish},
    Phase.STEP: {Verb.PASS: movement.stop},
    Phase.BOTTOM: {Verb.TOP: lambda game, _: factory.begin_move(game)},
    Phase.AIRLIFT: {Verb.LOAD: encounters.load_airlift, Verb.STEP: encounters.airlift},
}

#: `PLAY[phase][verb](game, *move.args)` carries out a move.
PLAY: dict[Any, dict[Verb, _Play]] = {phase: _BY_VERB | _IN_PHASE.get(phase, {}) for phase in Phase}
