import random

import pytest

import scythe_rules as sr
from scythe_rules.bots import GreedyBot
from scythe_rules.terminal.console import Refusal
from tests.terminal.desk import Scripted, position, sit

TRADE = ["trade", "oil oil", "A4"]
FRONT = {"character": "A4", "mechs": ["B4"], "abilities": ["speed"], "objectives": [12, 21]}


def saved(sitting):
    (verdict,) = sr.records.validate(sitting.file.path.read_text())
    assert verdict.verdict == "legal"
    return verdict.state


def test_a_bot_that_listens_hears_what_was_played(tmp_path):
    bot, heard = Scripted(), []
    bot.hear = heard.append
    sit(tmp_path, position(), ["gain"], rusviet=bot)
    assert sum(each.text() == "Nordic gains 1 coin." for each in heard) == 1


def test_a_whole_game_is_played_and_saved(tmp_path):
    rng = random.Random(1)
    keys = (str(rng.randrange(7)) for _ in range(5000))
    sitting, desk = sit(tmp_path, position(), keys, rusviet=GreedyBot())
    assert sitting.state.is_over
    assert saved(sitting) == sitting.state
    assert "result: Rusviet" in sitting.file.path.read_text()
    assert "Rusviet wins." in desk.text


def test_the_file_is_current_at_every_question(tmp_path):
    seen = []

    def answers():
        for answer in [*TRADE, "gain"]:
            state = sr.records.validate((tmp_path / "0.scythe").read_text())[0].state
            seen.append((state.turn, state.phase))
            yield answer

    sit(tmp_path, position(), answers(), rusviet=Scripted("gain"))
    assert seen == [(0, "section"), (0, "choice"), (0, "place"), (2, "section")]


def test_undo_goes_back_over_the_bots_turn_to_the_last_question(tmp_path):
    sitting, _ = sit(tmp_path, position(), [*TRADE, "undo"], rusviet=GreedyBot())
    assert (sitting.state.turn, sitting.state.phase) == (0, "place")
    assert saved(sitting) == sitting.state
    sitting, desk = sit(tmp_path, position(), [*TRADE, *["undo"] * 4], rusviet=GreedyBot())
    assert saved(sitting) == position()
    assert desk.text.count("nothing to take back") == 1


def test_a_single_sensible_move_is_asked_only_on_request(tmp_path):
    sitting, _ = sit(tmp_path, position(), ["gain"], rusviet=Scripted("gain"))
    assert sitting.state.turn == 2
    sitting, desk = sit(tmp_path, position(), ["all", "gain"], rusviet=Scripted("gain"))
    assert sitting.state.phase == "gain"
    assert "pass: do without this gain" in desk.text


def test_a_choice_with_two_details_is_asked_in_two_parts(tmp_path):
    state = position(resources={"A4": sr.Stock(oil=3)})
    answers = ["skip bolster", "upgrade", "1", "back", "2", "2"]
    sitting, desk = sit(tmp_path, state, answers, rusviet=Scripted("gain"))
    player = sitting.state.player("nordic")
    assert (player.upgrades, player.discounts) == (("gain",), ("deploy",))
    assert "Deploy costs 2 metal, not 3" in desk.text


def test_a_line_of_notation_is_played_whole_or_not_at_all(tmp_path):
    typed = ["trade oil oil at A4; enlist upgrade for coins", "trade oil oil at A4", "gain"]
    sitting, desk = sit(tmp_path, position(), [*typed, "undo"], rusviet=Scripted("gain"))
    assert "Not allowed: Enlist costs 4 food" in desk.words
    assert (sitting.state.turn, sitting.state.resources) == (2, {"A4": sr.Stock(oil=2)})
    sitting, _ = sit(tmp_path, position(), [typed[1], "undo"], rusviet=Scripted("gain"))
    assert sitting.state == position()


def test_a_line_leaves_the_bottom_action_open_and_decides_for_nobody_else(tmp_path):
    state = position(resources={"A4": sr.Stock(oil=3)}, nordic=FRONT, rusviet={"character": "C5"})
    sitting, _ = sit(tmp_path, state, ["bolster power"], rusviet=GreedyBot())
    assert sitting.state.phase == "bottom"
    sitting, desk = sit(tmp_path, state, ["move mech B4-C5; combat C5 1 vs 0"], rusviet=GreedyBot())
    assert sitting.state == state
    assert "this decision is for Rusviet" in desk.words


def test_commands_answer_and_change_nothing(tmp_path):
    answers = ["help", "rules", "score", "log", "mat rusviet", "mat albion", "", "\x1b[A", "quit"]
    sitting, desk = sit(tmp_path, position(), [*answers, "gain"], rusviet=GreedyBot())
    assert sitting.state == position()
    for text in ("save and stop", "sixth star", "Territories", "Relentless", "is none of"):
        assert text in desk.text


ASKING = ["log", "mat", "mat togawa", "board", "score", "objective 3", "take factory 1"]


def test_the_screen_does_not_depend_on_a_bots_cards_or_trap(tmp_path):
    def screen(seed, hand, objectives, trap):
        state = position(
            [("togawa", "industrial"), ("nordic", "patriotic")],
            seed,
            nordic={"hand": [2], "objectives": [12, 21]},
            togawa={"hand": hand, "objectives": objectives},
        )
        bot = Scripted("bolster", "take 1 cards", "move", f"trap {trap}", "end turn")
        sitting, desk = sit(tmp_path, state, ["gain", *ASKING], togawa=bot)
        return desk.text, sitting.state.player("togawa")

    (first, one), (second, other) = (
        screen(1, [5], [3, 4], "coins"),
        screen(2, [5], [8, 9], "power"),
    )
    assert one.hand != other.hand
    assert one.traps != other.traps
    assert first == second
    assert "draws a combat card" in first
    assert "lays a Trap" in first


def test_a_bots_dial_shows_only_once_both_have_committed(tmp_path):
    def screen(dial, cards, answers):
        state = position(nordic={**FRONT, "hand": [2, 5]}, rusviet={"character": "C5"})
        attack = ("move", "pick mech at B4", "step to C5", "pass", "end turn")
        bot = Scripted(*attack, f"dial {dial}", f"play {cards}")
        return " ".join(sit(tmp_path, state, answers, nordic=bot)[1].text.split())

    hidden = ["log", "board", "2", "log", "board", "score"]
    assert screen(4, 5, hidden) == screen(0, "no cards", hidden)
    assert "Which combat cards" in screen(4, 5, hidden)
    shown = "Nordic pays 4 power; gives up a combat card of value 5. Rusviet pays 2 power."
    assert f"{shown} Nordic beats Rusviet on C5, 9 to 2" in screen(4, 5, ["2", "0"])


def test_the_screen_is_cleared_between_people(tmp_path):
    def screens(dial, card, objectives):
        nordic = {**FRONT, "hand": [2, card], "objectives": objectives}
        state = position(nordic=nordic, rusviet={"character": "C5", "objectives": [1, 2]})
        attack = ["", "move", "mech", "C5", "pass", str(dial), str(card)]
        return sit(tmp_path, state, [*attack, "", "log", "1", "log"])[1].screens

    first, second = screens(4, 5, [12, 21]), screens(0, 3, [9, 18])
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, True, True, True]
    assert "objective 12" in first[1]
    assert "objective 1:" not in first[1]
    assert "Hand the keyboard to Rusviet" in first[2]
    assert "objective 1:" not in first[2]
    assert "objective 1:" in first[3]
    assert first[4] == ""


def test_undo_into_another_persons_choice_hands_the_screen_back(tmp_path):
    sitting, desk = sit(tmp_path, position(), ["", "gain", "", "undo"])
    assert sitting.state == position()
    assert "Hand the keyboard to Nordic" in desk.screens[-1]
    assert "Your" not in desk.screens[-1]


def test_a_bot_that_fails_stops_the_game_with_all_saved(tmp_path):
    class Broken:
        def choose(self, view):
            raise KeyError("oops")

    with pytest.raises(Refusal, match="the bot for Rusviet raised KeyError"):
        sit(tmp_path, position(), ["gain"], rusviet=Broken())
    assert (tmp_path / "0.scythe").read_text().endswith("1. Nordic: gain\n")
