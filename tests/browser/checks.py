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


def check_screen(page, name):
    """It fits, and has no serious accessibility fault. This is slow, so call it once for each kind of screen."""
    check_fit(page, name)
    page.evaluate(Axe().axe_script + ";null")
    # Fetching the rest of axe's report would take longer than making it.
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((report) => report.violations)")
    faults = [
        (fault["id"], [(node["target"], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ]
    assert faults == [], name
