"""The table in a real browser."""

import json
import threading
from contextlib import contextmanager

from tests.optional import need

_IDLE = """
    const done = arguments[arguments.length - 1];
    const busy = "main:empty, main progress, dialog progress, main > header:only-child";
    const loading = () => +document.body.dataset.asking || document.querySelector(busy);
    const idle = () => new Promise(function look(resolve) {
        setTimeout(() => (loading() ? look(resolve) : resolve()), 4);
    });
"""
_FIND = """
    const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
    const shown = [...root.querySelectorAll("button, a, summary")].filter(x => x.checkVisibility());
    return shown.find(x => x.dataset.space === arguments[0])
        ?? shown.find(x => (x.textContent || x.title).startsWith(arguments[0]));
"""
# Each tap lands where a finger would, on a target that is large enough and that nothing covers.
_PRESS = """
    (async () => {
        const times = [];
        for (const tap of arguments[0]) {
            const find = () => document.querySelector(`[data-tap="${CSS.escape(tap)}"]`);
            if (!find()) document.querySelector(".others").click();
            find().scrollIntoView({block: "nearest"});
            const {x, y, width, height} = find().getBoundingClientRect();
            const hit = document.elementFromPoint(x + width / 2, y + height / 2);
            if (!find().contains(hit) || Math.min(width, height) < 36) throw `${tap} ${width}`;
            if (undo.getBoundingClientRect().bottom > innerHeight + 1) throw `${tap} overflows`;
            const began = performance.now();
            hit.dispatchEvent(new MouseEvent("click", {bubbles: true}));
            await idle();
            times.push(performance.now() - began);
        }
        return times;
    })().then(done, (error) => done(`${error}`));
"""


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Screen:
    def __init__(self, driver, address, width=390):
        self.driver, self.address, self.run = driver, address, driver.execute_script
        size = {"width": width, "height": 720 if width < 500 else 800, "mobile": width < 500}
        driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride", size | {"deviceScaleFactor": 1}
        )
        driver.set_script_timeout(900)
        self.go()

    def settle(self):
        self.driver.execute_async_script(
            _IDLE + "idle().then(() => setTimeout(() => idle().then(done), 60))"
        )

    def go(self, place=""):
        self.driver.get(self.address + place)
        self.settle()

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def tap(self, *names):
        """Each is a space, or the start of a label."""
        for name in names:
            self.run(_FIND, name).click()
            self.settle()

    def press(self, requests):
        """Returns the milliseconds that each took."""
        taps = [json.dumps(each, separators=(",", ":")) for each in requests]
        times = self.driver.execute_async_script(_IDLE + _PRESS, taps)
        assert isinstance(times, list), times
        return times

    def type(self, *keys):
        for key in keys:
            need("selenium.webdriver").ActionChains(self.driver).send_keys(key).perform()
            self.settle()

    def check(self, text):
        self.go("#check")
        self.run("document.querySelector('textarea').value = arguments[0]", text)
        self.tap("Check")

    def open(self, record):
        self.check(record)
        self.tap("Open at the table")

    @property
    def record(self):
        return self.run(
            "return JSON.parse(localStorage['scythe.game.' + location.hash.slice(6)]).game"
        )
