from pathlib import Path

import pytest

from scythe_rules import records
from scythe_rules.notation import limits
from tests.records.games import judge

HEAD = "players: Rusviet Mechanical\n"
SPREAD = "A1 A2 A4 A5 A6 B4 B6 C1"
RICH = f"position Rusviet: workers {SPREAD}\nposition board: " + ", ".join(
    f"{s} 9 food" for s in SPREAD.split()
)
THERE_AND_BACK = (
    "move worker C6-D7 with 2000 oil, worker D7-C6\nmove worker D7-C6 with 2000 oil, worker C6-D7\n"
)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("gain" + " " * limits.LINE_LENGTH, limits.LINE_LENGTH, id="line"),
        pytest.param("1. Rusviet: gain\n" * (limits.GAME_TURNS + 1), limits.GAME_TURNS, id="turns"),
        pytest.param("note: x\n" * (limits.ODD_LINES + 1), limits.ODD_LINES, id="headers"),
        pytest.param("#\n" * limits.GAME_LINES, limits.GAME_LINES, id="lines"),
        pytest.param(f"#{'x' * 999}\n" * 2001, limits.GAME_LENGTH, id="length"),
        pytest.param(f"trade {'9' * 5000} oil", limits.NUMBER, id="number"),
        pytest.param("factory " + "(" * 3000, limits.NESTING, id="nesting"),
        pytest.param(
            f"{RICH}\nproduce; enlist build for coins; gain", limits.READINGS, id="readings"
        ),
        pytest.param(
            "position board: C6 9999 oil\nmove worker C6-D7 with 9999 oil",
            limits.TURN_DECISIONS,
            id="turn",
        ),
        pytest.param(
            "position board: C6 2000 oil\n" + THERE_AND_BACK * 9, limits.DECISIONS, id="decisions"
        ),
    ],
)
def test_past_a_limit_the_refusal_names_it_and_the_next_game_is_judged(text, limit):
    first, second = records.validate(f"{HEAD}{text}\n{HEAD}gain\n")
    assert first.verdict == "unreadable"
    assert f"limit of {limit}" in first.message
    assert second.verdict == "legal"


def test_a_line_at_the_limit_is_read():
    assert judge(HEAD + "gain".ljust(limits.LINE_LENGTH) + "\n").verdict == "legal"


def test_the_manual_states_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    for name, value in vars(limits).items():
        assert not name.isupper() or f"| {value:,} |" in page, name
