from playwright.sync_api import expect

from parlour.games.werewolves.rules.dealing.deck import ROLES
from tests.browser.checks import DESKTOP, check_fit, check_screen


def test_every_role_is_drawn_and_explained(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    page.goto("/play/werewolves/roles")
    anchors = page.get_by_role("article").evaluate_all("cards => cards.map(card => card.id)")
    assert sorted(anchors) == sorted([*ROLES, "sheriff"])
    assert page.evaluate("[...document.images].filter(image => !image.naturalWidth).map(image => image.src)") == []
    expect(page.locator("#werewolf li")).to_have_text(["Starts with the wolves", "Any number"])
    expect(page.locator("#two-sisters li")).to_have_text(["Starts with the village", "2 cards", "Best from 12 players"])
    page.get_by_label("Switch between light and dark").click()
    check_screen(page, "roles-desktop")


def test_a_player_finds_her_card_by_its_picture_in_french(server, new_device):
    page = new_device(server.url, locale="fr-FR")
    page.goto("/play/werewolves/roles")
    check_fit(page, "roles-phone")
    page.get_by_role("link", name="Voyante").tap()
    expect(page.locator("#seer:target")).to_be_in_viewport()
    expect(page.locator("#seer")).to_contain_text("découvre sa carte")
