"""`Match` and `turns`."""

from functools import reduce
from itertools import count, islice, takewhile
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, records
from scythe_rules.testing import random_setup, random_walk
from tests.properties.samples import by_phase

PAIRS = [("nordic", "industrial"), ("rusviet", "patriotic")]


def match_of(seed=1, chance="seeded", board=None, rusviet=None, **nordic):
    players = {"nordic": PlayerPosition(**nordic), "rusviet": PlayerPosition(**rusviet or {})}
    position = Position(players=players, **board or {})
    match = sr.Match(sr.new_game(PAIRS, seed=seed, chance=chance, position=position))
    while match.state.to_act is None:
        match.push(sr.legal_moves(match.state)[0])
    return match


def test_a_turn_is_played_to_its_end_and_taken_back_move_by_move():
    match = match_of(board={"resources": {"A4": Stock(oil=3)}})
    moves = match.push_turn("1. Nordic: bolster power; upgrade move to deploy")
    assert (match.state.to_act, match.moves) == ("rusviet", moves)
    assert match.state.player("nordic").upgrades == ("move",)
    assert [match.pop() for _ in moves] == list(moves[::-1])
    assert match.state is match.start
    with pytest.raises(IndexError, match="no move"):
        match.pop()


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("bolster power; upgrade move to deploy", sr.IllegalMove, r"turn\.cost"),
        ("Rusviet: gain", sr.IllegalMove, r"turn\.order"),
        ("move; pick worker at A4; step to C4", sr.IllegalMove, r"move\.adjacent"),
        ("trade oil oil", records.UnreadableRecord, "several legal readings"),
        ("gian", records.UnreadableRecord, 'did you mean "gain"'),
        ("gain\ngain", records.UnreadableRecord, "one line"),
        ("date: today", records.UnreadableRecord, "one line"),
        ("", sr.IllegalMove, "must first pick a section"),
    ],
)
def test_a_refused_turn_changes_nothing(text, error, says):
    match = match_of()
    with pytest.raises(error, match=says):
        match.push_turn(text)
    assert (match.state, match.moves) == (match.start, ())


def test_the_text_cannot_choose_a_draw():
    match = match_of(hand=[], upgrades=[("cards", "deploy")])
    match.push_turn("bolster cards")
    drawn = match.state.player("nordic").hand
    other = next(value for value in (2, 3, 4, 5) if value not in drawn)
    for named in (drawn, drawn[::-1], drawn[:1], drawn[1:]):
        again = sr.Match(match.start)
        again.push_turn(f"bolster cards; Nordic draws {' '.join(map(str, named))}")
        assert again.state == match.state
    with pytest.raises(sr.IllegalMove, match="the seed settles every draw"):
        sr.Match(match.start).push_turn(f"bolster cards; Nordic draws {other}")
    for value in (drawn[0], other):
        with pytest.raises(sr.IllegalMove, match="cannot name a card before it shows"):
            sr.Match(match.start).push_turn(f"bolster cards; draws {value} {value}", by="nordic")


def test_it_stops_where_an_encounter_card_shows_and_goes_on_from_there():
    match = match_of(character="A4")
    match.push_turn("move character A4-B5")
    card = match.state.encounter_card
    assert card
    whole = sr.Match(match.start)
    with pytest.raises(sr.IllegalMove, match="the seed settles"):
        whole.push_turn(f"move character A4-B5; encounter {card % 42 + 1} option 1")
    whole.push_turn(f"move character A4-B5; encounter {card} option 1")
    match.push_turn("option 1", by="nordic")
    assert match.state == whole.state
    assert match.state.to_act == "rusviet"


def test_a_combat_is_fought_by_each_side_or_written_whole():
    match = match_of(character="C3", rusviet={"character": "B4"})
    match.push_turn("move character C3-B4")
    whole = sr.Match(match.state)
    with pytest.raises(sr.IllegalMove, match="this decision is for Rusviet, not for Nordic"):
        match.push_turn("combat B4 1 vs 0", by="nordic")
    match.push_turn("fight at B4; dial 1; play no cards", by="nordic")
    match.push_turn("dial 0; play no cards", by="rusviet")
    match.push_turn("end turn", by="nordic")
    whole.push_turn("combat B4 1 vs 0")
    assert match.state == whole.state
    assert match.state.player("nordic").stars == ("combat",)


def test_it_stops_for_a_neighbours_bonus_which_the_next_turn_takes_in_full():
    board, rusviet = {"resources": {"A4": Stock(oil=3)}}, {"recruits": [("upgrade", "coins")]}
    match = match_of(board=board, rusviet=rusviet)
    match.push_turn("upgrade move to deploy")
    assert (match.state.to_act, match.state.phase) == ("rusviet", "gain")
    with pytest.raises(sr.IllegalMove, match=r"turn\.order"):
        match.push_turn("Rusviet: gain", by="rusviet")
    match.push_turn("Rusviet: gain")
    assert (match.state.turn, match.state.player("rusviet").power) == (2, 4)


def test_with_explicit_chance_it_stops_at_a_draw_that_is_not_named():
    match = match_of(chance="explicit")
    match.push_turn("bolster cards")
    assert match.state.phase == "draw"
    match.push_turn("card 5; end turn")
    assert 5 in match.state.player("nordic").hand


def test_an_encounter_is_stated_only_where_no_seed_draws_it():
    text = "move character A4-B5; encounter 55 (pay 1 coin, 3 wood)"
    match = match_of(chance="unknown", character="A4")
    match.push_turn(text)
    assert (match.state.turn, match.state.resources["B5"].wood) == (1, 3)
    with pytest.raises(sr.IllegalMove, match=r"encounter\.stated"):
        match_of(character="A4").push_turn(text)


def is_setting_up(state):
    return state.phase in ("deal", "draw", "rivals", "slots")


def some(seed):
    """Every other game has modules, drawn at random."""
    return None if seed % 2 else ()


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_the_lines_of_a_record_can_be_pushed_one_by_one(chance, effort):
    for seed in range(8 * effort):
        start = random_setup(Random(seed), chance=chance, modules=some(seed)).new_game()
        walk = list(islice(random_walk(start, Random(seed)), 150))
        played = records.replay(records.from_moves(start, [move for move, _ in walk]))
        match = sr.Match(start)
        for move, _ in takewhile(lambda _: is_setting_up(match.state), walk):  # noqa: B023
            match.push(move)
        for turn in played.turns:
            if chance == "seeded" and ": card " in turn.text:
                break  # The Automa has played by itself.
            match.push_turn(turn.text)
            if match.state.turn == turn.state.turn:
                assert match.state.players == turn.state.players
        else:
            assert match.state.turn >= len(played.turns) - 1


def test_with_a_seed_the_automa_plays_by_itself_and_otherwise_by_its_line():
    pairs = [("polania", "industrial"), ("nordic", "automa")]
    seeded, table = (sr.Match(sr.new_game(pairs, seed=1, chance=x)) for x in ("seeded", "unknown"))
    for match in (seeded, table):
        match.push_turn("gain")
    assert (seeded.state.turn, table.state.turn) == (2, 1)
    table.push_turn("Nordic: card 3")
    assert table.state.player("nordic").workers == ("A5", "B5")
    assert sr.Match.loads(seeded.dumps()).state == seeded.state


def test_a_line_of_the_next_player_ends_a_turn_that_is_all_but_over():
    board = {"resources": {"A4": Stock(oil=3)}}
    rusviet = {"recruits": [("upgrade", "coins")], "objectives": [2, 1]}
    match = match_of(board=board, rusviet=rusviet)
    match.push_turn("upgrade move to deploy")
    with pytest.raises(sr.IllegalMove, match=r"objective\."):
        match.push_turn("Rusviet: objective 1; gain")


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_dumps_and_loads_restore_the_same_match(chance, effort):
    as_records = 0
    for seed in range(12 * effort):
        rng = Random(seed)
        start = random_setup(rng, chance=chance, modules=some(seed)).new_game()
        walk = list(islice(random_walk(start, rng), rng.randint(30, 120)))
        # One in three starts in the middle of the game.
        first = 0 if seed % 3 else min(25, len(walk))
        match = sr.Match(walk[first - 1][1] if first else start)
        for move, _ in walk[first:]:
            match.push(move)
        text = match.dumps()
        again = sr.Match.loads(text)
        assert (again.start, again.moves, again.state) == (match.start, match.moves, match.state)
        if not is_setting_up(start) and not first:
            assert [each.verdict for each in records.validate(text, strict=True)] == ["legal"]
            as_records += "# order" in text
    assert as_records or chance == "explicit"


def test_rulings_are_stored_and_taken_back():
    match = match_of()
    match.push_turn("gain")
    match.adjust("nordic", -2)
    match.resign("rusviet")
    assert sr.Match.loads(match.dumps()).state == match.state
    assert (match.pop(), match.state.is_over) == (None, False)


def test_a_ruling_that_changes_nothing_is_no_step():
    match = match_of()
    match.correct(Position.from_state(match.state))
    assert (match.history, match.dumps()) == ((), match_of().dumps())


def test_an_edited_turn_overrules_its_order_and_a_record_must_be_legal():
    text = "players: Nordic Industrial\n1. gain  # order 0 1 2\n"
    assert sr.Match.loads(text).state.player("nordic").coins == 5
    with pytest.raises(records.UnreadableRecord, match="line 3: a match needs a legal record"):
        sr.Match.loads(f"{text}2. gain")
    with pytest.raises(records.UnreadableRecord, match="holds 2"):
        sr.Match.loads(text * 2)


def ends(state, turn):
    if state.turn > turn:
        return {state}
    return {end for move in sr.legal_moves(state) for end in ends(sr.apply(state, move), turn)}


def test_turns_gives_each_outcome_once():
    start = match_of(board={"resources": {"A4": Stock(oil=1)}, "encounters": []}).state
    found = [turn.state for turn in sr.turns(start)]
    assert len(found) == len(set(found))
    assert set(found) == ends(start, 0)
    assert {turn.state for turn in sr.turns(start, sensible=True)} < set(found)


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_each_turn_is_what_its_moves_and_its_text_play(chance, effort):
    for phase, states in by_phase(chance, effort).items():
        for state in states[: (6 if phase == "section" else 1) * effort]:
            for turn in islice(sr.turns(state, sensible=True), 0, 60, 12):
                match = sr.Match(state)
                match.push_turn(turn.text)
                assert match.state == turn.state == reduce(sr.apply, turn.moves, state), turn.text


def test_the_first_turn_comes_after_a_few_moves_however_many_there_are(monkeypatch):
    from scythe_rules.engine import search

    applied = count()
    monkeypatch.setattr(search, "apply_unchecked", lambda *x: (next(applied), sr.apply(*x))[1])
    late = random_setup(Random(3), stage="late", players=4, chance="seeded").new_game()
    turn = next(sr.turns(late))
    assert next(applied) == len(turn.moves)
