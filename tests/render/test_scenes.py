import pytest

from scythe_rules import records
from scythe_rules.render import board_text
from scythe_rules.render.scenes import scenes_of
from scythe_rules.render.words import Words

START = """\
players: Rusviet Patriotic, Saxony Agricultural
position Rusviet: character D7, mechs D5, abilities speed, coins 0, popularity 0
position Saxony: character D4
"""


def last_scene(record):
    return scenes_of(records.replay(records.loads(record)[0]))[-1]


def last_marks(turn):
    return last_scene(f"{START}Rusviet: {turn}").marks


def test_a_mech_that_moves_and_one_that_is_deployed_are_told_apart():
    scene = last_scene(
        "players: Rusviet Militant\n"
        "position Rusviet: mechs C6, abilities speed\n"
        "position board: D7 3 metal\n"
        "Rusviet: move mech C6-D6; deploy township at C6\n"
    )
    assert scene.caption(Words("en"))[0] == (
        "Rusviet moves a mech from C6 to D6; pays 3 metal from D7; deploys Township on C6; "
        "gains 3 coins."
    )
    assert (scene.marks.steps, scene.marks.spaces) == ((("C6", "D6"),), ("D6", "D7", "C6"))


def test_like_events_are_told_once():
    scene = last_scene(
        "players: Rusviet Patriotic\n"
        "position Rusviet: upgraded cards to deploy\n"
        "Rusviet: bolster cards; Rusviet draws 2 5\n"
    )
    assert scene.caption(Words("en"))[0] == "Rusviet pays 1 coin; draws a combat card (2\u00d7)."


def test_a_turn_in_which_nothing_happens_says_so():
    said = last_scene("players: Rusviet Patriotic\nRusviet: skip trade").caption(Words("fr"))[0]
    assert said == "Rusviet choisit Commerce, sans son action du haut."


def test_a_trap_that_a_check_line_has_named_springs():
    scene = last_scene(
        "players: Togawa Industrial, Rusviet Patriotic\n"
        "position Togawa: character E6\n"
        "position Rusviet: mechs D4, abilities speed\n"
        "Togawa: move character E6-D5 trap ?\n"
        "Rusviet: gain\n"
        "Togawa: trade popularity\n"
        "Rusviet: gain\n"
        "Togawa: move character D5-E6\n"
        "check Togawa: trap power D5\n"
        "Rusviet: move mech D4-D5\n"
    )
    assert (
        "springs the Trap on D5, which costs power; loses 3 power" in scene.caption(Words("en"))[0]
    )


@pytest.mark.parametrize(
    ("line", "midway"),
    [
        ("Rusviet: move mech D5-E6, worker C6-B6", True),
        ("unfinished-turn: move; dial 3", True),
        ("Saxony: gain", False),
    ],
)
def test_a_fault_says_if_the_board_is_in_the_middle_of_a_turn(line, midway):
    assert (
        "middle of this turn" in " ".join(last_scene(START + line).caption(Words("en")))
    ) == midway


def test_a_move_of_two_steps_is_two_arrows():
    assert last_marks("move mech D5-E6-F5").steps == (("D5", "E6"), ("E6", "F5"))


@pytest.mark.parametrize(
    ("turn", "refused", "outlined"),
    [
        ("move worker C6-B6", ("B6",), ()),
        ("move mech D5-D4", ("D4",), ()),
        ("move mech D5-D4; combat D4 7 vs 0", ("D4",), ()),
        ("move character D7-D6", ("D6",), ()),
        ("move character D7-D6; encounter 7 option 2", ("D6",), ()),
        ("move worker C6-D6, worker D7-C6, mech D5-E6", (), ("C6", "D5", "D6", "D7", "E6")),
        ("gain; gain", (), ()),
    ],
)
def test_a_fault_is_marked_where_it_happened(turn, refused, outlined):
    marks = last_marks(turn)
    assert (marks.refused, marks.spaces) == (refused, outlined)


SOLO = "players: Polania Industrial, Nordic Automa\nPolania: gain\n"


@pytest.mark.parametrize(
    ("line", "refused", "allowed"),
    [
        ("Nordic: card 3; move worker A4-A6", ("A6",), ("B5",)),
        ("check Polania: workers A4 C1", ("A4",), ("D1",)),
        ("check Polania: character a4", ("A4",), ()),
        ("check board: A4 2 wood", ("A4",), ()),
    ],
)
def test_a_wrong_claim_has_a_cross_and_what_is_so_a_tick(line, refused, allowed):
    marks = last_scene(SOLO + line).marks
    assert (marks.refused, marks.allowed) == (refused, allowed)


def test_a_wrong_move_of_the_automa_shows_its_whole_turn_and_no_move_of_the_next_player():
    scene = last_scene(SOLO + "Nordic: card 3; move worker A4-A6")
    assert "this whole turn, as the rules play it" in scene.caption(Words("en"))[-1]
    assert scene.fault.allowed == ()


BUILDER = """\
players: Rusviet Militant
position Rusviet: monument D7, mechs D7, abilities riverwalk, workers C6 D6 D7
position board: D7 4 wood 4 metal
Rusviet: """


@pytest.mark.parametrize(
    ("turn", "refused", "allowed", "outlined"),
    [
        ("build monument at C6", (), (), ("C6",)),
        ("deploy riverwalk at C6", (), (), ("C6",)),
        ("produce D7=3", (), (), ("D7",)),
        ("build monument at D7", ("D7",), (), ()),
        ("build mill at D7", ("D7",), ("C6", "D6"), ()),
    ],
)
def test_only_a_wrong_space_is_crossed_and_only_a_better_one_ticked(
    turn, refused, allowed, outlined
):
    marks = last_scene(BUILDER + turn).marks
    assert (marks.refused, marks.allowed, marks.spaces) == (refused, allowed, outlined)


def test_a_forgotten_encounter_does_not_list_the_deck():
    assert last_scene(START + "Rusviet: move character D7-D6").fault.allowed == ("encounter ?",)


FRONT = """\
players: Saxony Industrial, Nordic Agricultural
options: bribes
position Saxony: character C2, mechs D5, abilities disarm, power 9, coins 9
position Nordic: character C3, mechs D4, abilities seaworthy
"""


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("Saxony: Saxony pays Nordic 3; gain", "Saxony pays 3 coins to Nordic; gains 1 coin."),
        ("Saxony: move character C2-C3; combat C3 1 vs 1", "1 to 1, since the attacker wins a tie"),
        (
            "Saxony: move character C2-C3; combat C3 1 vs 0; retreat C4",
            "from C3 to C4, retreating to the lake by Seaworthy",
        ),
        (
            "position Saxony: stars combat combat combat combat combat\n"
            "Saxony: move character C2-C3, mech D5-D4; combat C3 1 vs 0",
            "from D4 to D5: the game ended before its combat",
        ),
    ],
)
def test_what_would_puzzle_a_reader_is_explained(lines, told):
    assert told in last_scene(FRONT + lines).caption(Words("en"))[0]


def test_abilities_that_the_record_does_not_name_are_unknown():
    record = (
        "players: Vesna Militant\nbase Vesna: Albion\nposition board: A1 4 metal\n{}"
        "Vesna: gain\nVesna: bolster power\nVesna: gain; deploy scout at A1\n"
    )
    guessed, stated = (
        board_text(scenes_of(records.replay(records.loads(record.format(line))[0]))[0].state)
        for line in ("", "slots Vesna: scout speed sword shield\n")
    )
    assert "3 mech abilities unknown" in guessed
    assert "not yet deployed: Scout" in guessed
    assert "Speed" not in guessed
    assert "unknown" not in stated.partition("Vesna Militant")[2]
