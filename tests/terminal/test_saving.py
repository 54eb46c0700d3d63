import os

from scythe_rules import records
from scythe_rules.terminal.saving import RecordFile
from tests.terminal.desk import Desk


def test_what_somebody_else_has_written_is_not_overwritten(tmp_path):
    path, desk = tmp_path / "a.scythe", Desk()
    file = RecordFile(path, desk)
    file.save(["one"])
    path.write_text("edited\n")
    file.save(["one", "two"])
    file.save(["one", "two", "three"])
    assert path.read_text() == "edited\n"
    assert (tmp_path / "a-1.scythe").read_text() == "one\ntwo\nthree\n"
    assert desk.words.count("a-1.scythe instead") == 1


def test_a_failed_save_is_told_once_and_tried_again(tmp_path):
    path, desk = tmp_path / "gone" / "a.scythe", Desk()
    file = RecordFile(path, desk)
    file.save(["one"])
    file.save(["one", "two"])
    assert (desk.text.count("Could not save"), file.unsaved) == (1, "one\ntwo\n")
    path.parent.mkdir()
    file.save(["one", "two"])
    assert (path.read_text(), file.unsaved) == ("one\ntwo\n", "")


def test_the_draft_that_a_killed_game_leaves_is_no_game(tmp_path, monkeypatch):
    def when_killed(descriptor):
        assert len([x for x in tmp_path.rglob("*") if x.is_file()]) == 2
        seen.append(([*tmp_path.rglob("*.scythe")], records.stats(tmp_path).left_out))

    path, seen = tmp_path / "a.scythe", []
    file = RecordFile(path, Desk())
    file.save(["players: Nordic Industrial"])
    before = records.stats(tmp_path).left_out["unfinished"]
    monkeypatch.setattr(os, "fsync", when_killed)
    file.save(["players: Nordic Industrial", "gain"])
    assert [(found, left_out["unfinished"]) for found, left_out in seen] == [([path], before)]
