import pytest

import scythe_rules as sr
from scythe_rules.records import Counts, UnreadableRecord, score_counts
from scythe_rules.records.sheet import read_sheet
from tests.records.games import played

HEAD = "player,coins,popularity,stars,territories,resources,bonus\n"
SHEET = HEAD + "Bo,31,10,4,2,2,0\nZoé,27,7,5,5,23,2\n"


def ranking(scores):
    return [(each.place, each.faction, each.total) for each in scores]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET,
        SHEET.encode("utf-16"),
        "```csv\n" + SHEET.replace("31", "3.1E+01") + "```\n",
        SHEET.replace(",", ";").replace("\n", ";\r\n").encode("cp1252"),
        "Club night\n\n" + SHEET.replace(",", "\t").replace("31", "31.0") + "\t\t\n",
        SHEET.replace(HEAD, "Nom,Pièces,Popularité,Étoiles,Territoires,Ressources,Bonus\n"),
        "table,Stars,Name,Money,Pop,Hexes,Resources,Structure bonus\n"
        "2,4,Bo,31,10,2,2,\n2,5,Zoé,27,7,5,23,2",
    ],
)
def test_a_sheet_as_people_save_it(saved):
    assert ranking(read_sheet(saved)) == [(1, "Zoé", 86), (2, "Bo", 55)]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET + "Total,58,17,5,7,25,2\n",
        SHEET + "TOTALS:,58,17,9,7,25,2\nAverage,29,8.5,4.5,3.5,12.5,1\n",
        SHEET + "Moyenne,29,8,4,3,12,2\n",
        "seat," + SHEET.replace("Bo", "1,Bo").replace("Zoé", "2,Zoé") + "Sum,,58,17,9,7,25,2\n",
    ],
)
def test_a_row_of_totals_is_no_player(saved):
    assert ranking(read_sheet(saved)) == [(1, "Zoé", 86), (2, "Bo", 55)]


def test_a_name_may_begin_like_a_row_of_totals():
    scores = read_sheet(SHEET.replace("Bo,", "Average Joe,"))
    assert ranking(scores) == [(1, "Zoé", 86), (2, "Average Joe", 55)]


def test_a_name_may_hold_a_line_break():
    scores = read_sheet(SHEET.replace("Bo,", '"Bo\nJones",'))
    assert ranking(scores) == [(1, "Zoé", 86), (2, "Bo Jones", 55)]


@pytest.mark.parametrize("seed", range(20))
def test_counts_give_the_score_of_the_game(seed):
    _, _, state = played(seed, 20, stage="late", chance="seeded")
    real = sr.score(state)
    rows = []
    for each in real:
        player = state.player(each.faction)
        counts = (
            each.popularity,
            each.stars,
            each.territories,
            each.resources,
            each.structure_bonus,
        )
        units = len(player.workers + player.mechs) + len(player.structures)
        rows.append(
            Counts(each.faction, each.coins + each.encounter_bonus, *counts, units, player.power)
        )
    assert ranking(score_counts(rows)) == ranking(real)


@pytest.mark.parametrize(
    ("more", "places"),
    [
        (({}, {}), [1, 1]),
        (({"units": 5}, {}), [1, 1]),
        (({"units": 5}, {"units": 4}), [1, 2]),
        (({"units": 5}, {"units": 5}), [1, 1]),
        (({"units": 5, "power": 1}, {"units": 5, "power": 1}), [1, 2]),
    ],
)
def test_a_tie_is_broken_only_as_far_as_the_counts_go(more, places):
    rows = [Counts("Al", 9, 3, 0, 0, 0, **more[0]), Counts("Bo", 9, 2, 0, 0, 0, **more[1])]
    assert [each.place for each in score_counts(rows)] == places


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (HEAD + "Al,1,1,7,1,1,0", 2, "from 0 to 6 stars, and Al has 7"),
        (HEAD + "Al,1,19,1,1,1,0", 2, "Popularity must be from 0 to 18"),
        (HEAD + "Al,-1,1,1,1,1,0", 2, "Coins must be from 0"),
        (HEAD + "Al,1,1,1,24,1,0", 2, "Territories must be from 0 to 23"),
        (HEAD + "Al,1,1,1,1,1,5", 2, "a tile gives only 0, 2, 4, 6, 9"),
        (HEAD + "Al,1,1,1,0,1,0", 2, "controls no territory"),
        (HEAD + "Al,1,1,6,1,1,0\nBo,1,1,6,1,1,0", 3, "only one player can have six"),
        (HEAD + "Al,1,1,1,1,1,0\nal,1,1,1,1,1,0", 3, "twice"),
        (HEAD + "".join(f"{n},1,1,1,20,1,0\n" for n in range(3)), 4, "more than 53 territories"),
        (HEAD + "".join(f"{n},1,1,1,1,1,0\n" for n in range(9)), 9, "one to seven players"),
        (HEAD, 1, "one to seven players"),
        (HEAD + "Al,1.5,1,1,1,1,0", 2, 'needs a whole number, not "1.5"'),
        (HEAD + "Al,1,1", 2, 'the column "Stars" needs a whole number'),
        (HEAD + "Al,1,1,1,1,1,0,3", 2, "more than the 7 cells"),
        (HEAD + ",1,1,1,1,1,0", 2, "names no player"),
        (HEAD + "x" * 20_000, 2, "longer than the limit"),
        (HEAD + "\n" * 50_000, 50_001, "more than the limit"),
        (HEAD.replace("bonus", "bonsu"), 1, 'did you mean "bonus"'),
        (HEAD.replace("stars,", ""), 1, 'the column "Stars" is missing'),
        (HEAD.replace("bonus", "money"), 1, "given twice"),
        ("hello", None, "no row names the columns"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_impossible_counts_are_refused_at_their_line(text, line, says):
    with pytest.raises(UnreadableRecord) as refusal:
        read_sheet(text)
    assert says in str(refusal.value)
    assert refusal.value.line == line


def test_the_function_names_the_rule():
    with pytest.raises(sr.IllegalSetup) as refusal:
        score_counts([Counts("Al", 1, 1, 7, 1, 1)])
    assert refusal.value.rule == "star.goal"
    with pytest.raises(TypeError, match="coins of Al must be a whole number"):
        score_counts([Counts("Al", "1", 1, 1, 1, 1)])
