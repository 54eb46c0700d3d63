"""Sheets as leagues keep them. The names, the figures and the layouts are made up."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scythe_rules import records
from scythe_rules.results.sheets.games import is_sheet, sheet_games
from tests.optional import need

RESULTS = Path(__file__).parents[1] / "cases" / "results"
EXPECTED = json.loads((RESULTS / "expected.json").read_text("utf-8"))


def outcomes(rows, **columns):
    """Each game's winners, or its verdict unless that is legal. Rows end at a slash."""
    text = re.sub(" / ?", "\n", rows)
    assert is_sheet(text, columns)
    return [
        " ".join(x.faction for x in game.scores if x.place == 1)
        if game.verdict == "legal"
        else game.verdict
        for game in sheet_games(text, columns)
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_winners_of_files_that_a_release_got_wrong(name):
    if name.endswith(".xlsx"):
        need("python_calamine")
    stats, expected = records.stats(RESULTS / name), EXPECTED[name]
    wins = {who: row.wins for who, row in stats.players.items() if row.wins}
    asked = not stats.players and any(stats.left_out.values())
    assert wins == expected.get("wins") or (
        asked and expected.get("may_ask", "wins" not in expected)
    )


#: In each, Jo beats Kim and then Bo beats Al.
LAYOUTS = [
    "Game,Player,Score / 1,Jo,70 / 1,Kim,60 / 2,Al,50 / 2,Bo,55",
    "Date,Table,Name,Pts / 1 May,1,Jo,70 / ,,Kim,60 / 8 May,1,Al,50 / ,,Bo,55",
    "Pod,Player,Score,Points,Rank / A,Jo,70,3,1st / B,Al,50,1,2nd / A,Kim,60,1,2nd / B,Bo,55,3,1st",
    "Partie;Joueur;Score brut;Enchère;Score net / 1;Jo;70;5;65 / 1;Kim;60;;60 / "
    "2;Al;55;0;55 / 2;Bo;56,5;1;55,5",
    "gameId,playerName,rawScore,bid,isWinner / 7,Jo,70,0,TRUE / 7,Kim,75,9,FALSE / "
    "8,Al,50,0,FALSE / 8,Bo,50,0,TRUE",
    "Game,Player,Score,Result / 1,Jo,70,W / 1,Kim,60,L / 2,Al,80,Forfeit / 2,Bo,55,W",
    "Game,Player,Score,Forfeit? / 1,Jo,70, / 1,Kim,,x / 2,Al,80,yes / 2,Bo,55,no",
    "Game,Player,Score / 1,Jo,7 / 1,Kim,DNF / 1,Cy, / 2,Al,-5 / 2,Bo,-3",
    "Game,Player,Score,Winner / 1,Jo,70,Jo / 1,Kim,60,Jo / 2,Al,50,Bo / 2,Bo,50,",
    "Game,Player,Net score,Elo / 1,Jo,70,1500 / 1,Kim,60,1400 / 2,Al,50,1300 / 2,Bo,55,1200",
    "Game,Player,Score,Penalty,Late penalty / 1,Jo,70,, / 1,Kim,75,-3,3 / 2,Al,58,,4 / 2,Bo,55,,",
    "Game,Player,Raw,Penalty,Net / 1,Jo,60,-0.5,60.5 / 1,Kim,60,,60 / 2,Al,55,0.5, / 2,Bo,55,,",
    "Round,Player,Opponent,Score / 1,Jo,Kim,70 / 1,Al,Bo,50 / 1,Bo,Al,55 / 1,Kim,Jo,60",
    "Table 1 / Player,Score / Jo,70 / Kim,60 /  / Table 2 / Player,Score / Al,50 / Bo,55",
    "Table,Player,Score / Round 1 / 1,Jo,70 / 1,Kim,60 / Round 2 / 1,Al,50 / 1,Bo,55",
    "Player,Faction,Score / Jo,Nordic,70 / Kim,Saxony,60 / ,, / Al,Nordic,50 / Bo,Crimea,55",
    "Player,Score,Win / Jo,70,x / Kim,60, /  / Al,50, / Bo,55,x",
    ",Jo,Kim / Score,70,75 / Bid,0,9 /  / ,Al,Bo / Score,50,55 / Bid,0,0",
    "Division,Game,Player,Score,Win / X,1,Jo,70,x / X,1,Kim,60, / Y,1,Al,50, / Y,1,Bo,55,x",
    "Play ID,Seat,Discord name,Score / 1,1,Jo,70 / 1,2,Kim,60 / 2,1,Al,50 / 2,2,Bo,55",
    "Timestamp,Your name,Which table?,What was your score?,Did you win? / 9:00,Jo,1,70,Yes / "
    "9:01,Al,2,50,No / 9:02,Kim,1,60,No / 9:03,Bo,2,55,Yes",
    "Game 1,Faction,Score / Jo,Nordic,70 / Kim,Saxony,60 / Game 2,Faction,Score / Al,Nordic,50 / "
    "Bo,Saxony,55",
    "Game,Player,Score,Place,% of winner / 1,Jo,70,1,100% / 1,Kim,60,2.5,86% / 1,Cy,60,2.5,86% / "
    "2,Al,50,2,91% / 2,Bo,55,1,100%",
    # A row for each game.
    "Player A,Player B,Score A,Score B,Winner / Jo,Kim,60,60,A / Al,Bo,55,55,Player B",
    "Home,Away,Home score,Away score,Winner / Jo,Kim,60,60,Home / Al,Bo,55,55,away",
    "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 / Jo,70,Kim,60,, / Al,50,Bo,55,Cy,9",
    "Game,P1,P1 Faction,P1 Score,P2,P2 Faction,P2 Score / 1,Jo,Nordic,70,Kim,Saxony,60 / "
    "2,Al,Nordic,50,Bo,Saxony,55",
    "player_a,player_b,score_a,score_b,winner / Jo,Kim,70,60,1 / Al,Bo,55,55,2",
    "Week,Home,Away,Home score,Away score / 1,Jo,Kim,70,60 / 1,Al,Bo,50,55",
    "Winner,Loser,Winner's score,Loser's score / Jo,Kim,70,60 / Bo,Al,55,55",
    "Player,Score,Score,Player / Jo,70,60,Kim / Al,50,55,Bo",
    "Player,Player,Score,Score,Bid,Bid / Jo,Kim,70,75,0,9 / Al,Bo,50,55,0,0",
    "Player 1,Faction,Score,Player 2,Faction,Score,Winner / Jo,Nordic,70,Kim,Saxony,60,Nordic / "
    "Al,Nordic,50,Bo,Saxony,55,Bo",
    "Player,Score,Player 2,Score 2 / Jo,70,Kim,60 / Al,50,Bo,55",
    "Player,Score,Player.1,Score.1 / Jo,70,Kim,60 / Al,50,Bo,55",
    "1st,1st score,2nd,2nd score / Jo,70,Kim,60 / Bo,55,Al,50",
    "Tier,Player 1,Player 2,Bid 1,Bid 2,Score 1,Score 2,Winner / 1,Jo,Kim,20,0,70,60,Jo / "
    "2,Al,Bo,0,3,50,55,Bo",
    "Winner,Faction,Score,Loser,Faction,Score / Jo,Nordic,7,Kim,Saxony,6 / Bo,Saxony,5,Al,Albion,5",
    "Player 1,Player 2,Player on combo 1,Player on combo 2,Score combo 1,Score combo 2 / "
    "Kim,Jo,Jo,Kim,70,60 / Al,Bo,Al,Bo,50,55",
    # Games side by side.
    "Player,R1 Score,R2 Score / Jo,70,bye / Kim,60,n/a / Al,DNP,50 / Bo,-,55",
    "Player,G1 Score,G2 Score,Total / Jo,70,,70 / Kim,60,,60 / Al,,50,50 / Bo,,55,55",
    "Player,Score (game 1),Score (game 2) / Jo,70, / Kim,60, / Al,,50 / Bo,,55",
    "Player,Raw,Net,Win,Raw,Net,Win / Jo,70,70,x,,0, / Kim,60,60,,,0, / Al,,0,,50,50, / "
    "Bo,,0,,55,55,x",
    "Name,R1 Table,R2 Table,R3 Table,Score 1,Score 2 / Jo,1,,4,70, / Al,2,,4,50, / "
    "Kim,1,,3,60, / Bo,2,,3,55,",
    "Name,R1 Score,R1 Opp1,R2 Score,R2 Opp1 / Jo,70,Kim / Al,50,Bo / Kim,60,Jo / Bo,55,Al",
    "Game 1,,,Game 2, / Player,Score,,Player,Score / Jo,70,,Al,50 / Kim,60,,Bo,55",
    "Game,Player,Score,,Game,Player,Score / 1,Jo,70,,2,Al,50 / ,Kim,60,,,Bo,55",
    # With standings.
    "Game,Player,Score,,Player,Wins / 1,Jo,70,,Jo,1 / 1,Kim,60,,Bo,1 / 2,Al,50,,Al,0 / 2,Bo,55",
    "Game,Player,Score / 1,Jo,70 / 1,Kim,60 / 2,Al,50 / 2,Bo,55 /  / "
    "Rank,Player,Points,Wins / 1,Jo,3,1 / 2,Bo,2,1",
]


@pytest.mark.parametrize("rows", LAYOUTS)
def test_layouts(rows):
    assert outcomes(rows) == ["Jo", "Bo"]


@pytest.mark.parametrize(
    ("rows", "verdict", "says"),
    [
        ("Player,Raw,Bid,Net / Jo,70,5,66 / Kim,60,0,60", "illegal", "figures make 65"),
        ("Player,Raw,Bid,Net / Jo,70,15,70 / Kim,60,0,60", "illegal", "figures make 55"),
        ("Player,Raw,Penalty,Net / Jo,70,15,70 / Kim,60,,60", "illegal", "figures make 55"),
        ("Player,Score,Place / Jo,70,1 / Kim,60,3 / Al,50,2", "illegal", "Al has 50 and Kim"),
        ("Player,Score,Place / Jo,70,2 / Kim,60,3", "illegal", "nobody first"),
        ("Player,Score,Win / Jo,70,x / Kim,60,x", "illegal", "contradicts"),
        ("Player,Score,Win / Jo,60,x / Kim,60.5,", "illegal", "contradicts"),
        ("Player,Score,Win,Resigned / Jo,70,x,x / Kim,60,,", "illegal", "Jo forfeits"),
        ("Winner,Loser,Winner score,Loser score / Jo,Kim,50,60", "illegal", "contradicts"),
        ("P1,P2,Score 1,Score 2,Winner / Jo,Kim,,,Jo", "illegal", "no totals"),
        ("P1,P2,Score 1,Score 2,Winner / Jo,Kim,70,60,Joe", "unreadable", 'not "Joe"'),
        ("P1,P2,Score 1,Score 2,Winner / Jo,Kim,70,70,guest2", "unreadable", 'not "guest2"'),
        ("P1,P2,Score 1,Score 2,Winner / Jo,Kim,70,,Kim", "unreadable", 'not "Kim"'),
        ("Player,Faction,Score / Jo,Nordic,70 / Kim,Saxony,", "unreadable", "whole number"),
        ("Player,Combo,Score / Jo,Nordic Militant,7 / Al,Saxony Militant,6", "unreadable", "twice"),
        ("Player,Score / Jo,70 / Kim,70.3", "unreadable", "whole number"),
        ("Player,Score / Jo,70 / Kim;80", "unreadable", "does not divide"),
        ("Home,Away,Score 1,Score 2 / Jo,Kim,70,60", "unreadable", "HEADING=player"),
        ("Player,Score,Elo / Jo,70,1500 / Kim,60,1400", "unverified", '--column "Elo=ignore"'),
        ("Player,Score,Bonus / Jo,70,0 / Kim,68,5", "unverified", '"Bonus=ignore"'),
        ("Player,Score,Bid,Score / Jo,70,5,65 / Kim,60,0,60", "unverified", '"#4=ignore"'),
        ("1st place,Score,2nd place,Score / Jo,50,Kim,60", "illegal", "contradicts"),
        ("P1,P2,Score 1,Score 2,Bid,Winner / Jo,Kim,70,60,15,Kim", "illegal", '"Bid=ignore"'),
        ("Player,Raw,Bid,Net / Jo,,5,-5 / Kim,,3,-3", "illegal", "no totals"),
        ("Player,Score,Status / Jo,70,DQ / Kim,60,", "unverified", '"Status=resigned"'),
        ("Player,Game 1,Game 2,Total / Jo,7,5,12 / Kim,6,5,11", "unverified", "Game 1"),
        ("Player,Score / Jo,70 / Kim,60 / Jo,50 / Kim,55", "unreadable", "Jo is in the game twice"),
        ("Player,Score / Jo,0 / Kim,0", "illegal", "no totals"),
        (f"Game 1,,,,Game 2 / {'Player,Score,' * 4} / A,1,B,2,C,3,D,4", "unverified", "tables"),
        ("Player,Score, / Jo,70,15 / Kim,60,", "unverified", '--column "#3=ignore"'),
        ("Player,Score,Total,Own bid / Jo,70,70,15 / Kim,60,60,", "unverified", "Own bid"),
        ("P1,P2,Score 1,Score 2,Bid / Jo,Kim,70,60,15", "unverified", '"Bid=ignore"'),
        ("Player,Bid,Total / Jo,15,70 / Kim,0,60", "unverified", '--column "Total=net"'),
        ("Player,Final score,Bid / Jo,70,15 / Kim,60,0", "unverified", "before the bids or after"),
        ("Room,Player,Score / red,Jo,7 / ,Kim,6 / blue,Al,5 / ,Bo,4", "unverified", '"Room=game"'),
        ("Player,Score / Jo,7 / Kim,6 / Later / Al,5 / Bo,4", "unverified", "begin at line 5"),
        ("Player,Score,,Player,Score / Jo,70,,Al,50", "unverified", "several tables"),
        ("Player,Opponent,Score / Jo,Kim,70 / Al,Bo,50", "unverified", "opponents of Jo"),
    ],
)
def test_no_winner_rests_on_a_guess(rows, verdict, says):
    (game,) = sheet_games(rows.replace(" / ", "\n"))
    said = [each.text() for each in (*game.wrong, *game.doubts)] + [str(game.fault)]
    assert (game.verdict, says in " ".join(said)) == (verdict, True), said


def test_a_label_that_comes_back_may_be_another_game_unless_a_form_was_filled_in():
    rows = "1,A,9 / 1,B,8 / 2,C,7 / 2,D,6 / 1,E,5 / 1,F,4"
    assert outcomes(f"Table,Player,Score / {rows}") == ["unverified", "C"]
    assert outcomes(f"Table,Player,Score,Timestamp / {rows}") == ["A", "C"]
    assert outcomes("Table,Player,Score / 1,A,9 / 2,C,7 / ,D,6 / 1,B,8") == ["A", "unverified"]


def test_a_banned_pair_gets_a_remark():
    (game,) = sheet_games("Player,Combo,Score\nJo,Rusviet Industrial,70\nKim,Crimea Militant,60")
    assert [each.text()[:35] for each in game.remarks] == ["Rusviet Industrial is a banned pair"]


def test_names_and_totals_beside_the_games_may_be_standings():
    rows = "Game,Player,Score / 1,Jo,70 / 1,Kim,60 /  / Player,Points / Kim,9 / Jo,3"
    assert outcomes(rows) == ["Jo", "unverified"]


@pytest.mark.parametrize(
    ("rows", "columns", "winners"),
    [
        ("Player,Score,Handicap / Jo,70,15 / Kim,60,0", {"handicap": "penalty"}, ["Kim"]),
        ("Player,Score,Handicap / Jo,70,15 / Kim,60,0", {"#3": "ignore"}, ["Jo"]),
        ("Spieler,Punkte / Jo,70 / Kim,60", {"Spieler": "name", "Punkte": "points"}, ["Jo"]),
        ("Игрок,Очки / Jo,70 / Kim,60", {"Игрок": "joueur", "Очки": "score"}, ["Jo"]),
        ("Player,Score,Bid / Jo,70,15 / Kim,60,0", {"Score": "net"}, ["Jo"]),
        ("Player,Game 1,Game 2 / Jo,70,5 / Kim,60,6", {"Game": "score"}, ["Jo", "Kim"]),
        ("P1,P2,Cash 1,Cash 2 / Jo,Kim,6,7", {"Cash": "score"}, ["Kim"]),
        (
            "Me,You,Mine,Yours / Jo,Kim,6,7",
            {"Me": "player 1", "You": "player 2", "Mine": "score 1", "Yours": "score 2"},
            ["Kim"],
        ),
    ],
)
def test_the_organiser_names_a_column(rows, columns, winners):
    assert outcomes(rows, **columns) == winners


def test_a_pad_is_of_coins_only_where_its_totals_show_it():
    pad = ",Jo,Kim / Popularity,7,13 / Coins,22,31 / Stars,$24,$20 / Territories,15,28 / "
    pad += "Resources,8,3 / Bonus,2,0"
    assert outcomes(f"{pad} / Total,71,82") == ["Kim"]
    assert outcomes(f"{pad} / Total,71,70") == outcomes(pad) == ["unreadable"]


SEAT = st.tuples(st.integers(1, 120), st.integers(0, 30), st.sampled_from([0, 0, 5]))


@given(st.lists(st.lists(SEAT, min_size=3, max_size=3), min_size=2, max_size=4), st.randoms())
def test_every_layout_gives_the_same_totals(games, rng):
    order = rng.sample(range(4), 4)
    heads = [("Raw score", "Bid", "Penalty", "Net score")[at] for at in order]
    games = [[[(*x, x[0] - x[1] - x[2])[at] for at in order] for x in game] for game in games]
    people, numbers = ("Jo", "Kim", "Lou"), range(len(games))
    rows = [[n, who, *games[n][at]] for n in numbers for at, who in enumerate(people)]
    long = [["Timestamp", "Game", "Player", *heads]]
    long += [["noon", *row] for row in rng.sample(rows, len(rows))]
    by_game = [[f"{x} {at}" for at in "123" for x in ("Player", *heads)]]
    by_game += [[x for at, who in enumerate(people) for x in (who, *game[at])] for game in games]
    by_person = [[who, *(x for game in games for x in game[at])] for at, who in enumerate(people)]
    repeated = [["Player", *heads * len(games)], *by_person]
    numbered = [["Player", *(f"R{n + 1} {x}" for n in numbers for x in heads)], *by_person]
    net = order.index(3)
    expected = sorted([(who, x[net]) for who, x in zip(people, y, strict=True)] for y in games)
    for table in (long, by_game, repeated, numbered):
        read = sheet_games("\n".join(",".join(map(str, row)) for row in table))
        assert {game.verdict for game in read} == {"legal"}
        assert sorted(sorted((x.faction, x.total) for x in y.scores) for y in read) == expected


def test_a_garbled_sheet_gets_messages_and_never_a_traceback(effort):
    rng, verdicts = Random(0), set()
    pad = "Name,Coins,Pop,Tier,Stars,Hexes,Factory,Pairs,Total / Jo,9,1,1,1,1,x,1,19 / Al,1,8,,0,1"
    tables = [[x.split(",") for x in re.split(" / ?", rows)] for rows in (*LAYOUTS, *[pad] * 9)]
    headings = [cell for table in tables for cell in table[0]]
    cells = [cell for table in tables for row in table for cell in row] + ["", "0", "no"] * 99
    for _ in range(400 * effort):
        table = [[*row] for row in rng.choice(tables)]
        for at in rng.choices(range(len(table)), k=rng.randint(1, 5)):
            table[at][rng.randrange(len(table[at]))] = rng.choice(cells if at else headings)
        text = "\n".join(map(",".join, table))
        print(text)
        with suppress(records.UnreadableRecord):
            for game in sheet_games(text):
                verdicts.add(game.verdict)
                assert bool(game.why_not_legal("fr")) == (game.verdict != "legal")
                assert all(each.text("fr") for each in game.remarks)
    assert len(verdicts) == 4
