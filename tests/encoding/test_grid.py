from itertools import permutations

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position
from tests import secretive_games as sample
from tests.optional import need
from tests.training_games import GAMES, NEWCOMERS, states

np = need("numpy")
from scythe_rules.encoding import cell, channels, planes  # noqa: E402

SIDES = {
    (0, 1): "east",
    (1, 0): "south-east",
    (1, -1): "south-west",
    (0, -1): "west",
    (-1, 0): "north-west",
    (-1, 1): "north-east",
}


def read(state, faction):
    """For each channel, the spaces that it marks, each as often as its count."""
    laid, spaces = planes(sr.observe(state, faction)), {cell(s, state): s for s in sr.Space}
    found = {name: [] for name in channels(state)}
    assert len(found) == len(laid)
    for channel, row, column in np.argwhere(laid):
        found[channels(state)[channel]] += [spaces[row, column]] * laid[channel, row, column]
    return {name: sorted(marked) for name, marked in found.items()}


def test_the_grid_keeps_terrain_neighbours_and_rivers():
    state = sr.new_game(2, seed=1)
    board, found = state.board, read(state, state.to_act)
    assert found["tunnel"] == sorted(board.tunnels)
    for terrain in sr.Terrain:
        assert found[f"terrain[{terrain}]"] == sorted(
            space for space in board.spaces if board.terrain(space) is terrain
        )
    rivers = {side: [] for side in SIDES.values()}
    for one, other in permutations(sorted(board.spaces), 2):
        step = tuple(np.subtract(cell(other, state), cell(one, state)))
        assert (step in SIDES) == (other in board.neighbours(one))
        if board.river(one, other):
            rivers[SIDES[step]].append(one)
    assert rivers == {side: found[f"river[{side}]"] for side in rivers}


@pytest.mark.parametrize("game", GAMES)
def test_the_pieces_stand_where_the_state_has_them(game):
    for state in states(game)[::40]:
        assert channels(state) == channels(states(game, seed=1)[0])
        players = state.players[1:] + state.players[:1]
        found = read(state, players[0].faction)
        assert found["encounters"] == sorted(state.encounters)
        assert found["traps[placed]"] == sorted(t.space for p in players for t in p.traps)
        wood = [space for space, stock in state.resources.items() for _ in range(stock.wood)]
        assert found["resources[wood]"] == sorted(wood)
        for place, player in enumerate(players):
            expected = {
                "faction": [state.board.home(player.faction)],
                "character": [player.character] * (player.character != "off-board"),
                "workers": list(player.workers),
                "mechs": list(player.mechs),
                "structures[mill]": [player.mill] * bool(player.mill),
            }
            assert {name: found[f"player{place}.{name}"] for name in expected} == expected


def test_the_modules_pieces_lie_on_the_grid():
    players = {
        "vesna": PlayerPosition(base="albion", facts={"rivals": ["fenris", "fenris", "saxony"]}),
        "fenris": PlayerPosition(base="crimea", facts={"influence-at": ["C3"], "rivals": []}),
        "saxony": PlayerPosition(facts={"rivals": ["vesna"]}),
    }
    position = Position(players=players)
    state = sr.new_game(NEWCOMERS, seed=1, modules=["war-track", "rivals"], position=position)
    found = read(state, "vesna")
    assert found["influence"] == ["C3"]
    assert [found[f"rivals[{place}]"] for place in range(3)] == [
        ["crimea-base", "crimea-base", "saxony-base"],
        [],
        ["albion-base"],
    ]


def test_of_the_secrets_only_a_traps_penalty_shows_and_only_to_those_who_know_it():
    for secret, knows, faction, state, twin in sample.secrets():
        first, second = (planes(sr.observe(each, faction)) for each in (state, twin))
        assert np.array_equal(first, second) != (knows and "trap" in secret), secret


def test_stars_on_a_base_are_hidden_until_all_have_chosen():
    start = sr.new_game([("nordic", "industrial"), ("saxony", "militant")], modules=["rivals"])
    state = sr.apply(start, sr.parse_move("rivals saxony"))
    assert read(state, "nordic")["rivals[0]"] == ["saxony-base"]
    assert read(state, "saxony") == read(start, "saxony")


def test_wrong_arguments_are_named():
    state = sr.new_game(2, seed=1)
    with pytest.raises(TypeError, match="an Observation from observe"):
        planes(state)
    with pytest.raises(TypeError, match="expected a State"):
        channels(2)
    with pytest.raises(ValueError, match="off-board is not on the board"):
        cell("off-board", state)
