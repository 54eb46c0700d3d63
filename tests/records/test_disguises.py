"""However a file is dressed up, a game whose last turn is illegal is never called legal."""

import csv
import io
import re
from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scythe_rules import records
from tests.records.games import text_of
from tests.records.test_pastes import CHATS

NAMES = ["Jo", "Anna", "Kim Lee", "Red Baron", "李", "max_99", "Mill", "Léo"]
LABELS = ["Last turn:", "Then", "venue:", "Game 2:", "Correction -", "(late)", "@Jo", "20:31"]
LABELS += ["Dernier tour :", "Move 12:", "✅", "Post #3:", "1/2", "Check:", "played:", "Jo,"]
BULLETS = ["- ", "* ", "> ", "• ", "  ", "\t", "1) ", "- [x] ", ">>> ", "+ ", "| "]
WRAPPERS = ['"{}"', "**{}**", "`{}`", "({})", "[b]{}[/b]", '"{}', "«{}»", "~~{}~~", "{},,,", "{} !"]
FILLERS = ["", "", "# a comment", "---", "weather: rain", "note: fine", "```"]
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
    "mood": ["", "good", "result", "next: lunch", "#1"],
    "": ["", "x"],
}
ILLEGAL = [
    "gain; gain",
    "move worker D4-A1",
    "bolster 9 power",
    "trade 3 oil at C6",
    "produce D4=9",
]
more = settings(max_examples=settings().max_examples * 6)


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


def disguised(seed, rng):
    head, turns = sample(seed)
    turns = [*turns[:-1], (*turns[-1][:2], rng.choice(ILLEGAL))]
    lines = rng.choice([as_lines, as_table])(head, turns, rng)
    for _ in range(rng.randint(0, 3)):
        lines.insert(rng.choice([-1, rng.randrange(len(lines))]), rng.choice(FILLERS))
    other = "players: Saxony Industrial\nSaxony: gain"
    games = [other] * rng.randint(0, 1) + ["\n".join(lines)] + [other] * rng.randint(0, 1)
    return rng.choice(["\n", "\n\n"]).join(games) + "\n"


@more
@given(st.integers(0, 9), st.integers(0, 2**32))
def test_an_illegal_last_turn_is_found_in_any_disguise(seed, disguise):
    text = disguised(seed, Random(disguise))
    assert {verdict.verdict for verdict in records.validate(text)} != {"legal"}, text
