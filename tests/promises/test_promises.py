"""A game without modules is what it was in the release 6a2a73f, which wrote the samples here."""

import json
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import encoding, records

from . import fingerprint

HERE = Path(__file__).parent
DIGESTS = json.loads((HERE / "digests.json").read_text("utf-8"))
DOCUMENTS = (HERE / "states.jsonl").read_text("utf-8").splitlines()


def test_a_loop_over_an_enum_meets_the_same_names():
    assert {kind: list(getattr(sr, kind)) for kind in DIGESTS["names"]} == DIGESTS["names"]


def test_the_action_space_and_the_axes_of_the_arrays():
    assert encoding.ACTIONS == 3055
    assert [fingerprint.of_layout(players) for players in range(1, 8)] == DIGESTS["layouts"]


def test_the_samples_hold_every_phase():
    assert {json.loads(each)["data"]["phase"] for each in DOCUMENTS} == {*DIGESTS["names"]["Phase"]}


@pytest.mark.parametrize("number", range(len(DOCUMENTS)))
def test_a_stored_state_opens_and_plays_on_alike(number):
    state = records.from_json(DOCUMENTS[number])
    assert records.to_json(state) == DOCUMENTS[number]
    # That release was wrong about some bribes and airlifts, and about what is sensible before the
    # sixth star of game 18, so those games are not followed.
    decisions = 1 if state.phase in ("bribe", "airlift") or number == 18 else 40
    assert fingerprint.of_game(state, decisions, 8) == DIGESTS["states"][number]


@pytest.mark.parametrize(("players", "seed", "options", "digest"), DIGESTS["deals"])
def test_a_seed_deals_the_same_game(players, seed, options, digest):
    assert fingerprint.of_deal(players, seed, options) == digest
