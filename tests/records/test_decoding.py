"""Bytes in any documented encoding give the lines that were written."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scythe_rules import records
from scythe_rules.notation import limits
from scythe_rules.records.reading.decoding import lines_of
from tests.records.games import judge

pytestmark = pytest.mark.filterwarnings("ignore:This file is not Unicode")
HEAD = "players: Nordic Industrial\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
WESTERN = ["gain", "# métal", "déplacement de C1 à D1", "\xa0\xa0gain", "# « l\u2019été… »", "\x1a"]
OTHERS = [
    "move worker A4→A5",
    "event: 👨\u200d👩\u200d👧 نامه",
    "# 集会",
    "# ═══════",
    "# \x1b[2J\u202e",
]


def read_back(text, encoding):
    return "".join(f"{line}\n" for _, line in lines_of(text.encode(encoding))).lstrip("\ufeff")


@given(st.lists(st.sampled_from(WESTERN + OTHERS), max_size=4), st.sampled_from(UNICODE))
def test_unicode_is_never_taken_for_anything_else(lines, encoding):
    text = HEAD + "".join(f"{line}\n" for line in lines)
    assert read_back(text, encoding) == text


@given(st.lists(st.sampled_from(WESTERN), max_size=4))
def test_windows_1252(lines):
    text = HEAD + "".join(f"{line}\n" for line in lines)
    assert read_back(text, "cp1252") == text


def test_an_encoding_that_was_assumed_is_named():
    data = f"{HEAD * 9}event: Zoé\n".encode("cp1252")
    with pytest.warns(UserWarning, match="read as windows-1252"):
        assert records.loads(data)[-1].headers == (("event", "Zoé"),)


@pytest.mark.parametrize("line", [2, 3])
def test_a_stray_byte_is_blamed_and_not_the_lines_that_it_would_garble(line):
    lines = [HEAD.encode(), "move worker A4→B4\n".encode()]
    lines.insert(line - 1, b"note: Zo\xe9\n")
    verdict = judge(b"".join(lines))
    assert (verdict.verdict, verdict.line) == ("unreadable", line)
    assert "not in the encoding UTF-8" in verdict.message


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-be"])
def test_without_its_mark_a_wide_encoding_has_to_be_named(encoding):
    assert "--encoding" in judge(HEAD.encode(encoding)).message
    assert judge(HEAD.encode(encoding), encoding=encoding).verdict == "legal"


@pytest.mark.parametrize("encoding", UNICODE)
def test_an_empty_file_is_empty_and_nothing_is_logged(encoding, caplog):
    assert (read_back("", encoding), caplog.text) == ("", "")


def test_a_file_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 10**6)
    stream = io.BytesIO(HEAD.encode() * 10**6)
    with pytest.raises(records.UnreadableRecord, match="limit of 1 MB"):
        lines_of(stream)
    assert stream.tell() < 2 * 10**6


@given(st.lists(st.sampled_from(["a", "\n", "\r", "\r\n", "b" * 5461, "c" * 16383]), max_size=9))
def test_lines_are_divided_as_python_divides_them(pieces):
    text = "".join(pieces)
    lines = [x.rstrip("\n")[: limits.LINE_LENGTH + 1] for x in io.StringIO(text, newline=None)]
    assert list(lines_of(text)) == list(lines_of(text.encode())) == list(enumerate(lines, 1))


def test_another_encoding_is_named(tmp_path):
    data = f"{HEAD}event: Łódź\n".encode("cp1250")
    (tmp_path / "a").write_bytes(data)
    games = (
        *records.loads(data, encoding="cp1250"),
        *records.read(tmp_path / "a", encoding="cp1250"),
    )
    assert [game.headers for game in games] == [(("event", "Łódź"),)] * 2
    assert judge(data, encoding="cp1250").verdict == "legal"
    assert "not in the encoding utf-8" in judge(data, encoding="utf-8").message
    for name in ("klingon", "hex", ""):
        with pytest.raises(ValueError, match="unknown encoding"):
            records.validate(data, encoding=name)
