"""The deck builder's meter."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, PHONE, check_screen

PATIENCE = 60_000


@pytest.mark.parametrize(
    ("locale", "size", "label", "lopsided"),
    [
        ("en-GB", DESKTOP, "Balance in bot play", "Favours the wolves"),
        ("fr-FR", PHONE, "Équilibre entre robots", "Avantage aux loups"),
    ],
)
def test_the_meter_follows_the_deck(server, new_device, locale, size, label, lopsided):
    page = new_device(server.url, size=size, locale=locale)
    page.goto("/play/werewolves/new")
    page.locator("#typed").fill("Ana, Ben, Cleo, Dan, Eve")
    page.locator(".steps [data-go=deck]").click()
    meter, villagers = page.locator("deck-meter"), page.locator("deck-meter [data-camp=villagers] dd")
    expect(meter).to_contain_text(label)
    expect(villagers).to_have_text(re.compile(r"\d+\s?%"), timeout=PATIENCE)
    height = meter.bounding_box()["height"]
    check_screen(page, f"meter-{locale}")

    for _ in range(2):
        page.locator("[data-role=werewolf] [data-add='1']").click()
    expect(meter.get_by_text(lopsided)).to_be_visible(timeout=PATIENCE)
    page.locator("[data-role=villager] [data-add='1']").click()
    expect(villagers).to_have_text("–")
    assert meter.bounding_box()["height"] == height

    page.locator("[data-suggest=surprise]").click()
    expect(villagers).to_have_text(re.compile(r"\d+\s?%"), timeout=PATIENCE)
