"""What users stored with the release 09e5d63, which wrote these samples, opens whole."""

import json
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records

SAMPLES = Path(__file__).parents[1] / "records" / "samples"
MATCHES = [json.loads(line) for line in (SAMPLES / "matches.jsonl").read_text("utf-8").splitlines()]


def without_sentences(text):
    return json.loads(text, object_hook=lambda x: {key: x[key] for key in x if key != "text"})


def test_a_state_in_each_phase_and_an_event_of_each_kind():
    for line in (SAMPLES / "version-2-turns.jsonl").read_text("utf-8").splitlines():
        again = records.to_json(records.from_json(line), version=2)
        assert without_sentences(again) == without_sentences(line)


@pytest.mark.parametrize("stored", MATCHES, ids=lambda stored: stored["name"])
def test_a_saved_match_has_its_moves_and_its_state(stored):
    (path,) = (SAMPLES / "matches").glob(f"{stored['name']}.*")
    match, state = sr.Match.loads(path.read_bytes()), records.from_json(json.dumps(stored["state"]))
    assert [str(move) for move in match.moves] == stored["moves"]
    assert match.state == state
    if path.suffix == ".scythe":
        (verdict,) = records.validate(path.read_bytes())
        assert (verdict.verdict, verdict.state.modules) == ("legal", state.modules)
