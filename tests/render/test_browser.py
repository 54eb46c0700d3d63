"""The pictures and the replay page in a real Chromium. Without one, these tests are skipped."""

import os
import shutil

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.render import board_svg, replay_html
from tests.optional import need
from tests.render import samples

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# WebDriver's codes for keys.
TAB, ENTER, END, HOME, LEFT, RIGHT, DOWN = "\ue004\ue007\ue010\ue011\ue012\ue014\ue015"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        required = os.environ.get("SCYTHE_REQUIRE_EXTRAS") == "1"
        (pytest.fail if required else pytest.skip)(f"{names[0]} is not on the PATH")
    return found


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    webdriver = need("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in (*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    # Given the driver's path, Selenium downloads nothing.
    service = webdriver.ChromeService(program("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as driver:
        yield driver


class Tab:
    def __init__(self, driver, folder):
        self.driver, self.folder, self.run = driver, folder, driver.execute_script

    def open(self, content, name="page.html", width=1280):
        (self.folder / name).write_text(content, encoding="utf-8")
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.get((self.folder / name).as_uri())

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
        assert self.texts("[aria-current] b") == [str(turn)]
        assert self["#account h2"].text.startswith(f"Turn {turn} " if turn else "Setup")
        return turn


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
    assert "character Rusviet base → D7, worker D7 → D6" in tab["#account"].text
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
        assert tab.texts("#scores td:last-child") == [str(s.total) for s in sr.score(state)]
        cursors[turn] = tab["#chart [data-slot]"].rect["x"]
    assert sorted(cursors, key=cursors.get) == sorted(cursors)
    assert len(tab.texts("#chart polyline")) == 7


def test_an_illegal_record_opens_at_the_fault(tab):
    tab.replay(samples.ILLEGAL)
    assert tab["#account h2"].text == "Illegal at line 10"
    assert tab["#rule"].text == "move.river"
    assert "refused step: C6 to B6" in tab.texts("#marks title")
    tab.press(LEFT)
    assert tab.turn == 5
    assert "refused: B6" not in tab.texts("#marks title")


def test_a_fault_in_the_setup_shows_over_the_empty_map(tab):
    tab.replay("players: Rusviet Industrial, Nordic Patriotic\n")
    tab.press(RIGHT + LEFT)
    assert tab["#rule"].text == "setup.banned"
    assert not tab["#scores"].is_displayed()


def test_names_and_comments_stay_text(tab):
    tab.replay(samples.OPENING.replace("Club night", samples.HOSTILE).replace("up\n", "<b>\n"))
    tab.press(RIGHT * 2)
    assert tab["#headers"].text == f"event: {samples.HOSTILE}"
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
