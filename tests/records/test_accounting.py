"""Every line and cell is notation, a remark or a title, or else keeps its game from being legal."""

import re
from pathlib import Path

import pytest

from scythe_rules import records
from scythe_rules.records.reading.reader import parse_game, raw_games
from scythe_rules.rules.cards import unknown_cards
from tests.records.games import clean, judge

FILES = Path(__file__).parents[1] / "cases" / "files"
HEAD = "players: Nordic Industrial, Rusviet Patriotic\n"
GAME = f"{HEAD}1. Nordic: produce A4 A5\n"
RIVER = "move worker C6-B6"

PLAY = f"""\
Last turn: Rusviet: {RIVER}
Last turn: Rusviet {RIVER}
Last turn: Rusviet: mvoe wroker
Kim: {RIVER}
Kim: worker C6-B6
Kim: C6-B6
Kim: gain
Kim: bolstr power
Kim (Rusviet): {RIVER}
Rusviet's turn: {RIVER}
Rusviet again: trade popularity
Rusviet ({RIVER}): gain
Correction: Rusviet traded for 2 oil instead
venue: Rusviet: {RIVER}
played: Rusviet: {RIVER}
draws: Rusviet: {RIVER}
names: Rusviet: {RIVER}
names: Rusviet: move worker C6-Z9
forfeit: Rusviet: {RIVER}
1. Rusviet: gain (then build mill at C6, edited)
1. Rusviet: gain #N/A
#REF!,#REF!
#¡REF!
[color=red]Rusviet: {RIVER}[/color]
penalty Rusviet: -5
ended: tiem
Example: Jo picks Move and sends a mech with 2 workers into Kim's farm
Example: Kim bolsters for power
Example: Kim produces on the village and the mountain
Then: Kim builds a mill
Then: Kim produces
Then: Rusviet walks a worker over the river to the farm
Later: encounter 7 option 1
Later: Kim reveals objective 14
Later: combat 5+3 vs 2
Exemple : Jo choisit Déplacement et envoie un mécha avec 2 ouvriers dans la ferme de Kim
Dernier tour : Rusviet : déplacement ouvrier C6-B6
Ensuite : Kim construit un moulin
Kim#1234: 1. Rusviet: {RIVER}
Post #3: 1. Rusviet: {RIVER}
Turn #1 Rusviet: {RIVER}
[25/12/2026, 20:31:40] Kim: 1. Rusviet: gian
[25/12/2026, 20:31:40] Kim: Rusviet: xyzzy
[25/12/2026, 20:31:40] Kim: I {RIVER} now
[25/12/2026, 20:31:40] Rusviet: xyzzy
[25/12/2026, 20:31:40] Kim: bonus: near-laks
{RIVER} at 20:31
1. Rusviet worker C6-B6
Rusviet {RIVER} please
```Rusviet moves worker C6-B6
Encounter: 7, option 1
Board check: A4 9 wood
Nordic hand: 2 5
Claim: Nordic popularity is 18
Nordic check: coins 99
Nordic coins: 99
Coins: Nordic 99
Status: Nordic has 99 coins
Status: coins 99, power 5
Jo: check Nordic: coins 99
Nordique vérification : pièces 99
Nordic position: coins 99
Final scores: Nordic 99, Rusviet 11
Final scores: Jo 99, Kim 11
Scores after round 1: Nordic 99, Rusviet 11
Final score: 99-11
Total: 99
Nordic total: 99
Summary: Nordic 99, Rusviet 11
Summary: Nordic won with $99
Jo (Nordic): 99 points
Nordic 99 - Rusviet 11
Winner: Nordic
Vainqueur : Nordique
Décompte final : Nordique 99, Rusviet 11
Structure bonus tile: near-lakes
Structure bonus tile: near-laks
Structure bonus tile: the one with the lakes
Tonight's tile: near-lakes
We drew: near-lakes
Tuile Bonus de Bâtiments : près des lacs
Cartes Usine : 3 7 9
Factory cards we saw: 3 7 9
""".splitlines()

HARMLESS = """\
weather: rain
weather: power cut at 9
food: pizza and 2 beers
snacks: 3 bags of crisps
room: B2
table: 3
location: The Old Mill, near the lake
location: we moved to the back room
mood: great game, Rusviet played well
rating: 5 stars
time: 2 hours
started: 20:30
Total time: 115 minutes
Scores: to follow
winner: gets a cake
streak: third win in a row
format: en ligne
link: https://example.org/games/12?turn=3
Game 3: the final
Nordic vs Rusviet: the rematch
Opponent: Rusviet Patriotic
Bonus round: none
Factory rush: a failure
prize: 20 dollars
moves: 42
bids: none
météo : pluie
durée : 2h30
ambiance : belle partie, Rusviet a bien joué
[25/12/2026, 20:32:00] Kim: nice move!
[25/12/2026, 20:32:00] Anna: your turn
25/12/2026, 20:32 - Messages and calls are end-to-end encrypted.
25/12/2026 20:32 - Kim : à toi de jouer
elo: Anna 950, Olga 900
Rusviet resigns — 20:31
draws: 2
names: Jo, Kim, Al
Player 1: Jo
the
61 - 48
""".splitlines()

REMARKS = f"""\
note: Rusviet should {RIVER} next
note: Rusviet: {RIVER}
event: Nordic 61, Rusviet 48 was last year
date: 25/12/2026 20:30
opening: produce, trade, move
venue: the back room, table 3
venue: moved to the Mill by the lake
lieu : la ferme
draws: explicit
# Rusviet should have moved to the village
# Speed by the third turn
# 2 moves later it was over
## Round 2
# 1. Rusviet: {RIVER}
Kim — Today at 20:31
Olga — 25/12/2026 20:31
[25/12/2026, 20:32:00] Kim: note: Rusviet: {RIVER} would be wrong
Player 2: Kim (Rusviet Patriotic)
Round 2
""".splitlines()


def kept(text):
    """The text after `loads` and `dumps`, which JSON must not change either."""
    games = records.loads(text)
    written = records.dumps(games)
    assert records.dumps([records.from_json(records.to_json(game)) for game in games]) == written
    return written


@pytest.mark.parametrize("line", PLAY)
@pytest.mark.parametrize("form", ["{game}{line}\n", "{game}{line}\n\n{game}"])
def test_game_content_is_never_passed_over(line, form):
    text = form.format(game=GAME, line=line)
    for verdicts in records.validate(text), records.validate(kept(text)):
        # A header that sets a game up belongs to the game below it.
        is_set_up = verdicts[-1].state != judge(GAME).state and verdicts[1:]
        assert is_set_up or verdicts[0].verdict != "legal"
    assert records.validate(text)[0].line in (3, None)


@pytest.mark.parametrize("line", HARMLESS)
def test_other_text_is_unread_and_kept_as_it_is(line):
    text = f"{GAME}{line}\n1. Rusviet: gain\n"
    for verdict in judge(text), judge(clean(text)):
        assert (verdict.verdict, verdict.state.turn) == ("unverified", 2)
        assert [(x.line, x.cause) for x in verdict.unchecked] == [(verdict.line, "unread")]
    assert judge(text).ignored == (3,)
    assert f"{line}\n" in kept(text)
    strict = judge(text, strict=True)
    assert (strict.verdict, strict.line) == ("unreadable", 3)


@pytest.mark.parametrize("line", REMARKS)
def test_a_remark_needs_no_mention(line):
    verdict = judge(f"{GAME}{line}\n", strict=True)
    assert (verdict.verdict, verdict.ignored, verdict.state.turn) == ("legal", (), 1)


@pytest.mark.parametrize(
    "title",
    [
        "Thursday club, table 2",
        "Nordic vs Rusviet",
        "Polania Agricultural in 14 turns",
        "Rusviet mech rush",
        "Rusviet battle report",
        "Trade fair 2026",
        "Check this out",
        "Soirée du jeudi",
        "Nordic 61, Rusviet 48 was last year",
        "Build a mill by turn 3",
        "Round 2: Nordic vs Rusviet",
        "Final: Jo vs Kim",
        "Saxony vs Nordic: 2 workers short",
    ],
)
def test_a_title_is_known_by_its_place(title):
    verdicts = records.validate(f"{title}\n{GAME}\n{title}\n{GAME}")
    assert [(x.verdict, x.ignored) for x in verdicts] == [("legal", ())] * 2
    assert kept(f"{title}\n{GAME}\n{title}\n{GAME}").count(title) == 2
    assert records.validate(f"{GAME}{title}\n{GAME}")[0].line == 3


@pytest.mark.parametrize(
    "line",
    [
        "penalty Rusviet: -5",
        "Final scores: Al 61, Bo 48",
        "bids: Al 5",
        "Kim: gain",
        "trade 2 metl",
    ],
)
def test_a_slip_between_two_gaps_is_no_title(line):
    assert [x.line for x in records.validate(f"{GAME}\n{line}\n\n{GAME}")] == [4, None]


@pytest.mark.parametrize(
    ("numbers", "line"),
    [
        *((each, None) for each in ("112233", "123456", "122334", "111111", "001122", "1-2-3-")),
        ("113344", 4),
        ("112234", 7),
        ("125678", 4),
        ("112211", 6),
        ("334455", 2),
    ],
)
def test_a_jump_in_the_round_numbers(numbers, line):
    actions = ("gain", "skip trade", "gain")
    turns = [f"{who}: {what}" for what in actions for who in ("Nordic", "Rusviet")]
    text = HEAD + "".join(f"{n} {turn}\n" for n, turn in zip(numbers, turns, strict=True))
    for verdict in judge(text), judge(clean(text).replace("\n\n", "\n")):
        assert [(x.line, x.cause) for x in verdict.unchecked] == [(line, "gap")] * bool(line)


def test_a_heading_numbers_its_round_and_a_position_may_begin_with_any():
    text = f"{HEAD}Round 1\nNordic: gain\nRusviet: gain\nRound 3\nNordic: skip trade"
    assert (judge(text).line, judge(clean(text)).unchecked[0].cause) == (6, "gap")
    assert judge(f"{HEAD}position Nordic: coins 9\n7. Nordic: gain").verdict == "legal"


@pytest.mark.parametrize("bound", [None, "MOST_DEALS_TRIED", "LONGEST_LEDGER"])
def test_a_search_for_a_deal_that_hits_its_bound(bound, monkeypatch):
    scouted = """players: Crimea Industrial, Nordic Patriotic
position Crimea: character C3, mechs C3, abilities scout, cards 2
position Nordic: character C2, cards 3 ? ?
Crimea: move character C3-C2; combat C2 1+5 vs 0+4
Nordic: bolster cards
"""
    if bound:
        monkeypatch.setattr(unknown_cards, bound, 2)
    found = [each.cause for each in judge(scouted).unchecked]
    assert found == ["cards"] * bool(bound)


def test_a_fault_names_what_was_not_read_above_it():
    verdict = judge(f"{GAME}Kim crossed over\n2. Nordic: gain\n")
    assert (verdict.rule, verdict.line) == ("turn.order", 4)
    assert "line 3, which is not read" in verdict.message


def test_a_game_with_no_turn_says_so_first():
    assert judge(HEAD).message == "no turn was found, and only the setup is legal"
    assert judge(HEAD, lang="fr").message.startswith("aucun tour")
    verdict = judge((FILES / "hash-round.scythe").read_bytes())
    assert (verdict.verdict, verdict.ignored) == ("legal", ())
    assert verdict.message.startswith("no turn")
    assert "comments read like turns" in verdict.message


def test_strict_keeps_to_the_first_line_at_fault():
    text = f"{GAME}weather: rain\n1. Rusviet: {RIVER}\nmood: bad\n"
    assert (judge(text).line, judge(text).ignored) == (4, (3, 5))
    verdict = judge(text, strict=True, keep_going=True)
    assert [each.line for each in (verdict, *verdict.further)] == [3, 4, 5]


def test_a_remark_that_was_taken_for_a_turn_is_named_at_the_fault_that_follows():
    verdict = judge(f"{GAME}Better: Rusviet: gain\n1. Rusviet: bolster power\n")
    assert (verdict.rule, verdict.line) == ("turn.order", 4)
    assert 'if line 3 is only a remark, begin it with "note:"' in verdict.message


@pytest.mark.parametrize(
    ("name", "rule", "line", "ignored"),
    [
        ("forms.csv", "move.river", 4, ("Timestamp",)),
        ("quote.scythe", "move.river", 5, ()),
        ("cell-comment.csv", "turn.sequence", 3, ()),
        ("note-as-action.csv", None, None, ()),
        ("format-breaks.scythe", None, None, ()),
        ("error-cells.csv", None, 3, ("bottom", "faction", "top")),
        ("action-columns.csv", None, 3, ("deploy", "build")),
    ],
)
def test_the_published_tables(name, rule, line, ignored):
    verdict = judge((FILES / name).read_bytes())
    assert (verdict.rule, verdict.line, verdict.ignored) == (rule, line, ignored)
    assert verdict.verdict == ("illegal" if rule else "unverified" if line else "legal")
    assert judge(kept((FILES / name).read_bytes())).verdict == verdict.verdict


def test_a_heading_can_be_given_its_meaning():
    text = f"{HEAD}round,faction,actions,second,mood\n1,Nordic,gain,build mill at A4,good\n"
    (raw,) = raw_games(text, columns={"Second": "actions", "mood": "ignore"})
    verdict = records.replay(parse_game(raw)).verdict
    assert (verdict.verdict, verdict.ignored) == ("illegal", ())


@pytest.mark.parametrize(
    ("headings", "first", "second", "ignored"),
    [
        ("notes,round,faction,actions", "check this,1,Nordic,gain", "note: odd,1,Rusviet,{}", ()),
        ("notes,faction,actions", "# usual,Nordic,gain", "#2,Rusviet,{}", ()),
        ("notes,faction,actions", '"usual,Nordic,gain', '"odd,Rusviet,{}', ()),
        ("round,faction,actions,notes", '1,Nordic,gain,"5', '1,Rusviet,{},6"', ()),
        ("round,faction,actions,notes", '1,Nordic,gain,"a\nb"', "1,Rusviet,{},,,", ()),
        ("round,faction,actions", "first,Nordic,gain", "last,Rusviet,{}", ("round",)),
        ("Round:,Faction:,Move:", "1,Nordic,gain", "1,Rusviet,{}", ()),
        ("faction,action notes,action", "Nordic,trade next,gain", "Rusviet,,{}", ()),
        ("player,faction,actions,", "Jo,Nordic,gain,x", "Anna,Rusviet,{},", ("player", "4")),
        ("faction,actions,coins,mood", "Nordic,gain,5,", "Rusviet,{},6,", ("coins",)),
        ("Horodateur;Faction;Coups", "20:30;Nordic;gain", "20:31;Rusviet;{}", ("Horodateur",)),
        ("Faction,Top-row action,Bottom-row action", "Nordic,gain # a,", "Rusviet,# b,{}", ()),
        ("", "12/25/2026 20:30:00,1,Nordic,gain", "12/25/2026 20:31:00,1,Rusviet,{}", ()),
    ],
)
def test_named_columns_are_obeyed(headings, first, second, ignored):
    text = f"{HEAD}{headings}\n{first}\n{second.format(RIVER)}\n"
    verdict = judge(text)
    assert (verdict.rule, verdict.line) == ("move.river", text.count("\n")), verdict.message
    assert verdict.ignored == ignored


@pytest.mark.parametrize(
    ("name", "cell"),
    [("reply", f"Rusviet: {RIVER}"), ("check", "coins 99"), ("end", "Nordic 99 Rusviet 11")],
)
def test_play_in_a_column_that_is_not_read_is_unverified(name, cell):
    text = f"{HEAD}round,faction,actions,{name}\n1,Nordic,gain,{cell}\n"
    verdict = judge(text)
    assert (verdict.verdict, verdict.line) == ("unverified", 3)
    assert f'the column "{name}"' in verdict.unchecked[0].message
    assert kept(text).count(cell) == 1


def test_half_a_turn_that_slid_under_notes_is_reported():
    row = f"{HEAD}round,faction,actions,notes\n1,Nordic,move hero home-A4, worker A5-D4"
    assert (judge(row).verdict, judge(row).ignored) == ("unverified", ("notes",))
    assert judge(row + ",").rule == "move.adjacent"


SOLO = "players: Saxony Industrial\n"


@pytest.mark.parametrize(
    ("between", "first", "second"),
    [
        ("gain\n\nevent: b\n", [], ["b"]),
        ("gain\nevent: b\n", [], ["b"]),
        ("gain\n\nevent: b\n\n", [], ["b"]),
        ("gain\nevent: a\n\nTitle\nevent: b\n# c\n", ["a"], ["b"]),
        ("event: a\n", ["a"], []),
        ("\nevent: a\n\nevent: b\n", ["a"], ["b"]),
    ],
)
def test_a_header_above_a_later_game_is_its_own(between, first, second):
    games = records.loads(SOLO + between + SOLO)
    assert [[text for _, text in game.headers] for game in games] == [first, second]
    assert records.loads(records.dumps(games)) == games


@pytest.mark.parametrize("gap", ["", "\n"])
def test_so_is_what_sets_it_up(gap):
    setup = "Structure bonus tile: near-lakes\nposition: mill G1\nfactory: 3 7\n"
    verdicts = records.validate(f"{SOLO}gain\n{gap}{setup}{SOLO}check: score 10\n")
    assert [(x.verdict, x.state.bonus) for x in verdicts] == [
        ("legal", None),
        ("legal", "near-lakes"),
    ]


@pytest.mark.parametrize(
    "stored",
    [
        "Final scores: Nordic 99, Rusviet 11\nresult: Nordic 9, Rusviet 3",
        "Better: Rusviet: gain\nunfinished-turn: move\nThen: Nordic: gain",
        "Rusviet: trade for oil at C6",
        "\nposition: coins 9\nplayers: Saxony Industrial, Crimea Patriotic",
        "Polania Republic: a fine faction",
        "en khanat criméen: jamais",
        "plan: soutien 2 points de puissance",
        "#1: players: Saxony Industrial",
        "Timestamp,Round,Faction,Actions\n12/25/2026 20:30:00,1,Rusviet,gian",
        "round,faction,top,bottom\n1,Rusviet,gain # usual,bild",
        'round,faction,actions,notes\n1,Rusviet,gain,"usual\n2,Nordic,gian,',
        "\nClub night\nNordic 61, Rusviet 48\nplayers: Saxony Industrial",
        "players: Saxony Industrial\n\nbonus: in-a-row\n" + HEAD + "bonus: near-lakes",
    ],
)
def test_what_a_release_opened_still_opens_whole(stored):
    written = records.dumps(records.loads(GAME + stored))
    last = re.findall(r"\w+", stored)[-1]
    assert last in written
    rows = stored.split("\n")
    has_headings = "actions" in rows[0].lower() or "bottom" in rows[0]
    assert len(re.findall(".+", written)) == 2 + len([*filter(None, rows)]) - has_headings


def test_a_header_with_play_in_it_is_still_among_the_headers():
    (game,) = records.loads(f"{GAME}Winner: Al\nat 20:31: tea")
    assert game.headers == (("Winner", "Al"), ("at 20", "31: tea"))


def test_a_stored_document_is_one_game_whatever_its_headers_say():
    document = records.to_json(records.loads(f"{GAME}rematch: soon")[0])
    game = records.from_json(document.replace("soon", HEAD.strip()))
    assert records.replay(game).verdict.line == 3


def test_a_stored_comment_that_is_now_a_correction():
    document = records.to_json(records.loads(f"{GAME}# later")[0])
    game = records.from_json(document.replace("# later", "correct Nordic: coins 1"))
    assert records.replay(game).verdict.unchecked[0].cause == "correction"


def test_a_stored_header_that_numbers_a_player():
    game = records.from_json((FILES / "stored-player-header.json").read_text("utf-8"))
    assert records.dumps(game) == f"Player 1: Jo\n{HEAD}\n1. Nordic: gain\n"


@pytest.mark.parametrize("form", ["{seats}{game}", "{head}{seats}1. Nordic: gain"])
def test_numbered_seats_beside_the_players_begin_no_game(form):
    seats = "Player 1: Jo (Nordic Industrial)\nPlayer 2: Kim (Rusviet Patriotic)\n"
    text = form.format(seats=seats, game=GAME, head=HEAD)
    for verdict in judge(text), judge(clean(text)):
        assert (verdict.verdict, verdict.names) == ("legal", {"nordic": "Jo", "rusviet": "Kim"})


def test_a_slip_in_plain_notation_keeps_a_record_from_loading():
    from scythe_rules.records.faults import UnreadableRecord  # As a released manual shows it.

    with pytest.raises(UnreadableRecord, match="line 3: unknown word"):
        records.loads(f"{GAME}1. Rusviet: gian")
