"""One move as a menu offers it, with what it costs and gives."""

from __future__ import annotations

from ..components.board import YIELDS
from ..components.mats import RECRUIT_BONUS
from ..components.names import Box, Section
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import Player, State
from ..printed import (
    ENCOUNTER_CARDS,
    FACTORY_CARDS,
    MATS,
    ONE_TIME_BONUS,
    TERRAIN,
    TRAP_PENALTY,
    box_amount,
)
from ..records import describe
from ..render.words import title
from ..rules.bottom_actions import bottom_cost
from . import phrases

PASSING = {
    Phase.MOVE: "move no more units",
    Phase.STEP: "stop here",
    Phase.TOKEN: "leave this territory as it is",
    Phase.ABILITY: "do not use the ability",
    Phase.RETREAT: "send the rest to your base",
    Phase.ENCOUNTER: "take no second option",
    Phase.LOOK: "look at nobody's cards",
    Phase.AIRLIFT: "do without the airlift",
    Phase.CHOICE: "take neither gain",
    Phase.GAIN: "do without this gain",
    Phase.RESOURCES: "take no resources",
    Phase.PLACE: "do without the worker",
    Phase.PRODUCE: "produce no more",
    Phase.UPGRADE: "upgrade nothing",
    Phase.DEPLOY: "deploy no mech",
    Phase.BUILD: "build nothing",
    Phase.ENLIST: "enlist no recruit",
    Phase.BRIBE: "give no more coins",
}
#: These have two details, and a menu asks for one at a time.
IN_TWO_PARTS = (Verb.UPGRADE, Verb.DEPLOY, Verb.BUILD, Verb.ENLIST)


def parts(state: State, player: Player, move: Move) -> tuple[str, str]:
    first, second = move.args
    if move.verb is Verb.UPGRADE:
        column = MATS[player.mat].by_bottom[second]
        cost = bottom_cost(player, column)
        better = f"{phrases.box(player, first, 1)}, not {box_amount(player, first)}"
        return (
            f"upgrade {first}: {better}",
            f"{title(second)} costs {cost - 1} {column.resource}, not {cost}",
        )
    if move.verb is Verb.ENLIST:
        each_time = phrases.amount(RECRUIT_BONUS[first], 1)
        return (
            f"enlist the {title(first)} recruit: {each_time} when you or a neighbour {first}s",
            f"take {phrases.amount(second, ONE_TIME_BONUS)} now",
        )
    where = f"on {phrases.site(state, second)}"
    if move.verb is Verb.DEPLOY:
        return f"deploy {phrases.ability(player.faction, first)}", where
    return f"build the {title(first)}: {phrases.STRUCTURES[first]}", where


def produced(move: Move) -> str:
    count, space = move.args
    return phrases.amount(YIELDS.get(TERRAIN[space], "workers"), count)


def label(state: State, player: Player, move: Move) -> str:
    args = move.args
    match move.verb:
        case Verb.PASS:
            return f"pass: {PASSING[state.phase]}"
        case Verb.TOP if state.phase is Phase.BOTTOM:
            return phrases.after_top(player, Section.FACTORY)
        case Verb.TOP:
            return f"{title(args[0])}: {phrases.top_action(player, args[0])}"
        case Verb.GAIN:
            return f"Gain: take {phrases.box(player, Box.GAIN)}"
        case Verb.SKIP:
            return f"skip {title(args[0])}, and go on to {phrases.after_top(player, args[0])}"
        case Verb.BOTTOM:
            return f"{title(args[0])}: {phrases.bottom_action(player, args[0])}"
        case Verb.PICK:
            return f"the {args[0]} on {phrases.site(state, args[1])}"
        case Verb.STEP:
            return f"go to {phrases.site(state, args[0])}"
        case Verb.PLACE:
            return f"on {phrases.site(state, args[0])}"
        case Verb.LOAD:
            return f"load {phrases.counted(args)}"
        case Verb.TAKE:
            return f"take {phrases.amount(args[1], args[0])}"
        case Verb.COLLECT:
            return f"take {phrases.counted(args)}"
        case Verb.PRODUCE:
            return f"produce {produced(move)} on {args[1]}"
        case Verb.PAY_CARD:
            return f"pay with a combat card of value {args[0]}"
        case Verb.PLAY:
            return f"play {' + '.join(map(str, args)) or 'no cards'}"
        case Verb.USE:
            return f"use {phrases.ability(player.faction, args[0])}"
        case Verb.OPTION:
            assert state.encounter_card
            return phrases.deal(ENCOUNTER_CARDS[state.encounter_card][args[0] - 1])
        case Verb.TAKE_FACTORY:
            return f"Factory card {args[0]}: {phrases.deal(FACTORY_CARDS[args[0]])}"
        case Verb.OBJECTIVE:
            return f"reveal objective {args[0]} for a star: {phrases.objective(args[0])}"
        case Verb.TRAP:
            return f"lay the Trap that costs {phrases.amount(args[0], TRAP_PENALTY[args[0]])}"
        case _:
            return describe(move)
