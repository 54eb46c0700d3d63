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
