"""The phase machine is connected, and is exactly what games go through."""

from collections import Counter
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.draft import Draft
from scythe_rules.machine import MACHINE, NEXT, Junction, Phase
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
    """Counts every write to a state's phase as (from, to), and every use of a trigger."""
    changes, triggers, slot = Counter(), Counter(), sr.State.phase

    def write(game, phase):
        if hasattr(game, "phase"):
            changes[game.phase, phase] += 1
        slot.__set__(game, phase)

    class Row(dict):
        def __getitem__(self, trigger):
            triggers[self.source, trigger] += 1
            return super().__getitem__(trigger)

    monkeypatch.setattr(Draft, "phase", property(slot.__get__, write), raising=False)
    for source in list(NEXT):
        monkeypatch.setitem(NEXT, source, Row(NEXT[source]))
        NEXT[source].source = source
    return changes, triggers


def test_games_take_every_declared_transition_and_no_other(monkeypatch, effort, record_property):
    changes, triggers = watch(monkeypatch)
    starts = [random_setup(Random(seed)).new_game() for seed in range(150 * effort)]
    for seed, start in enumerate([*starts, *rarities("unknown")]):
        for _ in steps(start, Random(seed), 100):
            pass
    assert set(changes) == {(source, target) for source, _, target in DECLARED}
    # The engine looks up where each `ask_` trigger leads only once, so the changes show those.
    fired = {(source, trigger) for source, trigger, _ in DECLARED if not trigger.startswith("ask_")}
    assert set(triggers) == fired
    record_property("count: transitions of the machine, each taken", len(DECLARED))
