"""Checking the agenda of a state from outside: what each task may hold, and what it needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from itertools import combinations
from typing import Any

import attrs

from ..components.cards import COMBAT_DECK
from ..components.mats import MOST_MECHS, MOST_STARS, MOST_WORKERS
from ..components.names import Asset, Option, Resource, Star
from ..components.spaces import SPACES, spaces_in
from ..model.agenda import Job, Task
from ..model.moves import MOVES, Verb
from ..model.parts import part_of
from ..model.state import State
from ..modules.automa.cards import CARDS
from ..modules.automa.part import TRACKER_STAR
from ..modules.fenris import FENRIS
from ..modules.invaders.tokens import can_place
from ..modules.vesna import CARDS_DRAWN, PRINTED, TOKENS_DRAWN, VESNA, Workshop
from ..rules.cards import objectives
from ..rules.control import contested
from .faults import expect, require, within
from .shapes import exchanged

#: For each field of a task, the values that it may have.
_Fields = dict[str, Collection[Any]]

_MOST_TASKS = 100
_DEVELOPMENTS = ("upgrade", "deploy", "build", "enlist")
#: What may earn a star, so that a look at the stars must follow.
_EARNING = ("choice", "gain", "worker", "produce", *_DEVELOPMENTS, "ability", "before-combat")
_UNSET: _Fields = {
    x.name: [x.default] for x in attrs.fields(Task)[1:] if x.name not in ("done", "choices")
}


def _of_any_action(state: State) -> dict[str, _Fields]:
    board, me, seats = state.board, state.players[state.active], range(len(state.players))
    kinds = [each for size in range(1, 5) for each in combinations(Resource, size)]
    # An encounter's gains arrive where the character stands.
    here = [None, *spaces_in(me.character.bit & board._land & ~contested(state))]
    return {
        "deal-tile deal-factory": {"seat": [0]},
        "to-section to-next-unit to-dial to-aftermath to-bottom to-end": {"seat": [0]},
        "to-over to-next-turn": {"seat": [0]},
        "deal-objective": {"seat": seats},
        "draw": {"seat": seats, "amount": range(1, sum(COMBAT_DECK.values()) + 1)},
        "bribe": {"seat": _others(state) if Option.BRIBES in state.options else []},
        "stars": {"seat": seats, "star": [None, Star.COMBAT, Star.OBJECTIVE, TRACKER_STAR]},
        "pay pay-different": {"amount": range(1, 5), "kinds": kinds},
        "pay-card choice token last-stars": {},
        "gain": {"seat": seats, "amount": range(1, 6), "asset": [*Asset]},
        "resources": {"amount": range(1, 6), "kinds": kinds, "space": here},
        "place": {"kinds": [*MOVES[Verb.COLLECT]]},
        "produce": {"amount": range(4)},
        "worker look upgrade deploy build enlist": {"amount": range(2), "space": here},
    }


def _of_a_move(state: State) -> dict[str, _Fields]:
    me, now, seats = state.players[state.active], state.combat, range(len(state.players))
    sides = [state.active, now.defender] if now else []
    settled = not contested(state) and any(x.job is Job.TO_AFTERMATH for x in state.agenda)
    here = spaces_in(me.character.bit & state.board._land) if settled else ()
    cards = state.rules.deck("encounters", state.options) if settled else ()
    return {
        "discard": {"seat": seats, "amount": range(1, 3)},
        "spring": {"seat": seats, "space": [x.space for each in state.players for x in each.traps]},
        "arm": {"space": [trap.space for trap in me.traps if trap.space.bit & me._fighters]},
        "displace": {"seat": _others(state), "space": spaces_in(contested(state))},
        "before-combat ability retreat rout": {"seat": sides},
        "steal": {"seat": sides, "amount": [1]},
        "reveal": {"seat": [state.active] if here else []},
        "option": {"card": [card for card in cards if card not in state.cards.encounter_deck]},
        "airlift": {"amount": [1], "space": here},
    }


def _of_modules(state: State) -> dict[str, _Fields]:
    me, seats = state.players[state.active], range(len(state.players))
    vesna = [seat for seat in seats if state.players[seat].faction is VESNA]
    fenris = [state.active] if me.faction is FENRIS else []
    its_turn = [state.active] if me._traits.plays_turn else []
    its_side = [seat for seat in seats if state.players[seat]._traits.commits and state.combat]
    driven_off = range(1, 2 + MOST_MECHS + MOST_WORKERS)
    return {
        "rivals reclaim": {"seat": seats},
        "count-encounter all-stars new-objective": {},
        "slots deal-token deal-own-factory": {"seat": vesna},
        "influence more-influence": {"seat": fenris},
        "horrify": {"seat": fenris, "amount": driven_off, "rival": _others(state)},
        "automa-turn automa-factory automa-token": {"seat": its_turn},
        "automa-gain automa-tracker": {"seat": its_turn, "card": [*CARDS]},
        "automa-move": {"seat": its_turn, "card": [*CARDS], "amount": range(8)},
        "automa-fight": {"seat": its_turn, "space": spaces_in(contested(state))},
        "automa-trap": {"seat": its_turn if can_place(state, me) else []},
        "automa-dial automa-play": {"seat": its_side},
    }


def _others(state: State) -> list[int]:
    return [seat for seat in range(len(state.players)) if seat != state.active]


def _allowed(state: State) -> dict[str, _Fields]:
    """For each job of this game. A field that it does not name is unset, or the seat on turn."""
    seats, rows = range(len(state.players)), _of_any_action(state) | _of_a_move(state)
    named = {job: row for jobs, row in (rows | _of_modules(state)).items() for job in jobs.split()}
    # For the jobs of a module from outside the package.
    anything: _Fields = {"seat": seats, "rival": seats, "amount": range(256), "card": range(256)}
    anything |= {"asset": [None, *Asset], "space": [None, *SPACES], "star": [None, *Star.every()]}
    in_play = (rule.job for rule in state.rules.jobs if rule.trigger or rule.run)
    return {job: _UNSET | {"seat": [state.active]} | named.get(job, anything) for job in in_play}


def _may_be_done(state: State, task: Task) -> bool:
    traits = state.players[task.seat]._traits
    bits, most = {
        Job.PAY: (state.board._territories, 3),
        Job.PRODUCE: (state.board._fertile, 4),
        Job.OPTION: (0b1110, traits.extra_options),
        Job.ABILITY: ((1 << len(traits.tactics)) - 1, MOST_MECHS),
    }.get(task.job, (0, 0))
    return not task.done & ~bits and task.done.bit_count() <= most


def _check_task(state: State, task: Task, allowed: dict[str, _Fields]) -> None:
    require(task.job in allowed, ".job")
    for name, values in allowed[task.job].items():
        expect(getattr(task, name), values, f".{exchanged(task).get(name, name)}")
    require(_may_be_done(state, task), ".done")
    require(len(task.choices) > 1 if task.job is Job.CHOICE else not task.choices, ".choices")
    choosable = {job: allowed[job] for job in ("gain", "resources", *_DEVELOPMENTS)}
    for index, choice in enumerate(task.choices):
        with within(f".choices[{index}]"):
            _check_task(state, choice, choosable)
            expect(choice.seat, [task.seat], ".seat")


def _is_due(state: State, task: Task, later: tuple[Task, ...]) -> object:
    """Whether a task has what it needs of the player, and of the tasks that follow it."""
    player, jobs = state.players[task.seat], [each.job for each in later]
    own = [each.job for each in later if each.seat == task.seat]
    if task.job in _EARNING:
        by_count = Job.STARS in own or task.asset in (Asset.COINS, Asset.CARDS)
        return by_count and (task.job is Job.BEFORE_COMBAT or not player._traits.plays_turn)
    if task.job is Job.SPRING:
        return any(x.space is task.space and not (x.penalty or x.armed) for x in player.traps)
    if task.job is Job.DISPLACE:
        return task.space and task.space.bit & player._workers & ~player._fighters
    if task.job is Job.RETREAT:
        return Job.ROUT in own and player._traits.enters_lakes
    if task.job is Job.ROUT:
        return Job.ROUT not in jobs and Job.TO_DIAL not in jobs
    if task.job is Job.DEAL_OBJECTIVE:
        return len(player.objectives) + own.count(task.job) < objectives.dealt(player)
    if task.job is Job.TO_OVER:
        return any(len(each.stars) == MOST_STARS for each in state.players)
    if task.job in ("slots", "deal-token", "deal-own-factory"):
        return _has_her_share(state, player.slots)
    return task.job not in (Job.DEAL_TILE, "automa-trap", "automa-fight") or task.job not in jobs


def _has_her_share(state: State, slots: tuple[str, ...]) -> bool:
    """Whether what Vesna has, and what she is still to be dealt, come out right."""
    part, due = part_of(state, Workshop), Counter[str](task.job for task in state.agenda)
    tokens = [*part.tokens, *(each for each in slots if each not in PRINTED)]
    drawn = len(set(tokens)) == len(tokens) == TOKENS_DRAWN - due["deal-token"]
    choosing = drawn and due["slots"] == 1
    cards = len(part.cards) + due["deal-own-factory"]
    return cards <= CARDS_DRAWN and (choosing or not due["slots"] + due["deal-token"])


def check_agenda(state: State) -> None:
    agenda, allowed = state.agenda, _allowed(state)
    require(len(agenda) <= _MOST_TASKS, "")
    automatic = state.players[state.active]._traits.plays_turn
    for index, task in enumerate(agenda):
        with within(f"[{index}]"):
            _check_task(state, task, allowed)
    for index, task in enumerate(agenda):
        later, ends = agenda[index + 1 :], task.job.startswith("to-")
        if automatic and ends and task.job is not Job.TO_OVER:
            in_place = task.job == ("to-dial" if later else "to-next-turn")
        else:
            in_place = ends != bool(later) and task.job != "to-next-turn"
        require(in_place and _is_due(state, task, later), f"[{index}]")
