"""A combat, from the attacker's choice of it to the loser's retreat."""

from __future__ import annotations

from functools import cache, lru_cache

from ...components.board import LAKES, TOUCHES, spaces_in
from ...components.cards import UNKNOWN
from ...components.mats import MOST_DIAL
from ...components.names import Ability, Asset, Chance, Space, Star, Unit
from ...model.draft import Draft, answer, edit, fire, task
from ...model.moves import MOVES, PASS, Move, Verb, moves_of
from ...model.state import DISCARDS, Combat, Job, Player, State, Task
from ...modules.invaders import tokens
from .. import tracks
from ..cards import combat_cards, unknown_cards
from ..cards.piles import lacking
from ..control import armed_against, contested, occupant, opponents
from ..pieces import CHARACTER, MECH, WORKER, carry, count_fighters, send_home

_TO_DIAL, _TO_AFTERMATH = Task(Job.TO_DIAL), Task(Job.TO_AFTERMATH)
_DIALS = moves_of(Verb.DIAL, range(MOST_DIAL + 1))


def battle_options(state: State) -> tuple[Move, ...]:
    return moves_of(Verb.FIGHT, spaces_in(contested(state)))


@cache
def _before_combat(seat: int) -> tuple[Task, ...]:
    """combat.ability, star.timing"""
    return Task(Job.BEFORE_COMBAT, seat), Task(Job.STARS, seat)


def fight(game: Draft, space: Space) -> None:
    defender = occupant(game, space.bit)
    game.combat = Combat(space, defender)
    game.agenda = (*_before_combat(game.active), *_before_combat(defender), _TO_DIAL)
    fire(game, "fight")


def dial_options(state: State) -> tuple[Move, ...]:
    assert state.actor is not None
    return _DIALS[: state.players[state.actor].power + 1]


def dial(game: Draft, power: int) -> None:
    now = game.combat
    assert now
    if game.actor == game.active:
        game.combat = Combat(now.space, now.defender, power)
    else:
        game.combat = Combat(now.space, now.defender, now.attack_dial, now.attack_cards, power)
    fire(game, "set_dial")


def card_limit(player: Player, space: Space) -> int:
    """combat.cards, rusviet.peoples-army, togawa.suiton"""
    army = Ability.PEOPLES_ARMY in player.abilities and space in player.workers
    suiton = Ability.SUITON in player.abilities and bool(space.bit & LAKES)
    return count_fighters(player, space) + army + suiton


@lru_cache(maxsize=1024)
def _plays(hand: tuple[int, ...], limit: int) -> tuple[Move, ...]:
    return tuple(
        move
        for cards, move in MOVES[Verb.PLAY].items()
        if len(cards) <= limit and len(lacking(hand, cards)) <= hand.count(UNKNOWN)
    )


def card_options(state: State) -> tuple[Move, ...]:
    """All the cards go in one decision, so that nobody learns their number from the phases."""
    assert state.combat
    assert state.actor is not None
    player = state.players[state.actor]
    return _plays(player.hand, card_limit(player, state.combat.space))


def play(game: Draft, *cards: int) -> None:
    assert game.combat
    assert game.actor is not None
    if game.table.chance is Chance.UNKNOWN:
        unknown_cards.show(game, game.actor, cards)
    if game.actor == game.active:
        game.combat = Combat(
            game.combat.space, game.combat.defender, game.combat.attack_dial, cards
        )
        game.actor = game.combat.defender
        fire(game, "take_dial")
    else:
        _resolve(game, game.combat, cards)


def _resolve(game: Draft, combat: Combat, defence_cards: tuple[int, ...]) -> None:
    attacker, defender, space = game.active, combat.defender, combat.space
    strength = {}
    for seat, power, cards in (
        (attacker, combat.attack_dial or 0, combat.attack_cards or ()),
        (defender, combat.defence_dial or 0, defence_cards),
    ):
        strength[seat] = power + sum(cards)
        tracks.lose(game, seat, Asset.POWER, power)
        for card in cards:
            combat_cards.transfer(game, seat, DISCARDS, card)
    won = strength[attacker] >= strength[defender]  # combat.winner
    winner, loser = (attacker, defender) if won else (defender, attacker)
    tasks = [task(Job.RETREAT, loser), task(Job.ROUT, loser)]
    if strength[loser]:
        tasks.append(task(Job.DRAW, loser, 1))  # combat.consolation
    tasks.append(task(Job.STARS, winner, star=Star.COMBAT))
    if won:
        _drive_off_workers(game, game.players[defender].workers.count(space))
        player = game.players[attacker]
        leader = CHARACTER if player.character is space else MECH
        tasks += tokens.offers(player, leader, space, attacker)
    game.combat = Combat(space, defender)
    game.agenda = (*tasks, _TO_AFTERMATH)
    fire(game, "resolve")


def _drive_off_workers(game: Draft, workers: int) -> None:
    """combat.popularity, polania.camaraderie"""
    if workers:
        game.routed = True
        if Ability.CAMARADERIE not in game.players[game.active].abilities:
            tracks.lose(game, game.active, Asset.POPULARITY, workers)


def retreat_options(state: State, job: Task) -> tuple[Move, ...]:
    """nordic.seaworthy"""
    assert state.combat
    player, space = state.players[job.seat], state.combat.space
    if Ability.SEAWORTHY not in player.abilities:
        return ()
    barred = opponents(state, player) | armed_against(state, player)
    lakes = spaces_in(TOUCHES[space] & LAKES & ~barred)
    moves: tuple[Move, ...] = ()
    if player.character is space:
        moves += moves_of(Verb.RETREAT, [CHARACTER], [0], lakes)
    if space in player.mechs:
        moves += moves_of(Verb.RETREAT, [MECH], range(player.workers.count(space) + 1), lakes)
    return (*moves, PASS) if moves else ()


def retreat(game: Draft, unit: Unit, workers: int, lake: Space) -> None:
    assert game.combat
    job, space = game.agenda[0], game.combat.space
    player = edit(game, job.seat)
    carry(game, player, (unit, *[WORKER] * workers), space, lake)
    if space not in player.mechs:
        # With no mech left to take them, workers must not wait on what may be a lake.
        send_home(player, space, [WORKER])
    answer(game, job)


def rout(game: Draft, job: Task) -> None:
    """combat.retreat"""
    assert game.combat
    send_home(edit(game, job.seat), game.combat.space)
    game.combat = None
