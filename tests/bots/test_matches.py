from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import hypothesis
import pytest
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import bots, records
from scythe_rules.bots import game, matches
from tests.bots import samples


def outcomes_of(entrants, **settings):
    outcomes = []
    bots.arena(entrants, on_game=outcomes.append, records=True, **{"seed": 0, **settings})
    return sorted(outcomes, key=lambda outcome: outcome.number)


@pytest.mark.parametrize("players", range(2, 8))
def test_self_play_keeps_the_invariants_and_its_records_replay(players, monkeypatch, effort):
    """In the long profile, 100 games for each number of players."""
    last, games = [], effort**2

    def checked(state, move):
        last[:] = [sr.apply(state, move)]
        sr.check_invariants(last[0])
        return last[0]

    monkeypatch.setattr(game, "apply", checked)
    finished = 0
    for outcome in bots.selfplay(["random"] * players, games=games, seed=players):
        (end,) = last
        (verdict,) = records.validate(outcome.record)
        assert (verdict.verdict, verdict.finished) == ("legal", True), verdict.message
        assert verdict.state == end
        totals = {seat.faction: (seat.total, seat.place) for seat in outcome.seats}
        assert totals == {each.faction: (each.total, each.place) for each in sr.score(end)}
        finished += outcome.finished
    assert finished == games


def test_each_bot_gets_each_seat_of_a_deal():
    outcomes = outcomes_of(["random", "greedy", "random"], games=6, max_turns=1)
    for deal in (outcomes[:3], outcomes[3:]):
        assert len({(s.faction, s.mat) for outcome in deal for s in outcome.seats}) == 3
        assert len({(s.bot, s.faction) for outcome in deal for s in outcome.seats}) == 9
    assert {seat.bot for seat in outcomes[0].seats} == {"random", "greedy", "random (2)"}
    assert [s.faction for s in outcomes[0].seats] != [s.faction for s in outcomes[3].seats]


def test_self_play_keeps_the_seats_and_a_longer_run_begins_alike():
    short, long = (
        list(bots.selfplay(["greedy", "random"], games=n, max_turns=4, seed=0)) for n in (2, 3)
    )
    assert long[:2] == short
    assert {tuple(seat.bot for seat in each.seats) for each in long} == {("greedy", "random")}
    assert short != list(bots.selfplay(["greedy", "random"], games=2, max_turns=4, seed=1))


def test_the_turn_limit_stops_a_game(monkeypatch):
    (outcome,) = bots.selfplay(["random"] * 3, max_turns=7)
    assert (outcome.turns, outcome.rounds, outcome.finished, outcome.forfeit) == (7, 3, False, None)
    assert "stopped: at the limit of 7 turns" in outcome.record
    monkeypatch.setattr(matches, "MOST_ROUNDS", 2)
    assert next(bots.selfplay(["random"] * 5)).turns == 10


def test_a_bot_sees_only_its_own_view_and_not_the_seed_of_the_cards():
    seen, seeds = [], []

    class Spy:
        def __init__(self, seed):
            seeds.append(seed)

        def choose(self, observation):
            seen.append(observation)
            return samples.first(observation)

    (outcome,) = bots.selfplay([Spy, Spy], max_turns=4)
    assert len(seen) >= 4
    for observation in seen:
        (rival,) = (p for p in observation.state.players if p.faction is not observation.faction)
        assert set(rival.objectives + rival.hand) == {0}
    assert len({*seeds, records.validate(outcome.record)[0].state.table.seed}) == 3


@pytest.mark.parametrize("run", [outcomes_of, bots.selfplay])
def test_without_a_seed_each_run_has_a_fresh_one_that_repeats_it(run):
    def play(seed):
        return list(run(["random"] * 2, games=2, max_turns=4, seed=seed))

    runs = [play(None) for _ in range(4)]
    seeds = {outcome.seed for outcomes in runs for outcome in outcomes}
    assert len(seeds) == 4
    assert max(seeds) > 2**56
    for outcomes in runs:
        assert f"of seed {outcomes[0].seed}" in outcomes[0].record
        assert play(outcomes[0].seed) == outcomes


def test_the_standings_give_the_seed():
    standings = bots.arena(["random"] * 2, games=2, max_turns=4)
    assert f"Seed: {standings.seed}" in str(standings)
    assert bots.arena(["random"] * 2, games=2, max_turns=4, seed=standings.seed) == standings


@hypothesis.given(st.integers(0, 2**64 - 1))
@hypothesis.settings(max_examples=10)
def test_a_bots_seed_does_not_pass_through_what_deals_the_cards(seed):
    """The dealing can be run backwards, and reads only 64 bits. A hash reads them all."""
    told, dealt = [], []

    class Spy:
        def __init__(self, seed):
            told.append(seed)

        choose = staticmethod(samples.first)

    for each in (seed, seed + 2**64):
        for outcome in bots.selfplay([Spy, Spy], games=2, max_turns=1, seed=each):
            dealt.append(records.validate(outcome.record)[0].state.table.seed)
    assert dealt[:2] == dealt[2:]
    assert len({*told, *dealt}) == 8 + 2


def test_an_error_inside_the_library_is_laid_at_the_bots_line():
    (outcome,) = bots.selfplay([samples.misuses_the_library])
    line = samples.misuses_the_library.__code__.co_firstlineno + 1
    assert outcome.forfeit.reason.endswith(f"(samples.py, line {line})")


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (samples.Raises, "raised KeyError: 'no idea \\x1b[31m' (samples.py, line "),
        (samples.Multiline, "raised RuntimeError: one # two players: Nordic"),
        (samples.CannotStart, "could not start: raised TypeError: "),
        (samples.illegal, "played the illegal move 'dial 7': "),
        (samples.text, "returned str, not a Move"),
        (samples.exits, "raised SystemExit: 3"),
        (samples.haggles, "did not end its turn in 50 decisions"),
    ],
)
def test_a_failing_bot_forfeits_and_the_run_goes_on(bot, reason, monkeypatch):
    monkeypatch.setattr(game, "MOST_DECISIONS", 50)
    outcomes = outcomes_of([bot, "random", "greedy"], games=3, options=["bribes"])
    assert [outcome.forfeit.game for outcome in outcomes] == [1, 2, 3]
    for outcome in outcomes:
        places = {seat.bot: seat.place for seat in outcome.seats}
        assert (outcome.forfeit.bot, places[bot.__name__]) == (bot.__name__, 3)
        assert min(places.values()) == 1
        assert outcome.forfeit.reason.startswith(reason)
        (verdict,) = records.validate(outcome.record)
        assert (verdict.verdict, verdict.finished) == ("legal", True)
        assert reason[:15] in dict(records.loads(outcome.record)[0].headers)["forfeit"]


def test_the_results_are_the_same_on_any_executor():
    entrants, settings = (
        ["random", "greedy", samples.Tires()],
        {"games": 6, "max_turns": 12, "seed": 0},
    )
    here = outcomes_of(entrants, **settings), list(bots.selfplay(entrants, **settings))
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn")):
        with executor:
            assert outcomes_of(entrants, executor=executor, **settings) == here[0]
            assert list(bots.selfplay(entrants, executor=executor, **settings)) == here[1]


@pytest.mark.parametrize("run", [bots.arena, bots.selfplay])
@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"bots": "greedy"}, TypeError, "bots must be a list"),
        ({"bots": []}, sr.IllegalSetup, "setup.players"),
        ({"bots": ["random"] * 8}, sr.IllegalSetup, "setup.players"),
        ({"bots": ["random", "nobody"]}, ValueError, "unknown bot 'nobody'"),
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"max_turns": 0}, ValueError, "max_turns must be at least 1"),
        ({"seed": "1"}, TypeError, "seed must be a whole number"),
        ({"options": ["fast"]}, ValueError, "unknown option 'fast'"),
    ],
)
def test_a_mistake_is_an_error_before_any_game(run, settings, error, message):
    with pytest.raises(error, match=message):
        run(**{"bots": ["random", "random"], **settings})


def test_an_arena_needs_an_opponent():
    with pytest.raises(ValueError, match="at least two bots"):
        bots.arena(["greedy"])
