import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import attrs
import jsonschema
import pytest

import scythe_rules as sr
from scythe_rules import records
from tests import secretive_games as sample
from tests.records.edits import edited
from tests.records.games import judge, stopped_anywhere
from tests.records.make_schema import make_schema

SAMPLES = Path(__file__).parent / "samples"
JUNCTIONS = {"settle", "aftermath"}
START = sr.new_game([("nordic", "industrial"), ("togawa", "patriotic")], seed=1)


@cache
def schema():
    return jsonschema.Draft202012Validator(records.json_schema())


def test_the_schema_is_current():
    jsonschema.Draft202012Validator.check_schema(records.json_schema())
    assert records.json_schema() == make_schema(), "run: python -m tests.records.make_schema"


def test_the_schema_of_version_1_is_the_released_one():
    released = json.loads((SAMPLES / "version-1.schema.json").read_text("utf-8"))["$defs"]
    now = {name: each for name, each in records.json_schema()["$defs"].items() if name[-1] != "2"}
    assert json.dumps(now) == json.dumps(released)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_without_modules_round_trips_as_version_1(seed):
    start, moves, state = stopped_anywhere(seed, 60 + seed)
    for value in (
        state,
        records.from_moves(start, moves),
        moves[-1],
        tuple(moves),
        sr.score(state),
    ):
        text = records.to_json(value)
        assert records.from_json(text) == value
        assert json.loads(text)["version"] == 1
        if seed % 4 == 0:
            schema().validate(json.loads(text))
    assert sr.legal_moves(records.from_json(records.to_json(state))) == sr.legal_moves(state)


def test_every_state_view_and_decision_round_trips(effort):
    states = sample.situations(40 * effort, effort)
    assert {str(x) for x in set(sr.Phase.every()) - {x.phase for x in states}} == JUNCTIONS
    for number, state in enumerate(states):
        own, watched = sr.observe(state, state.to_act or state.on_turn), sr.observe(state, None)
        called = state if state.is_over else sr.call_time(state)
        for value in (state, own, watched, called, sr.queries.decision(own.state)):
            text = records.to_json(value)
            assert records.from_json(text) == value
            if number % 16 == 0 or isinstance(value, sr.queries.Decision):
                schema().validate(json.loads(text))


def test_a_loaded_view_offers_just_the_real_moves():
    laying = next(x for x in sample.states() if x.phase == "token" and x.to_act == "togawa")
    loaded = records.from_json(records.to_json(sr.observe(laying, "togawa")))
    assert sr.legal_moves(loaded.state) == loaded.legal_moves == sr.legal_moves(laying)
    bare = records.from_json(records.to_json(loaded.state))
    assert sr.parse_move("trap ?") in sr.legal_moves(bare)


def test_the_document_of_a_view_holds_no_secret():
    for secret, knows, faction, state, twin in sample.secrets()[::5]:
        one, other = (records.to_json(sr.observe(each, faction)) for each in (state, twin))
        assert (one != other) == knows, secret


@pytest.mark.parametrize(
    ("path", "new", "says"),
    [
        (("faction",), "albion", "$.data.faction: must be one of: null, nordic, togawa"),
        (("faction",), "togawa", "$.data.state: holds what this view's player may not know"),
        (("state", "active"), 5, "$.data.state.active: must be from 0 to 1"),
        (("legal_moves",), ["dial 3"], "$.data.legal_moves: does not fit"),
        (("sensible_moves",), ["dial 3"], "$.data.sensible_moves: does not fit"),
    ],
)
def test_a_wrong_field_of_a_view(path, new, says):
    with pytest.raises(records.UnreadableRecord, match=re.escape(says)):
        records.from_json(edited(sr.observe(START, "nordic"), ("data", *path), new))


def test_events_have_their_kind_their_fields_and_their_sentence():
    events = sr.events(START, sr.parse_move("trade"))
    assert json.loads(records.to_json(events, lang="fr"))["data"][1] == {
        "kind": "paid",
        "faction": "nordic",
        "what": "coins",
        "amount": 1,
        "space": None,
        "text": "Nordique paie 1 pièce.",
    }
    told = {type(x): x for before, move, _ in sample.varied() for x in sr.events(before, move)}
    text = records.to_json(list(told.values()))
    assert records.from_json(text) == tuple(told.values())
    schema().validate(json.loads(text))


def test_an_empty_list_is_of_moves_unless_its_kind_is_named():
    assert json.loads(records.to_json([]))["kind"] == "moves"
    assert json.loads(records.to_json([], kind="events"))["kind"] == "events"


@pytest.mark.parametrize(
    ("value", "given", "error", "says"),
    [
        ({}, {}, TypeError, "expected a state, .* not dict"),
        (START, {"kind": "view"}, ValueError, "is 'state', not 'view'"),
        (START, {"lang": "de"}, ValueError, "unknown language 'de'"),
        (START, {"version": 3}, ValueError, "from 1 to 2"),
    ],
)
def test_a_wrong_argument(value, given, error, says):
    with pytest.raises(error, match=says):
        records.to_json(value, **given)


BID = sr.new_game([("nordic", "industrial"), ("togawa", "patriotic")], seed=1, bids={"togawa": 3})


@pytest.mark.parametrize(
    "value",
    [
        BID,
        sr.score(BID),
        sr.adjust(START, "nordic", -2),
        sr.call_time(START),
        sr.score(sr.resign(START, "nordic")),
        sr.new_game(2, seed=1, modules=["no-invaders"]),
        sr.new_game(2, seed=-(2**53) - 1),
        sr.score(sr.new_game([("vesna", "industrial")], seed=1)),
        sr.parse_move("horrify 2"),
        (sr.parse_move("pass"), sr.parse_move("deploy leap at A4")),
        sr.observe(START, None),
    ],
    ids=range(11),
)
def test_all_else_is_version_2_and_cannot_claim_less(value):
    document = json.loads(records.to_json(value))
    assert document["version"] == 2
    assert records.from_json(json.dumps(document)) == value
    schema().validate(document)
    if document["kind"] != "scores" or value[0].faction != "vesna":  # On a sheet, anybody's name.
        with pytest.raises(records.UnreadableRecord, match=r"^\$.*: needs version 2"):
            records.from_json(json.dumps(document | {"version": 1}))


@pytest.mark.parametrize(
    ("path", "new"),
    [(("table", "bids"), []), (("phase",), "rivals"), (("players", 0, "stars"), ["tracker"])],
)
def test_version_1_has_no_later_field_or_name(path, new):
    text = edited(START, ("data", *path), new)
    assert not schema().is_valid(json.loads(text))
    with pytest.raises(records.UnreadableRecord, match=rf"{path[-1]}\S*: needs version 2"):
        records.from_json(text)


def test_scores_in_version_2_name_the_tie_break():
    level = sr.Position(players={"nordic": sr.PlayerPosition(coins=6)})
    pairs = [("nordic", "industrial"), ("togawa", "patriotic")]
    scores = sr.score(sr.new_game(pairs, position=level))
    assert "tie_break" not in records.to_json(scores)
    loaded = records.from_json(records.to_json(scores, version=2))
    assert [each.tie_break for each in loaded] == ["power", None]


def test_scores_of_a_later_faction_come_back_with_that_faction():
    scores = sr.score(sr.new_game([("vesna", "industrial")], seed=1))
    assert records.from_json(records.to_json(scores))[0].faction is sr.Faction("vesna")


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Nordic: ?", {"kind": "turn", "clauses": ["?"]}),
        ("correct Nordic: coins 9", {"kind": "correct", "text": "correct Nordic: coins 9"}),
    ],
)
def test_a_ruling_is_an_entry_of_version_2(line, entry):
    (game,) = records.loads(f"players: Nordic Industrial\n{line}")
    document = json.loads(records.to_json(game))
    schema().validate(document)
    assert (document["version"], document["data"]["lines"][1].items() >= entry.items()) == (2, True)
    assert records.from_json(json.dumps(document)) == game


HUGE = sr.new_game(2, seed=1_790_000_000_123_456_789)


def test_a_huge_seed_survives_javascript():
    assert json.loads(records.to_json(sr.new_game(2, seed=2**53)))["version"] == 1
    text = records.to_json(HUGE)
    assert (
        records.from_json(json.dumps(json.loads(text, parse_int=lambda x: int(float(x))))) == HUGE
    )
    if shutil.which("node"):
        script = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(0))))"
        passed_on = subprocess.check_output(["node", "-e", script], input=text.encode())
        assert records.from_json(passed_on) == HUGE


def test_a_huge_seed_as_a_number_opens_in_version_1_alone():
    modest = attrs.evolve(HUGE, table=attrs.evolve(HUGE.table, seed=1))
    assert records.from_json(edited(modest, ("data", "table", "seed"), HUGE.table.seed)) == HUGE
    with pytest.raises(records.UnreadableRecord, match=r"seed: .* may have been rounded"):
        records.from_json(edited(HUGE, ("data", "table", "seed"), HUGE.table.seed))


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
        (("active",), 2, "$.data.active: must be from 0 to 1"),
        (("actor",), 1, "$.data.actor: must be 0"),
        (("table", "seed"), None, "$.data.table.seed: must be a number"),
        (("players", 0, "objectives"), [0, 0], "$.data.table.chance"),
        (("agenda",), [{"job": "stars"}], "$.data.agenda: does not fit"),
        (("movement",), {"units_left": 1}, "$.data.movement: does not fit"),
        (("phase",), "dial", "$.data.combat: does not fit the turn in progress"),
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


SENTENCE = re.compile(r', "text": "[A-Z][^"]*\."')
GAME = records.loads("players: Nordic Industrial\n1. gain  # good\ncheck Nordic: coins 5")[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            edited(START, ("version",), 3),
            "format version 3, and this release reads up to version 2",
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


@pytest.mark.parametrize("version", [1, 2])
def test_stored_documents_still_open_whole(version):
    for line in (SAMPLES / f"version-{version}.jsonl").read_text("utf-8").splitlines():
        again = records.to_json(records.from_json(line))
        # The wording of a sentence may change.
        assert SENTENCE.sub("", again) == SENTENCE.sub("", line)


def test_a_record_of_version_1_still_replays_to_its_stored_state():
    verdict = judge((SAMPLES / "version-1.scythe").read_bytes())
    stored = (SAMPLES / "version-1.jsonl").read_text("utf-8").splitlines()[0]
    assert verdict.finished
    assert verdict.state == records.from_json(stored)
