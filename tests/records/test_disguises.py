"""However a file is dressed up, an illegal turn is never legal, and no line is ever lost."""

import csv
import io
import re
from functools import cache
from random import Random

from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.cli.format import command as format_
from scythe_rules.records.reading.reader import parse_game, raw_games
from tests.records.games import text_of
from tests.records.test_pastes import CHATS

NAMES = ["Jo", "Anna", "Kim Lee", "Red Baron", "李", "max_99", "Mill", "Léo"]
LABELS = ["Last turn:", "Then", "venue:", "Game 2:", "Correction -", "(late)", "@Jo", "20:31"]
LABELS += ["Dernier tour :", "Move 12:", "✅", "Post #3:", "1/2", "Check:", "played:", "Jo,"]
LABELS += ["draws:", "names:", "forfeit:", "#N/A", "#REF!,"]
BULLETS = ["- ", "* ", "> ", "• ", "  ", "\t", "1) ", "- [x] ", ">>> ", "+ ", "| "]
WRAPPERS = ['"{}"', "**{}**", "`{}`", "({})", "[b]{}[/b]", '"{}', "«{}»", "~~{}~~", "{},,,", "{} !"]
WRAPPERS += ["gain ({}, edited)", '[quote="Jo"]{}[/quote]', "[color=red]{}[/color]", "[size={}]"]
FILLERS = ["", "", "# a comment", "---", "weather: rain", "note: fine", "```"]
HEADERS = ["Player 1: Jo", "Player 2: Kim", "Round 1", "ended: tiem", "winner: Jo", "names: Jo"]
CELLS = {
    "Timestamp": ["12/25/2026 20:30:00", "20:31", "2026-12-25T20:31:05Z"],
    "notes": [
        "",
        "the usual",
        '"the usual',
        '5" high',
        "# hm",
        "note: odd",
        "check it",
        '"',
        "a, b",
    ],
    "mood": ["", "good", "result", "next: lunch", "#1", "#N/A"],
    "": ["", "x"],
}
ILLEGAL = [
    "gain; gain",
    "move worker D4-A1",
    "bolster 9 power",
    "trade 3 oil at C6",
    "produce D4=9",
]
more = settings(max_examples=settings().max_examples * 3)


@cache
def sample(seed):
    """The headers of a legal game, and its turns as round, faction and actions."""
    head, _, turns = text_of(seed, 25).partition("\n\n")
    return head.splitlines(), re.findall(r"(\d+)\. (\w+): (.*)", turns)


def as_lines(head, turns, rng):
    lines = head + [f"{n}. " * rng.randint(0, 1) + f"{who}: {what}" for n, who, what in turns]
    for _ in range(rng.randint(1, 3)):
        form = rng.choice(
            [
                rng.choice([*CHATS.values()]).format(rng.choice(NAMES), "{}"),
                rng.choice(LABELS + [f"{name}:" for name in NAMES]) + " {}",
                rng.choice(BULLETS) + "{}",
                rng.choice(WRAPPERS),
            ]
        )
        start = rng.choice([0, len(head), len(lines) - 1])
        lines[start:] = map(form.format, lines[start:])
    return lines


def as_table(head, turns, rng):
    names = ["round", "faction", "actions", *rng.sample([*CELLS], rng.randint(0, 3))]
    rng.shuffle(names)
    rows = [names] * (rng.random() < 0.8 or names[0] == "mood" or "notes" in names)
    for turn in turns:
        cells = dict(zip(("round", "faction", "actions"), turn, strict=True))
        rows.append([cells.get(name) or rng.choice(CELLS[name]) for name in names])
    separator, saved = rng.choice(",;\t|"), io.StringIO()
    if rng.random() < 0.5:
        return head + [separator.join(row) for row in rows]
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows([[x] for x in head] + rows)
    return saved.getvalue().splitlines()


def disguised(seed, rng, lasts=ILLEGAL):
    head, turns = sample(seed)
    turns = [*turns[:-1], (*turns[-1][:2], rng.choice(lasts) or turns[-1][2])]
    lines = rng.choice([as_lines, as_table])(head, turns, rng)
    for _ in range(rng.randint(0, 3)):
        lines.insert(rng.choice([-1, rng.randrange(len(lines))]), rng.choice(FILLERS + HEADERS))
    other = "players: Saxony Industrial\nSaxony: gain"
    games = [other] * rng.randint(0, 1) + ["\n".join(lines)] + [other] * rng.randint(0, 1)
    return rng.choice(["\n", "\n\n"]).join(games) + "\n"


@more
@given(st.integers(0, 9), st.integers(0, 2**32))
def test_an_illegal_last_turn_is_found_in_any_disguise(seed, disguise):
    text = disguised(seed, Random(disguise))
    assert {verdict.verdict for verdict in records.validate(text)} != {"legal"}, text


def verdicts(text):
    return [(each.verdict, each.rule, each.state) for each in records.validate(text)]


@given(st.integers(0, 9), st.integers(0, 2**32))
def test_what_is_dumped_loads_again_with_every_line_and_its_verdict(seed, disguise):
    text = disguised(seed, Random(disguise), ["", "gian", "gain; gain"])
    games = [*map(parse_game, raw_games(text))]
    written = records.dumps(games)
    assert records.dumps(records.loads(written)).split() == written.split(), text
    assert verdicts(written) == verdicts(text), text
    assert all(written.count(each) == text.count(each) for each in [*HEADERS, "rain", "fine"]), text


@given(st.integers(0, 9), st.integers(0, 2**32))
def test_formatting_in_place_changes_no_verdict(tmp_path_factory, seed, disguise):
    text, path = disguised(seed, Random(disguise), [""]), tmp_path_factory.mktemp("a") / "a.scythe"
    path.write_text(text, "utf-8")
    status = CliRunner().invoke(format_, ["-i", str(path)], standalone_mode=False).return_value
    assert verdicts(path.read_text("utf-8")) == verdicts(text), text
    assert bool(status) == any(each.is_refused for each in records.validate(text)), text


_NAMES = [
    "elo",
    "winner",
    "names",
    "forfeit",
    "draws",
    "venue",
    "ended",
    "Player 1",
    "Scores",
]
_TEXTS = ["Nordic", "Nordic: gain", "Jo, Kim", "time", "Nordic 5", "Nordic Industrial", "1 #2"]


@given(
    st.dictionaries(
        st.sampled_from(_NAMES) | st.text(st.characters(categories=["L"]), min_size=1, max_size=6),
        st.sampled_from(_TEXTS) | st.text(st.characters(categories=["L", "N", "P"]), max_size=9),
        max_size=4,
    )
)
def test_from_moves_writes_only_legal_records_whatever_its_headers(headers):
    start = sr.new_game([("nordic", "industrial"), ("saxony", "patriotic")], seed=1)
    try:
        game = records.from_moves(start, [], headers)
    except ValueError:
        assert not headers.keys() <= {*_NAMES}
    else:
        (again,) = records.loads(records.dumps(game))
        assert records.replay(again).verdict.verdict == "legal"
        assert headers.keys() <= dict(again.headers).keys()
