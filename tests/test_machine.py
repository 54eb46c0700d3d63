"""The phase machine is connected, and is exactly what games go through."""

from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.model.machine import MACHINE, NEXT, Junction, Phase
from scythe_rules.testing import random_setup
from tests.properties.samples import rarities, steps

STATES = {state.name: state.value for state in MACHINE.states.values()}
DECLARED = {
    (STATES[source], trigger, STATES[transition.dest])
    for trigger, event in MACHINE.events.items()
    for source, transitions in event.transitions.items()
    for transition in transitions
}


def reachable_from(start):
    found, size = {start}, 0
    while len(found) > size:
        size = len(found)
        found |= {target for source, _, target in DECLARED if source in found}
    return found


def test_the_engines_table_is_the_machine():
    table = {
        (source, trigger, NEXT[source][trigger]) for source in NEXT for trigger in NEXT[source]
    }
    assert table == DECLARED


def test_every_phase_is_reachable():
    assert reachable_from(STATES[MACHINE.initial]) == {*Phase, *Junction}


@pytest.mark.parametrize("phase", [*Phase, *Junction])
def test_the_end_is_reachable_from(phase):
    assert Phase.OVER in reachable_from(phase)


def test_nothing_follows_the_end():
    assert reachable_from(Phase.OVER) == {Phase.OVER}


def watch(monkeypatch):
    """A list that gets each transition that the engine looks up."""
    fired = []

    class Row(dict):
        def __getitem__(self, trigger):
            target = super().__getitem__(trigger)
            fired.append((self.source, trigger, target))
            return target

    for source in list(NEXT):
        monkeypatch.setitem(NEXT, source, Row(NEXT[source]))
        NEXT[source].source = source
    return fired


def path(start, fired, end):
    """The transitions of one move. Any gap between them counts as an `ask_` trigger.

    The engine looks those up only once, on import. A gap that is none of them is not declared.
    """
    here = start
    for transition in [*fired, (end, None, None)]:
        source, trigger, target = transition
        if source is not here:
            yield here, f"ask_{source}", source
        if trigger:
            yield transition
        here = target


def test_a_change_of_phase_behind_the_machines_back_would_show():
    (jump,) = path(Phase.SECTION, [], Phase.END)
    assert jump not in DECLARED


def test_games_take_every_declared_transition_and_no_other(monkeypatch, effort, record_property):
    fired, taken, apply = watch(monkeypatch), set(), sr.apply

    def watched(state, move):
        fired.clear()
        after = apply(state, move)
        taken.update(path(state.phase, fired, after.phase))
        return after

    monkeypatch.setattr(sr, "apply", watched)  # The way to the rarities counts too.
    starts = [random_setup(Random(seed)).new_game() for seed in range(150 * effort)]
    for seed, start in enumerate([*starts, *rarities("unknown")]):
        for state, move, _ in steps(start, Random(seed), 100):
            watched(state, move)
    assert taken == DECLARED
    record_property("count: transitions of the machine, each taken", len(DECLARED))
