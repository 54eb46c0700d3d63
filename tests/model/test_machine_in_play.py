"""The engine goes where the machine says, and an app's copy of the machine can follow it."""

import ast
from functools import cache, partial
from itertools import product
from pathlib import Path
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from transitions import MachineError

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Trap
from scythe_rules.model.agenda import Job
from scythe_rules.model.draft import freeze, task, thaw
from scythe_rules.rules import bottom_actions, top_actions
from scythe_rules.rules.cards import encounters
from scythe_rules.testing import random_setup, setups
from tests.model.graphs import RULINGS, graph_of
from tests.modules import game
from tests.properties.samples import duel, module_rarities, play, rarities, steps
from tests.seeds import seeds

machine = cache(sr.phase_machine)


def follow(copy, state, move):
    for trigger in sr.triggers(state, move):
        copy.trigger(trigger)
    return move(state) if callable(move) else sr.apply(state, move)


def rulings(state):
    yield partial(sr.adjust, faction=state.on_turn, coins=1)
    if not state.is_over:
        yield from (sr.call_time, partial(sr.resign, faction=state.on_turn))
    if state.phase == "section":
        yield from (sr.pass_turn, partial(sr.correct, position=Position()))


@given(setups(modules=None), st.data())
def test_a_copy_is_always_where_the_game_is(setup, data):
    state, copy = setup.new_game(), machine()
    copy.set_state(state._node.name)
    for _ in range(30):
        ruled = state.is_over or data.draw(st.integers(0, 15)) == 15
        options = [*rulings(state)] if ruled else sr.legal_moves(state)
        state = follow(copy, state, data.draw(st.sampled_from(options)))
        stage, *_, phase = copy.state.split("_")
        assert (stage, phase) == (state.stage, state.phase)
        assert attrs.evolve(state)._node.name == copy.state


def test_an_app_hears_of_each_stage_once_and_other_copies_do_not():
    guard = {"mechs": ["A3"], "abilities": ["speed"]}
    state = duel("saxony", "nordic", character="A2", theirs=guard)
    copy, other, entered = sr.phase_machine(state), sr.phase_machine(), []
    for stage in sr.Stage:
        copy.on_enter(stage.value, partial(entered.append, stage))
    moves = ("move", "pick character at A2", "step to A3", "pass", "fight at A3")
    for text in (*moves, *["dial 0", "play no cards"] * 2, "encounter 1"):
        follow(other, state, sr.parse_move(text))
        state = follow(copy, state, sr.parse_move(text))
    follow(copy, state, partial(sr.adjust, faction="saxony", coins=2))
    follow(copy, state, sr.call_time)
    assert entered == ["move", "combat", "encounter", "over"]


def test_an_illegal_move_has_no_triggers():
    with pytest.raises(sr.IllegalMove):
        sr.triggers(sr.new_game(2), sr.parse_move("end turn"))


def owed_an_objective():
    mine = PlayerPosition(stars=["objective"], objectives=[0, 3])
    position = Position(players={"nordic": mine}, to_act="nordic")
    pairs = [("nordic", "agricultural"), ("saxony", "industrial")]
    return sr.new_game(pairs, chance="explicit", modules=["peace-track"], position=position)


def scenes():
    """Moments that generated games hardly ever reach, each with the moves that follow."""
    flight = ("move", "pick character at F1", "step to F2", "pass")
    flight += ("encounter 42", "option 2", "load character")
    for faction in ("albion", "fenris"):
        state = game(**{faction: {"character": "F1", "popularity": 5}}, nordic={})
        yield from ((state, (*flight, f"step to {space}")) for space in ("E2", "F3"))
    sprung = [Trap("E2", "power", armed=False)]
    me = {"character": "F1", "popularity": 5, "abilities": ["shinobi"], "traps": sprung}
    yield game(togawa=me, nordic={}), (*flight, "step to E2")
    state = game(nordic={"character": "F1", "popularity": 5, "coins": 9}, rusviet={})
    for card, option in product(range(1, 43), (2, 3)):
        yield state, (*flight[:4], f"encounter {card}", f"option {option}")
    state = game("peace-track", nordic={"coins": 20, "objectives": [12, 8]}, saxony={})
    yield state, ("skip move", "objective 12")
    poor = {"coins": 0, "popularity": 7, "workers": ["A4"] * 4, "objectives": [12, 8]}
    state = game("peace-track", nordic=poor, saxony={})
    yield from ((state, (*before, "objective 8")) for before in ((), ("skip move",)))
    state = game(chance="unknown", nordic={"character": "F1"}, togawa={"traps": [Trap("G1", None)]})
    yield state, (*flight[:2], "step to G1")
    miller = {"character": "F1", "structures": {"mill": "C6"}}
    state = game(chance="unknown", nordic=miller, togawa={"traps": [Trap("C6", None)]})
    for way in (("produce",), (*flight[:4], "encounter ? costs nothing gives 1 produce")):
        yield state, (*way, "produce 1 at C6", "sprung cards")
    blows = ["dial 0", "play no cards"] * 2
    charge = ("move", "pick character at D5", "step to D4", "pass", "fight at D4", *blows)
    holder = {"character": "D4", "factory_card": 1}
    yield game(fenris={"character": "D5"}, nordic=holder), (*charge, "pass")
    sprung = [Trap("D5", "power", armed=False)]
    me = {"character": "A2", "mechs": ["C5"], "abilities": ["shinobi"], "traps": sprung}
    both = ("move", "pick character at A2", "step to A3", "pick mech at C5", "step to D5")
    yield game(togawa=me, nordic={"character": "D5"}), (*both, "fight at D5", *blows, "pass")
    two = ("move", "pick character at C5", "step to D5", "pick mech at A2", "step to A3")
    for faction, ability in (("albion", "burrow"), ("fenris", "horrify")):
        me = {"character": "C5", "mechs": ["A2"], "abilities": [ability]}
        them = {"character": "D5", "mechs": ["A3"], "abilities": ["speed"]}
        yield game(**{faction: me}, nordic=them), (*two, "fight at D5", *blows)
    state = game(fenris=me, nordic={"workers": ["D5", "D5"]})
    yield state, two[:3]
    hidden = {"character": "C5", "traps": [Trap("C5", None)]}
    automa = {"mat": "automa", "marker": 4, "mechs": ["D5"], "power": 9}
    state = game(chance="unknown", togawa=hidden, nordic=automa, board={"encounters": []})
    yield state, ("skip trade", "end turn", "automa card 17")
    afloat = {"character": "C5", "mechs": ["C5"], "abilities": ["seaworthy"]}
    state = game(nordic=afloat, saxony=automa, board={"encounters": []})
    yield state, ("skip trade", "end turn", "automa card 17", *blows[:2], "automa card 2")
    state = game(nordic=afloat | {"abilities": ["artillery"]}, saxony=automa)
    yield state, ("skip trade", "end turn", "automa card 17")
    hidden = {"character": "B6", "workers": ["C5", "C5"], "traps": [Trap("C5", None)]}
    state = game(chance="unknown", togawa=hidden, nordic=automa, board={"encounters": []})
    yield from ((state, ("skip trade", "end turn", f"automa card {n}")) for n in range(1, 20))


#: What needs another card or map than the printed ones, or modules that do not go together.
UNUSED = {
    ("encounter_top_aftermath", "enter_factory"),
    ("top_settle", "ask_look"),
    *(("encounter_top_settle", f"ask_{phase}") for phase in ("pay", "choice")),
    *(("combat_automa_settle", f"ask_{phase}") for phase in ("influence", "horrify", "reclaim")),
}


def test_games_take_the_declared_transitions_and_a_stage_follows_from_what_is_stored(
    effort, record_property
):
    graph, taken = graph_of(machine()), set()

    def walk(state, move):
        here = state._node.name
        for trigger in sr.triggers(state, move):
            taken.add((here, trigger))
            here = graph[here][trigger]
        return here

    starts = [
        random_setup(Random(seed), modules=None if seed % 2 else ()).new_game()
        for seed in seeds(150 * effort)
    ]
    for state, texts in scenes():
        for text in texts:
            walk(state, sr.parse_move(text))
            state = play(state, text)
        for before, move, _ in steps(state, Random(0), 6):
            walk(before, move)
    for seed, start in enumerate(
        [*starts, owed_an_objective(), *rarities("unknown"), *module_rarities()]
    ):
        for state, move, after in steps(start, Random(seed), 80):
            assert walk(state, move) == after._node.name == attrs.evolve(after)._node.name

    def alike(transitions):
        """A Move goes the same way, whichever action it is."""
        return {
            (state.replace("_bottom_", "_top_"), trigger.replace("to_end", "to_bottom"))
            for state, trigger in transitions
        }

    declared = {(x, trigger) for x in graph for trigger in graph[x] if trigger not in RULINGS}
    missed = {x for x in alike(declared) - alike(taken) if x[1] not in ("answer", "end_game")}
    assert (missed - UNUSED, UNUSED - missed) == (set(), set())
    record_property("count: transitions of the machine that games took", len(taken))


def test_a_position_that_is_owed_an_objective_is_in_one_stage_however_it_is_reached():
    state, stages = owed_an_objective(), []
    while state.to_act is None:
        assert attrs.evolve(state).stage is state.stage
        stages.append(state.stage)
        state = sr.apply(state, sr.legal_moves(state)[0])
    assert stages[-2:] == ["setup", "section"]


def altered(state, play_of, alteration):
    """The same game, in which one kind of move does something more."""

    def wrong(game, *arguments):
        play_of(game, *arguments)
        alteration(game)

    draft = thaw(state)
    plays = tuple(tuple(wrong if x is play_of else x for x in row) for row in state.rules.plays)
    draft.rules = attrs.evolve(state.rules, plays=plays)
    return freeze(draft)


def going_on_with(job):
    def alteration(game):
        game.agenda = (task(job),)

    return alteration


def test_a_rule_that_allows_a_second_top_action_makes_the_engine_raise():
    state = altered(duel("nordic"), top_actions.take_gain, going_on_with(Job.TO_SECTION))
    with pytest.raises(MachineError, match="to_section cannot follow top_settle"):
        play(state, "gain")


def test_a_rule_that_allows_a_second_bottom_action_makes_the_engine_raise():
    state = play(
        game(nordic={}, saxony={}, board={"resources": {"A4": [3, 0, 0, 0]}}), "skip bolster"
    )
    state = altered(state, bottom_actions.take_bottom, going_on_with(Job.TO_BOTTOM))
    with pytest.raises(MachineError, match="to_bottom cannot follow bottom_settle"):
        play(state, "upgrade")


def test_a_rule_that_puts_the_encounter_before_a_combat_makes_the_engine_raise():
    mine = {"character": "A2", "mechs": ["C3"], "abilities": ["disarm"]}
    state = duel("saxony", "nordic", theirs={"character": "B4"}, **mine)
    state = play(state, "move", "pick character at A2", "step to A3", "pick mech at C3")
    step = state.rules.actions[state.phase, sr.Verb.STEP].play
    state = play(altered(state, step, encounters.begin), "step to B4", "encounter 1")
    with pytest.raises(MachineError, match="cannot follow encounter_top"):
        for _ in steps(state, Random(0), 20):
            pass


def test_a_question_in_a_stage_that_lacks_it_says_how_to_declare_it():
    def ask(game):
        game.agenda = (task(Job.BRIBE, 1), *game.agenda)

    with pytest.raises(MachineError, match=r"new_phase\('bribe', Stage.TOP\)"):
        play(altered(duel("nordic"), top_actions.take_gain, ask), "gain")


def test_nothing_but_the_machine_sets_a_phase():
    setting = {
        path.name
        for path in Path(sr.__file__).parent.rglob("*.py")
        if "phase" in (source := path.read_text("utf-8")) or "_node" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and node.attr in ("phase", "_node")
    }
    assert setting == {"draft.py"}
