"""A `transitions` machine as plain data."""

RULINGS = ("adjust", "call_time", "resign", "correct", "pass_turn", "break_off")


def graph_of(machine):
    """For each innermost state, where each of its triggers leads."""
    names = machine.get_nested_state_names()
    graph = {name: {} for name in names if not machine.get_state(name).states}
    for trigger, event in machine.events.items():
        for source, (transition,) in event.transitions.items():
            graph[source][trigger] = transition.dest or source
    return graph
