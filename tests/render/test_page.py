"""The replay page as a file. test_browser.py opens it."""

import base64
import hashlib
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.records.reading.reader import parse_game, raw_games
from scythe_rules.render import replay_html
from tests import secretive_games
from tests.render import samples


class Page(HTMLParser):
    """The tags, and the text that shows before any script runs."""

    def __init__(self, record, lang="en"):
        super().__init__()
        # Unlike `loads`, and like the command, this keeps a line that cannot be read.
        (game,) = map(parse_game, raw_games(record))
        self.source, self.tags, self.text = replay_html(game, lang=lang), [], ""
        self.feed(self.source)
        self.everything, self.text = self.text, self.text.partition("\0")[0]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.text += "\0" if tag == "template" else ""

    def handle_data(self, data):
        self.text += data


def test_a_legal_game_opens_at_the_setup():
    page = Page(samples.OPENING)
    assert "Legal and unfinished, after 5 turns" in page.text
    assert "Nordic plays first." in page.text
    assert "event: Club night" in page.text


def test_an_illegal_game_opens_at_the_fault():
    page = Page(samples.ILLEGAL)
    assert "Illegal at line 10, after 5 turns" in page.text
    assert "cannot cross the river to B6" in page.text
    assert "No step crosses a river without an ability that allows it." in page.text
    assert "refused step: C6 to B6" in page.text
    assert "C6-B6" in re.search("<mark>(.*?)</mark>", page.source)[1]


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("players: Rusviet Industrial, Nordic Patriotic\n", "banned-pairs is on. setup.banned"),
        (samples.OPENING + "check Nordic: coins 99\n", "point of the game. record.check"),
        (samples.OPENING + "Rusviet: dance\n", "Unreadable at line 10"),
        ("players: Nordic Industrial\n", "Legal and unfinished, after 0 turns"),
    ],
)
def test_records_without_a_move_to_mark(record, words):
    assert words in Page(record).text


def test_a_record_that_stops_within_a_turn_ends_on_that_board():
    moves = map(sr.parse_move, ("move", "pick worker at A4", "step to B4"))
    page = Page(records.dumps([records.from_moves(samples.two_players(), moves)]))
    assert "the middle of this turn" in page.everything
    assert "moves a worker from A4 to B4" in page.everything


def test_a_finished_game_names_its_winner():
    page = Page(
        "players: Nordic Industrial, Rusviet Patriotic\n"
        "position Nordic: power 15, popularity 18, stars combat combat objective, "
        "workers A4 A4 A4 A4 A4 A4 A4 A4\n"
        "Nordic: bolster power\n"
    )
    assert "Nordic wins with 37, after 1 turn" in page.text
    assert (
        "Nordic wins with 37. The game is over: Nordic has placed a sixth star." in page.everything
    )


def test_the_setup_names_the_mats_and_the_modules():
    page = Page("players: Fenris Industrial\nmodules: war-track\nbase Fenris: Nordic\n")
    assert "Industrial; home on the Nordic base; holds 16 Influence tokens" in page.text
    assert "modules: the War track, Fenris" in page.text


def test_the_automas_move_is_told_once_and_with_its_reason():
    page = Page("players: Polania Industrial, Nordic Automa\nPolania: gain\nNordic: card 3\n")
    assert "sends the worker on A4 to B5: of those in the reach" in page.everything
    assert "[automa.worker]; gains 3 power" in page.everything
    assert "step: A4 to B5" in page.everything


def test_it_speaks_french():
    page = Page(samples.ILLEGAL, "fr")
    assert ("html", {"lang": "fr"}) in page.tags
    assert "Illégal à la ligne 10, après 5 tours" in page.text
    assert "Aucun pas ne traverse une rivière" in page.text
    assert "déplace un ouvrier de D7 à D6" in page.everything
    assert "Tour suivant" in page.source


def test_names_and_comments_stay_text():
    hostile = samples.OPENING.replace("Club night", samples.HOSTILE)
    page = Page(hostile.replace("saving up", samples.HOSTILE) + f"Rusviet: {samples.HOSTILE}\n")
    assert page.everything.count(samples.HOSTILE) >= 3
    assert [tag for tag, _ in page.tags if tag in ("script", "img")] == ["script", "script"]


def test_the_page_needs_nothing_else_and_allows_nothing_else():
    page = Page(samples.OPENING)
    links = [a[key] for _, a in page.tags for key in ("href", "src") if key in a]
    assert links
    assert all(link.startswith("#") for link in links)
    (policy,) = (a["content"] for _, a in page.tags if "http-equiv" in a)
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy
    for kind in ("style", "script"):
        source = re.search(f"<{kind}>(.*?)</{kind}>", page.source, re.DOTALL)[1]
        digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
        assert f"{kind}-src 'sha256-{digest}';" in policy


def test_seven_players_for_25_rounds_stay_under_a_megabyte():
    start, moves, _ = samples.random_game(7, 175)
    page = replay_html(records.from_moves(start, moves))
    assert "Legal and unfinished, after 175 turns" in page
    assert len(page.encode()) < 1_000_000


def test_so_would_a_game_as_eventful_as_the_one_in_the_manual():
    (game,) = records.read(Path(__file__).parents[2] / "docs" / "images" / "board.scythe")
    page = replay_html(game)
    turns = int(re.search(r"after (\d+) turns", page)[1])
    assert len(page.encode()) / turns * 175 < 1_000_000


def test_it_takes_one_game():
    with pytest.raises(TypeError, match=r"one game from records\.loads, not list"):
        replay_html(records.loads(samples.OPENING))


def test_people_are_named_and_an_unverified_game_says_what_was_not_checked():
    record = samples.OPENING.replace("event:", "names: Nordic Jo, Rusviet Kim\nevent:")
    page = Page(record + "penalty Kim: -5\nended: time\n")
    assert "Jo (Nordic), Kim (Rusviet)" in page.text
    assert re.search(r"Kim \(Rusviet\) wins with \d+ \(unverified\), after 5 turns", page.text)
    assert "Line 11: " in page.text


def test_corrections_and_missed_turns_show():
    page = Page(
        samples.OPENING + "Rusviet: ?\ncorrect Rusviet: workers B6 D6\nNordic: gain\n"
        "correct Rusviet: coins 17\nunfinished-turn: move; pick worker at B6; step to B7\n"
    )
    assert "Unverified, after 7 turns" in page.text
    for words in (
        "Turn 6 Not written down",
        "correct Rusviet: coins 17",
        "B6 farm: Rusviet worker",
    ):
        assert words in page.everything
    assert "moves a worker from B6 to B7" in page.everything


@pytest.mark.parametrize(("deal", "is_shown"), [("", True), ("deal Nordic: cards 5\n", False)])
def test_a_review_gives_a_curve_and_marks_unless_a_mark_could_tell_a_secret(deal, is_shown):
    (game,) = records.loads(f"players: Nordic Industrial, Saxony Militant\n{deal}Nordic: gain\n")
    chances = {sr.Faction.NORDIC: 0.25, sr.Faction.SAXONY: 0.75}
    turn = sr.bots.TurnReview(2, 1, sr.Faction.NORDIC, "", 0.5, 0.25, 6.2, "produce A4", chances)
    page = replay_html(game, review=[turn])
    assert re.search(r'id="chances".*?>25</text>.*?>75</text>', page)
    assert ("about 6 coins. Better: produce A4" in page) == is_shown
    assert ('href="#sr-mistake"' in page) == is_shown


def _page_of(start, moves):
    header = {"event": f"game 1 of seed {start.table.seed}"}
    return replay_html(records.from_moves(start, moves, header))


@pytest.mark.parametrize("seed", range(3))
def test_two_running_games_that_look_alike_have_the_same_page(seed):
    """The seed, hands, objectives, Traps and Factory cards differ, and none has shown."""
    pages = set()
    for secret in (seed, seed + 10):
        rng = Random(secret)
        traps = [sr.Trap("F4", rng.choice([*sr.Asset]))]
        players = {"togawa": sr.PlayerPosition(traps=traps, character="F5")}
        position = sr.Position(players=players, bonus="near-lakes")
        start = sr.new_game(secretive_games.PAIRS, seed=secret + 7654321, position=position)
        match, choices = sr.Match(start), Random(seed)
        while match.state.turn < 9 + seed or match.state.phase is sr.Phase.SECTION:
            public = [x for x in sr.sensible_moves(match.state) if x.verb not in SHOWING]
            match.push(choices.choice(public))
        pages.add(_page_of(start, match.moves))
    assert len(pages) == 1


SHOWING = ("objective", "pay-card", "trap")
DEALT = """\
players: Saxony Industrial, Nordic Agricultural
deal Saxony: cards {0} {0} {0} {0}, objectives {0} 14
position Saxony: character C2
position Nordic: character C3
Saxony: bolster cards; Saxony draws {0}  # a {0} again
Nordic: gain
"""


@pytest.mark.parametrize(
    "last",
    [
        "",
        *(
            f"unfinished-turn: move; pick character at C2; step to C3; pass; {x} dial 1; play {{0}}"
            for x in ("fight at C3;", "")
        ),
        "Saxony: move character C2-C3; combat C3 1+5 vs 0",
        "Saxony: move character C2-C3; combat C3 9+5 vs 0; Saxony draws {0}",
        "Saxony: gain; objective 9",
        "check Saxony: cards 5 5 5 5 5",
    ],
)
def test_neither_a_comment_nor_a_sealed_dial_nor_a_fault_gives_a_secret_away(last):
    one, other = (Page((DEALT + last).format(card)) for card in (2, 3))
    assert one.source == other.source
    assert "after 2 turns" in one.text


def test_a_finished_game_keeps_its_cards_and_comments_but_no_seed():
    page = Page(DEALT.format(2) + "event: game 1 of seed 98765\ndraws: seed 98765\nended: time\n")
    assert "Saxony draws 2" in page.everything
    assert "a 2 again" in page.everything
    assert "98765" not in page.source
