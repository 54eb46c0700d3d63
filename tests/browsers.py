"""A real Chromium. Without one, the tests that ask for it are skipped."""

import os
import shutil

import pytest

from tests.optional import need

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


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
