"""What every screen must pass."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}

# What Chromium itself logs while the server is away.
OUTAGE = ("net::ERR_",)


def check_fit(page, name):
    """No sideways scrolling. With $SCREENSHOTS set, a picture goes there."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0, name


# The words of each visible name that are split over two lines, or reach beyond a box that hides what overflows.
_SPOILT_NAMES = """(names) => names.filter((name) => name.checkVisibility()).flatMap((name) =>
  [...name.textContent.matchAll(/[^ -]+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(name.firstChild, index);
    range.setEnd(name.firstChild, index + word.length);
    const [box, ...more] = range.getClientRects();
    for (let around = name; around !== document.body; around = around.parentElement) {
      const { right, bottom } = around.getBoundingClientRect();
      const isOutside = box.right > right + 1 || box.bottom > bottom + 2;
      if (isOutside && getComputedStyle(around).overflow === "hidden") return true;
    }
    return more.length > 0;
  }).map(([word]) => word))"""


def check_names(page, name):
    """It fits, and no player's name is cut short or broken in mid-word."""
    check_fit(page, name)
    assert page.locator("bdi:visible").count() > 0, name
    assert page.locator("bdi").evaluate_all(_SPOILT_NAMES) == [], name


def check_screen(page, name):
    """It fits, and has no serious accessibility fault. This is slow, so call it once for each kind of screen."""
    check_fit(page, name)
    page.evaluate(Axe().axe_script + ";null")
    # Fetching the rest of axe's report would take longer than making it. From a disk, axe may not fetch stylesheets.
    options = {"resultTypes": ["violations"], "preload": not page.url.startswith("file:")}
    violations = page.evaluate("(options) => axe.run(options).then((report) => report.violations)", options)
    faults = [
        (fault["id"], [(node["target"], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ]
    assert faults == [], name
