import pickle
import random
import subprocess
import sys

import pytest

import scythe_rules as sr
from scythe_rules import bots
from scythe_rules.bots import lines
from scythe_rules.bots.appraisal import Appraisal
from scythe_rules.bots.prices import FITTED, GUESSED, GUESSES, WEIGHTS
from scythe_rules.bots.survey import Survey
from scythe_rules.bots.trips import Scout

PAIR = [("nordic", "industrial"), ("rusviet", "patriotic")]


def game(players, **given):
    positions = {name: sr.PlayerPosition(**each) for name, each in given.items()}
    return sr.new_game(players, seed=1, position=sr.Position(players=positions))


def turn_by(bot, state):
    moves, turn = [], state.turn
    while state.turn == turn:
        moves.append(bot.choose(sr.observe(state, state.to_act)))
        state = sr.apply(state, moves[-1])
    return [str(move) for move in moves], state


def test_random_picks_every_sensible_move_and_no_other():
    seen, bot = sr.observe(sr.new_game(PAIR, seed=1), "nordic"), bots.RandomBot(seed=1)
    assert {bot.choose(seen) for _ in range(200)} == set(seen.sensible_moves)


def test_greedy_beats_random():
    standings = bots.arena(["greedy", "random"], games=8, seed=1)
    assert (standings.bots["greedy"].wins, standings.stopped, standings.forfeits) == (8, 0, ())


def test_four_greedy_bots_finish_in_good_time():
    standings = bots.arena(["greedy"] * 4, games=5, seed=1, max_turns=240)
    assert (standings.stopped, standings.forfeits) == (0, ())
    assert standings.median_rounds <= 30
    assert standings.median_winning_score > 40


@pytest.mark.parametrize("players", [1, 7])
def test_greedy_ends_a_game_alone_and_in_a_crowd(players):
    options = list(sr.Option)
    (outcome,) = bots.selfplay(
        ["greedy"] * players, options=options, max_turns=100 * players, seed=0
    )
    assert outcome.finished


@pytest.mark.parametrize("name", ["greedy", "mcts:2"])
def test_bots_play_legally_where_random_play_has_led(name):
    """Their own games never reach most of these decisions, such as a half-loaded mech."""
    rng, phases = random.Random(1), set()
    for players in (2, 7) if name == "greedy" else (3,):
        state = sr.new_game(players, seed=players, options=["bribes"])
        state = sr.playout(state, rng, max_turns=25 * players, moves=sr.sensible_moves)
        for _ in range(1200 if name == "greedy" else 60):
            if state.is_over:
                break
            seen = sr.observe(state, state.to_act)
            assert bots.make_bot(name).choose(seen) in seen.legal_moves
            phases.add(state.phase)
            state = sr.apply(state, rng.choice(seen.sensible_moves))
    assert len(phases) >= (15 if name == "greedy" else 6)


def test_greedy_takes_a_star_that_is_there():
    """Objective 12 is 20 coins."""
    _, state = turn_by(bots.GreedyBot(), game(PAIR, nordic={"coins": 25, "objectives": [1, 12]}))
    assert state.player("nordic").stars == (sr.Star.OBJECTIVE,)


@pytest.mark.parametrize(("power", "attacks"), [(0, True), (16, False)])
def test_greedy_attacks_only_the_weak(power, attacks):
    nordic = {"character": "B4", "power": 4}
    state = game(PAIR, nordic=nordic, rusviet={"character": "C5", "power": power})
    moves, _ = turn_by(bots.GreedyBot(), state)
    assert ("fight at C5" in moves) is attacks


def test_greedy_does_not_save_up_for_a_structure_that_it_cannot_place():
    crowded = {"workers": ["A4", "A5"], "structures": {"mill": "A4", "mine": "A5", "armory": "B5"}}
    roomy = {**crowded, "workers": ["A4", "B4"]}
    states = [game(PAIR, nordic=each) for each in (crowded, roomy)]
    blocked, free = (
        Appraisal(x, sr.Faction.NORDIC, GUESSED.at(x)).resources(sr.Resource.WOOD, 3)
        for x in states
    )
    assert blocked < 1 < 3 < free


def test_a_trip_is_rated_at_what_it_adds_to_the_position():
    """So `greedy`'s choice and the search's judgement rest on the same prices."""
    nordic = {"workers": ["A4", "A4", "A4", "B5"], "mechs": ["A4"], "abilities": ["riverwalk"]}
    state = game(PAIR, nordic=nordic | {"objectives": [18, 23]})
    now = Appraisal(state, sr.Faction.NORDIC, FITTED.at(state, 0.5))
    scout = Scout(now)
    trips = [
        *scout.trips(sr.Unit.MECH, sr.Space.A4, 1),
        *scout.trips(sr.Unit.WORKER, sr.Space.B5, 1),
    ]
    assert len(trips) > 3
    for trip in trips:
        after = sr.apply(state, sr.parse_move("move"))
        for move in scout.route(trip):
            after = sr.apply(after, move)
        assert Survey(now.after(after)).worth() - scout.worth() == pytest.approx(trip.worth + 0.01)


def test_each_price_is_fitted():
    assert WEIGHTS["prices"].keys() == GUESSES.keys()


@pytest.mark.parametrize("name", ["greedy", "mcts:2"])
def test_a_bot_that_has_played_can_be_pickled_and_goes_on_alike(name):
    bot = bots.make_bot(name)
    _, state = turn_by(bot, sr.new_game(PAIR[:1], seed=1))
    assert turn_by(pickle.loads(pickle.dumps(bot)), state) == turn_by(bot, state)


def test_mcts_keeps_to_its_budget(monkeypatch):
    expanded, following = [], lines.Search.following
    monkeypatch.setattr(
        lines.Search, "following", lambda *x: (expanded.append(x), following(*x))[1]
    )
    turn_by(bots.MCTSBot(budget=14), sr.new_game(PAIR, seed=1))
    assert 4 < len(expanded) <= 14
    assert max(len(line.turns) for _, line, _ in expanded) > 1


def test_mcts_gets_further_than_greedy_in_twelve_turns():
    def pieces(name):
        games = bots.selfplay([name], games=3, seed=1, max_turns=12)
        ends = [sr.records.validate(each.record)[0].state.players[0] for each in games]
        return sum(
            len(x.stars + x.upgrades + x.mechs + x.recruits) + len(x.structures) for x in ends
        )

    assert pieces("mcts:5") > pieces("greedy")


def test_mcts_goes_for_its_objective():
    """Objective 10 is three forests, and a worker is one step from the third."""
    nordic = {"workers": ["A4", "C3", "D5", "B5", "B5"], "objectives": [10, 18]}
    state, bot = game(PAIR[:1], nordic=nordic), bots.MCTSBot(budget=10)
    for _ in range(3):
        _, state = turn_by(bot, state)
    assert state.player("nordic").stars == (sr.Star.OBJECTIVE,)


FIVE_STARS = {
    "stars": ["workers", "mechs", "combat", "combat", "popularity"],
    "workers": ["A4"] * 8,
    "mechs": ["A4"] * 4,
    "abilities": ["riverwalk", "seaworthy", "artillery", "speed"],
}


@pytest.mark.parametrize("name", ["greedy", "mcts:1", "mcts"])
@pytest.mark.parametrize("rival_coins", [0, 100])
@pytest.mark.parametrize(
    ("begun", "means"),
    [
        (["bolster"], {"power": 15, "objectives": [18, 23]}),
        ([], {"power": 15, "objectives": [18, 23]}),
        ([], {"coins": 20, "objectives": [12, 18]}),
    ],
)
def test_a_bot_ends_a_game_only_to_win_it(name, rival_coins, begun, means):
    state = game(PAIR, nordic=FIVE_STARS | means, rusviet={"coins": rival_coins})
    for text in begun:
        state = sr.apply(state, sr.parse_move(text))
    _, state = turn_by(bots.make_bot(name), state)
    # greedy does not look ahead, so it sees a win only once that is on offer.
    if begun or name != "greedy" or rival_coins or "coins" in means:
        assert state.is_over is (rival_coins == 0)


@pytest.mark.parametrize("name", ["greedy", "mcts:1"])
@pytest.mark.parametrize("rival_coins", [0, 100])
def test_a_bot_wins_a_combat_for_its_sixth_star_only_to_win_the_game(name, rival_coins):
    stars = ["workers", "mechs", "combat", "objective", "popularity"]
    nordic = FIVE_STARS | {"stars": stars, "character": "B4", "power": 9, "objectives": []}
    state = game(PAIR, nordic=nordic, rusviet={"character": "C5", "power": 0, "coins": rival_coins})
    _, state = turn_by(bots.make_bot(name), state)
    assert state.is_over is (rival_coins == 0)


def test_whoever_ends_a_game_of_greedy_bots_wins_it(effort):
    for outcome in bots.selfplay(["greedy"] * 2, games=10 * effort**2, seed=2):
        state = sr.records.validate(outcome.record)[0].state
        assert len(state.player(sr.score(state)[0].faction).stars) == 6


def test_a_bot_may_hear_its_own_events():
    heard = {}

    class Listener(bots.RandomBot):
        def choose(self, observation):
            self.faction = observation.faction
            cards = [
                move for move in observation.legal_moves if str(move) in ("bolster", "take 1 cards")
            ]
            return cards[0] if cards else super().choose(observation)

        def hear(self, event):
            heard.setdefault(self, []).append(event)

    list(bots.selfplay([Listener] * 2, seed=1, max_turns=2))
    assert len(heard) == 2
    for bot, events in heard.items():
        draws = [each for each in events if isinstance(each, sr.event_types.CardDrawn)]
        assert [bool(x.card) for x in draws] == [x.faction is bot.faction for x in draws] != []


def test_a_bot_that_fails_to_hear_forfeits():
    class Deaf(bots.RandomBot):
        def hear(self, event):
            raise KeyError(1)

    (outcome,) = bots.selfplay(["random", Deaf], seed=1)
    assert (outcome.forfeit.bot, outcome.forfeit.reason[:15]) == ("Deaf", "raised KeyError")


@pytest.mark.parametrize("name", ["random", "mcts:3"])
def test_a_seed_settles_a_bot_and_the_global_generator_is_left_alone(name):
    before = random.getstate()
    first, again = (list(bots.selfplay([name] * 2, max_turns=4, seed=5)) for _ in range(2))
    assert first == again
    assert random.getstate() == before


@pytest.mark.parametrize("name", ["random", "greedy", "mcts"])
def test_a_bot_refuses_what_is_not_its_decision(name):
    state = sr.new_game(PAIR, seed=1)
    with pytest.raises(ValueError, match="rusviet has no decision"):
        bots.make_bot(name).choose(sr.observe(state, "rusviet"))
    with pytest.raises(TypeError, match="Observation from observe, not State"):
        bots.make_bot(name).choose(state)


@pytest.mark.parametrize(("budget", "error"), [(0, ValueError), ("9", TypeError)])
def test_a_wrong_budget_is_refused(budget, error):
    with pytest.raises(error, match="budget must be"):
        bots.MCTSBot(budget=budget)


def test_the_package_is_light_and_has_all_its_names():
    program = "import sys, scythe_rules.bots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "click", "tqdm", "distributed"} & set(loaded)
    assert [getattr(bots, name).__name__ for name in bots.__all__] == bots.__all__
    assert set(bots.__all__) <= set(dir(bots))
    assert not hasattr(bots, "Minimax")
