"""Stars, and the end that the sixth brings (star.goal, end.sixth-star, end.pending-combat)."""

from __future__ import annotations

from itertools import compress

from ..components.board import HOME
from ..components.mats import INNATE, MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_WORKERS
from ..components.names import Ability, Star
from ..model.draft import Draft, edit, fire
from ..model.state import Player, Task
from .control import contested, opponents
from .pieces import carry, including
from .turn import close_turn

#: The goals that a count decides, in the order of `goals_met`.
COUNTED = (
    Star.UPGRADES,
    Star.MECHS,
    Star.STRUCTURES,
    Star.RECRUITS,
    Star.WORKERS,
    Star.POPULARITY,
    Star.POWER,
)


def goals_met(player: Player) -> tuple[Star, ...]:
    met = (
        len(player.upgrades) == 6,
        len(player.mechs) == 4,
        player._built.bit_count() == 4,
        len(player.recruits) == 4,
        len(player.workers) == MOST_WORKERS,
        player.popularity == MOST_POPULARITY,
        player.power == MOST_POWER,
    )
    return tuple(compress(COUNTED, met)) if True in met else ()


def most_of(player: Player, star: Star) -> int:
    """How many stars of one kind the player can place (saxony.dominate)."""
    dominates = INNATE[player.faction] is Ability.DOMINATE
    if star is Star.COMBAT:
        return MOST_STARS if dominates else 2
    return 2 if dominates and star is Star.OBJECTIVE else 1


def place_stars(game: Draft, job: Task) -> None:
    player = game.players[job.seat]
    new: tuple[Star, ...] = ()
    if job.star and player.stars.count(job.star) < most_of(player, job.star):
        new = (job.star,)
    for star in goals_met(player):
        if star not in player.stars:
            new += (star,)
    if new:
        stars = including(player.stars, *new[: MOST_STARS - len(player.stars)])
        edit(game, job.seat).stars = stars
        if len(stars) == MOST_STARS:
            close_turn(game)
            end_game(game)


def end_game(game: Draft) -> None:
    if game.movement:
        attacker, unfought = edit(game, game.active), contested(game)
        for attack in game.movement.attacks:
            if attack.target.bit & unfought:
                # A Seaworthy retreat may have taken the lake that the unit came from.
                taken = attack.origin.bit & opponents(game, attacker)
                back = HOME[attacker.faction] if taken else attack.origin
                carry(game, attacker, (attack.unit, *attack.cargo), attack.target, back)
    game.agenda = ()
    game.movement = game.combat = game.actor = None
    fire(game, "sixth_star")
