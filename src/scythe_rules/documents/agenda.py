"""Checking the agenda of a state from outside against the bounds that each job states."""

import attrs

from ..components.names import Asset, Bottom, Star
from ..components.spaces import SPACES
from ..model.agenda import Job, Task
from ..model.declarations import Bound
from ..model.state import State
from ..rules.bounds import KINDS, any_seat
from .faults import expect, require, within
from .shapes import exchanged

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


def check_agenda(state: State) -> None:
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
