"""validate, moves, score and format."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.cli import main
from scythe_rules.engine import play as engine

GAME = str(Path(__file__).parents[2] / "examples" / "game.scythe")
LEGAL = "players: Rusviet Mechanical\nproduce  # first\n"
ILLEGAL = "players: Rusviet Mechanical\n1. Rusviet: move worker C6-B6; build nothing\n"
UNREADABLE = "players: Rusviet Mechanical\ntrade 2 oil\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in (("legal", LEGAL), ("illegal", ILLEGAL), ("unreadable", UNREADABLE)):
        Path(f"{name}.scythe").write_text(text)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_refusal_shows_the_place_the_rule_the_reason_and_what_was_allowed(run):
    assert run("validate", "illegal.scythe") == (
        1,
        "illegal.scythe:2: game 1 is illegal: move.river\n"
        "    1. Rusviet: move worker C6-B6; build nothing\n"
        "                ^^^^^^^^^^^^^^^^^\n"
        "  The worker on C6 cannot cross the river to B6.\n"
        "  Allowed here: go to D6, D7\n",
        "",
    )


def test_the_readings_of_an_ambiguous_turn_are_listed(run):
    status, out, _ = run("validate", "unreadable.scythe")
    assert status == 2
    assert out.endswith("readings:\n    trade 2 oil at C6\n    trade 2 oil at D7\n")


def test_a_finished_game_gets_its_score_table(run):
    status, out, _ = run("validate", GAME)
    winner = sr.score(records.validate(Path(GAME).read_text())[0].state)[0]
    assert status == 0
    assert out.splitlines()[2].split()[2:4] == [f"({winner.faction.title()})", str(winner.total)]
    assert "Étoiles" in run("validate", "--lang", "fr", GAME)[1]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_json_has_a_line_for_each_game_in_order(run, jobs):
    status, out, _ = run(
        "validate", "--json", "-j", jobs, "-", "legal.scythe", stdin=ILLEGAL + LEGAL * 5
    )
    found = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert [(each["file"], each["game"]) for each in found] == [
        *(("-", n) for n in range(1, 7)),
        ("legal.scythe", 1),
    ]
    assert list(found[0].items())[2:5] == [
        ("verdict", "illegal"),
        ("line", 2),
        ("rule", "move.river"),
    ]
    assert (found[1]["line"], found[1]["rule"], found[1]["finished"]) == (None, None, False)


def test_a_folder_is_searched_and_summed_up(run):
    Path("sub").mkdir()
    Path("sub/more.SCYTHE").write_text(LEGAL)
    Path("sub/sheet.csv").write_text("x")
    status, out, err = run("validate", ".")
    assert (status, out.splitlines()[-1]) == (
        2,
        "4 games: 2 legal, 0 unverified, 1 illegal, 1 unreadable",
    )
    assert "passed over" in err


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("missing", "no such file"),
        ("folder", "no .scythe file"),
        ("empty", "no game"),
        ("binary", "not a text"),
    ],
)
def test_a_bad_file_does_not_stop_the_next(run, name, says):
    Path("folder").mkdir()
    Path("empty").touch()
    Path("binary").write_bytes(bytes(range(256)))
    status, out, _ = run("validate", name, "legal.scythe")
    assert status == 2
    assert says in out.splitlines()[0]
    assert "legal.scythe: game 1 is legal" in out
    for command in ("moves", "score", "format"):
        status, out, err = run(command, name)
        assert (status, out) == (2, "")
        assert name in err


def test_keep_going(run):
    text = ILLEGAL + "2. Rusviet: trade 3 oil\n"
    assert "trade.gain" not in run("validate", "-", stdin=text)[1]
    assert (
        "-:3: game 1 is illegal: trade.gain" in run("validate", "--keep-going", "-", stdin=text)[1]
    )
    (further,) = json.loads(run("validate", "--keep-going", "--json", "-", stdin=text)[1])[
        "further"
    ]
    assert further["line"] == 3


@pytest.mark.parametrize("command", ["validate", "format", "score", "moves"])
@pytest.mark.parametrize(
    "text", ["gain # \x1b[2J\u202e\x9b", "\x1b]0;x\x07 gain", "date: \x1b[31m"]
)
def test_control_characters_do_not_reach_the_terminal(run, command, text):
    _, out, err = run(command, "-", stdin=f"players: Nordic Industrial\n{text}\n")
    assert (out + err).replace("\n", "").isprintable()


def test_a_long_line_is_cut_around_the_clause(run):
    out = run(
        "validate", "-", stdin=f"players: Nordic Industrial\ngain{' ' * 900}; gain  #{'x' * 900}"
    )[1]
    line, marks = out.splitlines()[1:3]
    assert len(line) < 200
    assert line[marks.index("^") : marks.rindex("^") + 1] == "gain"


def test_moves(run):
    out = run("moves", "legal.scythe", "--after", "move; pick worker at D7")[1]
    assert out.splitlines()[0] == "Rusviet must load or step the moving unit:"
    assert [line.split("  ")[1] for line in out.splitlines()[1:]] == [
        "step to C6",
        "step to D6",
        "load metal",
    ]
    state = records.validate(LEGAL)[0].state
    assert records.from_json(run("moves", "--json", "legal.scythe")[1]) == sr.legal_moves(state)
    assert "the game is over" in run("moves", GAME)[1]
    assert run("moves", "legal.scythe", "--after", "fly")[0] == 2
    assert "[turn.section]" in run("moves", "legal.scythe", "--after", "end turn")[2]


def test_score(run):
    status, out, _ = run("score", "legal.scythe")
    assert (status, out.splitlines()[1].split()[:3]) == (0, ["1", "Rusviet", "10"])
    assert "bonus is unknown" in out
    assert "not over" in out
    assert records.from_json(run("score", "--json", "legal.scythe")[1])[0].total == 10
    assert run("score", "illegal.scythe")[:2] == (1, "")


def test_one_game_of_several_must_be_picked(run):
    assert "--game N" in run("score", "-", stdin=LEGAL * 2)[2]
    assert run("score", "-", "--game", "2", stdin=ILLEGAL + LEGAL)[0] == 0
    assert "no game 3" in run("score", "-", "--game", "3", stdin=LEGAL * 2)[2]


def test_score_sheet(run):
    head = "player,coins,popularity,stars,territories,resources,bonus\n"
    out = run("score", "--sheet", "-", stdin=head + "A\x1bl,9,1,1,1,1,0\nBo,9,1,1,1,1,0")[1]
    assert "\x1b" not in out
    assert "A tie goes by" in out
    status, _, err = run("score", "--sheet", "-", stdin=head + "Al,1,1,7,1,1,0")
    assert status == 2
    assert "-:2: a player has from 0 to 6 stars" in err


CLEAN = "players: Rusviet Mechanical\n\nRusviet: produce C6 D7  # first\n"


def test_format_prints_or_replaces(run):
    assert run("format", "-", "legal.scythe", stdin=LEGAL * 2) == (0, "\n".join([CLEAN] * 3), "")
    assert records.from_json(run("format", "--json", "legal.scythe")[1]) == records.loads(CLEAN)[0]
    assert records.from_json(run("format", "--state", "legal.scythe")[1]).turn == 1
    Path("legal.scythe").chmod(0o640)
    Path("link").symlink_to("legal.scythe")
    assert run("format", "-i", "link") == (0, "", "")
    assert Path("legal.scythe").read_text() == CLEAN
    assert Path("legal.scythe").stat().st_mode & 0o777 == 0o640


def test_format_leaves_alone_what_it_cannot_accept(run):
    files = {"half.scythe": LEGAL + ILLEGAL, "unreadable.scythe": UNREADABLE, "sheet.csv": LEGAL}
    for name, text in files.items():
        Path(name).write_text(text)
    status, out, err = run("format", "-i", *files, "legal.scythe")
    assert (status, out) == (2, "")
    assert "half.scythe:4: game 2 is illegal" in err
    assert {name: Path(name).read_text() for name in files} == files
    assert Path("legal.scythe").read_text() == CLEAN
    assert run("format", "-i", "-")[0] == run("format", "-i", "--json", "legal.scythe")[0] == 2


def test_a_failed_write_loses_nothing(run, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    before = sorted(Path().iterdir())
    assert "No space left" in run("format", "-i", "legal.scythe")[2]
    assert Path("legal.scythe").read_text() == LEGAL
    assert sorted(Path().iterdir()) == before


def test_version(run):
    build = "pure Python" if engine.__file__.endswith(".py") else "compiled"
    assert run("--version")[1] == f"scythe-rules {sr.__version__} ({build})\n"


@pytest.mark.parametrize(
    ("how", "status", "says"), [("close", 141, "closed"), ("interrupt", 130, "interrupted")]
)
def test_a_closed_pipe_and_ctrl_c_give_a_plain_message(tmp_path, how, status, says):
    path = tmp_path / "many.scythe"
    path.write_text(LEGAL * 50_000)
    with subprocess.Popen(
        [sys.executable, "-m", "scythe_rules", "validate", str(path)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        child.stdout.readline()
        if how == "close":
            child.stdout.close()
        else:
            child.send_signal(signal.SIGINT)
            child.stdout.read()
        (message,) = child.stderr.read().splitlines()
    assert child.returncode == status
    assert says in message


@pytest.mark.parametrize("command", ["validate", "format", "moves", "score", "show", "replay"])
def test_every_command_takes_an_encoding(run, command):
    Path("old").write_bytes(LEGAL.encode("cp037"))
    assert run(command, "old")[0] == 2
    assert run(command, "old", "--encoding", "cp037")[0] == 0
    status, _, err = run(command, "old", "--encoding", "klingon")
    assert (status, "unknown encoding 'klingon'" in err) == (2, True)


FILES = Path(__file__).parents[1] / "cases" / "files"


def test_what_was_not_read_is_told_and_strict_makes_it_a_fault(run):
    text = "Club night\n" + LEGAL + "round,actions,mood\n2,gain,good\nweather: rain\n"
    status, out, _ = run("validate", "-", stdin=text)
    assert (status, out.splitlines()[0]) == (3, "-: game 1 is unverified, 2 turns, not finished")
    assert '--column "mood=ignore"' in out
    answer = json.loads(run("validate", "--json", "--column", "mood=ignore", "-", stdin=text)[1])
    assert (answer["ignored"], [x["cause"] for x in answer["unchecked"]]) == ([6], ["unread"])
    status, out, _ = run("validate", "--strict", "-", stdin=text)
    assert (status, out.splitlines()[0]) == (2, "-:5: game 1 is unreadable")
    assert run("validate", "--trust", "-", stdin=text)[0] == 0
    for command, status in ("score", 3), ("format", 0), ("show", 0), ("replay", 0), ("moves", 0):
        given = run(command, "-", stdin=text)
        assert (given[0], bool(given[1]), "Line 6: this line" in given[2]) == (status, True, True)


def test_format_keeps_free_text_exactly(run):
    event = (FILES / "emoji.scythe").read_text("utf-8").splitlines()[1]
    free = [event, "note: cafe\u0301\tau\u200b lait", "# a\xadb", "weather :  rain\u200f"]
    text = "\n".join(["players: Rusviet Mechanical", *free, "", "Rusviet: gain", ""])
    Path("a").write_text(text, "utf-8")
    assert run("format", "a")[:2] == (0, text)
    assert run("format", "-i", "a")[:2] == (0, "")
    assert Path("a").read_text("utf-8") == text


def test_format_never_writes_back_what_it_may_have_misread(run):
    mac = (FILES / "mac.scythe").read_bytes()
    Path("a").write_bytes(mac)
    for named in [], ["--encoding", "utf-8"]:
        status, _, err = run("format", "-i", "a", *named)
        assert (status, Path("a").read_bytes(), "--encoding" in err) == (2, mac, True)
    for status in 0, 2:  # The second time it is UTF-8.
        assert run("format", "-i", "a", "--encoding", "mac-roman")[0] == status
        assert Path("a").read_text("utf-8").startswith("event: Café Müller\n")
    mixed = "# é\n".encode() + LEGAL.encode() * 400 + "# é\n".encode("cp1252")
    Path("a").write_bytes(mixed)
    assert (run("format", "-i", "a")[0], Path("a").read_bytes()) == (2, mixed)
    Path("a").write_bytes("joueurs : Rusviet Mécanique\nproduction  # first\n".encode("cp1252"))
    assert (run("format", "-i", "a")[0], Path("a").read_text()) == (0, CLEAN)


def test_format_leaves_a_read_only_file_alone(run):
    Path("legal.scythe").chmod(0o444)
    status, _, err = run("format", "-i", "legal.scythe")
    assert (status, Path("legal.scythe").read_text(), "read-only" in err) == (2, LEGAL, True)


def test_format_as_a_viewer_keeps_only_what_that_viewer_may_know(command_line):
    head = "players: Nordic Industrial, Rusviet Patriotic\n"
    text = f"{head}draws: seed 7\n\n1. Nordic: bolster cards; Nordic draws 5  # a five!\n"
    Path("game.scythe").write_text(text)
    for viewer, more in (("Nordic", "; Nordic draws 5"), ("red", ""), ("spectator", "")):
        shown = f"{head}\n1. Nordic: bolster cards{more}\n"
        assert command_line(f"format game.scythe --as {viewer}") == (0, shown, "")
    assert (
        '"saxony" is none of: Nordic, Rusviet' in command_line("format game.scythe --as saxony")[2]
    )
    assert command_line("format game.scythe --as nordic -i")[0] == 2
    assert Path("game.scythe").read_text() == text
