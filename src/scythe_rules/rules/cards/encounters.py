"""Encounters (encounter.required, encounter.option, encounter.benefit)."""

from __future__ import annotations

import attrs

from ...components.board import LAND, TOUCHES, SpaceSet
from ...components.cards import ENCOUNTER_CARDS
from ...components.mats import INNATE
from ...components.names import Ability, Faction, Resource, Space, Unit
from ...model.draft import Draft, answer, edit, fire, task
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Job, Movement, State, Task, seat_of
from ...modules.invaders import tokens
from .. import gains, payment
from ..moving import steps as movement
from ..pieces import carry, count_units, without
from . import combat_cards


def begin(game: Draft) -> None:
    seat = game.active
    game.tokens &= ~game.players[seat].character.bit
    game.agenda = (task(Job.REVEAL, seat), task(Job.TOKEN, seat), task(Job.TO_AFTERMATH))
    fire(game, "meet_encounter")


def reveal(game: Draft, card: int) -> None:
    game.cards = attrs.evolve(game.cards, encounter_deck=without(game.cards.encounter_deck, card))
    answer(game, task(Job.OPTION, game.active, card))


def options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    open_to_player = [
        number
        for number, deal in enumerate(ENCOUNTER_CARDS[job.amount], 1)
        if not job.done & 1 << number and not payment.shortfall(state, player, deal.pay)
    ]
    moves = moves_of(Verb.OPTION, open_to_player)
    return (*moves, PASS) if job.done else moves


def choose(game: Draft, number: int) -> None:
    job = game.agenda[0]
    player, deal = game.players[job.seat], ENCOUNTER_CARDS[job.amount][number - 1]
    tasks = payment.charge(game, deal.pay) + gains.tasks_for(deal, job.seat, player.character)
    tasks += (task(Job.STARS, job.seat),)
    if INNATE[player.faction] is Ability.MEANDER and not job.done:  # polania.meander
        tasks += (task(Job.OPTION, job.seat, job.amount, done=1 << number),)
    answer(game, *tasks)


def look_options(state: State, job: Task) -> tuple[Move, ...]:
    others = [player.faction for seat, player in enumerate(state.players) if seat != job.seat]
    return moves_of(Verb.LOOK, others)


def look(game: Draft, faction: Faction) -> None:
    combat_cards.look(game, game.active, seat_of(game, faction))
    answer(game)


def landing_sites(state: State, origin: Space) -> SpaceSet:
    sites = TOUCHES[origin] & LAND
    for player in state.players:
        sites &= ~(player._units | player._built | player._armed)
    return sites


def airlift_options(state: State, job: Task) -> tuple[Move, ...]:
    assert job.space
    assert state.movement
    player, cargo = state.players[job.seat], state.movement.cargo
    sites = landing_sites(state, job.space)
    if not sites:
        return (PASS,)
    units = [unit for unit in Unit if count_units(player, unit, job.space) > cargo.count(unit)]
    loads = moves_of(Verb.LOAD, units)
    loads += movement.resource_loads(state.stocks[job.space.number], cargo)
    return movement.steps_to(sites) + loads if cargo else (*loads, PASS)


def load_airlift(game: Draft, item: Unit | Resource) -> None:
    movement.load(game, item)
    answer(game, game.agenda[0])


def airlift(game: Draft, target: Space) -> None:
    origin = game.agenda[0].space
    assert origin
    assert game.movement
    player = edit(game, game.active)
    carry(game, player, game.movement.cargo, origin, target)
    game.movement = Movement(0)
    # The character arrives as after a move. A new Flag or Trap is on the agenda already.
    arrived = player.character is target
    offers = tokens.offers(player, Unit.CHARACTER, target, game.active) if arrived else ()
    answer(game, *(offer for offer in offers if offer.job is Job.ARM))
