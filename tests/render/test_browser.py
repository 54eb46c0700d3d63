"""The pictures and the replay page in a real Chromium."""

import re

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.render import board_svg, replay_html
from tests.optional import need
from tests.render import samples

# WebDriver's codes for keys.
TAB, ENTER, END, HOME, LEFT, RIGHT, DOWN = "\ue004\ue007\ue010\ue011\ue012\ue014\ue015"
SPACE = """
    const named = [...board.querySelectorAll("title")]
        .find(title => title.textContent.startsWith(arguments[0]));
    return named.parentNode.getBoundingClientRect().toJSON();
"""


class Tab:
    def __init__(self, driver, folder):
        self.driver, self.folder, self.run = driver, folder, driver.execute_script

    def open(self, content, name="page.html", width=1280, address=""):
        (self.folder / name).write_text(content, encoding="utf-8")
        screen = {"width": width, "height": 720 if width < 500 else 800, "mobile": width < 500}
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride", screen | {"deviceScaleFactor": 1}
        )
        self.driver.get((self.folder / name).as_uri() + address)

    def replay(self, record, **screen):
        self.open(replay_html(records.loads(record)[0]), **screen)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def press(self, keys):
        need("selenium.webdriver").ActionChains(self.driver).send_keys(keys).perform()

    @property
    def turn(self):
        """The turn shown, on which the slider, the list and the heading must agree."""
        turn = int(self["#slider"].get_property("value"))
        assert self.texts("[aria-current] i") == [str(turn)]
        assert self["#account h2"].text.startswith(f"Turn {turn} " if turn else "Setup")
        return turn

    def settle(self):
        """Lets the page change its address."""
        self.driver.execute_async_script("setTimeout(arguments[0], 120)")

    def box(self, selector):
        """Where it is on the screen."""
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self[selector])

    def table(self):
        script = "return [...scores.tBodies[0].rows].map(r => [...r.cells].map(c => c.textContent))"
        return {head: cells for head, *cells in self.run(script)}


@pytest.fixture
def tab(browser, tmp_path):
    yield Tab(browser, tmp_path)
    # Script errors and breaches of the content security policy land here.
    assert browser.get_log("browser") == []


@pytest.fixture(scope="module")
def long_game():
    start, moves, _ = samples.random_game(7, 175)
    game = records.from_moves(start, moves, {"names": "x" * 300})
    return records.replay(game), replay_html(game)


def test_buttons(tab):
    tab.replay(samples.OPENING)
    assert tab.turn == 0
    for button, turn in (("back", 0), ("next", 1), ("last", 5), ("next", 5), ("back", 4)):
        tab[f"#{button}"].click()
        assert tab.turn == turn
    tab["#first"].click()
    assert tab.turn == 0


def test_keys(tab):
    tab.replay(samples.OPENING)
    for keys, turn in ((RIGHT * 2, 2), (LEFT, 1), (END, 5), (RIGHT, 5), (HOME, 0)):
        tab.press(keys)
        assert tab.turn == turn


def test_the_slider_by_pointer_and_by_key(tab):
    tab.replay(samples.OPENING + "Rusviet: gain\n")
    tab["#slider"].click()
    assert tab.turn == 3
    tab.press(RIGHT)
    assert tab.turn == 4


def test_the_keyboard_reaches_the_controls_and_the_list(tab):
    tab.replay(samples.OPENING)
    tab.press(TAB * 4 + ENTER)
    assert tab.turn == 1
    tab.press(TAB * 3 + DOWN)
    assert tab.turn == 2
    assert tab.driver.switch_to.active_element == tab["[aria-current]"]


def test_a_click_on_a_turn_shows_what_it_changed(tab):
    tab.replay(samples.OPENING)
    tab["#turns li:nth-child(5) button"].click()
    assert tab.turn == 4
    assert "from the Rusviet base to D7; moves a worker from D7 to D6;" in tab["#account"].text
    assert {"step: Rusviet base to D7", "step: D7 to D6"} <= set(tab.texts("#marks title"))
    assert tab["#marks"].rect["width"] > 50
    tab.press(LEFT * 2)
    assert tab["blockquote"].text == "saving up"


def test_any_turn_shows_the_same_board_and_scores_as_the_library(tab, long_game):
    replay, page = long_game
    tab.open(page)
    cursors = {}
    for turn in (175, 3, 90, 89, 174):
        tab.run("arguments[0].click()", tab[f"#turns li:nth-child({turn + 1}) button"])
        state = replay.turns[turn - 1].state
        svg = board_svg(state)
        assert tab.texts("#board title")[: len(sr.Space)] == samples.titles(svg)
        assert "|".join(tab.texts("#players > svg text")) in "|".join(samples.texts(svg))
        totals = {each.faction: str(each.total) for each in sr.score(state)}
        assert tab.table()["Total"] == [totals[player.faction] for player in state.players]
        cursors[turn] = tab["#chart [data-slot]"].rect["x"]
    assert sorted(cursors, key=cursors.get) == sorted(cursors)
    assert len(tab.texts("#chart polyline")) == 7


def test_the_address_follows_the_turn_and_adds_nothing_to_the_history(tab):
    tab.replay(samples.OPENING, address="#turn-3")
    entries = tab.run("return history.length")
    assert tab.turn == 3
    assert not re.search(r"line|2\.", tab["#account"].text + tab["[aria-current]"].text)
    tab["#next"].click()
    # A key that is held, and released outside the window.
    tab.run("document.dispatchEvent(new KeyboardEvent('keydown', {key: 'Home', repeat: true}))")
    tab.settle()
    assert tab.driver.current_url.endswith("#turn-0")
    tab["#next"].click()
    tab.settle()
    tab.driver.refresh()
    assert (tab.turn, tab.run("return history.length")) == (1, entries)


@pytest.mark.parametrize(("address", "turn"), [("#turn-99", 5), ("#turn--1", 0), ("#board", 0)])
def test_an_address_that_names_no_turn(tab, address, turn):
    tab.replay(samples.OPENING, address=address)
    assert tab.turn == turn


def test_stars_combats_and_the_end_are_marked_and_can_be_jumped_to(tab):
    tab.replay(samples.FIGHTS)
    marked = [f"Turn {n}: {what}" for n in (3, 7) for what in ("combat", "star")]
    assert tab.texts("#chart a title") == [*marked, "Turn 7: end of the game"]
    assert tab.texts("#turns li:last-child title") == ["combat", "star", "end of the game"]
    tab["#combat"].click()
    assert tab.turn == 3
    assert tab.texts("#account strong")[0] == "beats Nordic on F5, 1 to 0"
    tab["#star"].click()
    assert tab.turn == 7
    assert re.match(r"Saxony wins with \d+\. .* Saxony has placed a sixth", tab[".outcome"].text)
    assert tab["#star"].get_attribute("aria-disabled") == "true"
    for back in ("#star-back", "#combat-back"):
        tab[back].click()
        assert (tab.turn, tab[back].get_attribute("aria-disabled")) == (3, "true")
        tab.press(END)
    tab["#chart a:nth-of-type(2)"].click()
    tab.settle()
    assert tab.turn == 3


def test_an_events_bids_adjustment_and_tie_break_show_with_the_last_turn(tab):
    tab.replay(
        "players: Saxony Industrial, Nordic Agricultural\nbids: Nordic 4\nbonus: near-lakes\n"
        "Saxony: gain\nadjust Saxony: -2\nended: time\n"
    )
    assert [tab.table()[row] for row in ("Bid", "Adjustment")] == [["0", "-4"], ["0", "0"]]
    tab.press(END)
    rows = [tab.table()[row] for row in ("Adjustment", "Total", "Place")]
    assert (tab.turn, rows) == (1, [["-2", "0"], ["7", "7"], ["2", "1"]])
    tie = "Nordic wins the tie at 7 with more power."
    assert (
        tab[".outcome"].text == f"Nordic wins with 7. The game is over: time has been called. {tie}"
    )
    assert tab["#remarks"].text == tie


def test_polanias_coins_for_encounters_are_no_structure_bonus(tab):
    tab.replay(
        "players: Polania Industrial, Nordic Engineering, Rusviet Militant, Togawa Patriotic, "
        "Crimea Innovative, Saxony Mechanical\nbonus: near-lakes\nposition Polania: workers C1 D2\n"
    )
    assert (tab.table()["Bonus"][0], tab.table()["Encounters"][0]) == ("0", "3")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_summary_is_whole_and_starts_on_the_screen_and_the_list_stays_put(tab, width):
    tab.replay(samples.FIGHTS, width=width, address="#turn-7")
    assert tab.box("header")["height"] < 50
    heights = set()
    for turn in (6, 7):
        row = f"#turns li:nth-child({turn + 1}) button"
        before = tab.box(row)
        tab[row].click()
        assert (tab.turn, tab.box(row)) == (turn, before)
        assert tab.run("return account.scrollHeight - account.clientHeight") == 0
        assert tab.box("#account dd")["top"] + 20 < tab.run("return innerHeight")
        heights.add(tab.box("#account")["height"])
    assert len(heights) == 2


def test_the_magnifier_shows_the_combat_if_the_losers_base_is_far_away(tab):
    tab.replay(samples.FIGHTS, width=390, address="#turn-3")
    tab["#zoom"].click()
    window, fought = tab.box("#board"), tab.run(SPACE, "F5")
    assert tab.box("#outlines")["height"] > window["height"]
    assert window["left"] < fought["left"] < fought["right"] < window["right"]
    assert window["top"] < fought["top"] < fought["bottom"] < window["bottom"]


def test_an_illegal_record_opens_at_the_fault(tab):
    tab.replay(samples.ILLEGAL)
    assert tab["#account h2"].text == "Illegal at line 10"
    assert tab["#rule"].text == "move.river"
    assert tab["blockquote"].text.startswith("No step crosses a river without an ability")
    assert {"refused step: C6 to B6", "allowed: D6", "allowed: D7"} <= {*tab.texts("#marks title")}
    assert "\u2713" in tab["#account li"].value_of_css_property("list-style-type")
    # The worker has left D6 by then, which costs Rusviet a territory.
    assert "the middle of this turn" in tab["#account"].text
    assert tab.table()["Total"] == tab.texts("#chart > text")[-2:]
    at_the_fault = tab.table()["Total"]
    tab.press(LEFT)
    assert tab.turn == 5
    assert tab.table()["Total"] != at_the_fault
    assert "refused: B6" not in tab.texts("#marks title")


def test_a_fault_in_the_setup_shows_over_the_empty_map(tab):
    tab.replay("players: Rusviet Industrial, Nordic Patriotic\n")
    tab.press(RIGHT + LEFT)
    assert tab["#rule"].text == "setup.banned"
    assert tab.texts("#scores") == []


def test_names_and_comments_stay_text(tab):
    tab.replay(samples.OPENING.replace("Club night", samples.HOSTILE).replace("up\n", "<b>\n"))
    assert tab["#headers"].text == f"event: {samples.HOSTILE}"
    tab.press(RIGHT * 2)
    assert tab["blockquote"].text == "saving <b>"
    assert tab.run("return [window.owned, document.images.length]") == [None, 0]


@pytest.mark.parametrize("width", [320, 390])
def test_it_fits_a_phone_and_the_board_can_be_enlarged(tab, long_game, width):
    tab.open(long_game[1], width=width)
    tab["#last"].click()
    assert tab["#next"].rect["height"] >= 44
    assert width * 0.9 < tab["#board svg"].rect["width"] <= width
    tab["#zoom"].click()
    assert tab["#board svg"].rect["width"] >= 800
    assert tab.run("return document.documentElement.scrollWidth") == width


def test_the_most_crowded_territory_keeps_within_its_hex_and_hides_no_letter(tab):
    tab.open(board_svg(samples.contested()), "board.svg")
    hexagon, *letters = tab.run("""
        const titles = [...document.querySelectorAll("title")];
        const group = titles.find(t => t.textContent.startsWith("D5 ")).parentNode;
        return [group.querySelector("use"), ...group.querySelectorAll("text")].map(each => {
            const box = each.getBoundingClientRect().toJSON();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return {...box, covered: top !== each};
        });
    """)
    assert len(letters) == 14
    for box in letters:
        assert hexagon["left"] < box["left"] < box["right"] < hexagon["right"]
        assert hexagon["top"] < box["top"] < box["bottom"] < hexagon["bottom"]
        assert box["height"] >= 10
        assert not box["covered"]
