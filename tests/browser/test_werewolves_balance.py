"""The deck builder's meter."""

import re

from playwright.sync_api import expect

from tests.browser.checks import check_screen

PATIENCE = 60_000


def test_the_meter_follows_the_deck(server, new_device):
    page = new_device(server.url, locale="fr-FR")
    page.goto("/play/werewolves/new")
    page.locator("#typed").fill("Ana, Ben, Cleo, Dan, Eve")
    page.locator(".steps [data-go=deck]").click()
    meter, villagers = page.locator("deck-meter"), page.locator("deck-meter [data-camp=villagers] dd")
    expect(meter).to_contain_text("Équilibre entre robots")
    expect(villagers).to_have_text(re.compile(r"\d+\s?%"), timeout=PATIENCE)
    height = meter.bounding_box()["height"]
    check_screen(page, "meter-fr")

    for _ in range(2):
        page.locator("[data-role=werewolf] [data-add='1']").click()
    expect(meter.get_by_text("Avantage aux loups")).to_be_visible(timeout=PATIENCE)
    page.locator("[data-role=villager] [data-add='1']").click()
    expect(villagers).to_have_text("–")
    assert meter.bounding_box()["height"] == height

    page.locator("[data-suggest=surprise]").click()
    expect(villagers).to_have_text(re.compile(r"\d+\s?%"), timeout=PATIENCE)
