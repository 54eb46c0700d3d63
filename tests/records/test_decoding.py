"""Bytes in any documented encoding give the lines that were written."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scythe_rules import records
from scythe_rules.notation import limits
from scythe_rules.records.reading.decoding import lines_of
from tests.records.games import judge

HEAD = "players: Nordic Industrial\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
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


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("plain", [8190, 16381, 16382, 16383, 16384, 200_000])
def test_the_first_accent_may_come_anywhere(encoding, plain):
    text = (HEAD * 8000)[:plain] + ("é" if encoding == "cp1252" else "🎉é") + "té\n"
    assert read_back(text, encoding) == text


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
