import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import pytest

import scythe_rules as sr
from scythe_rules import bots, records
from tests.optional import need

EXAMPLES = Path(__file__).parents[2] / "examples"
HEAD = "game,player,faction,mat,coins,popularity,stars,territories,resources,bonus,bid\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stats_of(text, **options):
    Path("games").write_text(text, "utf-8")
    return records.stats("games", **options)


def sheet(*rows):
    """Each row is a game, a player, a faction, a mat, coins and a bid."""
    return HEAD + "".join("{},0,0,0,0,0,{}\n".format(*row.rsplit(",", 1)) for row in rows)


def remarks(stats):
    return {remark.message: remark.games for remark in stats.remarks}


def named(stats):
    return {why: [str(x.place) for x in found] for why, found in stats.left_out.items() if found}


@pytest.fixture(scope="module")
def arena():
    played = []
    standings = bots.arena(["greedy"] * 3, games=4, seed=2, on_game=played.append, records=True)
    return standings, "\n".join(outcome.record for outcome in played)


def test_the_records_of_an_arena_give_its_standings(arena):
    standings, text = arena
    stats = stats_of(text)
    assert (stats.games, stats.rounds.median) == (4, standings.median_rounds)
    for ours, theirs in ((stats.factions, standings.factions), (stats.mats, standings.mats)):
        assert [(x, str(y), y.mean_score) for x, y in ours.items()] == [
            (x, str(y), y.mean_score) for x, y in theirs.items()
        ]
    with ThreadPoolExecutor(2) as executor:
        assert stats_of(text, executor=executor) == stats


def test_stars_are_placed_when_the_events_say(arena):
    by_goal, by_order = {}, {}
    for replay in map(records.replay, records.loads(arena[1])):
        state = replay.start
        for turn in replay.turns:
            number = state.round
            for move in turn.moves:
                for event in sr.events(state, move):
                    if isinstance(event, sr.event_types.StarPlaced):
                        by_goal.setdefault(event.star, []).append(number)
                        by_order.setdefault(str(event.count), []).append(number)
                state = sr.apply(state, move)
    stats = stats_of(arena[1])
    for ours, told in ((stats.stars, by_goal), (stats.star_order, by_order)):
        assert {name: (x.count, x.least, x.median, x.most) for name, x in ours.items()} == {
            name: (len(x), min(x), median(x), max(x)) for name, x in told.items()
        }
    assert list(stats.star_order) == list("123456")


def test_wins_places_and_bids():
    stats = stats_of(
        sheet(
            *("1,Jo,Nordic,Industrial,30,20", "1,Kim,Saxony,Militant,15,0"),
            *("2,Jo,Nordic,Militant,9,0", "2,Kim,Crimea,,9,0", "2,Lou,,,1,0"),
            *("3,Jo,Saxony,Militant,2,5", "3,Lou,Nordic,Industrial,0,0"),
        )
    )
    assert (stats.games, stats.shared_wins, stats.rounds, stats.stars) == (3, 1, None, {})
    assert [(name, row.wins, row.shared) for name, row in stats.players.items()] == [
        ("Kim", 1.5, 1),
        ("Lou", 1, 0),
        ("Jo", 0.5, 1),
    ]
    jo = stats.players["Jo"]
    assert (jo.mean_score, jo.mean_place, jo.mean_bid) == (16 / 3, 5 / 3, 12.5)
    assert (stats.factions["crimea"].mean_bid, stats.factions["crimea"].score_margin) == (
        None,
        None,
    )
    assert {name: (row.games, row.wins) for name, row in stats.pairs.items()} == {
        "nordic industrial": (2, 1),
        "nordic militant": (1, 0.5),
        "saxony militant": (2, 1),
    }
    assert [message[:13] for message in remarks(stats)] == ["A tie goes by"]
    assert "The win is shared in 1 game," in str(stats)


def test_a_person_is_one_in_any_letter_case_but_not_with_another_accent():
    names = ("Zoé Li", "ZOE\u0301  LI", "zoé\xa0li", "Zoe Li")
    rows = (
        f"{n},{who},,,{n + x},0" for n, y in enumerate(names) for x, who in enumerate((y, "Al"))
    )
    stats = stats_of(sheet(*rows))
    assert {name: x.games for name, x in stats.players.items()} == {
        "Al": 4,
        "Zoé Li": 3,
        "Zoe Li": 1,
    }
    assert sum('is taken to be "Zoé Li"' in each for each in remarks(stats)) == 2


def test_a_seat_without_a_name_counts_for_its_faction_alone():
    record = (EXAMPLES / "league" / "round-1.scythe").read_text("utf-8")
    Path("a").write_text(record.replace("Jo, Kim, Lou", "Crimea Kim"))
    Path("b").write_text(sheet("1,Crimea,,,3,0", "1,Nordic,Nordic,,2,0"))
    stats = records.stats("a", Path("b"))
    assert (list(stats.players), stats.factions["crimea"].games) == (["Kim"], 2)
    assert remarks(stats) == {"A seat that names no person counts only for its faction and mat.": 2}


def test_whatever_is_not_counted_is_named():
    shutil.copytree(EXAMPLES / "league", "event/early")
    for name in ("mistake.scythe", "event.csv", "sheet.csv"):
        shutil.copy(EXAMPLES / name, "event")
    shutil.copytree("event/early", "event/.backup")
    Path("event/empty.scythe").touch()
    Path("event/typo.SCYTHE").write_text("players: Nordic Industrial\nNordic: prodcue")
    Path("event/link").symlink_to("early")
    Path("nothing").mkdir()
    stats = records.stats("event", "event/event.csv", "nothing", "missing")
    assert stats.games == 4
    assert named(stats) == {
        "illegal": ["event/mistake.scythe:10"],
        "unfinished": ["event/early/round-3.scythe:2"],
        "unreadable": ["event/typo.SCYTHE:2"],
        "no_game": ["event/empty.scythe", "nothing", "missing"],
        "not_read": ["event/.backup", "event/link", "event/sheet.csv"],
    }
    assert stats.left_out["illegal"][0].rule == "move.river"
    assert all(f"  {place}: " in str(stats) for found in named(stats).values() for place in found)


def test_a_sheet_in_unknown_words_is_told_what_to_name():
    text = "Spieler,Punkte,Runden\nJo,50,17\nKim,40,17"
    (file,) = stats_of(text).left_out["no_game"]
    assert '--column "HEADING=player"' in file.message
    stats = stats_of(text, columns={"Spieler": "player", "Punkte": "score", "Runden": "rounds"})
    assert (stats.players["Jo"].wins, stats.rounds.median) == (1, 17)
    with pytest.raises(ValueError, match="HEADING=MEANING"):
        stats_of(text, columns={"Spieler": "plyer"})


def test_a_copy_counts_only_on_trust_and_remarks_are_gathered():
    text = (EXAMPLES / "game.scythe").read_text("utf-8") * 7
    stats = stats_of(text)
    assert (stats.games, len(stats.left_out["unverified"])) == (1, 6)
    assert "games:88: game 2: It repeats game 1 of games:1" in str(stats)
    stats = stats_of(text, trust=True)
    assert (stats.games, stats.players["greedy"].games) == (7, 28)
    assert Counter(remarks(stats).values()) == {7: 1, 6: 1}
    assert "games:1, games:88, games:175, games:262, games:349 and 2 more" in str(stats)


@pytest.mark.parametrize(("coins", "games"), [(5, 0), (50, 1)])
def test_an_unknown_bonus_matters_only_where_it_could_change_the_winner(coins, games):
    record = (
        "players: Saxony Industrial (Jo), Crimea Agricultural (Kim)\n"
        "position Saxony: coins 1, mill F1, mine G1, monument F2\n"
        f"position Crimea: coins {coins}\nSaxony: gain\nended: time"
    )
    rows = f"player,coins,pop,stars,hexes,resources\nJo,1,0,0,0,0\nKim,{coins},0,0,0,0"
    for text in (record, rows):
        assert (stats_of(text).games, stats_of(text, trust=True).games) == (games, 1)


def test_a_game_of_one_is_nobodys_win_even_on_trust():
    stats = stats_of(sheet("1,Jo,,,5,0"), trust=True)
    assert (stats.players, named(stats)) == ({}, {"unverified": ["games:2"]})


@pytest.mark.parametrize(
    ("name", "other", "is_near"),
    [
        *(("Zoé", "Zoe", True), ("Jon", "John", True), ("Kim", "Kim L.", True)),
        *(("Marie", "Maire", True), ("Tim", "Kim", False), ("Jo Smith", "Jo Brown", False)),
        ("guest1", "guest2", False),
    ],
)
def test_names_that_nearly_match_get_a_remark(name, other, is_near):
    stats = stats_of(sheet(f"1,{name},,,5,0", "1,X,,,1,0", f"2,{other},,,6,0", "2,X,,,2,0"))
    assert (len(stats.players), any("two people" in x for x in remarks(stats))) == (3, is_near)


def test_a_hidden_tab_is_named():
    need("python_calamine")
    stats = records.stats(EXAMPLES.parent / "tests" / "cases" / "results" / "hidden-tab.xlsx")
    assert list(remarks(stats)) == ['The tab "Example" is hidden, and is not read.']


def test_a_game_that_is_called_or_resigned_is_finished():
    game = (
        "players: Saxony Industrial (Jo), Nordic Agricultural (Kim)\nbonus: near-lakes\n{}\n"
        "Saxony: gain\nNordic: gain\n{}\n"
    )
    stats = stats_of(
        game.format("", "ended: time")
        + game.format("bids: Nordic 20", "ended: time")
        + game.format("", "Saxony: bolster power\nended: Nordic resigns")
    )
    assert (stats.games, named(stats)) == (3, {})
    assert {name: (x.wins, x.mean_bid) for name, x in stats.players.items()} == {
        "Jo": (2, 0),
        "Kim": (1, 20),
    }
    assert {name: (x.count, x.most) for name, x in stats.endings.items()} == {
        "time": (2, 1),
        "resignation": (1, 2),
    }
    assert "all games" in str(stats)


def test_corrections_and_turns_that_were_not_written_down_get_a_remark():
    stats = stats_of(
        "players: Saxony Industrial (Jo), Nordic Agricultural (Kim)\nbonus: near-lakes\n"
        "Saxony: gain\nNordic: ?\ncorrect Nordic: coins 20\nSaxony: bolster power\nended: time"
    )
    assert (stats.players["Kim"].wins, stats.players["Kim"].mean_score) == (1, 24)
    for said, part in zip(remarks(stats), ("passes over a turn", "corrects"), strict=True):
        assert part in said


def test_a_game_from_a_position_has_no_length():
    stats = stats_of(
        "players: Saxony Industrial (Jo), Nordic Militant (Kim)\n"
        "position Saxony: power 14, stars combat combat combat combat combat\nSaxony: bolster power"
    )
    assert (stats.games, stats.rounds, stats.stars) == (1, None, {})
    for said, part in zip(remarks(stats), ("position", "bonus"), strict=True):
        assert part in said
