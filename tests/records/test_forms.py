"""Each ordinary way to write or save a record gives what the clean one gives."""

import unicodedata

import pytest

from scythe_rules import records
from tests.records.games import clean, judge, told

HEAD = "players: Nordic Industrial, Rusviet Patriotic\n"
TURNS = [
    (1, "Nordic", "produce A4 A5"),
    (1, "Rusviet", "trade 2 oil at C6"),
    (2, "Nordic", "gain"),
    (2, "Rusviet", "move character home-D7, worker D7-D6; upgrade move to deploy paying 2 C6"),
    (3, "Nordic", "move character home-A4"),
]
GAME = (
    HEAD + "bonus: near-lakes\n# métal\n" + "".join("{}. {}: {}\n".format(*turn) for turn in TURNS)
)


def rows(template, header=""):
    return header + "".join(template.format(*turn) + "\n" for turn in TURNS)


SAVED = {
    "mark": GAME.encode("utf-8-sig"),
    "utf-16": GAME.encode("utf-16"),
    "utf-32": GAME.encode("utf-32"),
    "windows-1252": GAME.replace("-D", "\N{EN DASH}D").encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", GAME),
    "crlf": GAME.replace("\n", "\r\n").encode(),
    "cr": GAME.replace("\n", "\r"),
    "end of file mark": GAME + "\x1a",
    "tabs": GAME.replace(" ", "\t"),
    "hard spaces": GAME.replace(" ", "\N{NO-BREAK SPACE}").replace(":", "\u202f:"),
    "arrows": GAME.replace("-D", " \N{RIGHTWARDS ARROW} D").replace("; ", " -> "),
    "blank rows": GAME.replace("\n", "\n \n\n"),
    "upper case": GAME.upper(),
    "title": "Game 3: the final\nNordic vs Rusviet\n1. Club night\nTrade opening\n====\n" + GAME,
    "fenced": f"```text\n{GAME}```\n",
    "bullets": HEAD + rows("* **Turn {}** **{}:** {}."),
    "quoted": HEAD + rows("> {}) {} - {}"),
    "names": HEAD + rows("T{} {} (Alex): {}"),
    "headings": HEAD + rows("Round {}\n{}: {}"),
    "csv": '"'
    + HEAD.strip()
    + '",,\nbonus: near-lakes,,\n,,\n'
    + rows('{},{},"{}"', "Round,Faction,Actions\n"),
    "csv, headers in cells": 'players:,"Nordic Industrial, Rusviet Patriotic",\n'
    + rows('"{}","{}","{}"'),
    "csv, unquoted": HEAD + rows("{},{},{}"),
    "semicolons": "sep=;\n" + HEAD.strip() + ";;\n" + rows("{};{};{}", "Tour;Faction;Actions\n"),
    "tsv": "players\tNordic Industrial\tRusviet Patriotic\n" + rows("{}\t{}\t{}"),
    "other columns": HEAD + rows('{1},nice,"{2}",{0}.0', "player,notes,actions,turn\n"),
    "line breaks in a cell": HEAD
    + rows('{},{},"{}"', "round,faction,actions\n").replace("; ", "\n"),
    "top and bottom": HEAD
    + rows("{}\t{}\t{}", "round\tfaction\ttop\tbottom action\n").replace("; ", "\t"),
    "markdown table": HEAD
    + rows("| {} | {} | {} |", "| round | faction | actions |\n|--|--|--|\n"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it(name):
    verdict, expected = judge(SAVED[name]), judge(GAME)
    assert (verdict.rule, verdict.message) == (expected.rule, expected.message)
    assert verdict.rule == "turn.section"
    assert verdict.state.players == expected.state.players
    assert verdict.state.resources == expected.state.resources


POSITION = """players: Nordic Industrial, Crimea Agricultural
options: bribes
position Nordic: mechs C3, abilities speed, workers A4 A4 C3, factory 16, objectives 12 8, coins 30
position Crimea: character C2
position board: A4 3 oil 3 metal 3 wood 4 food, C3 1 wood
"""


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Nords: gain 1 coin.", "gain"),
        ("blue: bolster for 2 power", "bolster power"),
        ("Bjørn: bolster 1 power", "bolster power; Nordic declines 1 power"),
        ("Nordic: bolster cards, draws 4", "bolster cards; Nordic draws 4"),
        ("Nordic: trade(iron + lumber) at C3", "trade metal wood at C3"),
        ("Nordic: trade for two oil -> C3", "trade 2 oil at C3"),
        (
            "Nordic: trade pop + recruit upgrade for money",
            "trade popularity; enlist upgrade for coins paying 4 A4",
        ),
        ("Nordic: enlist recruit build for 2 pop", "enlist build for popularity paying 4 A4"),
        ("Nordic: produce", "produce A4 C3"),
        ("Nordic: produce at the forest, forest", "produce A4 C3"),
        ("Nordic: produce(A4=1, C3=0)", "produce A4=1"),
        ("Nordic: move hero from home to A5", "move character home-A5"),
        ("Nordic: move hero to the tundra", "move character home-A5"),
        ("Nordic: move hero from the Nordic base to A5", "move character home-A5"),
        ("Nordic: move worker at C3 to the Factory", "move worker C3-D4"),
        (
            "Nordic: move two workers A4=>A5 with 2 oil",
            "move worker A4-A5 with 2 oil, worker A4-A5",
        ),
        ("Nordic: move hero A5 and move worker C3 B4", "move character home-A5, worker C3-B4"),
        (
            "Nordic: move mech to D4 with a worker and 1 wood, then to E4",
            "move mech C3-D4 with 1 worker 1 wood then D4-E4",
        ),
        (
            "Nordic: move mech C3-B4 with 1 worker + hero A5",
            "move mech C3-B4 with 1 worker, character home-A5",
        ),
        ("Nordic: move mech C2, then fight 2+3 v 1", "move mech C3-C2; combat C2 2+3 vs 1"),
        ("Nordic: move nothing", "skip move"),
        ("Nordic, gain", "gain"),
        (
            "Nordic: gain + build an armoury on C3 (paying 2 A4, 1 C3)",
            "gain; build armory at C3 paying 2 A4 1 C3",
        ),
        ("Nordic: build mill A4 paying A4 1 C3", "build mill at A4 paying 2 A4 1 C3"),
        ("Nordic: build mill A4 paying 1 A4 1 A4 1 A4", "build mill at A4 paying 3 A4"),
        ("Nordic: upgrade(bolster power -> deploy)", "upgrade power to deploy paying 3 A4"),
        ("Nordic: deploy the Riverwalk mech at A4", "deploy riverwalk at A4 paying 3 A4"),
        ("Nordic: factory paying oil; move nothing", "factory paying 1 oil A4"),
        (
            "Nordic: factory (no coins) paying 1 C3",
            "factory paying 1 wood C3; Nordic declines 1 coins",
        ),
        ("Nordic: gain, pays 2 coins to Crimea", "gain; Nordic pays Crimea 2"),
        ("Nordique : commerce 2 de bois à C3", "trade 2 wood at C3"),
        (
            "Nordique : soutien militaire puissance, puis amélioration gain vers enrôlement",
            "bolster power; upgrade gain to enlist paying 3 A4",
        ),
        (
            "Nordique : deplacement mecha de C3 a l'Usine avec 1 ouvrier",
            "move mech C3-D4 with 1 worker",
        ),
        (
            "Nordique : construction Arsenal en A4 en payant 3 A4 ; objectif 12",
            "build armory at A4 paying 3 A4; objective 12",
        ),
    ],
)
def test_a_turn_as_people_write_it(written, meant):
    assert clean(POSITION + written).endswith(f"\nNordic: {meant}\n")


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("Nordic: move worker to village", None),
        (
            "Nordic: trade 2 oil",
            "where, and has several legal readings: trade 2 oil at A4 | trade 2 oil at C3",
        ),
        ("Nordic: move worker to tundra", "which unit moves"),
        ("Nordic: build mill at A4", "what pays"),
        ("Nordic: bolstr power", 'did you mean "bolster"'),
        ("Nordic: trade 2 metl at A4", 'did you mean "metal"'),
        ("Nordic: deplacment ouvrier A4-A5", 'did you mean "déplacement"'),
        ("Nordic: move worker A4-Z9", 'no territory "Z9"'),
        ("Nordic: move worker A4-vilage", 'did you mean "village"'),
        ("Nordic: move worker from A4", "where it goes"),
        ("Nordic: move mech C3-D4 with workers", "say how many"),
        ("Nordic: move 0 workers A4-A5", "a number"),
        ("Nordic: bolster", "power, cards or nothing"),
        ("Nordic: trade(oil oil", "never closed"),
        ("Nordic: factory (2 oil", 'expected ")"'),
        ("Nordic: encounter 3", '"option"'),
        ("Nordic: objective 0", "the number or value of a card"),
        ("Nordic: gain; Crimea gain", "draws, discards"),
        ("Nordic: gain qqq", 'unknown word "qqq"'),
        ("Nordic:", "no action"),
        ("Nordic: gain 集", 'unknown word "集"'),
        ("Nordik: hello", 'did you mean "nordic"'),
        ("Alex: gain", "neither a faction"),
        ("3. Alex: gain", "neither a faction"),
        ("gain", "starts with its faction"),
        ("bonsu: near-lakes", 'did you mean "bonus"'),
        ("chek Nordic: coins 4", 'did you mean "check"'),
        ("check Nordic coins 4", "needs a colon"),
        ("result Nordic 61, Crimea 48", "needs a colon"),
        ("result Nordic: 61", "needs a colon"),
        ("check board: home 1 oil", "a territory"),
        ("check board: A4 1 worker", "a resource"),
        ("position Nordic: score 3", "can be checked"),
        ("options: bribes", "given twice"),
        ("Nordic: gain\nbonus: near-lakes", "before the first turn"),
    ],
)
def test_what_cannot_be_read_is_never_guessed(written, says):
    verdict = judge(POSITION + written)
    if says is None:
        assert verdict.verdict == "legal"
    else:
        assert verdict.verdict in ("unreadable", "unverified")
        assert verdict.line == 6 + written.count("\n")
        assert says in told(verdict)
        assert "mean" not in told(verdict) or "mean" in says


@pytest.mark.parametrize(
    "line",
    [
        "1. Nordic: gain",
        "Nordic: gian",
        "- T1: produce",
        "Nordic gain",
        "Nordik: gain",
    ],
)
def test_a_line_like_a_turn_is_never_a_title(line):
    verdict = judge(f"{line}\n{HEAD}")
    assert (verdict.verdict, verdict.line) == ("unreadable", 1)


def test_a_game_without_its_header_does_not_take_the_next_with_it():
    verdicts = records.validate(f"# one\nNordic: gain\n\n# two\n{HEAD}")
    assert [(each.verdict, each.line) for each in verdicts] == [("unreadable", 2), ("legal", None)]


@pytest.mark.parametrize("slip", ["playrs:", "players"])
def test_a_slip_in_a_header_does_not_spoil_the_game_above(slip):
    verdicts = records.validate(f"{HEAD}{HEAD.replace('players:', slip)}Nordic: gain", file="a")
    assert [(v.file, v.verdict, v.line) for v in verdicts] == [
        ("a", "legal", None),
        ("a", "unreadable", 2),
    ]


def test_one_player_needs_no_name_on_any_line():
    text = "players: Nordic Industrial\nposition: coins 9\ngain\ncheck: coins 10\ncheck: running"
    assert clean(text).endswith("Nordic: gain\ncheck Nordic: coins 10\ncheck board: running\n")
    assert "needs a faction" in judge(f"{HEAD}check: coins 4").message


def test_headers_in_cells_of_their_own():
    text = 'players,Nordic Industrial\nfactory,3 7\ndate,today\n"position Nordic","factory 7"\n'
    verdict = judge(text + "factory (build mill at A4), then move character A4")
    assert (verdict.verdict, verdict.state.factory_offer) == ("legal", (3,))


@pytest.mark.parametrize("line", ["players list: Nordic Industrial", "player one: Al Industrial"])
def test_a_game_has_a_real_header(line):
    assert judge(f"{line}\nNordic: gain").verdict == "unreadable"


def test_a_title_between_games_needs_a_gap_above_it():
    assert [v.verdict for v in records.validate(f"{HEAD}\nGame two\n---\n{HEAD}")] == ["legal"] * 2
    assert records.validate(f"{HEAD}Game two\n{HEAD}")[0].verdict == "unverified"


@pytest.mark.parametrize("text", ["", "\n\n", "# a comment", "Thursday club\n", "date: today"])
def test_no_game_is_never_legal(text):
    assert "there is no game here" in judge(text).message


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9, b"PK\3\4abc", bytes(999)]
)
def test_a_binary_file_is_named_as_such(data):
    assert "not a text file" in judge(data).message


def test_format_keeps_comments_titles_and_headers():
    text = (
        "Club night\n**date:** 1 May\nplayers: Industrial Nords # us\nevent: Cup #3\n"
        "# go\nT1 produce # ok\n"
    )
    assert clean(text) == (
        "# Club night\ndate: 1 May\nplayers: Nordic Industrial  # us\nevent: Cup #3\n\n"
        "# go\n1. Nordic: produce A4 A5  # ok\n"
    )


def test_french_out():
    verdict = judge("joueurs : Rusviet Mécanique\ndéplacement ouvrier C6-B6", lang="fr")
    assert verdict.rule == "move.river"
    assert verdict.message == "l'ouvrier en C6 ne peut pas traverser la rivière vers B6"
    assert verdict.allowed == ("aller en D6, D7",)
    with pytest.raises(ValueError, match="unknown language 'de': choose from en, fr"):
        records.validate("", lang="de")
