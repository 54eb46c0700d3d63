"""What a refusal lists as allowed in place of the part at fault."""

import pytest

import scythe_rules as sr
from scythe_rules import records
from tests.cases import OWN
from tests.records.games import judge

OIL = "position board: A4 2 oil, A5 2 oil\nupgrade move to deploy paying"
PAYMENTS = ("pay 1 oil from A4 + pay 2 oil from A5", "pay 2 oil from A4 + pay 1 oil from A5")
PRODUCTION = ("produce 1 at A4", "produce 1 at A5", "pass")


@pytest.mark.parametrize(
    ("lines", "allowed"),
    [
        ("produce A4 A6", PRODUCTION),
        ("produce A4=1 A5=2", PRODUCTION),
        (f"{OIL} 2 A4", PAYMENTS),
        (f"{OIL} A4", PAYMENTS),
        (f"{OIL} 2 A4 1 A6", PAYMENTS),
        (f"{OIL} 2 A4 2 A5", PAYMENTS),
        (f"{OIL} 2 A4 card 3", PAYMENTS),
        ("bolster 3 power", ("take 1 power", "take 2 power", "take 1 cards", "pass")),
        ("move worker A4-B5; encounter 14 option 2", ("end the turn",)),
        (
            "position: character A4\nmove hero A4-B5; encounter 14 option 2 (3 oil at A4)",
            ("place at B5",),
        ),
    ],
)
def test_all_that_could_be_written_is_listed(lines, allowed):
    assert judge(f"players: Nordic Industrial\n{lines}").allowed == allowed


def test_a_long_list_is_whole():
    verdict = judge("players: Nordic Industrial\ntrade 3 oil")
    assert len(verdict.allowed) == 4 + 10 + 2
    assert "take 1 popularity" in verdict.allowed


def test_no_case_lists_the_move_that_was_refused_or_leaves_out_one_like_it():
    verdicts = [judge(case.text) for case in OWN if case.verdict == "illegal"]
    refusals = [each for each in verdicts if each.move]
    assert len(refusals) > 100
    for verdict in refusals:
        assert records.describe(verdict.move) not in verdict.allowed
        for move in sr.legal_moves(verdict.at):
            if move.verb is verdict.move.verb:
                words = move.args[0] if move.verb is sr.Verb.STEP else records.describe(move)
                assert words.removesuffix("-base").lower() in " ".join(verdict.allowed).lower()
