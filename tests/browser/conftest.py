import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import PHONE

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NO_GPU = "--disable-gpu"  # an emulated one is slower than none

# Playwright taps faster than any finger, so the pages would take its next tap for half of a double one.
UNHURRIED = """{
  let now = 0;
  const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (now += 1000) });
  for (const type of ["pointerdown", "click"]) addEventListener(type, stamp, { capture: true });
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")  # Playwright's loop must be gone before another file starts one of its own
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on PATH, or its path in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, NO_GPU])


@pytest.fixture
def new_device(browser):
    """Opens a page with storage of its own, on a phone unless told otherwise. Any console error fails the test."""
    contexts, errors = [], []

    def new_device(url, *, size=PHONE, expected_errors=(), unhurried=True, **options):
        def note(message):
            if message.type == "error" and not any(expected in message.text for expected in expected_errors):
                errors.append(f"{message.text} at {message.location['url']}")

        defaults = {"locale": "en-GB", "has_touch": size is PHONE, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(base_url=url, viewport=size, **defaults | options))
        if unhurried:
            contexts[-1].add_init_script(UNHURRIED)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return page

    yield new_device
    for context in contexts:
        context.close()
    assert errors == []
