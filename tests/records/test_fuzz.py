"""Whatever the text, there is a verdict and never an exception."""

import re
from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.languages import language
from scythe_rules.render.verdicts import verdict_text
from tests.properties.manual import RULE_IDS
from tests.records.games import clean, text_of

WORDS = [word for word in language("en").words if not word.startswith("(")]
WORDS += [*sr.Space, *"0123456789", *";,:()-+=?#\n", "Nordic:", "42", "99"]
KINDS = [sr.Space, sr.Resource, sr.Asset, sr.Unit, sr.Faction, sr.Ability, sr.Structure, sr.Bottom]
KINDS += [sr.Mat, sr.Star]
more = settings(max_examples=settings().max_examples * 3)


def assert_judged(text, lang="en"):
    verdicts = records.validate(text, lang=lang, keep_going=True)
    assert verdicts
    for first in verdicts:
        for verdict in (first, *first.further):
            assert (verdict.rule in RULE_IDS) == (verdict.verdict == "illegal")
        assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f]", verdict_text("a", first, lang))
        if first.state:
            sr.check_invariants(first.state)
    return verdicts


@cache
def sample(seed):
    return re.split(r"([\w?]+)", text_of(seed, 70, modules=None if seed % 2 else ()))


def changed(piece, rng):
    if piece.isdigit():
        return str(rng.choice([0, 1, 2, 3, 5, 9, 42, int(piece) + 1]))
    for kind in KINDS:
        if piece.lower() in [member.lower() for member in kind.every()] and rng.random() < 0.8:
            return rng.choice(
                [*kind.every(), *(["home", "village", "lake", "farm"] * 3 * (kind is sr.Space))]
            )
    return rng.choice(["", rng.choice(WORDS)])


@more
@given(st.integers(0, 29), st.integers(0, 2**32), st.sampled_from(["en", "fr"]))
def test_changing_one_detail_gives_a_verdict(seed, change, lang):
    pieces, rng = list(sample(seed)), Random(change)
    index = rng.randrange(1, len(pieces), 2)
    pieces[index] = changed(pieces[index], rng)
    text = "".join(pieces)
    verdicts = assert_judged(text, lang)
    if [verdict.verdict for verdict in verdicts] == ["legal"]:
        assert records.validate(clean(text))[0].state == verdicts[0].state


@more
@given(st.integers(0, 29), st.integers(0, 2**32))
def test_dropping_or_moving_a_part_gives_a_verdict(seed, change):
    parts, rng = re.split(r"(?=; |\n|, | at | paying )", "".join(sample(seed))), Random(change)
    part = parts.pop(index := rng.randrange(len(parts)))
    parts.insert(max(0, index + rng.randint(-2, 2)), part * rng.randint(0, 2))
    assert_judged("".join(parts))


@more
@given(
    st.lists(st.sampled_from(WORDS), max_size=12),
    st.sampled_from(["", "Nordic: ", "check Nordic: "]),
)
def test_any_words_give_a_verdict(words, start):
    assert_judged(f"players: Nordic Industrial\n{start}{' '.join(words)}")


@more
@given(
    st.text(), st.sampled_from(["", "players: ", "players: Nordic Industrial\n", 'round,action\n"'])
)
def test_any_text_gives_a_verdict(text, start):
    assert_judged(start + text)


@more
@given(st.binary(), st.sampled_from([b"", b"\xff\xfe", b"players: Nordic Industrial\nNordic: "]))
def test_any_bytes_give_a_verdict(data, start):
    assert_judged(start + data)
