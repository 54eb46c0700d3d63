"""Who wins a combat, and what becomes of units that are driven off."""

from ...components.names import Asset, Star
from ...model import told
from ...model.agenda import Combat, Job, Rout, Task
from ...model.declarations import chore
from ...model.draft import Draft, task
from ...model.state import DISCARDS, State
from .. import tracks
from ..bounds import at_stake, other_seats, sides
from ..cards import combat_cards
from ..moving import snares
from ..pieces import CHARACTER, MECH, send_home, units_on
from .tactics import the_combat


def _after_defeat(game: Draft, rout: Rout) -> list[Task]:
    return [x for hook in game.players[rout.loser]._traits.on_defeat for x in hook(game, rout)]


def _after_victory(game: Draft, rout: Rout) -> list[Task]:
    return [x for hook in game.players[rout.winner]._traits.on_victory for x in hook(game, rout)]


def _reveal(game: Draft, seat: int, dial: int | None, cards: tuple[int, ...] | None) -> int:
    tracks.pay(game, seat, Asset.POWER, dial or 0)
    # A side that decides nothing plays its cards face up, so they are discarded already.
    for card in () if game.players[seat]._traits.commits else cards or ():
        combat_cards.transfer(game, seat, DISCARDS, card)
    return (dial or 0) + sum(cards or ())


def resolve(game: Draft) -> None:
    now = the_combat(game)
    attacker, defender, space = game.active, now.defender, now.space
    attack = _reveal(game, attacker, now.attack_dial, now.attack_cards)
    defence = _reveal(game, defender, now.defence_dial, now.defence_cards)
    won = attack >= defence  # combat.winner
    winner, loser = (attacker, defender) if won else (defender, attacker)
    if game.tell:
        names = game.players[winner].faction, game.players[loser].faction
        game.tell(
            told.CombatWon(*names, space, game.on_turn, max(attack, defence), min(attack, defence))
        )
    if won and (workers := game.players[loser].workers.count(space)):
        game.routed = True
        if not game.players[winner]._traits.spares_popularity:
            tracks.lose(game, winner, Asset.POPULARITY, workers)  # combat.popularity
    game.combat = Combat(space, defender)
    rout = Rout(winner, loser, space, len(units_on(game.players[loser], space)), fought=True)
    tasks = [*_after_defeat(game, rout), task(Job.ROUT, loser)]
    if min(attack, defence):
        tasks.append(task(Job.DRAW, loser, 1))  # combat.consolation
    tasks += [*_after_victory(game, rout), task(Job.STARS, winner, star=Star.COMBAT)]
    if won:
        leader = CHARACTER if game.players[winner].character is space else MECH
        tasks += snares.on_rest(game, leader, space)
    game.agenda = (*tasks, *(game.agenda or (task(Job.TO_AFTERMATH),)))


def _rout(game: Draft, job: Task) -> None:
    """combat.retreat"""
    space = the_combat(game).space
    send_home(game, job.seat, space, units_on(game.players[job.seat], space))
    game.combat = None


def _displace(game: Draft, job: Task) -> None:
    """move.displace"""
    space = job.space
    assert space
    workers = units_on(game.players[job.seat], space)
    send_home(game, job.seat, space, workers)
    tracks.lose(game, game.active, Asset.POPULARITY, len(workers))
    game.routed = True
    rout = Rout(game.active, job.seat, space, len(workers), fought=False)
    game.agenda = (*_after_defeat(game, rout), *_after_victory(game, rout), *game.agenda)


def _is_decided(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return not any(each.job in (Job.ROUT, Job.TO_DIAL) for each in later)


def _are_unguarded(state: State, job: Task, later: tuple[Task, ...]) -> object:
    player = state.players[job.seat]
    return job.space and job.space.bit & player._workers & ~player._fighters


RULES = (
    chore(Job.ROUT, _rout).within(_is_decided, seat=sides),
    chore(Job.DISPLACE, _displace).within(_are_unguarded, seat=other_seats, space=at_stake),
)
