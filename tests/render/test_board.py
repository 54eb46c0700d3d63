import math
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import scythe_rules as sr
from scythe_rules.components import BOARD
from scythe_rules.render import board_svg
from scythe_rules.render.symbols import initial
from scythe_rules.render.terrain import map_of
from tests.render import samples
from tests.render.samples import SVG, marks, texts, titles

LAND = map_of(None, "en")


def drawn_on(svg, space):
    """The group with a space's pieces."""
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    return next(g for g in groups if g.findtext(f"{SVG}title", "").startswith(f"{space} "))


def shapes(group):
    return [each.get("href").removeprefix("#sr-") for each in group.iter(f"{SVG}use")]


def test_the_empty_map_names_every_space_and_its_terrain():
    written = Counter(texts(board_svg()))
    assert all(written[space] == 1 for space in sr.Space if len(space) == 2)
    assert all(written[faction.title()] == 1 for faction in sr.Faction)
    assert (written["lake"], written["Factory"], written["mountain"]) == (7, 1, 8)


def test_hexes_are_drawn_side_by_side_exactly_where_spaces_touch():
    for space in sr.Space:
        near = {x for x in sr.Space if 0 < math.dist(LAND.centre(space), LAND.centre(x)) < 125}
        assert near == set(BOARD.neighbours(space))


def test_each_river_runs_between_its_banks():
    course = re.search(r'd="(M[\d M]+)" stroke="#1b6fb5"', board_svg())[1]
    ends = [list(map(int, edge.split())) for edge in course.split("M")[1:]]
    middles = [(x0 + x1, y0 + y1) for x0, y0, x1, y1 in ends]
    banks = [(LAND.centre(one), LAND.centre(other)) for one, other in BOARD.rivers]
    assert middles == [(x0 + x1, y0 + y1) for (x0, y0), (x1, y1) in banks]


def test_the_most_crowded_territory_shows_everything_with_letters_and_counts():
    group = drawn_on(board_svg(samples.contested()), "D5")
    assert group.findtext(f"{SVG}title") == (
        "D5 mountain: Albion character, Albion mech, Albion 2 workers, Togawa character, "
        "Togawa 2 mechs, Togawa 5 workers, Togawa Mill, Togawa disarmed Trap (coins), "
        "12 oil 3 metal 1 wood 10 food"
    )
    assert " ".join(shapes(group)) == (
        "hex mountain character mech worker badge character mech badge worker badge mill "
        "disarmed coins oil metal wood food"
    )
    written = " ".join(each.text for each in group.iter(f"{SVG}text"))
    assert written == "A A A 2 T T 2 T 5 T 12 3 1 10"


def test_no_two_factions_share_a_letter():
    assert len(set(map(initial, [*sr.Faction, sr.Faction.FENRIS, sr.Faction.VESNA]))) == 9


def test_an_encounter_token_shows_until_it_is_taken():
    state = sr.new_game(2, seed=1, position=sr.Position(encounters=["B5"]))
    assert "encounter" in shapes(drawn_on(board_svg(state), "B5"))
    assert shapes(drawn_on(board_svg(state), "D6")) == ["hex", "tundra", "visited"]


def test_a_panel_has_the_score_the_tracks_the_stars_and_the_mat():
    state = samples.crowded()
    written = texts(board_svg(state))
    panel = written[written.index("Togawa Patriotic") :]
    total = next(each.total for each in sr.score(state) if each.faction == "togawa")
    assert panel[1:9] == ["score", str(total), "11", "9", "23", "2", "2", "2 combat"]
    assert " ".join(panel[9:21]) == "Move upgrade 2 Bolster deploy 3 Trade build 4 Produce enlist 3"
    assert panel[21] == "mechs: Ronin, Toka; upgrades: Move"
    assert "mechs: Sword; Factory card 7" in written


def test_it_speaks_french():
    svg = board_svg(samples.crowded(), steps=[("nordic-base", "A4")], lang="fr")
    assert {"0 tour joué, à Albion de jouer", "bonus de bâtiments : près des lacs"} <= {*texts(svg)}
    assert {"Togawa Patriotique", "Soutien", "enrôler", "rivière"} <= {*texts(svg)}
    assert "D4 Usine : personnage Albion, mécha Albion, 2 ouvriers Albion" in titles(svg)
    assert "déplacement : de base Nordique à A4" in titles(svg)
    assert "forest" in texts(board_svg(samples.crowded()))


def test_secrets_do_not_show():
    assert samples.other_secrets() != samples.crowded()
    assert board_svg(samples.other_secrets()) == board_svg(samples.crowded())


@pytest.mark.parametrize("players", [1, 2, 5, 7])
def test_any_moment_is_valid_svg_and_looks_the_same_to_every_player(players):
    for state in samples.random_game(players, 40)[2][::23]:
        svg = board_svg(state)
        assert set(re.findall(r'href="#([^"]+)"', svg)) <= set(re.findall(r' id="([^"]+)"', svg))
        assert len(titles(svg)) == len(sr.Space)
        assert board_svg(sr.observe(state, state.players[-1].faction).state) == svg


@pytest.mark.parametrize("chance", ["explicit", "unknown"])
def test_a_game_whose_cards_are_not_dealt(chance):
    svg = board_svg(sr.new_game(3, seed=1, chance=chance))
    assert "structure bonus: unknown" in texts(svg)


def test_steps_and_spaces_are_marked():
    svg = board_svg(steps=[("c6", sr.Space.B6), ("rusviet-base", "D7")], spaces=["D4"])
    assert marks(svg, "step") == ["C6 to B6", "Rusviet base to D7"]
    assert marks(svg, "marked") == ["D4"]


def test_legal_destinations_and_a_refused_step_are_marked():
    state = samples.play(samples.two_players(), "move", "pick worker at A4")
    with pytest.raises(sr.IllegalMove) as refusal:
        samples.play(state, "step to D4")
    svg = board_svg(state, allowed=sr.legal_moves(state), refused=refusal.value.move)
    assert marks(svg, "allowed") == ["A3", "A5", "B4", "B5"]
    assert (marks(svg, "refused"), marks(svg, "refused step")) == (["D4"], ["A4 to D4"])


def test_a_refused_step_that_goes_nowhere():
    state = samples.play(samples.two_players(), "move", "pick worker at A4")
    assert marks(board_svg(state, refused=sr.parse_move("step to A4")), "refused") == ["A4"]


def test_a_caption_stays_text():
    svg = board_svg(caption=samples.HOSTILE + "\x00\x1b\ud800\uffff")
    assert samples.HOSTILE + "\ufffd" * 4 in texts(svg)
    assert "<script" not in svg


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"state": "game.scythe"}, TypeError, "State"),
        ({"spaces": ["Z9"]}, ValueError, "unknown space 'Z9'"),
        ({"spaces": ["off-board"]}, ValueError, "not on the board"),
        ({"lang": "xx"}, ValueError, "unknown language 'xx'"),
        ({"spaces": "C6"}, TypeError, "must be a list"),
        ({"steps": ("C6", "B6")}, TypeError, r"\(from, to\) pair"),
        ({"allowed": ["step to C6"]}, TypeError, "allowed takes moves"),
        ({"refused": "step to C6"}, TypeError, "refused takes moves"),
    ],
)
def test_wrong_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        board_svg(**arguments)
