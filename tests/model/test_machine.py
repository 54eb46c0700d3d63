"""The phase machine is connected, and is exactly what games go through."""

from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.model.machine import MACHINE, NEXT, Phase
from scythe_rules.testing import random_setup
from tests.properties.samples import module_rarities, rarities, steps

STATES = {state.name: Phase(state.name) for state in MACHINE.states.values()}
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
    table = {(a, trigger, b) for a in Phase.every() for trigger, b in NEXT[a.number].items()}
    assert table == DECLARED


def test_every_phase_is_reachable():
    assert reachable_from(STATES[MACHINE.initial]) == set(Phase.every())


@pytest.mark.parametrize("phase", Phase.every())
def test_the_end_is_reachable_from(phase):
    assert Phase.OVER in reachable_from(phase)


def test_nothing_follows_the_end():
    assert reachable_from(Phase.OVER) == {Phase.OVER}


@pytest.fixture
def fired():
    """A list that gets each transition that the engine looks up."""
    found, rows = [], list(NEXT)

    class Row(dict):
        def __init__(self, source):
            super().__init__(rows[source.number])
            self.source = source

        def __getitem__(self, trigger):
            # A new row each time, since the compiled build remembers what a row has answered.
            NEXT[self.source.number] = Row(self.source)
            found.append((self.source, trigger, rows[self.source.number][trigger]))
            return found[-1][2]

    NEXT[:] = map(Row, Phase.every())
    yield found
    NEXT[:] = rows


def path(start, fired, end):
    """The transitions from one phase to another, with a gap as a transition that has no trigger."""
    here = start
    for transition in [*fired, (end, None, None)]:
        source, trigger, target = transition
        if source is not here:
            yield here, None, source
        if trigger:
            yield transition
        here = target


def test_a_change_of_phase_behind_the_machines_back_would_show():
    (jump,) = path(Phase.SECTION, [], Phase.END)
    assert jump not in DECLARED


def test_games_take_every_declared_transition_and_no_other(
    fired, monkeypatch, effort, record_property
):
    taken = set()

    def watching(change):
        def watched(state, *arguments):
            fired.clear()
            after = change(state, *arguments)
            taken.update(path(state.phase, fired, after.phase))
            return after

        return watched

    monkeypatch.setattr(sr, "apply", watching(sr.apply))  # The way to the rarities counts too.
    called = set()
    starts = [random_setup(Random(seed)).new_game() for seed in range(150 * effort)]
    for seed, start in enumerate([*starts, *rarities("unknown"), *module_rarities()]):
        for state, move, _ in steps(start, Random(seed), 100):
            sr.apply(state, move)
            if state.phase not in called:
                called.add(state.phase)
                watching(sr.call_time)(state)
    assert taken == DECLARED
    record_property("count: transitions of the machine, each taken", len(taken))
