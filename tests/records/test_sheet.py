from itertools import zip_longest
from pathlib import Path
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.records import Counts, UnreadableRecord, score_counts
from scythe_rules.records.reading.decoding import decode
from scythe_rules.results.sheets.games import is_sheet, sheet_games
from tests.records.games import played

HEAD = "player,coins,popularity,stars,territories,resources,bonus\n"
SHEET = HEAD + "Bo,31,10,4,2,2,0\nZoé,27,7,5,5,23,2\n"


def read_sheet(source):
    (game,) = sheet_games(source if isinstance(source, str) else decode(source).text)
    if game.fault:
        raise game.fault
    return game.scores


def remarks(source):
    return [remark.text() for game in sheet_games(source) for remark in game.remarks]


def with_column(heading, bo, zoe, sheet=SHEET):
    cells = (heading, bo, zoe)
    return "".join(f"{a},{b}\n" for a, b in zip(sheet.splitlines(), cells, strict=True))


def sideways(sheet):
    rows = (line.split(",") for line in sheet.splitlines())
    return "".join(",".join(column) + "\n" for column in zip_longest(*rows, fillvalue=""))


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
        SHEET.replace("31", "$31").replace("27", "27 pts").replace(",0\n", ", $ - \n"),
        SHEET.replace(",", ";").replace("31", "31,00\xa0$").replace("27", "27points"),
        SHEET.replace(
            HEAD,
            'Player name,"Coins\nin hand",Popularity,Every star token placed,'
            "# of territories controlled,Resources controlled,Structure bonus tile\n",
        ),
        SHEET.replace(
            HEAD,
            "Joueur,Pièces en main,Popularité,Nombre de pions Étoile placés,"
            "Nombre de territoires contrôlés,Ressources contrôlées,Bonus Bâtiment\n",
        ),
        SHEET.replace("resources", "Every 2 resources")
        .replace("2,2,0", "2,1,0")
        .replace("23", "11"),
        SHEET.replace("popularity", "tier").replace(",10,", ",2,").replace(",7,", ",Mid,"),
        SHEET.replace(",10,", ",7\u201312,").replace(",7,", ",tier 2,"),
        with_column("tier", 2, "7-12", SHEET.replace(",10,", ",,")),
        with_column("name", "Robert", "Z"),
        with_column("Nom", "Li", "Li").replace("player", "Prénom"),
        with_column("notes", '"open', 'closed"'),
        "sep=,\n" + with_column("notes", '"two\nlines, 1, 2"', 'a 5" map; "so'),
        "".join(f"|{line}|\n" for line in SHEET.replace(",", " | ").splitlines()),
        sideways(SHEET),
        sideways(SHEET).replace("player", "").replace(",", "\t"),
        "Game 1;;\n" + sideways(SHEET).replace("player", "Score").replace(",", ";") + "Thanks",
        sideways(with_column("Total", 55, 86) + "Average,29,8.5,4.5,3.5,12.5,1"),
        sideways(with_column("faction", "Nordic", "Saxony")).replace("player", "Category"),
        "".join(f"|{x}|\n" for x in sideways(SHEET).replace(",", "|").splitlines()).replace(
            "\n", "\n|---|--:|--:|\n", 1
        ),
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
    assert any(remark.startswith("Line 4 is no player's row") for remark in remarks(saved))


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
        (HEAD + "Al,1,1,1,1,1,5", 2, "a tile gives only 0, 2, 3, 4, 6, 9"),
        (HEAD + "Al,1,1,1,0,1,0", 2, "controls no territory"),
        (HEAD + "Al,1,1,6,1,1,0\nBo,1,1,6,1,1,0", 3, "only one player can have six"),
        (HEAD + "Al,1,1,1,1,1,0\nal,1,1,1,1,1,0", 3, "twice"),
        (HEAD + "".join(f"{n},1,1,1,20,1,0\n" for n in range(3)), 4, "more than 53 territories"),
        (HEAD + "".join(f"{n},1,1,1,1,1,0\n" for n in range(9)), 9, "one to seven players"),
        (HEAD, 1, "one to seven players"),
        (HEAD + "Al,1.5,1,1,1,1,0", 2, 'needs a whole number, not "1.5"'),
        (HEAD + "Al,1,1", 2, 'the column "stars" needs a whole number'),
        (HEAD + "Al,1,1,1,1,1,0,3", 2, "more than the 7 cells"),
        (HEAD + ",1,1,1,1,1,0", 2, "names no player"),
        (HEAD + "x" * 20_000, 2, "longer than the limit"),
        (HEAD.replace("bonus", "bonsu"), 1, 'did you mean "bonus"'),
        (HEAD.replace("stars,", ""), 1, 'the column "Stars" is missing'),
        (HEAD.replace("bonus", "money"), 1, "given twice"),
        (HEAD + "Al,1,1,1,$15,1,0", 2, '"$15" reads like the coins that it earns'),
        (HEAD + "Al;1;1;1;1;1;0", 2, "does not divide its cells"),
        (with_column("bid", -3, 0), 2, "Bid must be from 0"),
        (with_column("bid", 0, "#REF!"), 3, 'the column "bid" needs a whole number'),
        (with_column("total", "lots", 86), 2, 'the column "total" needs a whole number'),
        (with_column("factory", "no", 3), 3, 'needs yes or no, not "3"'),
        (with_column("factory", "x", "oui"), 3, "only one player can control the Factory"),
        (with_column("tier", 2, 3), 3, '"popularity" and "tier" disagree'),
        (with_column("tier", 2, 4), 3, "a popularity tier is 1, 2 or 3"),
        (with_column("pairs", 1, 23), 3, '"resources" and "pairs" disagree'),
        (with_column("faction", "red", "Rusviet"), 3, "Rusviet is in the game twice"),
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


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (("bid", "", "$40"), [(1, "Bo", 55), (2, "Zoé", 46)]),
        (("Enchère", 60, 0), [(1, "Zoé", 86), (2, "Bo", -5)]),
        (("adjustment", "+2", "\u22123 pts"), [(1, "Zoé", 83), (2, "Bo", 57)]),
        (("resigned", "", "yes"), [(1, "Bo", 55), (2, "Zoé", 86)]),
        (("influence", 3, 0), [(1, "Zoé", 86), (2, "Bo", 52)]),
        (("factory", "TRUE", "FALSE"), [(1, "Zoé", 86), (2, "Bo", 61)]),
    ],
)
def test_columns_that_change_the_result(column, expected):
    assert ranking(read_sheet(with_column(*column))) == expected


def test_a_tie_is_broken_after_the_bids_and_the_table_says_how():
    rows = [
        Counts("Al", 19, 3, 0, 0, 0, units=5, power=1, bid=10),
        Counts("Bo", 11, 3, 0, 0, 0, units=5, power=2, adjustment=-2),
        Counts("Cy", 9, 3, 0, 0, 0, resigned=True),
    ]
    assert str(score_counts(rows)).splitlines() == [
        "Place  Player  Total  Coins  Stars  Territories  Resources  Bonus  Bid  Adjustment  "
        "Popularity",
        *(
            f"    {place}  {name}          9  {coins:>5}  0 (0)        0 (0)      0 (0)      0  "
            f"{bid:>3}  {adjustment:>10}           3"
            for place, name, coins, bid, adjustment in [
                (1, "Bo", 11, 0, -2),
                (2, "Al", 19, -10, 0),
                (3, "Cy", 9, 0, 0),
            ]
        ),
        "Bo wins the tie at 9 with more power.",
        "Cy resigned, and so is last.",
    ]


@pytest.mark.parametrize(("popularity", "places"), [("7", [1, 2]), ("7-12", [1, 1])])
def test_a_tier_breaks_no_tie(popularity, places):
    sheet = f"{HEAD[:-1]},units,power\nAl,1,8,1,1,0,0,5,5\nBo,1,{popularity},1,1,0,0,5,5"
    assert [each.place for each in read_sheet(sheet)] == places


@pytest.mark.parametrize(
    ("totals", "wrong"),
    [((50, 76), []), ((55, 86), []), (("", "$76"), []), ((55, 76), ["Bo"]), ((55, 87), ["Zoé"])],
)
def test_totals_are_all_after_the_bids_or_all_before(totals, wrong):
    (game,) = sheet_games(with_column("total", *totals, with_column("bid", 5, 10)))
    assert [dict(each.facts)["player"] for each in game.wrong] == wrong


def test_whatever_is_not_scored_is_named():
    sheet = with_column("", "", "x", with_column("handicap", 5, "", with_column("mat", "?", "")))
    assert remarks(f"Club night\n{sheet}# Cy,1,1,1,1,1,0\n" + "Thanks\n" * 5) == [
        '"?" in the column "mat" is none that is known.',
        "These columns are passed over: handicap, #10.",
        "Line 1 is no player's row, and is passed over: Club night",
        "Line 5 is no player's row, and is passed over: # Cy,1,1,1,1,1,0",
        *(f"Line {line} is no player's row, and is passed over: Thanks" for line in (6, 7, 8)),
        "Further lines passed over: 2, as far as line 10.",
    ]


def event(*labels):
    rows = (f"P{at},{at},1,1,1,1,0,{label}\n" for at, label in enumerate(labels))
    return f"{HEAD[:-1]},game\n{''.join(rows)}"


def outline(source):
    return [
        (x.label, x.line, x.fault.line if x.fault else len(x.scores)) for x in sheet_games(source)
    ]


def test_the_games_of_an_event():
    assert outline(event(1, 1, "Final", "", "final")) == [("1", 2, 2), ("Final", 4, 3)]
    assert outline(f"{SHEET}\nNext game\n{SHEET}") == [("", 2, 2), ("", 7, 2)]
    rounds = event("1,1", ",1", ",2", "2,1").replace("game", "Round,Table")
    labels = ["Round 1, Table 1", "Round 1, Table 2", "Round 2, Table 1"]
    assert [game.label for game in sheet_games(rounds)] == labels


def test_players_have_their_factions_and_mats():
    sheet = with_column("mat", "", "agricole", with_column("faction", "Red Patriotic", "Saxe"))
    (game,) = sheet_games(f"{sheet}Nordic,1,1,1,1,1,0\nAnna,1,1,1,1,1,0")
    assert [(each.person, each.faction, each.mat) for each in game.players] == [
        ("Zoé", "saxony", "agricultural"),
        ("Bo", "rusviet", "patriotic"),
        (None, "nordic", None),
        ("Anna", None, None),
    ]


def test_the_names_and_tiles_of_the_modules():
    sheet = with_column("faction", "Fenris", "vesna", SHEET.replace(",0\n", ",3\n"))
    (game,) = sheet_games(sheet)
    assert [each.faction for each in game.players] == ["vesna", "fenris"]
    assert (ranking(game.scores), game.remarks) == ([(1, "Zoé", 86), (2, "Bo", 58)], ())


@pytest.mark.parametrize(
    ("other", "expected"), [("Bo", ("Vesna", None)), ("Saxonie", (None, "vesna"))]
)
def test_vesna_is_a_person_among_people(other, expected):
    (game,) = sheet_games(SHEET.replace("Zoé", "Vesna").replace("Bo", other))
    assert (game.players[0].person, game.players[0].faction) == expected


@pytest.mark.parametrize(
    ("row", "remarked"),
    [
        ("Ultimaszyna,20,,6,9,,,", False),
        ("Robot,20,10,6,9,0,0,automa", False),
        ("Automa,20,10,6,9,8,0,Autometta", True),
        ("Automa,20,0,6,9,0,0,", True),
    ],
)
def test_the_automa_scores_by_its_own_rule(row, remarked):
    (game,) = sheet_games(f"{HEAD[:-1]},mat\n{row}")
    assert (game.scores[0].total, bool(game.remarks)) == (20 + 6 * 4 + 9 * 3, remarked)


def test_tables_on_their_side_follow_each_other_and_account_for_their_lines():
    sheet = f"Final\n{sideways(with_column('handicap', 1, 2))}\n{sideways(SHEET)}\n{SHEET}"
    assert outline(sheet) == [("Final", 2, 2), ("", 11, 2), ("", 20, 2)]
    assert remarks(sheet) == ["These columns are passed over: handicap."]


def test_a_bad_game_does_not_stop_the_next():
    sheet = event(1, 1, 2, 2, 3, 3).replace("P3,3", "P3,three")
    assert outline(sheet) == [("1", 2, 2), ("2", 5, 5), ("3", 6, 2)]
    assert outline(SHEET.replace("stars,", "") + SHEET) == [("", 1, 1), ("", 5, 2)]
    assert remarks(SHEET.replace("stars,", "")) == []


def test_the_rows_of_a_game_may_stand_apart():
    assert outline(event(1, 1, 2, 1, 3, 3, 2, 1)) == [("1", 2, 4), ("2", 4, 2), ("3", 6, 2)]
    assert outline(sideways(event(1, 2, 1))) == [("1", 1, 2), ("2", 1, 1)]


def test_stray_quotes_change_nothing(effort):
    clean, rng = event(1, 1, 2, 2, 3, 3).replace("game", "game,notes"), Random(1)
    head, *rows = clean.splitlines()
    expected = [(game.label, game.scores) for game in sheet_games(clean)]
    for _ in range(200 * effort):
        cells = [[*row.split(","), rng.choice(["", "ok", '"a, b"', '"a\nb"'])] for row in rows]
        for row in rng.sample(cells, rng.randint(1, 3)):
            at = rng.randrange(len(row) - (row[-1][:1] == '"'))
            row[at] = f'"{row[at]}'
        text = "\n".join([head, *map(",".join, cells)])
        assert [(game.label, game.scores) for game in sheet_games(text)] == expected, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Players: 2\n{SHEET}", True),
        (sideways(SHEET.replace("Bo", "Nordic").replace("player", "Players")), True),
        ((Path(__file__).parents[2] / "examples" / "game.scythe").read_text("utf-8"), False),
        ("round,faction,actions,coins,stars\nplayers: Nordic Industrial", False),
        (
            "# coins, stars, power\nplayers: Nordic Industrial\ncheck: coins 4, stars 0, power 4",
            False,
        ),
        ("", False),
        ("Round,Faction,Top,Score\nplayers: Nordic Industrial\n1,Nordic,gain,9", False),
        ("Name,Faction,Mat,Score\nPlayer 1,Nordic,Industrial,9", True),
    ],
    ids=range(8),
)
def test_a_sheet_is_told_from_a_record(text, expected):
    assert is_sheet(text) is expected
