import pytest

from scythe_rules import records
from scythe_rules.render.scenes import scenes_of

START = """\
players: Rusviet Patriotic, Saxony Agricultural
position Rusviet: character D7, mechs D5, abilities speed, coins 0, popularity 0
position Saxony: character D4
"""


def last_marks(turn):
    return scenes_of(records.replay(records.loads(f"{START}Rusviet: {turn}")[0]))[-1].marks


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
