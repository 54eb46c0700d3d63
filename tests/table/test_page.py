"""What only a browser can show: storage, links, the keyboard, and text that stays text."""

import pytest

from scythe_rules import records
from scythe_rules.table.server import Server
from tests.render import samples
from tests.table.screens import Screen, serving

TAB, ENTER, UP = "\ue004\ue007\ue013"


@pytest.fixture
def screen(browser):
    # Each port has its own storage.
    with serving(Server("127.0.0.1", 0)) as address:
        yield Screen(browser, address)
    assert browser.get_log("browser") == []


def test_a_reload_back_and_a_second_tab_lose_nothing(screen):
    screen.open(samples.OPENING)
    screen.tap("C6")
    driver, first, address = (
        screen.driver,
        screen.driver.current_window_handle,
        screen.driver.current_url,
    )
    driver.refresh()
    screen.settle()
    assert screen[".prompt"].text == "Rusviet Where does the worker on C6 go?"
    driver.switch_to.new_window("tab")
    driver.get(address)
    screen.settle()
    screen.tap("D7")
    driver.close()
    driver.switch_to.window(first)
    screen.settle()
    screen.tap("Move no more")
    driver.back()
    screen.settle()
    screen.tap("Nordic, Rusviet")
    assert screen.record.endswith("3. Rusviet: move worker C6-D7\n")
    assert screen.run("return document.documentElement.scrollWidth") == 390


def test_a_new_game_by_keyboard_in_french(screen):
    screen["select"].send_keys("F")
    screen.settle()
    screen.tap("Noter une partie")
    screen["[name='name 0']"].send_keys("Zoé", ENTER)
    screen.settle()
    screen[".spot.lit"].send_keys(ENTER)
    screen.settle()
    screen.type(ENTER)
    assert "step to" in screen.record
    assert "Zoé" in screen.record
    assert screen["#undo"].text == "Annuler"


def test_a_link_holds_the_game_and_its_text_stays_text(screen):
    name = "Jo <img src=x onerror=owned=1> K"
    screen.open(samples.OPENING.replace("event: Club night", f"names: Rusviet {name}"))
    record = screen.record
    screen.tap("More", "Share")
    link = screen["dialog input"].get_property("value")
    screen.run("localStorage.clear()")
    screen.go(link.removeprefix(screen.address))
    screen.tap("Players")
    assert (screen.record, screen[".prompt b"].get_property("textContent")) == (
        record,
        f"{name} (Rusviet)",
    )
    assert screen.run("return [window.owned, document.images.length]") == [None, 0]
    screen.go(link.removeprefix(screen.address)[:-20])
    assert "damaged" in screen[".error"].text


def test_storage_that_fails_is_reported_and_the_game_goes_on(screen):
    screen.open(samples.OPENING)
    screen.run("window.kept = Storage.prototype.setItem; Storage.prototype.setItem = null")
    screen.tap("Gain", "Gain")
    assert screen["#alarm"].text == "This browser is not saving the game.\nSave a full copy"
    screen.run("Storage.prototype.setItem = kept")
    screen.tap("Produce")
    assert "4. Nordic: gain" in screen.record
    assert not screen["#alarm"].is_displayed()


def test_an_illegal_step_stands_with_a_further_correction(screen):
    screen.open(samples.OPENING)
    screen.tap("C6", "B6", "Let it stand", "Nordic", "+", "Save")
    assert "correct Nordic: coins 6\ncorrect Rusviet: workers B6 D6" in screen.record


def test_a_pasted_fault_has_its_replay(screen):
    screen.check(samples.ILLEGAL)
    assert screen["#rule"].text == "move.river"
    screen.tap("Replay")
    screen.driver.switch_to.frame(screen["iframe"])
    screen["#back"].click()
    assert screen["#account h2"].text.startswith("Turn 5")
    screen.driver.switch_to.default_content()


def test_a_change_that_breaks_a_later_turn_is_taken_back_whole(screen):
    screen.open(samples.OPENING)
    before = screen.record
    screen.tap("Turns")
    screen[".turns li:last-child button"].click()
    screen.settle()
    screen.tap("Trade", "Take 1 popularity")
    assert screen["#rule"].text == "turn.section"
    screen.tap("Undo")
    assert screen.record == before


def test_a_reload_hides_the_cards_of_whoever_held_the_device(screen):
    screen.open(records.dumps(records.from_moves(samples.two_players(), ())))
    assert "Objective" not in screen["main"].get_property("textContent")
    screen.tap("I am Nordic")
    assert "Objective" in screen["main"].text
    screen.driver.refresh()
    screen.settle()
    assert "Objective" not in screen["main"].get_property("textContent")
