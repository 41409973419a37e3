"""Decks and house rules that are kept under a name, and shared as a link or a file."""

import json

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen

NAME = "<img src=x> Zoë’s 狼"
MAYOR = {"name": "Mayor", "text": "<b>Points.</b>", "side": "villagers", "callAfter": "seer"}
SETUP = {
    "version": 1,
    "name": "Friday",
    "deck": ["werewolf", "thief", "raven", "villager"],
    "spares": ["witch", "hunter"],
    "options": {"roles": {"raven": {"markPenalty": 4}}},
    "houseCards": [MAYOR],
}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_the_deck(page):
    page.goto("/play/werewolves/new")
    page.get_by_role("textbox").fill("Ana, Ben, Cleo, Dan")
    page.locator(".steps [data-go=deck]").click()
    page.locator("deck-builder [data-saved-setups]").click()
    return page


def upload(page, content):
    text = content if isinstance(content, str) else json.dumps(content)
    page.locator("#saved-file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()})
    return page.locator("#saved-news p:visible")


def test_a_setup_goes_from_a_file_to_a_link_to_another_hosts_table(server, new_device):
    page = at_the_deck(new_device(server.url))
    expect(upload(page, SETUP)).to_have_text("Friday is now in your list.")
    press(page, "Use")
    page.get_by_label("Add: Seer").click()
    press(page, "Saved set-ups")
    expect(page.get_by_role("button", name="Replace")).to_be_visible()
    page.get_by_label("Name this set-up").fill(NAME)
    press(page, "Save")
    page.reload()
    press(page, "Saved set-ups")
    row = page.locator("#saved li").filter(has_text=NAME)
    with page.expect_download() as download:
        row.get_by_role("button", name="File").click()
    saved = json.loads(download.value.path().read_text())
    assert (saved["name"], saved["spares"], saved["houseCards"]) == (NAME, SETUP["spares"], [MAYOR])
    assert sorted(saved["deck"]) == ["raven", "seer", "thief", "werewolf"]
    row.get_by_role("button", name="Link").click()
    check_screen(page, "saved-phone")

    host = new_device(server.url, size=DESKTOP, locale="fr-FR")
    host.goto(page.get_by_role("textbox", name="Link").input_value())
    expect(host.locator("#saved li b")).to_have_text([NAME])
    check_fit(host, "saved-desktop-fr")
    host.goto("/play/werewolves")
    host.get_by_role("button", name="téléphone").click()
    for count in range(1, 5):
        host.locator("[data-newcomer=bots] button").click()
        expect(host.locator("#seats li")).to_have_count(count)
    host.locator(".steps [data-go=start]").click()
    press(host, "Configurations enregistrées")
    press(host, "Utiliser")
    expect(host.locator("#chosen li")).to_have_text(["Loup-garou", "Voyante", "Corbeau", "Voleur"])
    with host.expect_response("**/start") as started:
        host.locator("#start").click()
    assert started.value.ok
    assert started.value.request.post_data_json["options"]["roles"]["raven"] == {"markPenalty": 4}


def test_what_is_wrong_with_a_setup_is_named_and_nothing_is_lost(server, new_device):
    page = at_the_deck(new_device(server.url))
    for content, said in [
        ("{", "not a Werewolves set-up"),
        (" " * 100_001, "too large"),
        ([SETUP], "not a Werewolves set-up"),
        (SETUP | {"version": 2}, "a later version"),
        (SETUP | {"name": " "}, "malformed: name."),
        (SETUP | {"houseCards": [{"name": 1}]}, "malformed: houseCards."),
        (SETUP | {"deck": ["villager"] * 41}, "more than 40 cards"),
        (SETUP | {"deck": ["<i>dragon</i>"]}, "unknown role: <i>dragon</i>."),
        (SETUP | {"deck": ["two-sisters"]}, "wrong number of a card: two-sisters."),
        (SETUP | {"houseCards": [MAYOR | {"callAfter": "hunter"}]}, "malformed: houseCards."),
        (SETUP | {"houseCards": [MAYOR, MAYOR]}, "malformed: houseCards."),
        (SETUP | {"deck": ["werewolf", "house:Owl"]}, "unknown role: house:Owl."),
        (SETUP | {"actorCards": ["werewolf"]}, "can’t be one: werewolf."),
        (SETUP | {"spares": ["thief"]}, "can’t be one: thief."),
        (SETUP | {"options": {"__proto__": {}}}, "unknown house rule: __proto__."),
        (SETUP | {"options": {"roles": {"raven": {"markPenalty": 9}}}}, "can’t take: roles.raven.markPenalty."),
    ]:
        expect(upload(page, content)).to_contain_text(said)
    page.goto("/play/werewolves/new#setup=eyJ2ZXJzaW9u")
    expect(page.locator("#saved-news p:visible")).to_contain_text("damaged or cut short")
    names = page.locator("#saved li b")
    expect(names).to_have_count(0)

    expect(upload(page, SETUP)).to_contain_text("Friday is now")
    expect(upload(page, SETUP | {"houseCards": []})).to_contain_text("Friday (2) is now")
    expect(upload(page, SETUP)).to_contain_text("Friday is now")
    page.get_by_label("Delete").first.click()
    expect(names).to_have_text(["Friday (2)"])
    press(page, "Put it back")
    expect(names).to_have_text(["Friday", "Friday (2)"])
