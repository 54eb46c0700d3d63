"""Bids, adjustments and called endings, as they are written and as they are recorded."""

import pytest

import scythe_rules as sr
from scythe_rules import records
from tests.records.games import clean, judge, stopped_anywhere, told

HEAD = "players: Saxony Industrial (Jo), Nordic Agricultural (Kim)\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Bids: black $20; Nordic - 3", "bids: Saxony 20, Nordic 3"),
        ("enchères : Saxonie 20 et Nordique 0", "bids: Saxony 20, Nordic 0"),
        ("bids: Jo 20, Kim 1", "bids: Saxony 20, Nordic 1"),
        ("adjust Saxony: 2", "adjust Saxony: +2"),
        ("Ajustement Saxonie : \u22122 pièces", "adjust Saxony: -2"),
        ("adjust Nordic: -$3", "adjust Nordic: -3"),
        ("ended: on time", "ended: time"),
        ("Fin de partie : temps écoulé", "ended: time"),
        ("fin : Nordique abandonne", "ended: Nordic resigns"),
        ("fin : abandon de Saxonie", "ended: Saxony resigns"),
        ("ended: Kim resigned", "ended: Nordic resigns"),
        ("ended: by resignation (Nordic)", "ended: Nordic resigns"),
    ],
)
def test_ways_to_write_them(written, meant):
    assert clean(HEAD + written) == f"{HEAD}{meant}\n"
    assert judge(HEAD + written, strict=True).verdict == "legal"


@pytest.mark.parametrize(
    ("written", "total"),
    [
        *((each, -5) for each in (" -5", ": -5", " \u22125", " (-5)", " -$5", " $-5", " - -5")),
        *((each, 5) for each in (" - 5", "-5", " \u2013 5", "- 5")),
    ],
)
def test_a_dash_is_a_sign_only_where_it_touches_the_number_alone(written, total):
    text = records.dumps(records.loads(f"{HEAD}result: Saxony{written}"))
    assert text.endswith(f"result: Saxony {total}\n")


@pytest.mark.parametrize(
    "line",
    [
        "ended: at midnight",
        "ended: 23:40",
        "ended: just in time for the last bus",
        "bids: none this week",
        "bids: closed at 8",
        "game: 3",
    ],
)
def test_text_that_is_nothing_like_the_form_is_an_unread_header(line):
    (game,) = records.loads(f"{HEAD}{line}\nSaxony: gain\n{line}")
    assert game.headers == (tuple(line.split(": ")),) * 2
    verdict = records.replay(game).verdict
    assert (verdict.verdict, verdict.finished, verdict.ignored) == ("unverified", False, (2, 4))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("bids: Saxny 20", 'did you mean "saxony"'),
        ("bids: Saxony 20, Nordc 3", 'did you mean "nordic"'),
        ("bids: Saxony", "expected a number"),
        ("bids: Al 20, Bo 3", 'unknown word "Al"'),
        ("bidz: Saxony 20", 'did you mean "bid'),
        ("bids Saxony: 20", 'as in "bids: Saxony 20"'),
        ("adjust Saxny: -2", 'as in "adjust Saxony: -2"'),
        ("ajust Saxony: -2", 'did you mean "adjust"'),
        ("adjust: Saxony -2", 'as in "adjust Saxony: -2"'),
        ("adjust Saxony: a bit", 'unknown word "bit"'),
        ("ended: Nordc resigns", 'did you mean "nordic"'),
        ("ended: Nordic resings", 'did you mean "resigns"'),
        ("ended: resignation", "expected a faction"),
        ("ended: timee", 'did you mean "time"'),
        ("Saxony: gain\nbids: Saxony 20", "before the first turn"),
        ("ended: time\nended: time", "given twice"),
    ],
)
def test_a_near_miss_is_a_fault_of_a_record_that_still_loads(line, says):
    (game,) = records.loads(HEAD + line)
    verdict = records.replay(game).verdict
    assert verdict.verdict in ("unreadable", "unverified")
    assert verdict.line == 2 + line.count("\n")
    assert says in told(verdict)
    assert records.dumps(game).endswith(line.rpartition("\n")[2] + "\n")


def test_a_slip_in_a_ruling_costs_no_turn():
    text = f"{HEAD}Saxony: gain\nadjust Nordic: much\nNordic: gain\ncheck Nordic: coins 1"
    assert [each.line for each in judge(text, keep_going=True).further] == [5]


@pytest.mark.parametrize("seed", range(12))
def test_rulings_are_recorded(seed):
    start, moves, last = stopped_anywhere(seed, 70)
    first = last.players[0].faction
    end = last if last.is_over else sr.resign(last, first) if seed % 2 else sr.call_time(last)
    end = sr.adjust(end, first, -200)
    game = records.from_moves(start, moves, end=end)
    assert records.loads(records.dumps(game)) == [game]
    assert judge(records.dumps(game), strict=True).state == end
    with pytest.raises(ValueError, match="do not lead to"):
        records.from_moves(start, moves[:-5], end=end)


def test_a_match_with_bids_and_rulings_is_stored_as_a_record():
    pairs = [("saxony", "industrial"), ("nordic", "agricultural")]
    match = sr.Match(sr.new_game(pairs, seed=1, bids={"saxony": 20}))
    match.adjust("nordic", 1)
    match.push_turn("gain")
    match.call_time()
    text = match.dumps()
    assert "\nbids: Saxony 20\n" in text
    assert text.endswith("gain\nended: time\nresult: Nordic 12, Saxony -11\n")
    assert "\nadjust Nordic: +1\n" in text
    assert sr.Match.loads(text).state == match.state


@pytest.mark.parametrize("ending", ["", "ended: time\n", "ended: Jo resigns\n"])
@pytest.mark.parametrize("who", ["Jo", "Saxony took too long"])
def test_who_forfeits_is_last(who, ending):
    verdict = judge(f"{HEAD}position Saxony: coins 50\nSaxony: gain\n{ending}forfeit: {who}")
    assert (verdict.verdict, sr.score(verdict.state)[-1].faction) == ("legal", "saxony")


@pytest.mark.parametrize("lines", ["forfeit: Al", "ended: Kim resigns\nforfeit: Jo"])
def test_a_forfeit_that_cannot_be_applied_is_unread(lines):
    assert judge(HEAD + lines).verdict == "unverified"


@pytest.mark.parametrize("sum_", ["24 - 20 = 5", "26 - 21 = 5", "25 - 0 = 25 - 20"])
def test_a_total_that_is_worked_out_is_checked_whole(sum_):
    text = f"{HEAD}bids: Jo 20\nposition Jo: coins 21\nended: time\nresult: Kim 11, Jo "
    assert judge(text + "25 - 20 = 5").verdict == "legal"
    assert judge(text + sum_).is_refused
