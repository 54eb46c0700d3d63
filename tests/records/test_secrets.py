"""Nothing that a match hands to a player depends on what that player may not know."""

import json
from collections import Counter
from functools import cache
from itertools import islice, permutations
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, Trap, records, testing
from scythe_rules.engine.revealing import with_chance
from tests import secretive_games as secretive
from tests.modules import game
from tests.records.games import judge
from tests.rules import play


def answer(state, text, by):
    match = sr.Match(state)
    try:
        return match.push_turn(text, by=by)
    except sr.ScytheError as error:
        assert match.history == ()
        return type(error), str(error)


def texts(state, rng):
    """What somebody who saw every secret might type: a turn as it would go, and its moves."""
    walk = list(islice(secretive.eager_walk(state, rng), 14))
    yield "; ".join(str(move) for move, _ in walk)
    steps = sr.Match(state)
    for move, after in walk:
        steps.push(move)
        if after.turn > state.turn:
            break
    yield "; ".join(map(str, steps.moves))
    if state.phase == "section" and steps.state.turn > state.turn:
        yield secretive.line_of(state, steps.moves)


def test_states_that_look_alike_give_a_text_the_same_answer(effort):
    states = secretive.situations() + secretive.states()[:: 12 // min(effort, 12)]
    answers = Counter()
    for number, state in enumerate(x for x in states if x.to_act):
        by, rng = state.to_act, Random(number)
        # Where even the player's own cards are unknown, those are dealt once.
        state = sr.determinize(sr.observe(state, by), 9)
        twins = [sr.determinize(sr.observe(state, by), seed) for seed in range(3)]
        for text in texts(twins[0], rng):
            first, *others = (answer(twin, text, by) for twin in twins)
            assert others == [first, first], text
            answers[isinstance(first[0], type)] += 1
    assert min(answers[True], answers[False]) > 50


def trapped(penalty):
    togawa = {"traps": [Trap("G4", penalty)]}
    return game(chance="seeded", saxony={"character": "G3", "coins": 1}, togawa=togawa)


@pytest.mark.parametrize("rest", ["", "; sprung coins", "; sprung coins; gain", ", worker F1-F2"])
def test_it_stops_where_a_trap_springs_whatever_the_text_says_of_it(rest):
    for penalty in sr.Asset:
        match = sr.Match(trapped(penalty))
        moves = match.push_turn(f"move character G3-G4{rest}", by="saxony")
        assert str(moves[-1]) == "step to G4"
        assert match.state.player("togawa").traps == (Trap("G4", penalty, False, True),)


def test_a_listed_turn_stops_where_a_trap_springs_and_not_before():
    state = play(trapped("coins"), "move; pick character at G3")
    ways = {str(turn.moves[0]): len(turn.moves) > 1 for turn in sr.turns(state)}
    assert (ways["step to G4"], ways["step to H1"]) == (False, True)


def test_it_plays_on_past_a_draw_but_stops_before_paying_with_that_card():
    crimea = PlayerPosition(hand=[], workers=["G3", "G3"])
    position = Position(players={"crimea": crimea}, resources={"G3": Stock(oil=2)})
    drawn = set()
    for seed in range(8):
        start = sr.new_game([("crimea", "industrial")], seed=seed, position=position)
        match = sr.Match(start)
        match.push_turn("bolster cards; upgrade move to deploy paying 2 G3 card 3", by="crimea")
        assert match.state.phase == "pay"
        drawn.update(match.state.player("crimea").hand)
        assert str(sr.Match(start).push_turn("bolster cards", by="crimea")[-1]) == "end turn"
    assert {3} < drawn


def test_the_text_of_a_turn_names_no_draw_and_its_player_can_push_it(effort):
    states = [x for x in secretive.situations(each=2 * effort) if x.phase == "section"]
    for state in (sr.determinize(sr.observe(x, x.to_act), 1) for x in states):
        for turn in islice(sr.turns(state, sensible=True), 0, 600, 20):
            match = sr.Match(state)
            match.push_turn(turn.text, by=state.to_act)
            assert match.state == turn.state, turn.text
            assert not {"draws", "discards", "sprung"} & {*turn.text.split()}
    start = sr.new_game([("nordic", "industrial")], seed=1)
    assert "bolster cards" in [turn.text for turn in sr.turns(start, sensible=True)]


def test_turns_stop_where_that_players_text_would():
    crimea = {"hand": [], "workers": ["G3", "G3"], "character": "G3"}
    board = {"resources": {"G3": Stock(oil=2)}}
    togawa = {"traps": [Trap("G4", "power")]}
    state = game(chance="seeded", crimea=crimea, togawa=togawa, board=board)
    stops = set()
    for turn in sr.turns(state, sensible=True):
        if turn.state.turn == 0 or "cards" in turn.text:
            match = sr.Match(state)
            match.push_turn(turn.text, by="crimea")
            assert match.state == turn.state, turn.text
            stops.add(str(turn.moves[-1]))
    assert stops >= {"upgrade", "step to G4", "end turn"}


@cache
def matches():
    """Games that are full of secrets, and games with every module, each stopped somewhere."""
    starts = [each[0] for each in secretive.games()[:3]]
    starts.append(game(chance="seeded", togawa={}, nordic={}))
    for seed in range(8):
        modules = [["automa"], ["vesna", "rivals"], ["fenris", "peace-track"], None][seed % 4]
        setup = testing.random_setup(Random(seed), modules=modules, chance="seeded", stage="mid")
        starts.append(setup.new_game())
    found = []
    for seed, start in enumerate(starts):
        found.append(match := sr.Match(start))
        for move, _ in islice(secretive.eager_walk(start, Random(seed)), 70 + seed):
            match.push(move)
    return found


def viewers(match):
    return [None, match.start.players[len(match.moves) % len(match.start.players)].faction]


def test_a_viewers_record_is_legal_and_leads_to_that_view():
    for match in matches():
        for viewer in viewers(match):
            text = records.dumps(match.record_for(viewer))
            verdict = judge(text)
            assert verdict.verdict == "legal", (text, verdict.message)
            assert "seed" not in text
            if match.state.phase in ("dial", "cards"):
                continue
            shown, view = verdict.state, sr.observe(match.state, viewer).state
            assert (shown.turn, shown.stocks, shown.parts) == (view.turn, view.stocks, view.parts)
            for one, other in zip(shown.players, view.players, strict=True):
                assert one.objectives == other.objectives
                assert (one.traps, len(one.hand)) == (other.traps, len(other.hand))
            if viewer:
                assert shown.player(viewer) == view.player(viewer)


def alike(real, twin, viewer, rng):
    """A move for each that the viewer cannot tell apart, different where that can be."""
    moves = sr.legal_moves(twin)
    for _ in range(20):
        move, _ = next(secretive.eager_walk(real, rng))
        others = [x for x in moves if x.verb is move.verb and x.verb in ("trap", "dial", "card")]
        for other in (*rng.sample(others, len(others)), *[move] * (move in moves)):
            if secretive.seen(twin, other, viewer) == secretive.seen(real, move, viewer):
                return move, other
    return None


def test_games_that_look_alike_give_the_same_record():
    differing = Counter()
    for seed, match in enumerate(matches()):
        for viewer in viewers(match):
            starts = match.start, sr.determinize(sr.observe(match.start, viewer), 1)
            real, twin = (sr.Match(with_chance(x, sr.Chance.EXPLICIT)) for x in starts)
            rng = Random(seed)
            while len(real.moves) < 70 and not real.state.is_over:
                if not (pair := alike(real.state, twin.state, viewer, rng)):
                    break
                real.push(pair[0])
                twin.push(pair[1])
                differing[pair[0].verb] += pair[0] is not pair[1]
            assert real.record_for(viewer) == twin.record_for(viewer)
    assert min(differing[verb] for verb in ("trap", "dial", "card")) > 0, differing


WRITTEN = """\
players: Togawa Industrial (Ann), Nordic Patriotic
date: 2026-05-01
event: game 1 of seed 77
note: I hold objective 14
factory: 3 7 9
deal Togawa: cards 2 5, objectives 1 14
deal Nordic: cards 4, objectives 2 3
1. Togawa: move character home-F7; trap power  # the one for power
1. Nordic: bolster cards; draws 3
check Togawa: cards 2 5, trap power F7, coins 4
correct Togawa: objectives 1 15, coins 9
"""


def test_a_written_record_loses_its_secrets_and_the_remarks_that_may_hold_some():
    (game_,) = records.loads(WRITTEN)
    assert records.dumps(records.record_for(game_, "nordic")) == (
        "players: Togawa Industrial (Ann), Nordic Patriotic\n"
        "date: 2026-05-01\n"
        "deal Nordic: cards 4, objectives 2 3\n\n"
        "1. Togawa: move character home-F7 trap ?\n"
        "1. Nordic: bolster cards; Nordic draws 3\n"
        "check Togawa: cards ? ?, trap ? F7, coins 4\n"
        "correct Togawa: objectives ? ?, coins 9\n"
    )
    remarked = records.dumps(records.record_for(game_, None, remarks=True))
    assert "# the one for power" in remarked
    assert "seed" not in remarked
    with pytest.raises(ValueError, match="not in this game"):
        records.record_for(game_, "saxony")


def test_a_shared_record_is_no_more_legal_than_the_whole_and_stops_at_a_fault():
    (game_,) = records.loads(f"{WRITTEN.partition('correct')[0]}elo: two fives\n")
    shared = records.dumps(records.record_for(game_, None))
    assert ("fives" in shared, judge(shared).verdict) == (False, "unverified")
    (game_,) = records.loads(WRITTEN.replace("1. Nordic: bolster", "1. Togawa: bolster"))
    assert records.dumps(records.record_for(game_, None)).endswith("F7 trap ?\n")


def test_a_move_that_reveals_nothing_keeps_look_alikes_alike():
    kinds = Counter()
    for state, move, after in secretive.varied()[::6]:
        if sr.queries.draws(state) == "unknown":
            continue
        shows = sr.reveals(state, move)
        kinds[shows] += 1
        for secret, knowers, twin in secretive.twins(state) if not shows else ():
            if secret != "seed" or sr.queries.draws(state) == "seeded":
                seat = next((n for n in range(len(state.players)) if n not in knowers), None)
                if seat is not None and move in sr.legal_moves(twin):
                    viewer = state.players[seat].faction
                    views = (sr.observe(x, viewer).state for x in (after, sr.apply(twin, move)))
                    assert len(set(views)) == 1, (secret, move)
    assert 20 < kinds[True] < kinds[False] / 4


FIGHT = "move; pick character at G3; step to G4; pass; fight at G4; dial 0; play no cards; dial 0"


@pytest.mark.parametrize(
    ("moves", "shows", "others"),
    [
        ("bolster; take 1 cards", True, {}),
        ("bolster; take 2 power", False, {}),
        ("gain; take 1 coins; objective 12", True, {}),
        ("move; pick character at G3; step to G4", True, {"traps": [Trap("G4", "coins")]}),
        (
            "move; pick character at G3; step to G4",
            False,
            {"traps": [Trap("G4", "coins", True, True)]},
        ),
        ("move; pick character at G3; step to G4", False, {}),
        (FIGHT, False, {"mechs": ["G4"], "abilities": ["toka"]}),
        (f"{FIGHT}; play no cards", True, {"mechs": ["G4"], "abilities": ["toka"]}),
    ],
)
def test_what_reveals(moves, shows, others):
    saxony = {"character": "G3", "objectives": [12, 1]}
    saxony["coins"] = 20
    match = sr.Match(game(chance="seeded", saxony=saxony, togawa=others))
    *earlier, last = map(sr.parse_move, moves.split(";"))
    for move in earlier:
        match.push(move)
    assert sr.reveals(match.state, last) == shows


def fighting(**togawa):
    togawa |= {"mechs": ["G4"], "abilities": ["toka"], "power": 5, "hand": [2, 4]}
    saxony = {"character": "G3", "power": 5, "hand": [3]}
    match = sr.Match(game(chance="seeded", saxony=saxony, togawa=togawa))
    match.push_turn("move character G3-G4", by="saxony")
    match.push("fight at G4")
    return match


def test_only_the_attackers_record_has_its_sealed_dial():
    def records_after(dial):
        match = fighting()
        match.push_turn(f"dial {dial}; play 3", by="saxony")
        return [records.dumps(match.record_for(x)) for x in ("saxony", "togawa", None)]

    (own, *others), (_, *same) = records_after(4), records_after(1)
    assert own.endswith("fight at G4; dial 4; play 3\n")
    assert others == same
    assert {judge(text).verdict for text in (own, *others)} == {"legal"}


ATTACK, DEFENCE = ("dial 4", "play 3"), ("dial 5", "play 4")


@pytest.mark.parametrize("order", sorted({*permutations("aadd")}))
@pytest.mark.parametrize("from_the_start", [True, False])
def test_the_two_sides_commit_in_any_order_across_restarts(order, from_the_start):
    usual = fighting()
    match = sr.Match.loads(usual.dumps()) if from_the_start else sr.Match(usual.state)
    for move in (*ATTACK, *DEFENCE):
        usual.push(move)
    left = {"a": ("saxony", iter(ATTACK)), "d": ("togawa", iter(DEFENCE))}
    for faction, moves in map(left.get, order):
        move = sr.parse_move(next(moves))
        assert move in match.legal_moves(faction)
        match.push(move, by=faction)
        match = sr.Match.loads(match.dumps())
    assert (match.state, match.history[-4:]) == (usual.state, usual.history[-4:])


def test_a_sealed_choice_is_checked_shows_nowhere_and_goes_with_its_combat():
    match = fighting()
    before = match.state, match.history, match.record()
    for text, says in (("dial 6", "combat.dial"), ("dial 5; play 5", "combat.hand")):
        with pytest.raises(sr.IllegalMove, match=says):
            match.push_turn(text, by="togawa")
    match.push_turn("dial 5; play 4", by="togawa")
    assert (match.state, match.history, match.record()) == before
    assert match.legal_moves("togawa") == ()
    with pytest.raises(sr.IllegalMove, match="this decision is for Saxony"):
        match.push("dial 0", by="togawa")
    assert "sealed" not in records.dumps(
        records.record_for(*records.loads(match.dumps()), None, remarks=True)
    )
    match.push(match.pop())
    assert sr.parse_move("dial 0") in match.legal_moves("togawa")


def test_a_fresh_seed_has_64_bits_which_all_reach_the_deal_and_outlast_json():
    states = [sr.new_game(2) for _ in range(40)]
    assert max(state.table.seed.bit_length() for state in states) == 64
    for state in states[:5]:
        # As JavaScript reads it: every number a float.
        document = json.loads(records.to_json(state), parse_int=lambda x: int(float(x)))
        assert records.from_json(json.dumps(document)) == state
        assert sr.Match.loads(sr.Match(state).dumps()).state == state
    pairs = [("nordic", "industrial"), ("saxony", "patriotic")]
    assert len({sr.key(sr.new_game(pairs, seed=1 << bit)) for bit in range(64)}) == 64
