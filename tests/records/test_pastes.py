"""Chats, forum posts, and seats, totals and openings as people write them."""

import re

import pytest

from scythe_rules import records
from scythe_rules.notation import entries, patterns
from tests.records.games import clean, judge

LINES = [
    ("Jo", "players: Nordic Industrial, Rusviet Patriotic"),
    ("Anna", "bonus: near-lakes"),
    ("Jo", "1. Nordic: produce A4 A5"),
    ("Anna", "good luck"),
    ("Anna", "1. Rusviet: trade 2 oil at C6"),
    ("Jo", "check Nordic: coins 4"),
    ("Jo", "Nordic: gain"),
]
CHATS = {
    "WhatsApp, iOS": "\u200e[25/12/2026, 20:31:05] {}: {}",
    "WhatsApp, iOS, American": "[12/25/26, 8:31:05\u202fPM] ~\u202f{} \U0001f3b2: {}",
    "WhatsApp, edited": "[25/12/2026, 20:31:05] {}: {} \u200e<This message was edited>",
    "WhatsApp, a number": "[25.12.26, 20:31:05] \u202a+33 6 12 34 56 78\u202c: {1}",
    "WhatsApp, Android": "25/12/2026, 20:31 - {}: {}",
    "WhatsApp, Android, American": "12/25/26, 8:31 p. m. - {} Smith: {}",
    "WhatsApp, French": "25/12/2026 à 20:31 - {} : {}",
    "WhatsApp, web": "[20:31, 25/12/2026] {}: {}",
    "Discord": "{} — Today at 8:31 PM\n{}",
    "Discord, French": "{} — Aujourd\u2019hui à 20:31\n{} (modifié)",
    "Discord, on three lines": "{}\n — \n25/12/2026 20:31\n{}",
    "Discord, compact": "[20:31]{}: {}",
    "Discord, exported": "[25-Dec-26 08:31 PM] {}#1234\n{}\n",
    "Discord, with a tag": "[20:31] {}#1234: {}",
    "Telegram": "{}, [25.12.2026 20:31]\n{}\n",
    "Slack": "{}  [8:31 PM]\n{}",
    "IRC": "20:31 <{}> {}",
    "a log": "2026-12-25T20:31:05Z {}: {}",
    "names alone": "Dr {} Smith: {}",
    "a forum": '[quote="{}"]{}[/quote]',
    "a forum, on three lines": "[q={}]\n[b]{}[/b]\n[/q]",
    "a forum, as shown": "{} wrote:\n> {}",
    "a forum, French": "{} a écrit :\n{}",
    "mail": "On Fri, 25 Dec 2026 at 20:31, {} wrote:\n>> {}",
}


@pytest.mark.parametrize("name", CHATS)
def test_a_paste_is_read_as_the_game_in_it(name):
    text = "".join(CHATS[name].format(*line) + "\n" for line in LINES)
    expected = judge("\n".join(line for _, line in LINES if ":" in line))
    for verdict in judge(text), judge(clean(text)):
        assert (verdict.verdict, verdict.state) == ("unverified", expected.state)
    assert clean(text).count("Anna") == text.count("Anna")
    assert "good luck" in clean(text)
    said = [line for line in LINES if ":" in line[1]]
    quiet = "".join(CHATS[name].format(*line) + "\n" for line in said)
    named = quiet.replace("Industrial", "Industrial (Jo)").replace("Patriotic", "Patriotic (Anna)")
    assert judge(named if name == "Discord, on three lines" else quiet).unchecked == ()
    wrong = text + CHATS[name].format("Anna", "2. Rusviet: move worker C6-B6")
    assert judge(wrong).rule == "move.river"


def test_a_turn_is_its_sender_s_if_the_seats_name_them():
    text = """players: Nordic Industrial (Jo), Rusviet Patriotic (Anna)
[20:31] Jo: produce A4 A5
[20:32] Anna: gain
2. Jo: gain
"""
    assert clean(text).endswith(
        "Nordic: produce A4 A5  # [20:31] Jo:\nRusviet: gain  # [20:32] Anna:\n2. Nordic: gain\n"
    )
    assert judge(text + "[20:33] Jo: bolster power").rule == "turn.order"
    assert judge(text + "Anna — Today at 20:33\nbolster power").state.turn == 4
    assert "starts with its faction" in judge(text + "[20:33] Al: bolster power").message


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ("\n- Saxony Empire/Agricultural\n- Nordic Kingdoms/Engineering", ""),
        (" 2\n\n1. Jo: Saxony, Agricultural  # first\n\n2. Kim: Nordic, Engineering", "Jo,Kim"),
        ("\nPlayer 1: Saxony Agricultural\nPlayer 2: Nordic Engineering", ""),
        (" Saxony Agricultural - Jo, Nordic Engineering - Kim", "Jo,Kim"),
        (" Saxony Agricultural (Anna), Nordic Engineering (Mat)", "Anna,Mat"),
        (" Jo (Saxony, Agricultural) vs Kim Lee (Nordic, Engineering)", "Jo,Kim Lee"),
        (" Jo plays Saxony with the Agricultural mat and An as Nordic Engineering", "Jo,"),
        (" Saxony (black) Agricultural, Red - Nordic - Engineering", "black,Red"),
        (" Kim White plays Saxony Agri, Pat (Nordic Eng)", "Kim White,Pat"),
        (" Black: Agricultural, Jean-Luc; Bjorn: Engineering, @kim_7", "Jean-Luc,@kim_7"),
        (" the Saxony Empire with the Agricultural board, the Nords on Engineering", ""),
        (" Zoé joue Saxonie avec le plateau Agriculture, Nordique Ingénierie : Léo", "Zoé,Léo"),
        (" Saxony Agricultural: می\u200cشد, Nordic Engineering: 李", "می\u200cشد,李"),
        (" Saxony Agricultural, Nordic Engineering\nnames: Jo, Anna", "Jo,Anna"),
        (" Saxony Agricultural, Nordic Engineering\nnames: Nordic Kim, Saxony Jo", "Jo,Kim"),
        (" Saxony Agricultural, Nordic Engineering\nnames: Kim (blue), Olga (black)", "Olga,Kim"),
        (" Saxony Agricultural, Nordic Engineering\nnames: Saxony mcts:200", "mcts:200"),
        (" Saxony Agricultural, Nordic Engineering\nnames: Jo, Kim, Al", ""),
    ],
)
def test_seats(seats, names):
    text = f"players:{seats}\nNordic: gain\n"
    (game,) = records.loads(text)
    assert game.players == (("saxony", "agricultural"), ("nordic", "engineering"))
    expected = {
        f: name for (f, _), name in zip(game.players, names.split(","), strict=False) if name
    }
    assert game.names == expected
    assert records.loads(clean(text))[0].names == expected
    assert records.from_json(records.to_json(game)).names == expected


def test_numbered_seats_need_no_header():
    (game,) = records.loads("Player 1: Saxony Agricultural (Jo)\nPlayer 2: Nordic Engineering")
    assert (len(game.players), game.names) == (2, {"saxony": "Jo"})


@pytest.mark.parametrize(
    "seats",
    [
        "Saxony Agricultural, Nordic",
        "Saxony Agricultural, Nordic Enginering - Kim",
        "Saxony Agricultural Nordik Enginering",
        "Saxony Agricultural 99",
        "\n- Saxxony Agricultural",
        "",
    ],
)
def test_a_slip_in_a_seat_is_not_taken_for_a_name(seats):
    verdict = judge(f"players: {seats}")
    assert (verdict.verdict, verdict.line) == ("unreadable", 1)


FINISHED = """players: Saxony Industrial - Jo, Nordic Agricultural - Anna
position Saxony: power 14, stars combat combat combat combat combat
Saxony: bolster power
"""


@pytest.mark.parametrize(
    "totals",
    [
        "result: Saxony ${}, Nordic $11",
        "result: Saxony {}pts, Nordic 11 pts.",
        "result: 1. Saxony Industrial = {} points, 2. Nordic (blue) = 11 VP",
        "résultat : Saxonie {} $ ; Nordique 11 PV",
        "Final scores: Jo {}, Anna 11",
        "End-game scoring: Joe (Saxony): {}, Kim (Nordic): 11",
        "Fin de partie : Saxonie {} pièces, Nordique 11 pièces",
        "Décompte final :\n1. Jo : Saxonie : {} points\n2. Anna : Nordique : 11 points",
        "result:\n**Jo** - :Saxony: Industrial: ${0} - $0 = ${0}\n**Anna**: $11 - $0 = $11",
        "**Results:**\n- Saxony: ${}\n- Nordic: $11",
        "[25/12/2026, 22:31:05] Jo: Final score: Saxony {} - Nordic 11",
    ],
)
def test_totals(totals):
    assert re.search("\nresult: Saxony 25.*, Nordic 11", clean(FINISHED + totals.format(25)))
    verdict = judge(FINISHED + totals.format(26))
    assert (verdict.rule, verdict.line) == ("record.result", 4)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Structure Bonus Tile: structures adjacent to lakes", "bonus: near-lakes"),
        ("STRUCTURE BONUS: on tunnel territories", "bonus: on-tunnels"),
        ("Tuile Bonus de Bâtiments : bâtiments alignés", "bonus: in-a-row"),
        ("Tuile bonus de construction : fermes et toundras", "bonus: on-farms-and-tundras"),
        ("Cartes Usine : 3, 7", "factory: 3 7"),
        ("Factory cards available: 3 7", "factory: 3 7"),
        ("deal: objective cards 1 14", "deal Saxony: objectives 1 14"),
    ],
)
def test_the_rulebook_s_headings(written, meant):
    assert clean(f"players: Saxony Industrial\n{written}").endswith(f"\n{meant}\n")


@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("trade 2 metal at F1 -> produce F1 G1 -> deploy speed at F1 -> gain", 3),
        ("move hero home → F1 → gain  # a comment", None),
        ("move hero home → F1 → trade pop → move hero F1 → G1", 3),
        ("1. trade pop 2. produce 3. gain $1", 3),
        ("T1: trade pop, T2: produce; T3: gain", 3),
        ("[20:31] Jo: trade pop > produce", 2),
        ("Saxony: trade pop => produce", 2),
        ("position: factory 16\nfactory → move hero F1 → gain", None),
        ("trade pop; produce", None),
    ],
)
def test_an_opening_on_one_line(line, turns):
    text = f"players: Saxony Industrial\n{line}"
    if turns is None:
        assert judge(text).verdict == "illegal"
    else:
        assert judge(text).state.turn == judge(clean(text)).state.turn == turns


def test_a_fault_in_an_opening_on_one_line_is_marked_in_its_place():
    for last, marked in ("trade pop", "trade pop"), ("bolster powr", "powr"):
        verdict = judge(f"players: Saxony Industrial\ngain → trade pop → {last}")
        assert verdict.source[slice(*verdict.span)] == marked
        assert verdict.span[1] == len(verdict.source)


@pytest.mark.parametrize(("claim", "rule"), [("Jo (Saxony)", None), ("Jo (blue)", "record.result")])
def test_a_winner_with_a_faction(claim, rule):
    verdict = judge(f"{FINISHED}winner: {claim}")
    assert (verdict.rule, verdict.unchecked) == (rule, ())


def test_a_further_header_is_one_entry(monkeypatch):
    form = entries.HeaderForm(
        "look", patterns.single(patterns.NUMBER), sets_up=False, of_a_faction=True
    )
    monkeypatch.setitem(entries.SETTINGS, "look", form)
    monkeypatch.setitem(entries.FORMS, "look", form)
    text = "players: Saxony Industrial\ngain\nlooks black: two\nlook: splendid\n"
    assert records.dumps(records.loads(text)).endswith("\nlook Saxony: 2\nlook: splendid\n")
