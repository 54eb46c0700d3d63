"""Checking the turn in progress of a state from outside: its agenda, its Move and its combat."""

from collections import Counter

import attrs

from ..components.cards import COMBAT_DECK
from ..components.mats import MOST_STARS
from ..components.names import Asset, Bottom, Box, Chance, Resource, Section, Space, Star, Unit
from ..components.spaces import SPACES, spaces_in
from ..model.agenda import Cargo, Combat, Job, Movement, Task
from ..model.declarations import Bound
from ..model.machine import Phase
from ..model.stages import can_go_on
from ..model.state import State
from ..rules.bounds import KINDS, any_seat
from ..rules.cards import factory
from ..rules.control import contested
from ..rules.fighting import combat
from ..rules.moving.steps import has_moved, range_of
from ..rules.pieces import CHARACTER, MECH, UNITS, WORKER, count_units, units_on
from ..rules.top_actions import box_amount
from .faults import expect, require, within
from .shapes import exchanged

_DIALLING = (Phase.DIAL, Phase.CARDS)
_MOST_TASKS = 100
_CHOOSABLE = ("gain", "resources", *Bottom)
_USUAL: dict[str, Bound] = {x.name: [x.default] for x in attrs.fields(Task)[1:]}
_USUAL |= {"seat": lambda state, _: [state.active], "done": (0, 0)}
del _USUAL["choices"]
#: For a job that states no bounds.
_ANY: dict[str, Bound] = {
    **dict.fromkeys(("seat", "rival"), any_seat),
    **dict.fromkeys(("amount", "card"), range(256)),
    "asset": [None, *Asset],
    "space": [None, *SPACES],
    "star": lambda *_: [None, *Star.every()],
    "kinds": [(), *KINDS],
    "done": ((1 << len(SPACES)) - 1, len(SPACES)),
}


def _check_frame(state: State) -> None:
    """The phase, the agenda, the Move and the combat all tell of the same moment."""
    me, phase, jobs = state.players[state.active], state.phase, [x.job for x in state.agenda]
    automatic, staged = bool(me._traits.plays_turn), phase in state.rules.phase_rules
    if staged:
        require(not automatic or phase in (*_DIALLING, Phase.OVER), ".phase")
        require(bool(jobs) == (automatic and phase in _DIALLING), ".agenda")
    else:
        asked = [rule.job for rule in state.rules.jobs if rule.phase is phase]
        require(asked, ".phase")
        require(jobs, ".agenda")
        expect(jobs[0], asked, ".agenda[0].job")
    fighting = phase in _DIALLING or Job.TO_DIAL in jobs or Job.ROUT in jobs
    require(fighting == bool(state.combat), ".combat")
    moving = fighting or phase in (Phase.MOVE, Phase.STEP, Phase.BATTLE, Phase.FACTORY)
    moving |= Job.TO_NEXT_UNIT in jobs or Job.TO_AFTERMATH in jobs
    # The move of a player who decides nothing stays on record until its next job.
    require(moving == bool(state.movement) or (automatic and state.movement and jobs), ".movement")
    six_stars = any(len(player.stars) == MOST_STARS for player in state.players)
    require(not six_stars or state.is_over or Job.TO_OVER in jobs, ".phase")
    begun = not (phase is Phase.SECTION or Job.TO_SECTION in jobs or Job.TO_OVER in jobs)
    picked = me.section or automatic or state.is_over or not begun
    require(picked, f".players[{state.active}].section")
    require(begun or not state.routed, ".routed")
    tolls = [x.name for x in state.rules.abilities.values() if x.traits.toll_links]
    once = {*me._traits.card_pays, *set(tolls).intersection(me.abilities)} if begun else ()
    require(len(set(state.used).intersection(once)) == len(state.used), ".used")


def _check_task(state: State, task: Task) -> None:
    rule = next((x for x in state.rules.jobs if x.job is task.job and (x.trigger or x.run)), None)
    require(rule, ".job")
    assert rule
    for name, bound in (_USUAL | (_ANY if rule.bounds is None else rule.bounds)).items():
        allowed = bound(state, task) if callable(bound) else bound
        if name == "done":
            bits, most = allowed
            require(not task.done & ~bits and task.done.bit_count() <= most, ".done")
        else:
            expect(getattr(task, name), allowed, f".{exchanged(task).get(name, name)}")
    require(len(task.choices) > 1 if task.job is Job.CHOICE else not task.choices, ".choices")
    for index, choice in enumerate(task.choices):
        with within(f".choices[{index}]"):
            require(choice.job in _CHOOSABLE, ".job")
            _check_task(state, choice)
            expect(choice.seat, [task.seat], ".seat")


def _check_agenda(state: State) -> None:
    agenda = state.agenda
    require(len(agenda) <= _MOST_TASKS, "")
    automatic = state.players[state.active]._traits.plays_turn
    for index, task in enumerate(agenda):
        with within(f"[{index}]"):
            _check_task(state, task)
    for index, task in enumerate(agenda):
        later, ends = agenda[index + 1 :], task.job.startswith("to-")
        if automatic and ends and task.job is not Job.TO_OVER:
            in_place = task.job == ("to-dial" if later else "to-next-turn")
        else:
            in_place = ends != bool(later) and task.job != "to-next-turn"
        due = state.rules.jobs[task.job.number].due
        require(in_place and (not due or due(state, task, later)), f"[{index}]")


def _deciders(state: State) -> list[int | None]:
    if state.phase not in state.rules.phase_rules:
        task = state.agenda[0]
        return [None if state.rules.jobs[task.job.number].pool else task.seat]
    sides = [state.active, state.combat.defender] if state.combat else [state.active]
    return [None] if state.is_over else [n for n in sides if not state.players[n]._traits.commits]


def _is_there(state: State, cargo: Cargo, space: Space, units: tuple[Unit, ...]) -> bool:
    me, stock = state.players[state.active], state.stocks[space.number]
    there: dict[object, int] = {unit: count_units(me, unit, space) for unit in units}
    there |= dict(zip(Resource, stock, strict=True))
    return all(count <= there.get(item, 0) for item, count in Counter(cargo).items())


def _check_mover(state: State, now: Movement) -> None:
    me, mover = state.players[state.active], now.mover
    require(bool(mover) == (state.phase is Phase.STEP), ".unit")
    if mover:
        free = not has_moved(me, now.spent, mover.unit, mover.at)
        require(mover.at.bit and free, ".at")
        most = range_of(me, mover.unit, me.section is Section.FACTORY)
        expect(mover.steps, range(most), ".steps")
        require(_is_there(state, now.cargo, mover.at, (WORKER,) * (mover.unit is MECH)), ".cargo")
    else:
        flying = state.phase is Phase.AIRLIFT and _is_there(state, now.cargo, me.character, UNITS)
        require(flying or not now.cargo, ".cargo")


def _check_attacks(state: State, now: Movement, under_way: bool) -> None:
    """Each pending combat has the steps that led to it, by which the end of the game undoes it."""
    me = state.players[state.active]
    for index, attack in enumerate(now.attacks):
        with within(f"[{index}]"):
            expect(attack.unit, (CHARACTER, MECH), ".unit")
            require(attack.target.bit & state.board._territories, ".target")
            require(attack.origin in SPACES and attack.origin is not attack.target, ".origin")
            carried = (*Resource, *[WORKER] * (attack.unit is MECH))
            require(set(attack.cargo) <= set(carried), ".cargo")
            require(not under_way or (attack.unit, attack.target) in now.spent, "")
    settled = [task.space for task in state.agenda if task.job is Job.DISPLACE]
    settled += [state.combat.space for x in state.agenda if state.combat and x.job is Job.ROUT]
    # A player who decides nothing has no choice of combats to come back to.
    due = [*(task.space for task in state.agenda), state.combat and state.combat.space]
    for space in spaces_in(contested(state)):
        require(space in due or not me._traits.plays_turn, "")
        came = tuple(x for a in now.attacks if a.target is space for x in (a.unit, *a.cargo))
        units = sorted(item for item in came if isinstance(item, Unit))
        fits = units == sorted(units_on(me, space)) and _is_there(state, came, space, UNITS)
        require(fits or space in settled, "")


def _check_movement(state: State, now: Movement) -> None:
    me, picking = state.players[state.active], state.phase in (Phase.MOVE, Phase.STEP)
    under_way = picking or any(task.job is Job.TO_NEXT_UNIT for task in state.agenda)
    most = box_amount(me.upgrades, Box.MOVE) if me.section is Section.MOVE else 1
    require(len(now.spent) <= (most - picking) * under_way, ".spent")
    for index, (unit, space) in enumerate(now.spent):
        there = count_units(me, unit, space) >= now.spent.count((unit, space))
        require(there, f".spent[{index}]")
    expect(now.units_left, range(picking, (most - len(now.spent)) * under_way + 1), ".units_left")
    _check_mover(state, now)
    with within(".attacks"):
        require(len(now.attacks) <= most - now.units_left, "")
        _check_attacks(state, now, under_way)


def _stages(state: State, seat: int) -> tuple[int, ...]:
    """How far a side may be: 0 before its dial, 1 with that set, and 2 with its cards too."""
    # A side that decides nothing sets its dial by one of its `commits`. Its cards follow.
    first = None if state.phase in _DIALLING else state.agenda[0]
    automatic = first and state.players[first.seat]._traits.commits
    if commits := state.players[seat]._traits.commits:
        return (2 if first and automatic and first.job not in commits else 0,)
    if first and not automatic:
        return (0,)
    stage = int(state.phase is Phase.CARDS) if seat == state.actor else 0
    if seat != state.actor and (seat == state.active or state.actor is None):
        stage = 2
    if state.table.chance is Chance.UNKNOWN:
        # A view hides what others have committed, and can be played on from there.
        return (0, stage) if seat == state.actor else (0, 2)
    return (stage,)


def _check_combat(state: State, now: Combat) -> None:
    expect(now.space, spaces_in(contested(state)), ".space")
    there = [n for n, each in enumerate(state.players) if each._fighters & now.space.bit]
    expect(now.defender, [seat for seat in there if seat != state.active], ".defender")


def _check_commitments(state: State, now: Combat) -> None:
    for seat, side in ((state.active, "attack"), (now.defender, "defence")):
        player, stages = state.players[seat], _stages(state, seat)
        dial, cards = combat.commitment(state, seat)
        if dial is not None or 0 not in stages:
            dials = range(len(combat.dials(player))) if max(stages) else [None]
            expect(dial, dials, f".{side}_dial")
        if cards is None:
            fits = min(stages) < 2
        elif player._traits.commits:
            # It plays its cards one by one, straight onto the discards.
            fits = len(cards) < 3 and set(cards) <= COMBAT_DECK.keys() and 2 in stages
        else:
            fits = cards in [move.cards for move in combat.plays(state, player)] and 2 in stages
        require(fits, f".{side}_cards")


def check_turn(state: State) -> None:
    _check_frame(state)
    if state.combat:
        with within(".combat"):
            _check_combat(state, state.combat)
    with within(".agenda"):
        _check_agenda(state)
    expect(state.actor, _deciders(state), ".actor")
    if state.movement:
        with within(".movement"):
            _check_movement(state, state.movement)
    if state.combat:
        with within(".combat"):
            _check_commitments(state, state.combat)
    require(can_go_on(state), ".agenda")
    if state.phase is Phase.FACTORY:
        me = state.players[state.active]
        require(factory.is_due(state, me), ".phase")
