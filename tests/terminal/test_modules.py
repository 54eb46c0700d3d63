"""`play` with the Automa and the modules, from the options to the saved file."""

from pathlib import Path

import pytest

import scythe_rules as sr

SOLO = ("--automa", "automaszyna", "--players", "Polania Industrial, Nordic")
TILES = "combat combat upgrades mechs structures recruits workers objective cards factory"


def text():
    return Path("a.scythe").read_text(encoding="utf-8")


def saved():
    (verdict,) = sr.records.validate(text(), strict=True)
    assert verdict.verdict == "legal", verdict.message
    return verdict.state


def test_the_automa_plays_by_itself_and_says_why(play):
    shown = " ".join(play("a.scythe", *SOLO, "--seed", "3", typed=b"gain\n")[1].split())
    assert "Playing: Polania (you), Nordic (Automaszyna)." in shown
    assert "Nordic sends the worker on A4 to B5: of those in the reach of the most" in shown
    assert saved().turn == 2


def test_beside_a_table_its_card_is_typed_or_drawn(play):
    typed = b"Nordic, Polania Industrial\ngain\n3\nbolster power\n3\n\n"
    shown = play("a.scythe", "--record", "--automa", "automa", "--seed", "1", typed=typed)[1]
    assert "Nordic sends the worker on A4 to B5" in shown
    assert "Type one of 1, 2, 4, 5," in shown
    assert "1. Nordic: card 3; move worker A4-B5\n" in text()
    assert saved().turn == 4


def test_the_automas_turn_can_be_passed_and_corrected(play):
    typed = b"gain\nNordic: ?\nbolster power\ncorrect Nordic: power 9\n?\n"
    play("a.scythe", "--record", *SOLO, typed=typed)
    assert text().splitlines()[-4:] == [
        *("1. Nordic: ?", "2. Polania: bolster power", "correct Nordic: power 9", "2. Nordic: ?")
    ]


@pytest.mark.parametrize(
    ("arguments", "header"),
    [
        (["--automa", "autometta", "--modules", "long-reach"], "modules: long-reach"),
        (["--as", "vesna", "--modules", "peace-track"], "slots Vesna: "),
        (["--as", "fenris", "--base", "Fenris: Nordic", "--bots", "random"], "Fenris: Nordic"),
        (["--modules", "Piste de guerre, rivaux", "--lang", "fr"], "modules: war-track, rivals"),
        (["--goals", TILES], "modules: triumph-tiles"),
        (["--as", "albion", "--slots", "Albion: burrow speed shield rally"], "slots Albion: "),
    ],
)
def test_a_game_with_modules_is_saved_and_goes_on(play, arguments, header):
    play("a.scythe", "--seed", "2", *arguments, typed=b"1\n" * 12)
    assert header in text()
    before = saved()
    assert play("a.scythe", typed=b"1\n" * 12)[0] == 0
    assert saved().turn > before.turn


def test_the_choices_of_the_setup_are_asked_and_can_be_undone(play):
    typed = b"undo\nsword\ntime\nundo\nartillery\nsuiton\npass\n"
    shown = play("a.scythe", "--as", "vesna", "--seed", "2", typed=typed)[1]
    assert "There is nothing to take back." in shown
    assert "Not before the setup is done." in shown
    assert saved().player("vesna").slots == ("artillery", "riverwalk", "speed", "suiton")


def test_a_setup_that_is_not_finished_leaves_no_file(play):
    status, shown = play("a.scythe", "--as", "vesna", typed=b"1\n")
    assert (status, list(Path().iterdir())) == (0, [])
    assert shown.endswith("there is no game to save.\n")


def test_a_table_is_asked_what_it_drew_and_chose(play):
    answers = ["nordic", "nordic", "albion", TILES, "riverwalk speed sword scout", "none", "vesna"]
    arguments = ("--players", "Vesna Industrial, Fenris Patriotic")
    arguments += ("--modules", "triumph-tiles,rivals")
    shown = play("a.scythe", "--record", *arguments, typed="\n".join([*answers, "gain"]).encode())
    assert "[fenris.base]" in shown[1]
    assert text().splitlines()[2:] == [
        *("base Vesna: Nordic", "base Fenris: Albion", f"goals: {TILES}"),
        *("slots Vesna: riverwalk speed sword scout", "rivals Vesna: none", "rivals Fenris: Vesna"),
        "1. Vesna: gain",
    ]
    assert saved().turn == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--modules", "The Wind Gambit"], "wind-gambit is not covered"),
        (["--options", "wind-gambit"], "wind-gambit is not covered"),
        (["--record", "--modules", "modular-board"], "modular-board is not covered"),
        (["--record", "--automa", "automa", "--modules", "rivals"], "with rivals is not covered"),
        (["--automa", "automa", "--as", "vesna"], "with vesna is not covered"),
        (["--automa", "automa", "--players", "Nordic Industrial, Fenris"], "fenris is not covered"),
        (
            ["--as", "albion", "--slots", "Albion: burrow speed shield armor"],
            "armor is not covered",
        ),
        (["--automa", "automa", "--people", "2"], "one person plays against the Automa"),
        (["--automa", "automa", "--players", "3"], "automa.setup"),
        (["--modules", "war-trak"], '--modules: unknown word "trak"'),
        (["--as", "fenris", "--base", "Fenris: Nordic, Fenris: Albion"], '"base" is given twice'),
        (["--players", "Nordic Industrial", "--base", "Fenris: Albion"], "not in this game"),
        (["--players", "Nordic Industrial", "--bids", "Nordic 1, Nordic 2"], "score.bid"),
        (["--goals", "combat"], "triumph.tiles"),
    ],
)
def test_what_cannot_be_played_makes_no_file(play, arguments, message):
    status, shown = play(*arguments)
    assert (status, list(Path().iterdir())) == (2, [])
    assert message in shown
