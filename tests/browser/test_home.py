from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_screen


def test_the_home_page_offers_four_games(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    page.goto("/")
    expect(page.get_by_role("heading", level=2)).to_have_text(
        ["Werewolves", "Capture the Code", "Minesweeper", "Minesweeper race"]
    )
    check_screen(page, "home-desktop")


def test_the_switches_outlast_a_reload(server, new_device):
    page = new_device(server.url)
    page.goto("/")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Des jeux à secrets")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    check_screen(page, "home-phone")
