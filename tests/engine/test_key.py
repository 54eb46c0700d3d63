"""`key`, and the round trip through a position that it checks."""

import os
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules.support.hashing import spelt_out
from tests import secretive_games as sample

SAMPLES = Path(__file__).parents[1] / "records" / "samples"
SCRIPT = """
import sys
import scythe_rules as sr
for line in sys.stdin:
    print(f"{sr.key(sr.records.from_json(line)):016x}")
"""
#: Of the stored states, in order.
KEYS = """
8ae28454b7c8a08c 5ef55fc52cf82f2c 26230761283333cc cc742df5740304bb ed5f7d817523ed42
530dcdc58948a4b6 6f9b1bc75f853c26 b60f92aa0b06fb88 ef86c4299ab6af8e b0e638b31a8dc9f6
e4bbad8404e0ff49 747732172fc6089f d51a35fc4452beb7 8c880fe3268535b2 21f89d86ecd1b186
"""


@pytest.mark.parametrize("hash_seed", ["0", "12345"])
def test_the_keys_of_the_stored_states_never_change(hash_seed):
    lines = [x for n in (1, 2) for x in (SAMPLES / f"version-{n}.jsonl").read_bytes().splitlines()]
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT],
        input=b"\n".join(line for line in lines if b'"kind": "state"' in line),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    assert printed.decode().split() == KEYS.split()


def position(state):
    table = attrs.evolve(state.table, chance=sr.Chance.EXPLICIT, seed=None)
    return attrs.evolve(state, turn=0, table=table)


def test_states_share_a_key_just_when_they_are_the_same_position(effort, record_property):
    found = {}
    for number, (before, _, after) in enumerate(sample.varied(40 * effort)):
        siblings = [
            sr.apply(before, move) for move in sr.legal_moves(before)[: 8 * (number % 4 == 0)]
        ]
        for state in (after, *siblings):
            plain = position(state)
            assert sr.key(plain) == sr.key(state) < 2**64
            assert found.setdefault(sr.key(state), plain) == plain
    assert len(set(found.values())) == len(found) > 5000
    record_property("count: positions with a key of their own", len(found))


def test_every_secret_changes_the_key_but_the_seed():
    for secret, _, _, state, twin in sample.secrets():
        assert (sr.key(state) == sr.key(twin)) == (secret == "seed")


def on_the_table(state):
    """What has been learnt of the hidden combat cards is no part of a position."""
    cards = attrs.evolve(state.cards, glimpses=(), ledger=None)
    unknown = sr.queries.draws(state) == "unknown"
    state = attrs.evolve(state, cards=cards, deck=() if unknown else state.deck)
    if "vesna" in state.modules:
        # Her used cards come back into the Factory deck, and her slots name their module.
        table, cards = attrs.evolve(state.table, modules=()), attrs.evolve(cards, factory_deck=())
        return attrs.evolve(state, table=table, cards=cards)
    return state


def test_a_position_gives_its_state_again(effort):
    for state in [x for _, _, x in sample.varied(40 * effort) if x.phase == "section"][::2]:
        again = sr.new_game(
            [(each.faction, each.mat) for each in state.players],
            options=state.options,
            modules=state.modules,
            chance=sr.queries.draws(state),
            position=sr.Position.from_state(state),
        )
        assert sr.key(on_the_table(again)) == sr.key(on_the_table(state))


def test_a_position_lies_between_two_turns():
    state = sr.apply(sr.new_game(2, seed=1), sr.parse_move("move"))
    with pytest.raises(ValueError, match="not in the phase move"):
        sr.Position.from_state(state)


@given(st.recursive(st.integers(-(2**64), 2**64) | st.booleans(), lambda x: st.lists(x).map(tuple)))
@example((-1, 2**61 - 1, -(2**61), ()))
@pytest.mark.skipif(sys.hash_info.width != 64, reason="needs Python's own 64-bit hash")
def test_the_hash_for_a_32_bit_python_is_that_of_a_64_bit_one(value):
    assert spelt_out(value) == hash(value)


def test_a_32_bit_python_gives_the_same_keys():
    info = "types.SimpleNamespace(width=32, modulus=7, inf=1, nan=0)"
    narrow = f"import sys, types; sys.hash_info = {info}"
    check = "from scythe_rules.support import hashing; assert hashing.hash_64 is hashing.spelt_out"
    lines = [x for n in (1, 2) for x in (SAMPLES / f"version-{n}.jsonl").read_bytes().splitlines()]
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{narrow}\n{SCRIPT}\n{check}"],
        input=b"\n".join(line for line in lines if b'"kind": "state"' in line),
    )
    assert printed.decode().split() == KEYS.split()


def test_values_that_are_equal_are_made_the_same():
    state = sr.new_game([("togawa", "industrial")], seed=1)
    usual = attrs.evolve(
        state.players[0],
        traps=(sr.Trap(sr.Space("C3"), sr.Asset.COINS, True),),
        workers=(sr.Space("C1"), sr.Space("D1")),
    )
    loose = attrs.evolve(
        usual, traps=[sr.Trap("C3", "coins", 1)], workers=["D1", "C1"], faction="togawa"
    )
    assert repr(loose) == repr(usual)
    assert len({sr.key(attrs.evolve(state, players=(each,))) for each in (usual, loose)}) == 1


@pytest.mark.parametrize(
    "change",
    [{"coins": 2.5}, {"power": True}, {"coins": 10**12}, {"hand": (2.0,)}, {"mill": "Z9"}],
    ids=str,
)
def test_a_value_of_another_kind_is_refused(change):
    state = sr.new_game(1, seed=1)
    with pytest.raises((TypeError, ValueError), match=r"whole number|limit|Z9"):
        attrs.evolve(state.players[0], **change)
    with pytest.raises(TypeError, match="turn must be a whole number"):
        attrs.evolve(state, turn=2.5)
