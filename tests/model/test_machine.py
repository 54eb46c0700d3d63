"""What follows from the graph of the phase machine alone, for every allowed set of modules."""

from contextlib import suppress
from functools import cache
from itertools import combinations, pairwise

import pytest

import scythe_rules as sr
from scythe_rules.engine.seating import modules_named
from scythe_rules.model.ruleset import ruleset_of
from tests.model.graphs import RULINGS, graph_of

MODULES = (
    *("no-invaders", "more-tiles", "slots", "automa", "long-reach", "fenris", "vesna", "rivals"),
    *("war-track", "peace-track", "triumph-tiles"),
)
ORDER = {"move": 0, "combat": 1, "encounter": 2, "factory": 3}


@cache
def whole_graph():
    return graph_of(sr.phase_machine())


def states_with(modules):
    """Those whose phase a game with these modules has."""
    rules = ruleset_of(modules)
    phases = {"settle", "aftermath", *rules.phase_rules, *(rule.phase for rule in rules.jobs)}
    return frozenset(
        name
        for name in whole_graph()
        if name.split("_")[-1] in phases and (rules.automata or "automa" not in name.split("_")[:2])
    )


def graph_with(modules):
    kept, whole = states_with(modules), whole_graph()
    return {x: {trigger: to for trigger, to in whole[x].items() if to in kept} for x in kept}


@cache
def graphs():
    """Many sets of modules have the same graph, which is searched once."""
    allowed = set()
    for size in range(len(MODULES) + 1):
        for names in combinations(MODULES, size):
            with suppress(sr.IllegalSetup):
                allowed.add(modules_named(names, {}))
    distinct = {states_with(names): names for names in sorted(allowed)}
    return allowed, {x: graph_with(x) for x in distinct.values()}


def action_of(state):
    """The action that is under way, and whether it is a Move."""
    stage, second, *_ = state.split("_")
    if stage in (*ORDER, "token") and second != "automa":
        return second, True
    return (stage, False) if stage in ("top", "bottom") and second not in ("pause", stage) else None


def ways(graph):
    """Every way through a turn: the actions begun, each followed by the stages of its Move."""
    seen, waiting, found = set(), [("setup_settle", ())], set()
    while waiting:
        state, so_far = place = waiting.pop()
        found.add(so_far)
        # A graph that lets a turn go on for ever has shown that long before.
        if place in seen or len(so_far) > 7:
            continue
        seen.add(place)
        for trigger, target in graph[state].items():
            ends = trigger in ("end_turn", "automa_turn") or state == "over_over"
            now, action, stage = () if ends else so_far, action_of(target), target.split("_")[0]
            if action and action != action_of(state):
                now += (action[0],)
            if action and stage in ORDER and now[-1:] != (stage,):
                now += (stage,)
            waiting.append((target, now))
    return found


def faults(graph):
    for way in ways(graph):
        actions = tuple(each for each in way if each not in ORDER)
        if actions not in ((), ("top",), ("bottom",), ("top", "bottom")):
            yield "actions"
        ranks = [ORDER.get(each) for each in way]
        if any(None not in x and x[0] > x[1] for x in pairwise(ranks)):
            yield "order"


def reachable(graph, start):
    """In play, with no ruling."""
    found, waiting = {start}, [start]
    while waiting:
        ahead = {to for trigger, to in graph[waiting.pop()].items() if trigger not in RULINGS}
        waiting += ahead - found
        found |= ahead
    return found


def test_the_list_of_modules_is_whole():
    with pytest.raises(ValueError, match="choose from") as refusal:
        sr.new_game(2, modules=["?"])
    assert set(str(refusal.value).partition("from ")[2].split(", ")) - {"invaders"} == {*MODULES}


def test_a_turn_has_one_top_action_then_one_bottom_action_and_a_move_keeps_its_order(
    record_property,
):
    allowed, distinct = graphs()
    for modules, graph in distinct.items():
        assert not set(faults(graph)), modules
        assert {("top", *ORDER, "bottom"), ("top", "bottom", *ORDER)} <= ways(graph)
    record_property("count: sets of modules whose machine was searched", len(allowed))


@pytest.mark.parametrize(
    ("source", "target", "fault"),
    [
        ("end_pause_settle", "bottom_bottom", "actions"),
        ("bottom_pause_settle", "section_section", "actions"),
        ("combat_bottom_aftermath", "bottom_bottom", "actions"),
        ("top_settle", "move_top_move", "actions"),
        ("token_top_aftermath", "combat_top_battle", "order"),
        ("factory_bottom_aftermath", "encounter_bottom_settle", "order"),
    ],
)
def test_the_search_finds_one_wrong_transition(source, target, fault):
    graph = graph_with(())
    graph[source]["wrong"] = target
    assert fault in faults(graph)


def test_every_state_can_be_reached_and_can_reach_the_end():
    for graph in graphs()[1].values():
        assert set(graph) - reachable(graph, "setup_settle") == {"over_settle"}
        assert graph["section_section"]["call_time"] == "over_settle"
        assert all("over_over" in reachable(graph, state) for state in graph)
        assert reachable(graph, "over_over") == {"over_over"}


def test_the_end_can_be_reached_without_a_sixth_star_in_the_middle_of_a_turn():
    for graph in graphs()[1].values():
        unhurried = {x: {t: to for t, to in graph[x].items() if t != "end_game"} for x in graph}
        stuck = {x for x in graph if "section_section" not in reachable(unhurried, x)}
        assert stuck == {"over_settle", "over_over"}


def test_a_copy_starts_where_the_game_is():
    solo = sr.new_game([("nordic", "industrial"), ("saxony", "automa")], chance="unknown")
    solo = sr.pass_turn(solo)
    assert sr.phase_machine(solo).state == "automa_automa"
