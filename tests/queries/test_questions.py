"""Each question agrees with what trying the legal moves finds."""

import inspect
from collections import Counter

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Verb, queries
from tests import secretive_games as sample

START = sr.new_game([("nordic", "industrial"), ("togawa", "patriotic")], seed=1)
ARGUMENTS = {"faction": "nordic", "unit": "worker", "space": "A4", "number": 3, "penalty": "coins"}
QUESTIONS = {
    name: (
        ask,
        [x.name for x in inspect.signature(ask).parameters.values() if x.default is x.empty],
    )
    for name in queries.__all__
    if inspect.isfunction(ask := getattr(queries, name))
}


def states(effort, *phases, every=1):
    found = [state for state, _, _ in sample.varied(40 * effort) if state.phase in phases]
    assert found
    return found[::every]


def of_verb(state, verb):
    return [move for move in sr.legal_moves(state) if move.verb is verb]


def after(state, *texts):
    for text in texts:
        state = sr.apply(state, sr.parse_move(text))
    return state


def ends(state, seen):
    """Where the unit that is moving can come to rest. It takes any workers, or all that it must."""
    moves, now = sr.legal_moves(state), queries.decision(state)
    steps, found = of_verb(state, Verb.STEP), set()
    loads = [move for move in of_verb(state, Verb.LOAD) if move.item == "worker" or not steps]
    if sr.parse_move("pass") in moves and state.movement.mover.steps:
        found.add(now.space)
    for move in (*steps, *loads[:1]):
        following = sr.apply(state, move)
        if following.phase != "step":
            found.add(move.space)
        elif following not in seen:
            seen.add(following)
            found |= ends(following, seen)
    return found


def test_reach_and_steps_of_a_unit_that_is_yet_to_move(effort):
    for state in states(effort, "move", every=6):
        for pick in of_verb(state, Verb.PICK):
            asked, picked = (state, state.on_turn, pick.unit, pick.space), sr.apply(state, pick)
            assert set(queries.reach(*asked)) == ends(picked, set()), pick
            if steps := of_verb(picked, Verb.STEP):
                assert queries.steps(*asked) == tuple(move.space for move in steps)


def test_reach_and_stops_of_the_unit_that_is_moving(effort):
    for state in states(effort, "step", every=5):
        now, who = queries.decision(state), state.on_turn
        assert set(queries.reach(state, who, now.unit, now.space)) == ends(state, set())
        stops = queries.stops(state, who, now.unit)
        for move in of_verb(state, Verb.STEP):
            goes_on = sr.apply(state, move).phase == "step"
            assert goes_on == (now.steps_left > 1 and move.space not in stops)


def test_reach_before_the_turn_is_what_the_turn_then_offers(effort):
    for before, _, state in sample.varied(40 * effort)[::3]:
        if before.phase == "end" and state.phase == "section" and "automa" not in state.modules:
            me = state.player(state.on_turn)
            if sr.parse_move("move") in sr.legal_moves(state) and len(state.players) > 1:
                picked = after(state, "move", f"pick character at {me.character}")
                early = queries.reach(before, me.faction, "character", me.character)
                assert set(early) == ends(picked, set())


def paid(state, move):
    """What a move costs, with each payment made in the first way on offer."""
    cost, who = Counter(), state.on_turn
    while True:
        for event in sr.events(state, move, who):
            if event.kind in ("paid", "card-discarded"):
                cost[getattr(event, "what", "cards")] += getattr(event, "amount", 1)
        state = sr.apply(state, move)
        if state.phase != "pay":
            return cost
        move = sr.legal_moves(state)[0]


def test_costs_are_what_is_paid_and_what_is_on_offer(effort):
    for state in states(effort, "section", "bottom", every=3):
        who, now = state.on_turn, queries.decision(state)
        costs, me = queries.costs(state, who), state.player(who)
        if state.phase == "section":
            for move in of_verb(state, Verb.TOP):
                if not any("resources" in name for name in costs[move.section]):
                    assert paid(state, move) == costs[move.section]
            assert now.barred is queries.barred_section(state, who)
            assert {*costs} - {*sr.Bottom} - {now.barred, "factory"} == {
                move.section for move in of_verb(state, Verb.SKIP)
            } - {"factory"}
        elif now.column:
            ((kind, price),) = costs[now.column.bottom].items()
            by_card = "coercion" in queries.abilities(state, who) and me.hand and not state.used
            means = getattr(queries.spendable(state, who), kind) + bool(by_card)
            assert (means >= price, now.cost) == (bool(of_verb(state, Verb.BOTTOM)), price)
            for move in of_verb(state, Verb.BOTTOM):
                assert paid(state, move).total() == price


def test_production_and_boxes_are_what_the_top_actions_offer(effort):
    for before, move, state in sample.varied(40 * effort):
        who = before.on_turn
        if before.phase == "section" and state.phase == "produce":
            most = {each.space: each.amount for each in of_verb(state, Verb.PRODUCE)}
            for asked in (state, before) if str(move) == "produce" else (state,):
                assert {at: n for at, n in queries.production(asked, who).items() if n} == most
        if str(move) == "gain":
            assert of_verb(state, Verb.TAKE)[-1].amount == queries.boxes(before, who)["gain"]
        if str(move) == "move" and before.phase == "section":
            assert queries.decision(state).units_left == queries.boxes(before, who)["move"]


def test_the_mill_counts_again_once_a_factory_card_has_produced():
    mine = sr.PlayerPosition(structures={"mill": "A4"}, factory_card=1, hand=[2])
    start = sr.new_game([("nordic", "industrial")], position=sr.Position(players={"nordic": mine}))
    producing = after(start, "factory", "pay card 2")
    assert queries.production(producing, "nordic") == {"A4": 1, "A5": 1}
    assert queries.production(after(producing, "pass"), "nordic") == {"A4": 2, "A5": 1}


def controller(state, space):
    standing = [x for x in state.players if space in (x.character, *x.mechs, *x.workers)]
    defending = [x for x in standing if x.faction is not state.on_turn]
    built = [x for x in state.players if space in x.structures.values()]
    found = defending or standing or built
    return found[0].faction if found and state.board.terrain(space) != "base" else None


def test_control_and_what_can_be_spent(effort):
    for state, _, _ in sample.varied(40 * effort)[::40]:
        control = {space: controller(state, space) for space in state.board.spaces}
        assert {space: queries.controller(state, space) for space in control} == control
        for score in sr.score(state):
            held = tuple(space for space, who in control.items() if who is score.faction)
            stocks = [state.resources.get(space, sr.Stock()) for space in held]
            assert queries.territories(state, score.faction) == held
            total = tuple(sum(stock[kind] for stock in stocks) for kind in range(4))
            assert queries.spendable(state, score.faction) == total
            assert queries.structure_bonus(state, score.faction) == score.structure_bonus


def test_the_bonus_with_a_further_structure(effort):
    for state in states(effort, "build"):
        for move in of_verb(state, Verb.BUILD)[:3]:
            built = queries.structure_bonus(sr.apply(state, move), state.on_turn)
            assert queries.structure_bonus(state, state.on_turn, move.space) == built


def test_an_objective_is_met_when_its_holder_could_reveal_it(effort):
    met = set()
    for state in states(effort, "end", "bottom", every=8):
        who, progress = state.on_turn, queries.star_progress(state, state.on_turn)
        if "objective" in progress and progress["objective"].open and "rivals" not in state.modules:
            for number in state.cards.objective_deck:
                holding = sample.with_player(state, state.active, objectives=(number,))
                revealed = bool(of_verb(holding, Verb.OBJECTIVE))
                assert queries.objective_met(state, who, number) is revealed
                met |= {number} if revealed else set()
    assert len(met) > 10


def test_progress_foretells_each_star(effort):
    for before, _, state in sample.varied(40 * effort):
        for then, now in zip(before.players, state.players, strict=True):
            if then.stars != now.stars:
                earlier, progress = (queries.star_progress(x, now.faction) for x in (before, state))
                assert {x: n for x, each in progress.items() if (n := each.placed)} == Counter(
                    now.stars
                )
                for star in Counter(now.stars) - Counter(then.stars):
                    assert earlier[star].open > progress[star].open
                    by_deed = star in ("combat", "objective", "tracker", "power", "popularity")
                    assert by_deed or progress[star].count >= progress[star].needed
    for state in states(effort, "section", every=5):
        for star, each in queries.star_progress(state, state.on_turn).items():
            late = star in ("cards", "factory", "resources") or "rivals" in state.modules
            assert late or each.count < each.needed or not each.open


def test_the_card_limit_is_the_longest_play(effort):
    for state in states(effort, "cards"):
        me, longest = state.player(state.to_act), max(len(x.cards) for x in sr.legal_moves(state))
        if "death-ray" not in me.abilities:
            limit = queries.card_limit(state, me.faction, queries.decision(state).space)
            assert longest == min(limit, len(me.hand))


def test_abilities_and_slots_are_what_can_be_deployed(effort):
    for state in states(effort, "deploy"):
        slots, (own, *deployed) = (
            ask(state, state.on_turn) for ask in (queries.slots, queries.abilities)
        )
        assert {move.ability for move in of_verb(state, Verb.DEPLOY)} in (
            {*slots} - {*deployed},
            set(),
        )
        assert own is sr.components.faction_mat(state.on_turn).ability


def test_the_automa_has_no_mat():
    state = sr.new_game([("nordic", "industrial"), ("togawa", "automa")], seed=1)
    for ask in (queries.costs, queries.boxes, queries.production, queries.slots, queries.abilities):
        assert not ask(state, "togawa")
    with pytest.raises(ValueError, match="take no steps"):
        queries.reach(state, "togawa", "character", "togawa-base")
    assert (queries.automa(state).level, queries.automa(START)) == ("automa", None)


def answer(name, **given):
    ask, parameters = QUESTIONS[name]
    try:
        return ask(*[({"state": START} | ARGUMENTS | given)[each] for each in parameters])
    except ValueError as error:
        return str(error)


def test_a_view_gives_the_same_answers(effort):
    for number, state in enumerate(sample.situations(40 * effort, effort)):
        me = state.players[number % len(state.players)]
        given = {"faction": me.faction, "unit": "character", "space": me.character}
        seen = sr.observe(state, None if number % 2 else state.on_turn).state
        private = {"choices", "decision", "draws", "rivals" * (state.phase == "rivals")}
        for name in QUESTIONS.keys() - private:
            assert answer(name, state=seen, **given) == answer(name, state=state, **given), name


@pytest.mark.parametrize("name", QUESTIONS)
def test_names_as_text_and_wrong_arguments(name):
    parameters = QUESTIONS[name][1]
    enums = {"faction": sr.Faction.NORDIC, "unit": sr.Unit.WORKER, "space": sr.Space.A4}
    assert answer(name) == answer(name, **enums) == answer(name, faction="Nordic", space="a4")
    assert type(answer(name)) is not str
    for parameter, wrong, says in (
        ("faction", "albion", "albion is not in this game: the players are nordic, togawa"),
        ("faction", None, "unknown faction None: choose from nordic"),
        ("unit", "tank", "unknown unit 'tank': choose from character"),
        ("space", "Z9", "unknown space 'Z9': choose from A1"),
        ("space", "off-board", "off-board is not on the board"),
        ("number", 28, "this game has no objective 28"),
        ("number", True, "this game has no objective True"),
        ("number", [3], "this game has no objective [3]"),
    ):
        if parameter in parameters:
            assert answer(name, **{parameter: wrong}).startswith(says)
    if "state" in parameters:
        with pytest.raises(TypeError, match=r"expected a State .* not Observation"):
            answer(name, state=sr.observe(START, "nordic"))


def test_reach_needs_the_unit():
    assert answer("reach", unit="mech") == "nordic has no mech on A4"
    assert attrs.astuple(answer("star_progress")["workers"]) == (2, 8, 0, 1)


def test_each_destination_has_a_route_that_can_be_walked():
    walked = 0
    for state in (x for x in sample.states()[::3] if x.phase == "move"):
        for pick in (move for move in sr.legal_moves(state) if move.verb == "pick"):
            routes = queries.routes(state, state.on_turn, *pick.args)
            assert tuple(routes) == queries.reach(state, state.on_turn, *pick.args)
            near = queries.steps(state, state.on_turn, *pick.args)
            for end, route in routes.items():
                now = sr.apply(state, pick)
                for space in route:
                    now = sr.apply(now, sr.parse_move(f"step to {space}"))
                assert (route[-1], len(route) == 1) == (end, end in near)
                walked += len(route) > 1
    assert walked > 50


def test_the_list_of_modules_has_the_conflicts_that_new_game_refuses():
    listed = {each.name: each for each in sr.components.modules()}
    assert listed["long-reach"].requires == ("automa",)
    assert {"peace-track", "automa", "long-reach"} == {*listed["rivals"].conflicts}
    for one in ("war-track", "peace-track", "rivals", "vesna", "more-tiles"):
        assert listed[one].text("fr") != listed[one].text()
        for other in ("triumph-tiles", "peace-track", "rivals", "fenris", "no-invaders"):
            if other in listed[one].conflicts:
                with pytest.raises(sr.IllegalSetup):
                    sr.new_game(2, seed=1, modules=[one, other])
            else:
                assert other in sr.new_game(2, seed=1, modules=[one, other]).modules
