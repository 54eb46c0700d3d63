"""Playing against bots and each other, sharing, and checking files."""

import base64
import json
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.table.requests import Table
from tests.render import samples
from tests.table.fingers import Page, buttons

SEATS = {"faction_0": "nordic", "mat_0": "industrial", "faction_1": "saxony", "mat_1": "patriotic"}
DEALT = """\
players: Saxony Industrial, Nordic Agricultural
seats: Saxony {saxony}, Nordic person
draws: explicit
bonus: near-lakes
factory: 1 2 {card}
deal Saxony: cards {card} {card} {card} {card}, objectives {card} 14
deal Nordic: cards 5, objectives 20 21
position Saxony: character C2
position Nordic: character C3
"""


def started(**changes):
    page = Page()
    page.fill({"do": "form", "kind": "play"}, **SEATS | changes)
    return page


@pytest.mark.parametrize("who", ["greedy", "random", "automaszyna"])
def test_the_other_side_takes_its_turn_on_a_request_of_its_own(who):
    page = started(who_1=who)
    page.tap("Gain")
    assert not buttons(page.screen)
    page.wait()
    assert (page.verdict.verdict, page.verdict.state.turn) == ("legal", 2)
    assert "seed" not in page.record
    page.send({"do": "undo"})
    assert page.verdict.state.turn == 0


def test_a_hint_can_be_played():
    page = started()
    page.send({"do": "hint"})
    assert "chance to win" in page.screen["aside"]["detail"]
    page.tap("Play it")
    assert page.verdict.state.turn == 1


def test_a_hint_that_draws_a_card_has_it_dealt():
    page = started()
    page.send({"do": "tap", "moves": ["bolster", "take 1 cards", "card ?", "end turn"]})
    assert [card > 0 for card in page.verdict.state.player("nordic").hand] == [True, True]


def shown(page):
    """All but the record, which the page stores and never shows."""
    return {key: value for key, value in page.screen.items() if key != "game"}


def test_nothing_that_one_player_is_shown_depends_on_the_secrets_of_another():
    seen = []
    for card in (3, 4):
        page = Page(DEALT.format(saxony="person", card=card))
        screens = [shown(page), page.ask({"do": "hint"})]
        page.tap("I am Saxony")
        assert f"Objective {card}" in page.screen["secrets"][0]
        page.tap("C2", "C3", "Move no more", str(card - 3), str(card))
        screens += shown(page), page.ask({"do": "share"})
        page.tap("I am Nordic", "1")
        seen.append([*screens, shown(page)])
    assert seen[0] == seen[1]
    assert seen[0][-1]["holdings"][3] == ["cards", "(5)"]


def test_among_people_a_draw_cannot_be_taken_back():
    page = Page(DEALT.format(saxony="person", card=3))
    page.tap("I am", "Bolster", "Take 1 combat card")
    assert "something new" in page.ask({"do": "undo"})["error"]


def test_a_file_cannot_name_a_bot_to_import():
    page = Page(DEALT.format(saxony="os:abort", card=3))
    assert page.screen["prompt"] == "Hand the device to Saxony."


def test_a_game_is_shared_without_secrets_until_it_is_over():
    page = started(name_0="Jo")
    running = Page(page.ask({"do": "share"})["shared"])
    assert running.verdict.state.player("saxony").hand == (0, 0, 0, 0)
    assert running.screen["seats"][0]["name"] == "Jo (Nordic)"
    page.send(page.screen["endings"][1]["tap"])
    assert page.screen["prompt"].startswith("Saxony wins")
    assert Page(page.ask({"do": "share"})["shared"]).verdict.state == page.verdict.state


@pytest.mark.parametrize("name", ["Kim White", "Jo#1234", "a, b", "<b>x</b>", "(Jo)", "Zoé\n1. x"])
def test_a_name_is_kept_whole_or_refused(name):
    form = Page().ask({"do": "form", "kind": "record"})
    values = {
        f"{part} 0": x
        for part, x in zip(
            ("faction", "mat", "who", "name"), ("nordic", "industrial", "person", name), strict=True
        )
    }
    reply = Page().ask(form["submit"] | {"values": values})
    name = " ".join(name.split())
    assert (
        name in reply["error"]
        if "error" in reply
        else reply["seats"][0]["name"] == f"{name} (Nordic)"
    )


def test_a_banned_pair_is_refused_in_the_users_language():
    values = {"faction 0": "rusviet", "mat 0": "industrial", "who 0": "person", "name 0": ""}
    assert "Industriel" in Page(lang="fr").ask({"do": "start", "values": values})["error"]


def check(**files):
    encoded = {name: base64.b64encode(text.encode()).decode() for name, text in files.items()}
    return Page().ask({"do": "check", "values": encoded})


def test_a_fault_is_shown_on_the_board():
    reply = check(a=samples.ILLEGAL)
    (card,) = reply["cards"]
    assert reply["standings"] == ""
    assert "refused step: C6 to B6" in card["html"]
    assert "Illegal at line 10" in Page().ask({"do": "replay", "game": card["game"]})["page"]


def test_a_slip_that_would_explain_a_fault_is_named():
    record = "players: Nordic Industrial\nposition Nordic: coins 0\nNordic: bolster power\n"
    assert "<code>correct Nordic: coins 1</code>" in check(a=record)["cards"][0]["html"]


def test_a_recorded_game_is_shared_whole_even_past_a_fault():
    assert "4. Nordic: gain" in Page(samples.ILLEGAL).ask({"do": "share"})["shared"]


def test_an_encoding_that_was_assumed_is_named():
    data = "players: Nordic Industrial\nnames: Nordic Zoé\n".encode("cp1252")
    reply = Page().ask({"do": "check", "values": {"a": base64.b64encode(data).decode()}})
    assert ["windows-1252" in note for note in reply["notes"]] == [True]


def checked_with(flags, data):
    values = {"a": base64.b64encode(data).decode()}
    return Page().ask({"do": "check", "values": values, "text": flags})


def test_the_flags_that_the_messages_show_are_taken():
    sheet = "player,total,Frais\nMichał,61,20\nKim,48,0\n".encode("cp1250")
    assert "--column" in checked_with("", sheet)["standings"]
    reply = checked_with('--column "Frais=bid" --encoding cp1250', sheet)
    assert '<th scope="row">Kim</th><td>1</td><td>1</td>' in reply["standings"]
    assert "Michał" in reply["standings"]
    table = b"players: Nordic Industrial\nround,actions,mood\n1,gain,fine\n"
    assert "Unverified" in checked_with("", table)["cards"][0]["html"]
    assert "Legal" in checked_with('--column "mood=ignore"', table)["cards"][0]["html"]
    assert "is no option" in checked_with("--colum x", table)["error"]
    assert "nknown encoding" in checked_with("--encoding nope", table)["error"]


def test_abilities_that_were_only_assumed_are_not_played_on_with():
    record = "players: Vesna Industrial\nbase Vesna: Albion\n"
    assert "slots Vesna:" in Page().ask({"do": "adopt", "game": record})["error"]
    assert Page(record + "slots Vesna: riverwalk speed sword scout\n").screen["mat"]


def test_a_review_comes_with_the_replay():
    game = "players: Nordic Industrial, Saxony Militant\nNordic: gain\nended: time\n"
    assert 'id="chances"' in Page().ask({"do": "replay", "kind": "review", "game": game})["page"]


def test_a_sheet_and_several_games_have_standings():
    sheet = "game,player,faction,mat,total\n1,Jo,Nordic,Industrial,61\n1,Kim,Saxony,Militant,48\n"
    game = (Path(__file__).parents[2] / "examples" / "game.scythe").read_text("utf-8")
    reply = check(**{"../../sheet.csv": sheet, "game": game, "junk": "hello"})
    assert ["Legal, finished" in card["html"] for card in reply["cards"]] == [True]
    assert '<th scope="row">Jo</th><td>1</td><td>1</td><td>1</td><td>61</td>' in reply["standings"]
    assert '<details open="">' in reply["standings"]
    assert "  3-junk" in reply["standings"]


@pytest.mark.parametrize(
    "request_",
    [
        *("", "[]", "{}", "[" * 100_000, b"\xff", '{"do": "nothing"}', '{"do": "open", "game": 7}'),
        *(
            '{"do": "open", "lang": "xx"}',
            '{"do": "open", "rng": 1}',
            '{"do": "open", "game": "{"}',
        ),
        json.dumps({"do": "tap", "game": samples.OPENING, "back": 10**9}),
        json.dumps({"do": "go", "game": samples.OPENING + "ended: time\n"}),
    ],
    ids=lambda text: str(text[:40]),
)
def test_a_bad_request_gets_an_error(request_):
    assert [*json.loads(Table().answer(request_))] == ["error"]


def test_turn_line_is_the_line_of_the_record():
    start = sr.new_game(2, seed=1)
    moves = [sr.parse_move(text) for text in ("bolster", "take 1 cards", "end turn")]
    assert (
        records.turn_line(start, moves)
        == records.dumps(records.from_moves(start, moves)).splitlines()[-1]
    )
