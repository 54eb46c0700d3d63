"""Upgrade, Deploy, Build and Enlist, whether from the mat, an encounter or a Factory card."""

from collections.abc import Callable
from typing import Any

from ..components.names import Ability, Asset, Bottom, Box, Space, Structure
from ..components.spaces import SpaceSet, spaces_in
from ..errors import Reason
from ..model import told
from ..model.agenda import Job, Task
from ..model.declarations import Action, Offer, Rule, gain
from ..model.draft import Draft, answer, edit, task
from ..model.machine import Phase
from ..model.moves import Move, Verb, moves_of
from ..model.state import Player, State
from .bounds import ONE_THING, earning
from .control import built_on
from .gains import on_offer
from .pieces import including, set_fighters

_BOXES, _BOTTOMS, _STRUCTURES, _ASSETS = tuple(Box), tuple(Bottom), tuple(Structure), tuple(Asset)


def sites(state: State, job: Task) -> SpaceSet:
    """deploy.place, build.place and encounter.benefit"""
    if job.space:
        return job.space.bit
    return state.players[job.seat]._workers & state.rules.board._land


def _why_not_there(key: str, state: State, job: Task, space: Space) -> Reason | None:
    if sites(state, job) & space.bit:
        return None
    if job.space:
        return Reason("encounter.benefit", space=job.space)
    if not space.bit & state.board._land:
        return Reason(f"{key}/ground", space=space)
    return Reason(key, faction=state.players[job.seat].faction, space=space)


def has_slot(state: State, player: Player, action: Bottom) -> bool:
    column = state.rules.mats[player.mat].columns[action.number]
    return player.discounts.count(action) < column.slots


def upgrade_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    boxes = [box for box in _BOXES if box not in player.upgrades]
    return moves_of(Verb.UPGRADE, boxes, [x for x in _BOTTOMS if has_slot(state, player, x)])


def upgrade(game: Draft, box: Box, action: Bottom) -> None:
    player = edit(game, game.active)
    player.upgrades = including(player.upgrades, box)
    player.discounts = including(player.discounts, action)
    if game.tell:
        game.tell(told.Upgraded(player.faction, box, action))
    answer(game)


def why_not_upgrade(state: State, job: Task, box: Box, action: Bottom) -> Reason | None:
    player = state.players[job.seat]
    if box in player.upgrades:
        return Reason("upgrade.cube", box=box)
    return None if has_slot(state, player, action) else Reason("upgrade.cube/slot", action=action)


def deploy_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    mechs = [each for each in state.rules.mechs_of(player) if each not in player.abilities]
    return moves_of(Verb.DEPLOY, mechs, spaces_in(sites(state, job)))


def deploy(game: Draft, ability: Ability, space: Space) -> None:
    player = edit(game, game.active)
    player.abilities = including(player.abilities, ability)
    player._traits = game.rules.traits_of(player)
    set_fighters(player, player.character, including(player.mechs, space))
    if game.tell:
        game.tell(told.Deployed(player.faction, ability, space))
    answer(game)


def why_not_deploy(state: State, job: Task, ability: Ability, space: Space) -> Reason | None:
    player = state.players[job.seat]
    if ability in player.abilities or ability not in state.rules.mechs_of(player):
        return Reason("deploy.mech", faction=player.faction, ability=ability)
    return _why_not_there("deploy.place", state, job, space)


def build_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    structures = [each for each in _STRUCTURES if getattr(player, each) is None]
    return moves_of(Verb.BUILD, structures, spaces_in(sites(state, job) & ~built_on(state)))


def build(game: Draft, structure: Structure, space: Space) -> None:
    player = edit(game, game.active)
    setattr(player, structure, space)
    player._built |= space.bit
    if game.tell:
        game.tell(told.Built(player.faction, structure, space))
    answer(game)


def why_not_build(state: State, job: Task, structure: Structure, space: Space) -> Reason | None:
    player = state.players[job.seat]
    if structure in player.structures:
        return Reason("build.structure", faction=player.faction, structure=structure)
    taken = Reason("build.one-per-territory", space=space) if built_on(state) & space.bit else None
    return _why_not_there("build.place", state, job, space) or taken


def enlist_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    recruits = [each for each in _BOTTOMS if each not in player.recruits]
    return moves_of(Verb.ENLIST, recruits, [each for each in _ASSETS if each not in player.bonuses])


def enlist(game: Draft, recruit: Bottom, bonus: Asset) -> None:
    player = edit(game, game.active)
    player.recruits = including(player.recruits, recruit)
    player.bonuses = including(player.bonuses, bonus)
    if game.tell:
        game.tell(told.Enlisted(player.faction, recruit, bonus))
    amount = dict(game.rules.factions[player.faction].bonuses)[bonus]
    answer(game, (task(Job.GAIN, game.active, amount, bonus),))


def why_not_enlist(state: State, job: Task, recruit: Bottom, bonus: Asset) -> Reason | None:
    player = state.players[job.seat]
    if recruit in player.recruits:
        return Reason("enlist.recruit", action=recruit)
    return Reason("enlist.recruit/bonus", what=bonus) if bonus in player.bonuses else None


def _declare(
    action: Bottom, offer: Offer, play: Callable[..., None], why_not: Callable[..., Reason | None]
) -> tuple[Rule, ...]:
    """Each has a job, a phase and a verb of its own name, and can be one of a choice."""
    job, phase = Job(action), Phase(action)

    def refuse(state: State, player: Player, *args: Any) -> Reason | None:
        offered = on_offer(state, job)
        return why_not(state, offered, *args) if offered else None

    playing = Action(Verb(action), (phase, Phase.CHOICE), play, refuse)
    return gain(job, phase, offer).within(earning, **ONE_THING), playing


RULES = (
    *_declare(Bottom.UPGRADE, upgrade_options, upgrade, why_not_upgrade),
    *_declare(Bottom.DEPLOY, deploy_options, deploy, why_not_deploy),
    *_declare(Bottom.BUILD, build_options, build, why_not_build),
    *_declare(Bottom.ENLIST, enlist_options, enlist, why_not_enlist),
)
