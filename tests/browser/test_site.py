"""What all pages share."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import OUTAGE, check_screen

PAGE_COLOURS = {"light": "rgb(246, 241, 231)", "dark": "rgb(17, 15, 29)"}


@pytest.mark.parametrize(
    ("locale", "words"), [("en-GB", "This browser is too old"), ("fr-FR", "Ce navigateur est trop")]
)
def test_a_browser_that_is_too_old_gets_one_sentence(server, new_device, locale, words):
    page = new_device(server.url, locale=locale)
    page.goto("/play/minesweeper")
    expect(page.get_by_text(words)).to_be_hidden()
    page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    page.reload()
    expect(page.get_by_text(words)).to_be_visible()
    assert page.locator("body").inner_text() == page.get_by_text(words).inner_text()
    check_screen(page, f"too-old-{locale}")


@pytest.mark.parametrize(("scheme", "other"), [("light", "dark"), ("dark", "light")])
def test_the_colours_follow_the_device_and_then_the_switch(server, new_device, scheme, other):
    page = new_device(server.url, color_scheme=scheme)
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", PAGE_COLOURS[scheme])
    page.locator("[data-switch-theme]").click()
    expect(page.locator("body")).to_have_css("background-color", PAGE_COLOURS[other])


def test_a_notice_lies_above_a_dialog_and_outlasts_it(server, new_device):
    page = new_device(server.url)
    page.goto("/play/minesweeper")
    page.evaluate("import('/static/js/notices.js').then((notices) => notices.toast('Hello'))")
    page.locator("[data-open]").first.click()
    expect(page.locator("dialog[open] #toast")).to_be_visible()
    check_screen(page, "notice-above-dialog")
    page.evaluate("import('/static/js/notices.js').then((notices) => notices.toast('Again'))")
    page.locator("dialog[open]").evaluate("dialog => dialog.remove()")
    expect(page.locator("body > .notices #toast")).to_have_text("Again")


def test_every_try_of_a_call_has_the_same_key(server, new_device):
    page, keys = new_device(server.url, expected_errors=(*OUTAGE, "503")), []

    def fail_twice(route):
        keys.append(route.request.headers["idempotency-key"])
        [route.abort, lambda: route.fulfill(status=503), route.continue_][len(keys) - 1]()

    page.route("**/tables", fail_twice)
    page.goto("/play/werewolves")
    page.locator("[data-open-table]").click()
    expect(page.locator(".table-code")).to_be_visible()
    assert keys == [keys[0]] * 3
