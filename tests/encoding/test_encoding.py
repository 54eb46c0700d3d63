import re
from hashlib import sha256
from pathlib import Path

import attrs
import pytest

import scythe_rules as sr
from scythe_rules.encoding.fields import entry_names
from scythe_rules.engine.views import observe
from scythe_rules.model.moves import move_of
from tests import secretive_games as sample
from tests.optional import need

np = need("numpy")
from scythe_rules import encoding  # noqa: E402


def entries(state, faction):
    array = encoding.encode(observe(state, faction))
    names = entry_names(len(state.players))
    return {names[index]: int(array[index]) for index in np.flatnonzero(array)}


def play(state, *moves):
    for text in moves:
        state = sr.apply(state, sr.parse_move(text))
    return state


def test_numbers_and_moves_go_both_ways():
    for number in range(encoding.ACTIONS):
        assert encoding.to_action(encoding.to_move(number)) == number
    assert encoding.to_move(np.int32(15)) is sr.parse_move("end turn")


def test_the_layout_that_trained_models_rely_on_never_changes():
    assert sha256("\n".join(entry_names(7)).encode()).hexdigest()[:16] == "5649c12756eac4cb"


def test_the_manual_lists_every_field_in_order_with_its_shape():
    page = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    section = page.split("## The encoding")[1].split("\n## ")[0]
    listed = [
        (name, tuple(map(int, re.findall(r"\d+", shape))))
        for names, shape in re.findall(r"^\| (`.*?) \|(.*?)\|", section, re.MULTILINE)
        for name in re.findall(r"\w+", names)
    ]
    fields = encoding.layout(1)
    assert listed == [(name.removeprefix("player0."), fields[name].shape) for name in fields]
    shared = fields["player0.faction"].start
    assert f"{shared} entries for the game, then {len(encoding.bounds(1)) - shared} for" in section


def test_a_mask_marks_just_its_moves():
    moves = sr.legal_moves(sr.new_game(2, seed=1))
    mask = encoding.mask(moves)
    assert (mask.shape, mask.dtype, mask.flags.writeable) == ((encoding.ACTIONS,), np.int8, True)
    assert {encoding.to_move(number) for number in np.flatnonzero(mask)} == set(moves)


@pytest.mark.parametrize("players", range(1, 8))
def test_the_layout_covers_the_array_once(players):
    state = sr.new_game(players, seed=players)
    array = encoding.encode(observe(state, state.to_act))
    fields = list(encoding.layout(players).values())
    assert [field.start for field in fields] == [0] + [field.stop for field in fields[:-1]]
    assert array.shape == encoding.bounds(players).shape == (fields[-1].stop,)
    assert array.dtype == np.uint8
    batch = np.stack([array] * 3)
    assert all(field.read(batch).shape == (3, *field.shape) for field in fields)


def test_a_secret_changes_the_encodings_of_those_who_know_it_and_no_others():
    for secret, knows, faction, state, twin in sample.secrets():
        first, second = (encoding.encode(observe(each, faction)) for each in (state, twin))
        assert np.array_equal(first, second) != knows, secret


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_encodings_stay_within_their_bounds(chance):
    for game in sample.games(chance):
        most = encoding.bounds(len(game[0].players))
        for state in game:
            assert (encoding.encode(observe(state, state.players[1].faction)) <= most).all()


def test_moves_that_lead_to_different_observations_lead_to_different_encodings():
    for state in sample.states()[::3]:
        seen = {observe(sr.apply(state, m), state.to_act) for m in sr.legal_moves(state)[:12]}
        assert len({encoding.encode(each).tobytes() for each in seen}) == len(seen)


def test_a_move_and_its_combat_are_written_from_the_viewers_seat():
    state = sr.new_game(sample.PAIRS, seed=1, position=sample.CROWDED)
    state = play(state, "move", "pick mech at E4")
    expected = {
        "phase[step]": 1,
        "seat[1]": 1,
        "to_act[2]": 1,
        "units_left": 2,
        "mover[mech]": 1,
        "mover_at[E4]": 1,
        "player0.faction[nordic]": 1,
        "player0.hand[2]": 2,
        "player2.faction[crimea]": 1,
        "player2.hand[0]": 4,
        "player2.mechs[E4]": 2,
        "player2.coins": 19,
        "traps[armed F4]": 1,
        "traps[cards C3]": 1,
    }
    assert expected.items() <= entries(state, "nordic").items()
    state = play(state, "step to E3", "pass", "fight at E3", "dial 3", "play 5")
    expected = {"combat_at[E3]": 1, "defender[2]": 1, "dial[3]": 1, "committed[5]": 1}
    assert expected.items() <= entries(state, "crimea").items()


def test_the_encounter_card_and_the_cargo_are_written():
    state = next(s for s in sample.states() if s.phase is sr.Phase.ENCOUNTER)
    assert entries(state, state.to_act)[f"encounter_card[{state.encounter_card}]"] == 1
    position = sr.Position(resources={"A4": {"wood": 2}})
    state = sr.new_game([("nordic", "industrial")], seed=1, position=position)
    state = play(state, "move", "pick worker at A4", "load wood")
    assert {"cargo[wood]": 1, "resources[A4 wood]": 2}.items() <= entries(state, "nordic").items()


def test_counts_stop_at_255():
    rich = {"nordic": sr.PlayerPosition(coins=1000)}
    position = sr.Position(players=rich, resources={"A4": {"wood": 300, "oil": 1}})
    state = sr.new_game([("nordic", "industrial")], seed=1, position=position)
    state = play(attrs.evolve(state, turn=999), "move", "pick worker at A4", *["load wood"] * 256)
    found = entries(state, "nordic")
    for name in ("round", "player0.coins", "resources[A4 wood]", "cargo[wood]"):
        assert found[name] == 255
    assert found["resources[A4 oil]"] == 1


@pytest.mark.parametrize(
    ("call", "argument", "error", "words"),
    [
        (encoding.to_move, -1, ValueError, "-1 is not an action: they run from 0 to"),
        (encoding.to_move, encoding.ACTIONS, ValueError, "is not an action"),
        (encoding.to_move, 1.0, TypeError, "a whole number, not float"),
        (encoding.to_action, "pass", TypeError, "expected a Move, not str"),
        (encoding.mask, [3], TypeError, "expected a Move, not int"),
        (encoding.mask, [move_of(sr.Verb.DIAL, 8)], ValueError, "no game .* allows 'dial 8'"),
        (encoding.encode, sr.new_game(2, seed=1), TypeError, "an Observation from observe"),
        (encoding.layout, 8, ValueError, "1 to 7 players, not 8"),
    ],
)
def test_wrong_arguments_are_named(call, argument, error, words):
    with pytest.raises(error, match=words):
        call(argument)
