import re
import sys
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules.terminal.console import CLEAR

PAIRS = "Nordic Industrial, Rusviet Patriotic"


def seats(name):
    (game,) = sr.records.loads(Path(name).read_text())
    return dict(item.split() for item in dict(game.headers)["seats"].split(", "))


def test_bare_play_is_against_greedy_in_a_new_file(play):
    Path("game-1.scythe").write_text("mine")
    status, shown = play(typed=b"\xff\x1b[2J\ngain\n")
    assert status == 0
    assert "\x1b" not in shown
    assert shown.endswith("To go on: scythe-rules play game-2.scythe\n")
    assert list(seats("game-2.scythe").values()) == ["person", "greedy"]
    assert Path("game-1.scythe").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "who"),
    [
        (["--players", "3"], ["greedy", "greedy", "person"]),
        (["--people", "2"], ["person", "person"]),
        (["--people", "2", "--bots", "random,mcts:5"], ["mcts:5", "person", "person", "random"]),
        (["--players", "1"], ["person"]),
    ],
)
def test_who_sits_down(play, arguments, who):
    assert play("a.scythe", "--seed", "1", *arguments)[0] == 0
    assert sorted(seats("a.scythe").values()) == who


def test_seats_are_chosen_kept_and_changed(play):
    play("a.scythe", "--as", "togawa", "--bots", "random")
    assert seats("a.scythe")["Togawa"] == "person"
    play("b.scythe", "--players", PAIRS, "--bots", "random")
    play("b.scythe")
    assert seats("b.scythe") == {"Nordic": "person", "Rusviet": "random"}
    play("b.scythe", "--as", "rusviet")
    assert seats("b.scythe") == {"Nordic": "greedy", "Rusviet": "person"}


def test_a_resumed_game_is_the_same_game_and_keeps_its_notes(play):
    start = ("--players", PAIRS, "--seed", "5")
    play("whole.scythe", *start, typed=b"gain\nbolster\ncards\nproduce\n")
    play("parts.scythe", *start, typed=b"gain\nbolster\n")
    parts = Path("parts.scythe")
    noted = parts.read_text().replace("1. Nordic: gain", "event: Café\nT1 Blue: gain # why?")
    parts.write_text(f"# mine\n{noted}", encoding="utf-8")
    play("parts.scythe", typed=b"cards\nproduce\n")
    whole = Path("whole.scythe").read_text()
    assert "Nordic draws" in whole
    noted = whole.replace("1. Nordic: gain", "event: Café\nT1 Blue: gain # why?")
    assert parts.read_text(encoding="utf-8") == f"# mine\n{noted}"


@pytest.mark.parametrize(
    ("text", "arguments", "status", "message"),
    [
        ("Dear diary\n", [], 2, "there is no game here"),
        ("Dear diary\n", ["--record", "--players", PAIRS], 2, "there is no game here"),
        ("\0\1\2" * 50, [], 2, "not a text file"),
        (f"players: {PAIRS}\n", ["--seed", "1"], 2, "this file exists"),
        (f"players: {PAIRS}\n", [], 2, "add --record"),
        (f"players: {PAIRS}\n" * 2, ["--record"], 2, "several games"),
        (f"players: {PAIRS}\nRusviet: gain\n", [], 1, "a.scythe:2: game 1 is illegal"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_go_on_is_left_alone(play, text, arguments, status, message):
    Path("a.scythe").write_text(text)
    code, shown = play("a.scythe", *arguments, typed=b"gain\n")
    assert (code, Path("a.scythe").read_text()) == (status, text)
    assert message in shown


def test_a_french_game_has_no_english_on_the_screen(play):
    typed = "aide\nregles\nplateau\nscore\nfiche rusviet\ncommerce 2 pétrole en A4\nbof\njournal\n"
    arguments = ("--lang", "fr", "--players", PAIRS, "--as", "nordique", "--seed", "1")
    shown = play(*arguments, typed=typed.encode())[1]
    assert "Nordique choisit Commerce ; paie 1 pièce ; gagne 2 pétrole en A4." in shown
    assert re.findall(r"\b(?:the|and|to|your|power|coins?|cards?|Nordic|worker)\b", shown) == []


def test_a_file_cannot_ask_for_a_module(play):
    Path("planted.py").write_text("open('ran', 'w').close()")
    play("a.scythe")
    Path("a.scythe").write_text(Path("a.scythe").read_text().replace("greedy", "planted:Bot"))
    assert "name the bots with --bots" in play("a.scythe")[1]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "8"], "one to seven players"),
        (["--players", "Nordik Industrial"], 'did you mean "nordic"'),
        (["--players", "Rusviet Industrial"], "setup.banned"),
        (["--players", PAIRS, "--as", "albion"], "Albion is not in this game"),
        (["--players", "1", "--as", "albion,togawa"], "--as names 2"),
        (["--players", "2", "--people", "3"], "more than the number of players"),
        (["--players", "2", "--bots", "random,random"], "--bots names 2"),
        (["--bots", "gredy"], "did you mean greedy"),
        (["--as", "pink"], '"pink" is none of: Nordic'),
        (["--record", "--bots", "random"], "do not go with --record"),
        (["--record", "--players", "3"], "a faction"),
        (["nowhere/a.scythe"], "no such folder"),
        (["."], "ordinary file"),
        (["-"], "cannot be -"),
    ],
)
def test_wrong_arguments_make_no_file(play, arguments, message):
    status, shown = play(*arguments)
    assert (status, list(Path().iterdir())) == (2, [])
    assert message.lower() in shown.lower()


def test_record_asks_who_plays_until_it_is_told(play):
    typed = b"help\nNordik Industrial\nblue industrial, red patriotic # club\ngain\n"
    assert 'did you mean "nordic"' in play("--record", "a.scythe", typed=typed)[1]
    assert Path("a.scythe").read_text() == f"players: {PAIRS}  # club\n1. Nordic: gain\n"
    assert play("--record", "b.scythe", typed=b"quit\n")[0] == 0
    assert not Path("b.scythe").exists()


def test_record_takes_the_players_and_options(play):
    arguments = ("--record", "a.scythe", "--players", PAIRS, "--options", "bribes")
    assert play(*arguments, typed=b"gain\n")[1].endswith("play --record a.scythe\n")
    assert Path("a.scythe").read_text() == f"players: {PAIRS}\noptions: bribes\n1. Nordic: gain\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_two_people_on_a_real_terminal(tmp_path):
    import pexpect

    arguments = ["-m", "scythe_rules", "play", "--people", "2", "--players", PAIRS]
    child = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, encoding="utf-8", timeout=120)
    for prompt, answer in [
        ("Nordic, press Enter: ", ""),
        ("Nordic> ", "gain"),
        ("Rusviet, press Enter: ", ""),
        ("Rusviet> ", "trade"),
    ]:
        child.expect_exact(prompt)
        if prompt.startswith("Rusviet"):
            assert CLEAR in child.before
        assert ("Your objective" in child.before) == prompt.endswith("> ")
        child.sendline(answer)
    child.expect_exact("Rusviet> ")
    child.sendintr()
    # Python overlooks a signal that comes between writing the prompt and reading the answer.
    if child.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=30):
        child.sendintr()
        child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert child.before.partition(CLEAR)[2].startswith("Interrupted.\r\nSaved in game-1.scythe.")
    text = (tmp_path / "game-1.scythe").read_text()
    assert text.endswith("1. Nordic: gain\nunfinished-turn: trade\n")


def test_a_record_that_cannot_be_saved_is_printed(play, monkeypatch):
    def full(path, kind):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("scythe_rules.terminal.saving.replacing", full)
    status, shown = play("--record", "--players", PAIRS, typed=b"gain\n")
    assert status == 2
    assert f"This is the record:\n\nplayers: {PAIRS}\n1. Nordic: gain\n" in shown
