"""Whole games through a browser, on the local server and under Pyodide."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from scythe_rules.cli import cli
from scythe_rules.table.server import Server
from tests.table.fingers import WITH_MODULES, Page, greedys_game, tap_in
from tests.table.screens import Screen, serving


def tap_through(screen, *game):
    setup, moves, _ = greedys_game(*game)
    page = Page(setup)
    tap_in(page, setup, moves)
    screen.open(setup)
    times = screen.press(page.pressed)
    assert screen.record == page.record
    return times


@pytest.mark.parametrize(
    ("name", "width"), [*zip(WITH_MODULES, (390, 390, 1280, 1280), strict=True)]
)
def test_a_game_with_each_module(browser, name, width):
    with serving(Server("127.0.0.1", 0)) as address:
        screen = Screen(browser, address, width)
        tap_through(screen, *WITH_MODULES[name])
        assert " wins with " in screen[".prompt"].text
    assert browser.get_log("browser") == []


def test_the_static_site_works_offline_after_one_visit(browser, tmp_path):
    arguments = ["table", "-o", str(tmp_path), "--pyodide", os.environ["SCYTHE_PYODIDE"]]
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), files)) as address:
        screen = Screen(browser, address)
        assert screen["#progress"].is_displayed()
        browser.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    browser.refresh()
    tap_through(screen, *WITH_MODULES["automa"], 12)
    screen.check(
        "game,player,faction,mat,total\n1,Jo,Nordic,Industrial,61\n1,Kim,Saxony,Militant,48"
    )
    assert "Kim" in screen[".result table"].text
    screen.go("#new/play")
    screen.tap("Start", "Hint", "Play it")
    assert "\n1. " in screen.record
