"""What the modules and an event add, in the picture and in the text."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import render
from scythe_rules.render import board_svg, board_text
from tests.render.samples import play, texts, titles


def game(players, modules=(), bids=None, **positions):
    given = {faction: sr.PlayerPosition(**facts) for faction, facts in positions.items()}
    pairs = [each.split() for each in players.split(", ")]
    position = sr.Position(players=given, bonus="near-lakes")
    return sr.new_game(pairs, seed=1, modules=modules, bids=bids, position=position)


def both_say(state, *phrases):
    for drawn in (" ".join(texts(board_svg(state))), " ".join(board_text(state).split())):
        assert [phrase for phrase in phrases if phrase not in drawn] == []


def fenris_on(base):
    facts = {"influence": [14], "influence-at": ["D5"]}
    nordic = {"facts": {"influence": [1]}}
    return game(
        "fenris industrial, nordic militant", fenris={"base": base, "facts": facts}, nordic=nordic
    )


def test_fenris_shows_on_the_base_that_it_took_in_each_game():
    for base, other in (("albion", "Saxony"), ("saxony", "Albion")):
        state = fenris_on(base)
        assert {"Fenris base: Fenris character", f"{other} base: empty"} <= {
            *titles(board_svg(state))
        }
        assert base.title() not in texts(board_svg(state))
        assert "(Fenris)" in board_text(state)
        both_say(state, f"home on the {base.title()} base")


def test_influence_on_the_board_and_held():
    state = fenris_on("albion")
    assert "D5 mountain: Influence token" in titles(board_svg(state))
    assert "D5m%" in board_text(state)
    both_say(state, "holds 14 Influence tokens", "holds 1 Influence token;", "score: Influence -1")


def test_stars_on_rivals_bases_show_once_everybody_has_chosen():
    start = game("saxony industrial, nordic militant", ["rivals"])
    chosen = sr.apply(start, next(m for m in sr.legal_moves(start) if len(m.factions) == 2))
    assert titles(board_svg(chosen)) == titles(board_svg(start))
    assert "rivals' bases" not in board_text(chosen)
    told = sr.apply(chosen, next(m for m in sr.legal_moves(chosen) if not m.factions))
    assert "Nordic base: Nordic character, Saxony 2 stars" in titles(board_svg(told))
    both_say(told, "stars on rivals' bases: 2 Nordic")


def test_the_goals_of_another_star_track():
    both_say(
        game("saxony industrial", ["war-track"]), "upgrades 6 / structures 4", "combat (4 stars)"
    )
    both_say(game("saxony industrial", ["peace-track"]), "objective (2 stars)", "popularity 13")


def test_encounters_show_while_they_count_towards_a_star():
    met = {"facts": {"encounters": [2]}}
    both_say(game("saxony industrial", ["peace-track"], saxony=met), "encounters 2")
    assert "encounters 2" not in board_text(game("saxony industrial", ["war-track"], saxony=met))


def test_a_number_stays_on_the_line_of_its_word():
    text = board_text(game("polania industrial, nordic automa"), lang="fr")
    assert "ouvriers 8" in text


def test_vesnas_cards_and_any_mats_own_slots():
    slots = ["riverwalk", "speed", "sword", "scout"]
    vesna = {"slots": slots, "facts": {"factory-cards": [2, 9]}}
    albion = {"slots": ["burrow", "speed", "toka", "rally"], "mechs": ["A1"], "abilities": ["toka"]}
    state = game("vesna industrial, albion militant", vesna=vesna, albion=albion)
    both_say(state, "Factory cards 2, 9", "deployed: Riverwalk, Scout, Speed, Sword", "mechs: Toka")
    both_say(state, "not yet deployed: Burrow, Rally, Speed")


def test_a_factory_card_that_no_record_has_named_has_no_number():
    both_say(sr.new_game([("vesna", "industrial")], chance="unknown"), "Factory cards ?, ?, ?")


def test_every_tile_has_a_name_in_both_languages():
    for tile in sr.Tile.every():
        state = sr.new_game(1, seed=1, position=sr.Position(bonus=tile))
        both_say(state, f"structure bonus: {tile.replace('-', ' ')}")
        assert tile.replace("-", " ") not in board_text(state, lang="fr").splitlines()[0]


def test_the_automa_has_a_tracker_and_no_mat():
    start = game("polania industrial, nordic automa", nordic={"character": "off-board"})
    both_say(start, "Nordic Automa", "marker on place 0, scheme 1", "no rivers or lakes yet")
    both_say(start, "character off the board")
    visited = game("polania industrial, nordic automa", nordic={"facts": {"past-factory": [1]}})
    both_say(visited, "a Factory card")
    assert "Nordic base: empty" in titles(board_svg(start))
    written = texts(board_svg(start))
    assert written.count("Bolster") == 1
    assert " ".join(map(str, range(1, 22))) in " ".join(written)
    both_say(play(start, "skip trade", "end turn"), "marker on place 1")
    both_say(
        game("polania industrial, nordic automa", nordic={"facts": {"marker": [21]}}), "6 tracker"
    )


def test_bids_adjustments_and_the_tie_break_decide_the_winner():
    state = game("saxony industrial, nordic agricultural", bids={"nordic": 5})
    both_say(
        sr.call_time(sr.adjust(state, "saxony", -2)),
        "in the score: Bid -5",
        "in the score: Adjustment -2",
        "Nordic wins with 6. The game is over: time has been called.",
        "Nordic wins the tie at 6 with more power.",
    )
    both_say(sr.resign(state, "saxony"), "Nordic wins with 6.", "Saxony resigned, and so is last.")


# In a process of its own, because names that are added stay.
OUTSIDER = """
import attrs, scythe_rules as sr
from scythe_rules.extending import Goal, Module, Track, Traits, register

ghosts, haunt, rich = sr.Faction.add("ghosts"), sr.Ability.add("haunt"), sr.Star.add("rich")
register(Module(
    "toy",
    board=sr.components.BOARD.with_terrain({"D5": "lake"}),
    factions=(attrs.evolve(sr.components.faction_mat("saxony"), name=ghosts, ability=haunt),),
    abilities=(sr.components.AbilityRule(haunt, "toy.haunt", Traits()),),
    goals=(Goal(rich, 5, lambda state, player: player.coins),),
    track=Track(((rich,),)),
))
print(sr.render.board_svg(sr.new_game(2, seed=1)).count("D5 mountain"))
state = sr.new_game([("ghosts", "industrial")], seed=1)
for move in ("gain", "take 1 coins"):
    state = sr.apply(state, sr.parse_move(move))
print(sr.render.board_svg(state), sr.render.board_text(state, lang="fr"))
"""


def test_a_module_from_outside_the_package_draws():
    run = [sys.executable, "-X", "utf8", "-c", OUTSIDER]
    drawn = subprocess.run(run, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    assert drawn.startswith("1\n")
    for words in ("D5 lake", "D5l", "ghosts base: ghosts character", "rich 5", "étoiles : rich"):
        assert words in drawn


@pytest.mark.parametrize(
    "path", sorted(Path(render.__file__).parent.glob("*.py")), ids=lambda p: p.name
)
def test_no_picture_reads_the_rules_or_a_private_field(path):
    assert re.findall(r"from \.\.(?:rules|engine|modules)", path.read_text("utf-8")) == []
    private = "agenda|movement|combat|stocks|active|actor|table|cards|deck|parts|rules|bit|_[a-z]"
    assert (
        re.findall(rf"\b(?:state|player|board|space)\.(?:{private})", path.read_text("utf-8")) == []
    )
