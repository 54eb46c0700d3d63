"""examples/server.py, driven as two clients would."""

import json
import runpy
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position

Table = runpy.run_path(str(Path(__file__).parents[1] / "examples/server.py"))["Table"]
ATTACK = ["move", "pick character at C3", "step to D4", "pass", "fight at D4"]


def table(path, seed=1, hand=(2, 3), objectives=(1, 2)):
    nordic = PlayerPosition(character="C3", hand=hand, objectives=objectives)
    saxony = PlayerPosition(character="D4", hand=[4], objectives=[5, 6])
    position = Position(players={"nordic": nordic, "saxony": saxony}, bonus="near-tunnels")
    pairs = [("nordic", "industrial"), ("saxony", "patriotic")]
    return Table(path, sr.new_game(pairs, seed=seed, position=position))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([*ATTACK, "dial 0", "play no cards"], [*ATTACK, "dial 4", "play 5"]),
        (["bolster", "take 1 cards", "end turn"],) * 2,
    ],
)
def test_no_secret_reaches_the_other_client(tmp_path, one, other):
    tables = table(tmp_path / "a"), table(tmp_path / "b", 2, hand=(5, 5), objectives=(3, 4))
    for choices in zip(one, other, strict=True):
        for each, choice in zip(tables, choices, strict=True):
            each.play("nordic", choice)
        tables = [Table(each.path) for each in tables]
        assert tables[0].message("saxony") == tables[1].message("saxony")
        assert tables[0].message("nordic") != tables[1].message("nordic")


def test_a_client_plays_a_whole_combat_from_its_messages_across_restarts(tmp_path):
    game = table(tmp_path / "game")
    for choice in ATTACK:
        game.play("nordic", choice)
    told = []
    while game.match.state.turn == 0:
        before = game.message("nordic"), game.message("saxony")
        game = Table(game.path)
        assert (game.message("nordic"), game.message("saxony")) == before
        ((faction, sent),) = [
            (faction, sent)
            for faction, sent in zip(("nordic", "saxony"), map(json.loads, before), strict=True)
            if sent["choices"]
        ]
        game.play(faction, list(sent["choices"])[-1])
        told += json.loads(game.message("saxony", sent["moves"]))["events"]["data"]
    assert [event["kind"] for event in told].count("combat-won") == 1


def test_a_player_takes_back_only_their_own_moves_that_showed_nothing(tmp_path):
    game = table(tmp_path / "game")
    first = game.message("nordic")
    with pytest.raises(PermissionError, match="nothing to take back"):
        game.undo("nordic")
    game.play("nordic", "trade")
    with pytest.raises(PermissionError, match="cannot be taken back"):
        game.undo("saxony")
    with pytest.raises(PermissionError, match="not your decision"):
        game.play("saxony", "pass")
    game.undo("nordic")
    assert Table(game.path).message("nordic") == first
    game.play("nordic", "bolster")
    game.play("nordic", "take 1 cards")
    with pytest.raises(PermissionError, match="cannot be taken back"):
        game.undo("nordic")
    assert len(game.match.state.player("nordic").hand) == 3


def test_a_new_game_overwrites_no_other(tmp_path):
    table(tmp_path / "game")
    with pytest.raises(FileExistsError):
        table(tmp_path / "game")


def test_a_resignation_reaches_the_clients_and_no_undo_removes_it(tmp_path):
    game = table(tmp_path / "game")
    game.play("nordic", "trade")
    game.resign("saxony")
    for faction in ("nordic", "saxony"):
        with pytest.raises(PermissionError, match="cannot be taken back"):
            game.undo(faction)
        for each in (game, Table(game.path)):
            sent = json.loads(each.message(faction, 1))
            assert (sent["decision"]["data"]["ending"], sent["choices"]) == ("resignation", {})


def test_a_build_can_be_taken_back(tmp_path):
    position = Position(resources={"A4": sr.Stock(wood=3)})
    game = Table(tmp_path / "game", sr.new_game([("nordic", "industrial")], position=position))
    for choice in ("skip move", "build", "pay 3 wood from A4", "build mill at A4"):
        game.play("nordic", choice)
    game.undo("nordic")
    assert game.match.state.player("nordic").mill is None


def test_the_defender_may_go_first_unseen_and_across_a_restart(tmp_path):
    game = table(tmp_path / "game")
    for choice in ATTACK:
        game.play("nordic", choice)
    before = game.message("nordic")
    for choice in ("dial 1", "play 4"):
        assert choice in json.loads(game.message("saxony"))["early"]
        game.play("saxony", choice)
        game = Table(game.path)
    assert game.message("nordic") == before
    game.play("nordic", "dial 4")
    game.play("nordic", "play no cards")
    assert game.match.state.player("saxony").stars == ("combat",)
