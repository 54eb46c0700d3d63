"""Upgrade, Deploy, Build and Enlist, whether from the mat, an encounter or a Factory card."""

from __future__ import annotations

from ..components.board import LAND, SpaceSet, spaces_in
from ..components.mats import FACTIONS, MATS, ONE_TIME_BONUS
from ..components.names import Ability, Asset, Bottom, Box, Space, Structure
from ..model.draft import Draft, answer, edit, task
from ..model.moves import Move, Verb, moves_of
from ..model.state import Job, Player, State, Task
from .control import built_on
from .pieces import including, set_fighters

_BOXES, _BOTTOMS, _STRUCTURES, _ASSETS = tuple(Box), tuple(Bottom), tuple(Structure), tuple(Asset)


def sites(player: Player, job: Task) -> SpaceSet:
    """deploy.place, build.place and encounter.benefit"""
    return job.space.bit if job.space else player._workers & LAND


def has_slot(player: Player, action: Bottom) -> bool:
    return player.discounts.count(action) < MATS[player.mat].by_bottom[action].slots


def upgrade_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    boxes = [box for box in _BOXES if box not in player.upgrades]
    return moves_of(Verb.UPGRADE, boxes, [each for each in _BOTTOMS if has_slot(player, each)])


def upgrade(game: Draft, box: Box, action: Bottom) -> None:
    player = edit(game, game.active)
    player.upgrades = including(player.upgrades, box)
    player.discounts = including(player.discounts, action)
    answer(game)


def deploy_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    mechs = [each for each in FACTIONS[player.faction].mechs if each not in player.abilities]
    return moves_of(Verb.DEPLOY, mechs, spaces_in(sites(player, job)))


def deploy(game: Draft, ability: Ability, space: Space) -> None:
    player = edit(game, game.active)
    player.abilities = including(player.abilities, ability)
    set_fighters(player, player.character, including(player.mechs, space))
    answer(game)


def build_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    structures = [each for each in _STRUCTURES if getattr(player, each) is None]
    return moves_of(Verb.BUILD, structures, spaces_in(sites(player, job) & ~built_on(state)))


def build(game: Draft, structure: Structure, space: Space) -> None:
    player = edit(game, game.active)
    setattr(player, structure, space)
    player._built |= space.bit
    answer(game)


def enlist_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    recruits = [each for each in _BOTTOMS if each not in player.recruits]
    return moves_of(Verb.ENLIST, recruits, [each for each in _ASSETS if each not in player.bonuses])


def enlist(game: Draft, recruit: Bottom, bonus: Asset) -> None:
    player = edit(game, game.active)
    player.recruits = including(player.recruits, recruit)
    player.bonuses = including(player.bonuses, bonus)
    answer(game, task(Job.GAIN, game.active, ONE_TIME_BONUS, bonus))
