"""The components as public data, as text and as JSON."""

import json
import re
from itertools import product

import jsonschema
import pytest

import scythe_rules as sr
from scythe_rules import components, records
from scythe_rules.cli import main
from scythe_rules.languages import codes

BOARD = components.BOARD
EVERY = {
    "factions": (components.faction_mat, sr.Faction.every()),
    "mats": (components.player_mat, sr.Mat.every()),
    "abilities": (components.ability, sr.Ability.every()),
    "tiles": (components.tile, sr.Tile.every()),
    "encounters": (components.encounter, range(1, 43)),
    "factory_cards": (components.factory_card, range(1, 19)),
    "objectives": (components.objective, range(1, 28)),
}


def test_spaces_are_neighbours_when_their_hexes_touch():
    for one, other in product(BOARD.spaces, repeat=2):
        across, down = (abs(a - b) for a, b in zip(BOARD.xy(one), BOARD.xy(other), strict=True))
        assert (other in BOARD.neighbours(one)) == ((across, down) in ((2, 0), (1, 1)))
        assert BOARD.river(one, other) == ({one, other} in map(set, BOARD.rivers))
        assert not BOARD.river(one, other) or other in BOARD.neighbours(one)


def test_a_character_steps_where_the_board_says():
    for space in BOARD.spaces:
        if BOARD.terrain(space) not in ("lake", "base"):
            there = sr.Position(players={"rusviet": sr.PlayerPosition(character=space)})
            state = sr.new_game([("rusviet", "militant")], position=there, chance="unknown")
            for text in ("move", f"pick character at {space}"):
                state = sr.apply(state, sr.parse_move(text))
            near = {x for x in BOARD.neighbours(space) if not BOARD.river(space, x)}
            near = {x for x in near if BOARD.terrain(x) not in ("lake", "base")}
            near |= {*BOARD.tunnels} - {space} if space in BOARD.tunnels else set()
            assert {x.space for x in sr.legal_moves(state) if x.verb is sr.Verb.STEP} == near


def test_the_board_is_where_a_game_starts():
    state = sr.new_game(7, seed=1)
    assert state.board is BOARD
    assert (state.encounters, BOARD.terrain(BOARD.factory)) == (BOARD.encounters, "factory")
    for player in state.players:
        assert player.character is BOARD.home(str(player.faction))
        faction, mat = components.faction_mat(player.faction), components.player_mat(player.mat)
        assert (player.power, len(player.hand)) == (faction.power, faction.cards)
        assert (player.coins, player.popularity) == (mat.coins, mat.popularity)
    vesna = sr.new_game([("vesna", "militant")], seed=1)
    assert vesna.board.home("vesna") is vesna.players[0].character


@pytest.mark.parametrize(
    ("ask", "wrong", "says"),
    [
        (BOARD.terrain, "Z9", "unknown space 'Z9'"),
        (BOARD.xy, "off-board", "off-board is not on the board"),
        (BOARD.home, "vesna", "vesna has no base on this board"),
        (components.player_mat, "nordic", "unknown mat 'nordic'"),
        (components.player_mat("militant").column, "fly", "has no action 'fly'"),
        (components.encounter, 43, "43 is not among the encounters"),
        (components.objective, True, "True is not among the objectives"),
        (components.factory_card, [1], r"\[1\] is not among the factory cards"),
        (components.ability("speed").text, "de", "unknown language 'de'"),
    ],
)
def test_a_wrong_argument(ask, wrong, says):
    with pytest.raises(ValueError, match=says):
        ask(wrong)


@pytest.mark.parametrize("kind", EVERY)
def test_each_component_has_a_text_of_its_own_in_each_language(kind):
    find, keys = EVERY[kind]
    texts = [find(key).text(lang) for key in keys for lang in codes()]
    assert all(re.fullmatch(r"[A-Z(][^{}_]*\.", text) for text in texts)
    assert len(set(texts)) == len(texts)
    assert [find(str(key) if isinstance(key, str) else key) for key in keys] == [*map(find, keys)]


def test_some_texts():
    assert (
        components.factory_card(2).top.text()
        == "Pay 1 popularity for one of: a recruit, an upgrade."
    )
    assert components.objective(12).text("fr") == "Il faut, à la fin de votre tour : 20 pièces."


def test_the_command_prints_them_all_as_json(capsys):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["components"])
    printed = capsys.readouterr().out
    assert printed == records.components_json() + "\n"
    document = json.loads(printed)
    jsonschema.Draft202012Validator(records.json_schema()).validate(document)
    data = document["data"]
    for kind, (find, keys) in EVERY.items():
        listed = {each.get("name") or each["number"]: each["text"] for each in data[kind]}
        assert listed == {key: {lang: find(key).text(lang) for lang in codes()} for key in keys}
    assert [each["name"] for each in data["board"]["spaces"]] == list(sr.Space)
    assert data["board"]["spaces"][2] == {
        "name": "A3",
        "terrain": "village",
        "x": 6,
        "y": 0,
        "neighbours": ["A2", "A4", "B3", "B4"],
        "tunnel": False,
        "encounter": True,
        "yields": None,
        "home_of": None,
    }
    assert data["factions"][-1]["module"] == "fenris"
    assert data["names"]["fr"]["oil"] == "pétrole"
