"""The arrays of games with modules."""

import re
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position
from tests.optional import need
from tests.training_games import NEWCOMERS, SOLO, WITH_MODULES, states

np = need("numpy")
from scythe_rules import encoding  # noqa: E402
from scythe_rules.encoding.fields import MORE, entry_names  # noqa: E402


def further(state, faction):
    """The entries that are not 0, after those of a game without modules."""
    array, size = encoding.encode(sr.observe(state, faction)), len(state.players)
    names, start = entry_names(size, state.modules), len(encoding.bounds(size))
    return {names[index]: int(array[index]) for index in np.flatnonzero(array) if index >= start}


def play(state, *moves):
    for text in moves:
        state = sr.apply(state, sr.parse_move(text))
    return state


def test_the_automas_deck_and_marker_are_written():
    facts = {"marker": 2, "played": [7, 3], "fought": [1], "past-factory": 1}
    position = Position(players={"togawa": PlayerPosition(facts=facts)}, bonus="apart")
    assert further(sr.new_game(SOLO, seed=1, position=position), "polania").items() >= {
        ("automa_marker", 2),
        ("automa_top[3]", 1),
        ("automa_past_factory", 1),
        ("more_bonus[apart]", 1),
        ("player1.more_mat[automaszyna]", 1),
        *((f"automa_deck[{card}]", 1) for card in range(1, 20) if card not in (1, 3, 7)),
    }


def test_the_other_parts_are_written_from_the_viewers_seat():
    vesna = PlayerPosition(
        base="albion",
        slots=["riverwalk", "speed", "sword", "scout"],
        facts={"factory-cards": [4], "past-factory": 1, "influence": 2, "rivals": ["saxony"] * 2},
    )
    fenris = PlayerPosition(
        base="crimea",
        mechs=["D4"],
        abilities=["leap"],
        facts={"influence-at": ["C3"], "encounters": 2, "rivals": []},
    )
    players = {"vesna": vesna, "fenris": fenris, "saxony": PlayerPosition(facts={"rivals": []})}
    modules, position = ["war-track", "rivals"], Position(players=players)
    state = sr.new_game(NEWCOMERS, seed=1, modules=modules, position=position)
    found = further(state, "fenris")
    goals = {name: found.pop(name) for name in list(found) if name.startswith("goals")}
    assert (goals["goals[combat]"], goals["goals[cards]"], sum(goals.values())) == (4, 1, 11)
    assert found == {
        "encounters_taken[0]": 2,
        "vesna_cards[4]": 1,
        "vesna_past_factory": 1,
        "influence_held[0]": 13,
        "influence_held[2]": 2,
        "influence[C3]": 1,
        "rivals[2 saxony]": 2,
        "player0.more_faction[fenris]": 1,
        "player0.more_abilities[leap]": 1,
        "player0.base[crimea-base]": 1,
        "player1.base[saxony-base]": 1,
        "player2.more_faction[vesna]": 1,
        "player2.base[albion-base]": 1,
        **{f"player2.slots[{ability}]": 1 for ability in vesna.slots},
    }


def test_vesnas_tokens_are_written_while_she_chooses():
    state = sr.new_game(NEWCOMERS, seed=1)
    tokens = {f"vesna_tokens[{move.ability}]" for move in sr.legal_moves(state)}
    assert len(tokens) == 6
    assert {name for name in further(state, "saxony") if "tokens[" in name} == tokens


def test_rivals_are_a_secret_until_all_have_chosen():
    start = sr.new_game([("nordic", "industrial"), ("saxony", "militant")], modules=["rivals"])
    one, other = play(start, "rivals saxony"), play(start, "rivals no factions")
    assert further(one, "nordic") != further(other, "nordic")
    assert further(one, "saxony") == further(other, "saxony")
    assert further(play(one, "rivals nordic"), "saxony")["rivals[1 saxony]"] == 1


@pytest.mark.parametrize("game", WITH_MODULES)
def test_arrays_stay_within_bounds_and_differ_when_observations_do(game):
    most, seen = encoding.bounds(states(game)[0]), {}
    for state in states(game):
        for move in sr.legal_moves(state)[:3]:
            observation = sr.observe(sr.apply(state, move), state.to_act or state.on_turn)
            array = encoding.encode(observation)
            assert (array <= most).all()
            assert seen.setdefault(array.tobytes(), observation) == observation
        assert encoding.mask(sr.legal_moves(state), state).sum() == len(sr.legal_moves(state))


def test_a_module_only_adds_to_the_end():
    pairs = [("nordic", "industrial"), ("saxony", "militant")]
    position = Position(bonus="in-a-row")
    plain, more = (
        sr.new_game(pairs, seed=1, position=position, modules=modules)
        for modules in ([], ["more-tiles"])
    )
    assert encoding.layout(plain) == encoding.layout(2)
    assert encoding.actions(plain) == encoding.ACTIONS < encoding.actions(more)
    first, second = (encoding.encode(sr.observe(each, "nordic")) for each in (plain, more))
    assert np.array_equal(first, second[: len(first)])
    assert len(second) > len(first)


def test_a_modules_move_needs_a_state_of_its_game():
    state = sr.new_game(2, seed=1, modules=["rivals"])
    move = sr.legal_moves(state)[0]
    assert encoding.to_move(encoding.to_action(move), state) is move
    with pytest.raises(ValueError, match="is not an action"):
        encoding.to_move(move.number)
    with pytest.raises(ValueError, match=r"call mask\(moves, state\)"):
        encoding.mask([move])


def test_the_manual_lists_every_further_field():
    page = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    section = page.split("## Arrays with modules")[1].split("\n## ")[0]
    listed = re.findall(r"\w+", " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)))
    fields = {name for game in WITH_MODULES for name in encoding.layout(states(game)[0])}
    names = {name.rpartition(".")[2] for name in fields - set(encoding.layout(7))}
    assert set(listed) == {MORE if name.startswith(MORE) else name for name in names}
