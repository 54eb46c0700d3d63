"""The abilities that act before a combat (combat.ability). Each is a function in `_ABILITIES`."""

from __future__ import annotations

from collections.abc import Callable

from ...components.mats import MOST_POWER
from ...components.names import Ability, Asset, Space
from ...model.draft import Draft, answer, task
from ...model.moves import PASS, Move, Verb, move_of
from ...model.state import Job, Player, State, Task
from .. import tracks
from ..moving.links import tunnels_of
from ..pieces import count_fighters


def rival_of(state: State, seat: int) -> int:
    assert state.combat
    return state.combat.defender if seat == state.active else state.active


def _disarm(game: Draft, seat: int, space: Space) -> None:
    if space.bit & tunnels_of(game.players[seat]):
        tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


def _sword(game: Draft, seat: int, space: Space) -> None:
    if seat == game.active:
        tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


def _shield(game: Draft, seat: int, space: Space) -> None:
    if seat != game.active:
        tracks.gain(game, seat, Asset.POWER, 2)


def _scout(game: Draft, seat: int, space: Space) -> None:
    game.agenda = (task(Job.STEAL, seat, 1), *game.agenda)


def _ask(game: Draft, seat: int, space: Space) -> None:
    game.agenda = (task(Job.ABILITY, seat), *game.agenda)


_ABILITIES: dict[Ability, Callable[[Draft, int, Space], None]] = {
    Ability.DISARM: _disarm,  # saxony.disarm
    Ability.SWORD: _sword,  # albion.sword
    Ability.SHIELD: _shield,  # albion.shield
    Ability.SCOUT: _scout,  # crimea.scout
    Ability.ARTILLERY: _ask,  # nordic.artillery
    Ability.RONIN: _ask,  # togawa.ronin
}


def before_combat(game: Draft, job: Task) -> None:
    assert game.combat
    for ability in game.players[job.seat].abilities:
        if ability in _ABILITIES:
            _ABILITIES[ability](game, job.seat, game.combat.space)


def _is_alone(player: Player, space: Space) -> bool:
    return count_fighters(player, space) + player.workers.count(space) == 1


def options(state: State, job: Task) -> tuple[Move, ...]:
    assert state.combat
    player = state.players[job.seat]
    if Ability.ARTILLERY in player.abilities:
        return (move_of(Verb.USE, Ability.ARTILLERY), PASS) if player.power else ()
    if _is_alone(player, state.combat.space) and player.power < MOST_POWER:
        return (move_of(Verb.USE, Ability.RONIN), PASS)
    return ()


def use(game: Draft, ability: Ability) -> None:
    seat = game.agenda[0].seat
    if ability is Ability.ARTILLERY:
        tracks.lose(game, seat, Asset.POWER, 1)
        tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)
    else:
        tracks.gain(game, seat, Asset.POWER, 2)
    answer(game)
