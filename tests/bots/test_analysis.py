"""Whole turns, `evaluate`, `analyse`, `review` and `solve`."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import attrs
import pytest
from click.testing import CliRunner

import scythe_rules as sr
from scythe_rules import bots, records, render, testing
from scythe_rules.bots.solving import solve
from scythe_rules.cli import cli

PAIR = [("nordic", "industrial"), ("rusviet", "patriotic")]
#: Nordic has the metal for a mech in round 3, and leaves it.
BLUNDER = """\
players: Nordic Industrial, Rusviet Patriotic
Nordic: trade 2 metal at A4
Rusviet: produce C6 D7
Nordic: move worker A4-B5 with 2 metal, worker A5-A6
Rusviet: produce C6 D7
Nordic: produce A6 B5
"""


def game(resources=(), **given):
    players = {name: sr.PlayerPosition(**each) for name, each in given.items()}
    return sr.new_game(
        PAIR, seed=1, position=sr.Position(players=players, resources=dict(resources))
    )


def played(state, *texts):
    for text in texts:
        state = sr.apply(state, sr.parse_move(text))
    return state


def run(*arguments, text=None):
    return CliRunner().invoke(cli, arguments, input=text)


def test_turns_are_made_of_the_moves_on_offer():
    state = game()

    def no_move(now):
        return [move for move in sr.sensible_moves(now) if str(move) != "move"]

    rest = {x.state for x in sr.turns(state, sensible=True) if str(x.moves[0]) != "move"}
    assert {turn.state for turn in sr.turns(state, moves=no_move)} == rest
    with pytest.raises(sr.IllegalMove):
        next(sr.turns(state, moves=lambda now: [sr.parse_move("dial 3")]))


def test_a_distinct_cargo_is_all_the_resources_with_all_the_workers_or_none():
    nordic = {"workers": ["A4"] * 3, "mechs": ["A4"], "abilities": ["artillery"]}
    state = game({"A4": sr.Stock(oil=2, wood=1)}, nordic=nordic)
    state = played(state, "move", "pick mech at A4")

    def one_step(now):
        moves = sr.distinct_moves(now)
        return [x for x in moves if x.verb in ("load", "pass", "end-turn") or "B5" in str(x)]

    ends = [turn.state for turn in sr.turns(state, moves=one_step)]
    moved = [(x.players[0].workers.count("B5"), sum(x.resources.get("B5", ()))) for x in ends]
    assert sorted(moved) == [(0, 3), (3, 3)]


def test_a_turn_with_three_quick_mechs_has_few_distinct_outcomes():
    abilities = ["riverwalk", "seaworthy", "speed"]
    nordic = {
        "workers": ["A4"] * 5 + ["B5"] * 3,
        "mechs": ["A4", "B5", "B5"],
        "abilities": abilities,
    }
    state = game({"A4": sr.Stock(oil=4), "B5": sr.Stock(metal=2, food=1)}, nordic=nordic)
    assert 300 < len([*islice(sr.turns(state, moves=sr.distinct_moves), 6000)]) < 6000


def test_a_distinct_payment_comes_from_the_largest_pile():
    state = game({"A4": sr.Stock(oil=1), "A5": sr.Stock(oil=2)})
    state = played(state, "skip bolster", "upgrade")
    assert [str(move) for move in sr.distinct_moves(state)] == ["pay 2 oil from A5"]


def test_the_richer_player_is_the_favourite_and_a_winner_is_certain():
    even, ahead = (bots.evaluate(sr.observe(game(nordic={"coins": x}), None)) for x in (4, 40))
    assert 0.25 < even["nordic"] < 0.75 < ahead["nordic"]
    assert sum(ahead.values()) == pytest.approx(1)
    over = sr.call_time(game(nordic={"coins": 40}))
    assert bots.evaluate(sr.observe(over, None)) == {"nordic": 1, "rusviet": 0}


def test_analysis_sees_no_secret():
    states = [game(), sr.determinize(sr.observe(game(), "nordic"), 5)]
    one, other = (sr.observe(state, "nordic") for state in states)
    assert states[0].players[1] != states[1].players[1]
    assert bots.evaluate(one) == bots.evaluate(other)
    assert bots.analyse(one, budget=2) == bots.analyse(other, budget=2)


def test_the_best_turn_comes_first_and_each_can_be_played():
    state = game({"A6": sr.Stock(metal=3)}, nordic={"workers": ["A6", "B5"]})
    found = bots.analyse(sr.observe(state, "nordic"), budget=4)
    assert "deploy" in found[0].turn.text
    assert [x.value for x in found] == sorted((x.value for x in found), reverse=True)
    assert len({each.turn.text for each in found}) == len(found) > 2
    assert found[0].loss == 0 < found[-1].loss
    for each in found:
        assert 0 <= each.margin < each.value < 1
        assert sr.Match(state).push_turn(each.turn.text, by="nordic")


def test_any_moment_of_any_game_can_be_analysed(effort):
    for seed in range(5 * effort**2):
        rng = random.Random(seed)
        start = testing.random_setup(rng, modules=None).new_game()
        walk = [start, *(state for _, state in islice(testing.random_walk(start, rng), 600))]
        for state in rng.sample(list({each.phase: each for each in walk}.values()), 4):
            seen = sr.observe(state, state.to_act)
            assert sum(bots.evaluate(seen).values()) == pytest.approx(1)
            for each in bots.analyse(seen, budget=1) if state.to_act else ():
                assert each.turn.moves[0] in seen.legal_moves
                assert each.turn.text


def test_analyse_refuses_what_is_not_a_decision():
    with pytest.raises(ValueError, match="rusviet has no decision"):
        bots.analyse(sr.observe(game(), "rusviet"))
    with pytest.raises(TypeError, match="Observation from observe"):
        bots.evaluate(game())


@pytest.fixture(scope="module")
def reviewed():
    return list(bots.review(records.loads(BLUNDER)[0], budget=2))


def test_a_deploy_left_out_is_the_worst_turn(reviewed):
    worst = max((each for each in reviewed if each.faction == "nordic"), key=lambda x: x.loss)
    assert (worst.line, worst.round) == (6, 3)
    assert "deploy" in worst.better
    with ThreadPoolExecutor(2) as executor:
        assert reviewed == list(bots.review(records.loads(BLUNDER)[0], budget=2, executor=executor))


def test_the_page_has_the_curve_and_marks_nothing_that_could_give_a_secret_away(reviewed):
    dealt = BLUNDER.replace("\n", "\ndeal Nordic: cards 3, objectives 4 13\n", 1)
    moved = [attrs.evolve(each, line=each.line + 1) for each in reviewed]
    for ending, marked in ("", False), ("ended: time\n", True):
        page = render.replay_html(records.loads(dealt + ending)[0], review=moved)
        assert 'id="chances"' in page
        assert (reviewed[-1].better in page) is marked
    assert 'id="chances"' not in render.replay_html(records.loads(BLUNDER)[0])


def test_the_command_reviews_a_record_as_far_as_it_is_legal(reviewed):
    result = run("review", "-", "--json", "--budget", "2", text=BLUNDER + "Nordic: gain\n")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["turns"] == [attrs.asdict(each) for each in reviewed]
    result = run("review", "-", "--budget", "2", "--lang", "fr", text=BLUNDER)
    assert (result.exit_code, result.stderr) == (0, "")
    row = r"^    6      3     \d\d%    \d\d%  [ \d]{3}\.\d  Nordic: produce A6 B5$"
    assert re.search(row, result.stdout, re.MULTILINE)
    assert f"mieux : {reviewed[-1].better}" in result.stdout


def test_solve_prints_a_legal_record():
    result = run("solve", "--players", "Crimea Militant", "--stars", "3", "--seconds", "1")
    (verdict,) = records.validate(result.stdout)
    assert verdict.verdict == "legal"
    assert len(verdict.state.players[0].stars) >= 3
    assert result.stdout.startswith(f"# 3 stars in {verdict.state.turn} turns. The best found, not")


@pytest.mark.parametrize(("power", "seconds", "proved"), [(14, 300, True), (12, 0, False)])
def test_solve_claims_a_proof_only_of_what_it_searched_whole(power, seconds, proved):
    position = sr.Position(players={"nordic": sr.PlayerPosition(power=power, objectives=[18, 23])})
    found = solve(sr.new_game(PAIR[:1], seed=1, position=position), 1, seconds)
    assert (found.at_least, found.turns == 1) == (1, proved)
