"""The lines `correct` and `?`, and rulings in a match."""

from collections import Counter
from functools import cache
from itertools import groupby, islice
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, records, testing
from scythe_rules.records.recorder import is_setting_up
from tests.records.games import judge

PAIRS = [("nordic", "industrial"), ("rusviet", "patriotic")]
HEAD = "players: Nordic Industrial, Rusviet Patriotic\n"
MODULES = [(), ["automa"], ["vesna", "rivals"], ["fenris", "war-track"], ["triumph-tiles"], None]


@cache
def finished(seed):
    """A game with its states between turns. Its draws are moves, so the Automa's turns show."""
    rng, stage = Random(seed), ("mid", "late")[(seed + seed // 6) % 2]
    setup = testing.random_setup(rng, modules=MODULES[seed % 6], chance="explicit", stage=stage)
    match = sr.Match(setup.new_game())
    for move, _ in islice(testing.random_walk(match.start, rng), 120):
        match.push(move)
    while not match.state.is_over and match.state.phase != "section":
        match.push(sr.sensible_moves(match.state)[0])
    if not match.state.is_over:
        match.call_time()
    return match


def hiding(true, rng):
    """The same game, with half of its turns passed, and put right then or after the next."""
    match, steps = (
        sr.Match(true.start),
        [*zip(true.states, true.history, true.states[1:], strict=False)],
    )
    for _, turn in groupby(steps, lambda step: (step[0].turn, is_setting_up(step[0]))):
        (first, *_), *_ = turn = list(turn)
        last = turn[-1][2]
        if is_setting_up(first) or isinstance(turn[-1][1], sr.Ruling) or rng.random() < 0.5:
            for _, step, _ in turn:
                match.push(step)
        else:
            match.pass_turn()
            match.correct(Position.from_state(last))
    return match


def test_any_turns_hidden_behind_their_corrections_give_the_true_score(effort):
    endings, causes = set(), Counter()
    for seed in range(6 * effort):
        true = finished(seed)
        match = hiding(true, Random(seed))
        # The second knows no card that a correction deals.
        for game in (match.record(), match.record_for(None)):
            verdict = judge(records.dumps(game))
            assert not verdict.is_refused, (seed, verdict.message, verdict.source)
            assert sr.score(verdict.state) == sr.score(true.state)
            assert verdict.state.ending == true.state.ending
        again = sr.Match.loads(match.dumps())
        assert (again.history, again.states) == (match.history, match.states)
        endings.add(true.state.ending)
        causes.update(each.cause for each in verdict.unchecked)
    assert min(causes["unseen"], causes["correction"]) > 20
    assert "sixth-star" in endings


def corrected(*lines, head=HEAD):
    verdict = judge(head + "\n".join(lines))
    assert verdict.verdict == "unverified", verdict.message
    return verdict.state.players[0]


def test_the_verdict_lists_each_slip_and_format_and_json_keep_them():
    text = f"{HEAD}\n1. Nordic: ?\ncorrect Nordic: coins 9\ncorrect board: A4 2 oil\n"
    verdict = judge(text)
    assert (verdict.verdict, verdict.line) == ("unverified", 3)
    assert [(x.line, x.cause) for x in verdict.unchecked] == [
        (3, "unseen"),
        (4, "correction"),
        (5, "correction"),
    ]
    played = records.replay(*records.loads(text))
    assert [(turn.text, turn.moves) for turn in played.turns] == [("1. Nordic: ?", ())]
    assert records.dumps(played.game) == text
    assert records.from_json(records.to_json(played.game)) == played.game
    french = "joueurs : Nordique Industriel\nNordique : ?\ncorrection Nordique : pièces 9"
    assert corrected(head=french).coins == 9


def test_a_pair_or_a_trap_joins_those_that_are_there_and_none_takes_away():
    there = "position Nordic: upgraded move to deploy, upgraded power to enlist, mill A4, factory 7"

    def mat(facts):
        nordic = corrected(there, "Nordic: gain", f"correct Nordic: {facts}")
        return " ".join((*nordic.upgrades, "|", *nordic.discounts))

    assert mat("upgraded gain to build") == "gain move power | build deploy enlist"
    assert mat("upgraded move to enlist") == "move power | deploy enlist"
    assert mat("upgraded move to build, upgraded power to deploy") == "move power | build deploy"
    assert mat("upgraded none, upgraded gain to build") == "gain | build"
    assert judge(f"{HEAD}{there}\ncorrect Nordic: upgraded move to build").rule == RULE
    gone = corrected(there, "Nordic: gain", "correct Nordic: mill none, factory none, last none")
    assert (gone.mill, gone.factory_card, gone.section) == (None, None, None)
    head = "players: Togawa Industrial\nposition Togawa: trap power C3, trap coins C5\n"
    togawa = corrected("correct Togawa: trap coins C5 disarmed", head=head)
    assert [trap.armed for trap in togawa.traps] == [True, False]
    assert not corrected("correct Togawa: trap none", "check Togawa: trap none", head=head).traps


def test_a_hand_of_the_same_size_keeps_its_cards():
    for size, hand in ((1, (5,)), (2, (0, 0))):
        assert corrected("deal Nordic: cards 5", f"correct Nordic: hand {size}").hand == hand


def test_lines_that_follow_each_other_are_one_correction_and_the_one_at_fault_is_named():
    swap = "correct Nordic: workers C6 A5", "# and", "correct Rusviet: workers A4, D7"
    assert corrected("Nordic: gain", *swap).workers == ("A5", "C6")
    lines = "Nordic: gain", "correct Nordic: coins 1", swap[0], "correct Rusviet: coins 2"
    verdict = judge(HEAD + "\n".join(lines))
    assert (verdict.verdict, verdict.line, verdict.rule) == ("illegal", 4, "setup.position")


RULE = "record.correction"


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("Rusviet: ?", "turn.order"),
        ("correct Saxony: coins 1", "setup.position"),
        ("correct Nordic: marker 3", "setup.position"),
        ("correct Nordic: coins 1, coins 2", "setup.position"),
        ("correct Nordic: power 17", "setup.position"),
        ("unfinished-turn: move\ncorrect Nordic: coins 1", RULE),
        ("ended: time\nNordic: ?", "end.called"),
    ],
)
def test_what_is_refused(lines, rule):
    assert judge(HEAD + lines).rule == rule


def test_after_a_missed_turn_a_discarded_card_may_be_drawn_again():
    head = "players: Saxony Industrial, Nordic Patriotic\n"
    head += (
        "position Saxony: character C3, cards 5 5 5 5 5\nposition Nordic: character C2, cards 5\n"
    )
    head += "Saxony: move character C3-C2; combat C2 1+5 vs 0\n"
    assert judge(f"{head}Nordic: gain\nSaxony: bolster cards; draws 5").verdict == "illegal"
    missed = f"{head}Nordic: ?\nSaxony: bolster cards; draws 5"
    assert corrected(head=missed).hand == sr.Match.loads(missed).state.players[0].hand == (5,) * 5


def ruled(start):
    match = sr.Match(start)
    match.push_turn("gain")
    match.adjust("nordic", -2)
    match.pass_turn()
    match.correct(Position(players={"rusviet": PlayerPosition(coins=9, hand=[2, 5, 5])}))
    match.correct(Position(resources={"A4": Stock(oil=2)}))
    match.push_turn("bolster cards")
    match.resign("rusviet")
    return match


def test_a_history_holds_rulings_in_their_place_and_is_saved_so():
    first = sr.new_game(PAIRS, seed=1)
    later = sr.pass_turn(sr.pass_turn(first))
    for start, begins in ((first, "players:"), (later, "{")):
        match = ruled(start)
        kinds = [step.kind for step in match.history if isinstance(step, sr.Ruling)]
        assert kinds == ["adjust", "pass_turn", "correct", "correct", "resign"]
        text = match.dumps()
        assert text.startswith(begins)
        again, replayed = sr.Match.loads(text), sr.Match(start)
        for step in match.history:
            replayed.push(step)
        assert again.history == replayed.history == match.history
        assert again.states == replayed.states == match.states


def test_a_correction_that_no_fact_can_say_is_saved_as_json():
    match = sr.Match(sr.new_game(PAIRS, seed=1))
    match.correct(Position(to_act="rusviet"))
    with pytest.raises(ValueError, match="whose turn it is"):
        match.record()
    assert sr.Match.loads(match.dumps()).state == match.state


@pytest.mark.parametrize(
    "text",
    [
        "players: Nordic Industrial\n1. gain\n2. ?",
        "players: Polania Industrial, Nordic Automa\n1. Polania: gain\n1. Automa: ?",
        f"{HEAD}1. Nordic: gain\n1. Rusviet: ??",
        "players: Nordic Industrial (Jo), Rusviet Patriotic (Kim)\nJo: gain\nKim: ?",
        f"{HEAD}Round,Faction,Action\n1,Nordic,gain\n1,Rusviet,?",
    ],
)
def test_a_passed_turn_is_headed_as_any_other(text):
    verdict = judge(text)
    assert ([each.cause for each in verdict.unchecked], verdict.state.turn) == (["unseen"], 2)
