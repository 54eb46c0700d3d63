import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import records
from tests.records.games import judge, stopped_anywhere
from tests.records.make_schema import make_schema

SAMPLES = Path(__file__).parent / "samples"
START = sr.new_game([("nordic", "industrial"), ("togawa", "patriotic")], seed=1)


@cache
def schema():
    return jsonschema.Draft202012Validator(records.json_schema())


def edited(value, path, new):
    document = json.loads(records.to_json(value))
    *parents, last = path
    holder = reduce(getitem, parents, document)
    if new is ...:
        del holder[last]
    else:
        holder[last] = new
    return json.dumps(document)


def test_the_schema_is_current():
    jsonschema.Draft202012Validator.check_schema(records.json_schema())
    assert records.json_schema() == make_schema(), "run: python -m tests.records.make_schema"


@given(st.integers(0, 2**32), st.integers(60, 90))
def test_everything_round_trips_and_fits_the_schema(seed, decisions):
    start, moves, state = stopped_anywhere(seed, decisions)
    for value in (
        state,
        records.from_moves(start, moves),
        moves[-1],
        tuple(moves),
        sr.score(state),
    ):
        text = records.to_json(value)
        assert records.from_json(text) == value
        if seed % 4 == 0:
            schema().validate(json.loads(text))
    assert sr.legal_moves(records.from_json(records.to_json(state))) == sr.legal_moves(state)


@pytest.mark.parametrize(
    ("path", "new", "says"),
    [
        (("players", 1, "power"), "3", "$.data.players[1].power: must be a whole number"),
        (("players", 1, "power"), True, "$.data.players[1].power: must be a whole number"),
        (("players", 0, "workers", 1), "Z9", "$.data.players[0].workers[1]: must be one of: A1"),
        (("players", 0, "hand"), "25", "$.data.players[0].hand: must be a list"),
        (("players", 0, "coins"), ..., "$.data.players[0].coins: is missing"),
        (("players", 0, "coinz"), 1, '$.data.players[0]: has no field "coinz"'),
        (("players", 0), [], "$.data.players[0]: must be an object"),
        (("players", 0, "mat"), "agricultural", "$.data.players: must be in turn order"),
        (("stocks", "A4"), {"oil": 1.5}, "$.data.stocks['A4'].oil: must be a whole number"),
        (("tokens", 0), 7, "$.data.tokens[0]: must be one of"),
        (("cards", "completed"), [[1]], "$.data.cards.completed[0]: does not have the shape"),
        (("active",), 2, "$.data.active: is not the right seat"),
        (("actor",), 1, "$.data.actor: is not the right seat"),
        (("table", "seed"), None, "$.data.table.seed: must be a number"),
        (("players", 0, "objectives"), [0, 0], "$.data.table.chance"),
        (("agenda",), [{"job": "stars"}], "$.data.agenda: does not fit"),
        (("movement",), {"units_left": 1}, "$.data.phase: does not fit"),
        (("phase",), "dial", "$.data: does not fit the turn in progress"),
    ],
)
def test_a_wrong_field_is_named_by_its_path(path, new, says):
    with pytest.raises(records.UnreadableRecord) as refusal:
        records.from_json(edited(START, ("data", *path), new))
    assert says in str(refusal.value)


def test_a_loaded_state_must_keep_the_invariants():
    with pytest.raises(sr.IllegalSetup, match="the power of Nordic must be from 0 to 16"):
        records.from_json(edited(START, ("data", "players", 0, "power"), 17))


def test_the_order_of_a_collection_does_not_matter():
    assert (
        records.from_json(edited(START, ("data", "players", 0, "workers"), ["A5", "A4"])) == START
    )


def _leaves(value, path=()):
    yield path
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from _leaves(value[key], (*path, key))


@given(st.integers(0, 2**32))
def test_any_changed_field_gives_a_sound_state_or_a_clear_error(seed):
    rng = Random(seed)
    _, _, state = stopped_anywhere(seed, rng.randint(40, 70))
    paths = list(_leaves(json.loads(records.to_json(state))))[1:]
    for path in rng.sample(paths, 8):
        new = rng.choice([..., None, -1, 0, 1, 9, 10**6, "", "D4", "step", "mech", [], {}, True])
        try:
            loaded = records.from_json(edited(state, path, new))
        except sr.ScytheError as error:
            message = str(error)
        else:
            sr.check_invariants(sr.playout(loaded, rng, max_turns=3))
            message = str(loaded)
        assert message


GAME = records.loads("players: Nordic Industrial\n1. gain  # good\ncheck Nordic: coins 5")[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            edited(START, ("version",), 2),
            "format version 2, and this release reads up to version 1",
        ),
        (edited(START, ("version",), "1"), "$.version"),
        (edited(START, ("kind",), []), "$.kind"),
        (edited(START, ("data",), ...), "$.data: is missing"),
        (
            edited(sr.legal_moves(START), ("data", 1), "fly"),
            "$.data[1]: must be the text of a move",
        ),
        (
            edited(GAME, ("data", "lines", 1, "clauses"), ["gian"]),
            '$.data.lines[1]: unknown word "gian"',
        ),
        (edited(GAME, ("data", "lines", 1, "comment"), "a\ngain"), "must be a single line"),
        (edited(GAME, ("data", "lines", 2, "text"), "players: Albion Militant"), "a single game"),
        (edited(GAME, ("data", "lines", 2, "kind"), "poem"), "$.data.lines[2]"),
        ("[]", "$.format"),
        ("{\n,", "line 2: this is not JSON"),
        ("[" * 100_000, "nested deeper"),
        ("[" * 30 + "]" * 30, "nested deeper"),
        (b"\xff\xff\xff", "not a text file"),
        ("9" * 5000, "above the limit"),
        (" " * 20_000_001, "longer than the limit"),
    ],
    ids=range(16),
)
def test_a_bad_document_is_refused_clearly(text, says):
    with pytest.raises(records.UnreadableRecord) as refusal:
        records.from_json(text)
    assert says in str(refusal.value)


def test_documents_of_version_1_still_open_whole():
    for line in (SAMPLES / "version-1.jsonl").read_text("utf-8").splitlines():
        assert json.loads(records.to_json(records.from_json(line))) == json.loads(line)


def test_a_record_of_version_1_still_replays_to_its_stored_state():
    verdict = judge((SAMPLES / "version-1.scythe").read_bytes())
    stored = (SAMPLES / "version-1.jsonl").read_text("utf-8").splitlines()[0]
    assert verdict.finished
    assert verdict.state == records.from_json(stored)
