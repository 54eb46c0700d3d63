"""What the bounds of several jobs are made of: see `JobRule.within`."""

from itertools import combinations
from typing import Any

from ..components.names import Asset, Faction, Resource, Space
from ..components.spaces import spaces_in
from ..model.agenda import Job, Task
from ..model.declarations import Bound
from ..model.state import State
from .control import contested

KINDS = [each for size in range(1, 5) for each in combinations(Resource, size)]


def any_seat(state: State, job: Task) -> range:
    return range(len(state.players))


def other_seats(state: State, job: Task) -> list[int]:
    return [seat for seat in any_seat(state, job) if seat != state.active]


def seats_of(faction: Faction) -> Bound:
    return lambda state, _: [n for n, each in enumerate(state.players) if each.faction is faction]


def sides(state: State, job: Task) -> list[int]:
    return [state.active, state.combat.defender] if state.combat else []


def at_stake(state: State, job: Task) -> tuple[Space, ...]:
    return spaces_in(contested(state))


def here_or_chosen(state: State, job: Task) -> list[Space | None]:
    """An encounter's gains arrive where the character stands."""
    here = state.players[state.active].character.bit
    return [None, *spaces_in(here & state.board._land & ~contested(state))]


ONE_THING: dict[str, Any] = {"amount": range(2), "space": here_or_chosen}


def encounter_site(state: State, job: Task) -> list[Space | None]:
    """Where an encounter can be under way: only once a Move's combats are settled."""
    settled = not contested(state) and any(each.job is Job.TO_AFTERMATH for each in state.agenda)
    return here_or_chosen(state, job)[1:] if settled else []


def count_of(job: Job, seat: int, tasks: tuple[Task, ...]) -> int:
    return sum(each.job is job and each.seat == seat for each in tasks)


def once(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return not count_of(job.job, job.seat, later)


def stars_follow(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return count_of(Job.STARS, job.seat, later) > 0 or job.asset in (Asset.COINS, Asset.CARDS)


def earning(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    """For a gain that may earn a star. It takes a player who decides."""
    return stars_follow(state, job, later) and not state.players[job.seat]._traits.plays_turn
