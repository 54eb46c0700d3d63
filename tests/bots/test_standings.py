from scythe_rules import Faction, Mat
from scythe_rules.bots import Forfeit, Outcome, Seat
from scythe_rules.bots.standings import Tally


def outcome(number, totals, places, turns=41, finished=True, forfeit=None):
    seats = tuple(map(Seat, "ab", Faction, Mat, totals, places))
    return Outcome(number, seats, turns, finished, forfeit, None, 0)


def standings_of(outcomes):
    tally = Tally()
    for each in outcomes:
        tally.add(each)
    return tally.standings()


def forfeited(number):
    return outcome(number, (9, 1), (2, 1), 3, False, Forfeit(number, "a", Faction.NORDIC, "\x1b!"))


GAMES = [
    outcome(1, (70, 50), (1, 2)),
    outcome(2, (60, 60), (1, 1), turns=48),
    outcome(3, (1, 9), (2, 1), turns=2, finished=False),
    forfeited(4),
    forfeited(5),
]


def test_games_are_added_up():
    standings = standings_of(GAMES)
    assert (standings.games, standings.stopped) == (5, 1)
    assert (standings.median_rounds, standings.median_winning_score) == (22.5, 65)
    assert list(standings.bots) == ["b", "a"]
    row = standings.bots["a"]
    assert (row.games, row.wins, row.rate, row.mean_score) == (5, 1.5, 0.3, 29.8)
    assert row == standings.factions["nordic"] == standings.mats["industrial"]
    assert str(row) == "30.0% of 5 games (7.3% to 70.1%)"


def test_the_order_of_the_games_does_not_matter():
    assert repr(standings_of(GAMES)) == repr(standings_of(reversed(GAMES)))


def test_the_table():
    lines = str(standings_of(GAMES)).splitlines()
    assert lines[0] == "Games: 2 finished, 2 forfeited, 1 stopped at the turn limit."
    assert lines[4:7] == [
        "bot          games   wins    rate     95% interval  mean score",
        "b                5    3.5   70.0%   29.9% -  92.7%        24.2",
        "a                5    1.5   30.0%    7.3% -  70.1%        29.8",
    ]


def test_many_forfeits_are_summed_up_and_printable():
    text = str(standings_of(map(forfeited, range(1, 9))))
    assert "Medians" not in text
    assert "Forfeits by a: 8" in text
    assert text.endswith("  game 5, as nordic: \N{REPLACEMENT CHARACTER}!\n  and 3 more")
