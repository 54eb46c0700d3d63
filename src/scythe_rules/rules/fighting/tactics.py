"""The abilities that act before a combat (combat.ability)."""

from ...components.names import Ability
from ...errors import Reason
from ...model import told
from ...model.agenda import Combat, Job, Task
from ...model.declarations import Action, chore, question
from ...model.draft import Draft, answer, task
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Player, State
from ...model.traits import Tactic
from ..bounds import earning, sides, stars_follow


def the_combat(state: State) -> Combat:
    assert state.combat
    return state.combat


def rival_of(state: State, seat: int) -> int:
    return the_combat(state).defender if seat == state.active else state.active


def must_fight(state: State) -> Reason:
    return Reason("combat.required", space=the_combat(state).space)


def _act(game: Draft, seat: int, tactic: Tactic) -> None:
    if game.tell:
        game.tell(told.AbilityUsed(game.players[seat].faction, tactic.ability))
    tactic.act(game, seat)


def _next_choice(seat: int, done: int) -> tuple[Task, ...]:
    """star.timing: one ability's star is placed before the next can spend the power."""
    return task(Job.STARS, seat), task(Job.ABILITY, seat, done=done)


def before_combat(game: Draft, job: Task) -> None:
    """Those that act by themselves come first, and then the holder picks among the others."""
    tactics = game.players[job.seat]._traits.tactics
    if any(tactic.sensible for tactic in tactics):
        game.agenda = (*_next_choice(job.seat, 0), *game.agenda)
    for tactic in tactics:
        if not tactic.sensible and tactic.applies(game, job.seat):
            _act(game, job.seat, tactic)


def open_tactics(state: State, job: Task) -> dict[int, Tactic]:
    """Those that can be used now, each by its bit in `job.done`."""
    return {
        1 << place: tactic
        for place, tactic in enumerate(state.players[job.seat]._traits.tactics)
        if tactic.sensible and not job.done & 1 << place and tactic.applies(state, job.seat)
    }


def options(state: State, job: Task) -> tuple[Move, ...]:
    moves = moves_of(Verb.USE, [tactic.ability for tactic in open_tactics(state, job).values()])
    return (*moves, PASS) if moves else ()


def use(game: Draft, ability: Ability) -> None:
    job = game.agenda[0]
    for bit, tactic in open_tactics(game, job).items():
        if tactic.ability is ability:
            answer(game, _next_choice(job.seat, job.done | bit))
            _act(game, job.seat, tactic)


def why_not_use(state: State, player: Player, ability: Ability) -> Reason | None:
    usable = open_tactics(state, state.agenda[0]).values() if state.phase is Phase.ABILITY else ()
    rule = state.rules.abilities.get(ability)
    return Reason(rule.rule) if rule and all(x.ability is not ability for x in usable) else None


def _usable(state: State, job: Task) -> tuple[int, int]:
    count = len(state.players[job.seat]._traits.tactics)
    return (1 << count) - 1, count


RULES = (
    chore(Job.BEFORE_COMBAT, before_combat).within(stars_follow, seat=sides),
    question(Job.ABILITY, Phase.ABILITY, options, must_fight).within(
        earning, seat=sides, done=_usable
    ),
    Action(Verb.USE, (Phase.ABILITY, Phase.DIAL), use, why_not_use, "combat.ability"),
)
