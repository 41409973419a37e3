"""The actor, the servant, the manipulator's groups and house cards, from the set-up to the phones."""

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.browser.test_werewolves_seat import LOOKS, NO_SHERIFF, Game, Phone
from tests.browser.test_werewolves_setup import call, playing_game, press
from tests.browser.test_werewolves_table import TV, open_table, switch_on
from tests.browser.werewolves_console import Console

CARD = 'R&D "Hex"'
TEXT = "<b>Curses</b> a player each night."
HELD = {
    "Ana": "Werewolf",
    "Ben": "Actor",
    "Cleo": "Devoted servant",
    "Dan": CARD,
    "Eve": "Seer",
    "Fay": "Prejudiced manipulator",
}
NAMES = [*HELD, "Gus", "Hal"]


def make_card(page, name, place):
    press(page, "New house card")
    page.get_by_label("Name of the card").fill(name)
    page.get_by_label("What it does").fill(TEXT)
    page.get_by_label("Call at night").select_option(label=place)
    press(page, "Keep this card")


def add(page, *roles):
    for role in roles:
        press(page, f"Add: {role}")


def set_up(page):
    page.goto("/play/werewolves/new")
    page.get_by_role("textbox").fill(", ".join(NAMES))
    press(page, "Deck")
    for role in ("Werewolf", "Witch", "Hunter"):
        press(page, f"Take out: {role}")
    add(page, "Actor", "Devoted servant", "Prejudiced manipulator")
    for number, role in ((3, ""), (1, "hunter"), (2, "guard")):
        page.get_by_label(f"Spare card {number}").select_option(role)
    make_card(page, "Draft", "Never called")
    make_card(page, "draft", "Never called")
    expect(page.locator("#house-card")).to_contain_text("Another house card has this name.", use_inner_text=True)
    check_screen(page, "further-editor")
    page.keyboard.press("Escape")
    press(page, "Edit Draft")
    press(page, "Delete")
    make_card(page, f" {CARD} ", "After: Seer")
    expect(page.locator("[data-house-cards] .text")).to_have_text([TEXT])
    check_screen(page, "further-deck")

    press(page, "Use this deck")
    page.get_by_label("Elect a sheriff").uncheck()
    page.get_by_label("Seconds for the debate").fill("9000")
    page.get_by_label("Name of group 1").fill("valley")
    expect(page.locator("#shuffle")).to_be_disabled()
    page.get_by_label("Name of group 1").fill("Tea & cake")
    press(page, "Dan")
    page.reload()
    expect(page.get_by_role("group", name="Group 1").get_by_role("button")).to_have_text(NAMES[:3])
    check_screen(page, "further-groups")
    press(page, "We dealt real cards")
    for name, role in HELD.items():
        page.get_by_role("combobox", name=name).select_option(label=role)
    press(page, "Start the game")
    page.wait_for_url("**/games/*")


def test_a_game_master_sets_up_and_leads_a_game_with_all_of_them(server, new_device):
    page = new_device(server.url)
    set_up(page)
    dealt = playing_game(page)
    assert dealt["houseCards"] == [{"name": CARD, "text": TEXT, "side": "villagers", "callAfter": "seer"}]
    master = Console(page, page.evaluate("localStorage['werewolves.token']"), dealt["_id"])

    def open_sheet(name):
        return master.press("The table").tap(master.named("[data-leaving]", name))

    master.at("Actor").reads(f"and {CARD}.", "In the group “Tea & cake”: Ana, Ben and Cleo.")
    check_fit(page, "further-actor")
    master.pick("Hunter", group="card").foresees("The actor takes a card: Hunter.").confirm()
    master.at("Seer").pick("Dan").foresees(CARD).confirm()
    master.at(CARD).reads(f"{CARD}, wake up").pick("Gus").foresees(f"{CARD} points at Gus.")
    open_sheet("Gus")
    page.get_by_label("A note for you alone").fill("<i>Cursed</i>")
    check_screen(page, "further-player")
    press(page, "Pin a note")
    expect(master.named("[data-pick][aria-pressed=true]", "Gus")).to_contain_text("<i>Cursed</i>")
    check_screen(page, "further-house-call")
    master.confirm().at("The werewolves").reads(f"{CARD}, go back to sleep.").pick("Eve").confirm()

    master.at("Devoted servant").reads("Eve did not survive the night.")
    expect(master.script).not_to_contain_text("Eve’s card")
    master.pick("Eve").foresees("Cleo now holds this card: Seer.")
    check_fit(page, "further-servant")
    master.confirm().at("The village votes").reads("Eve’s card: Devoted servant.")
    expect(page.get_by_role("timer")).to_have_text("10:00")

    open_sheet("Ben")
    expect(page.locator("#leaving")).to_contain_text("Then: The hunter’s last shot.")
    master.move("[data-kill]").at("The hunter’s last shot").reads("Ben is dead.")
    master.undo().at("The village votes").undo().at("Devoted servant").confirm()
    open_sheet("Dan").move("[data-kill]").reads(f"Dan’s card: {CARD}.")
    page.set_viewport_size(DESKTOP)
    expect(page.locator("#table")).to_contain_text("<i>Cursed</i>")
    check_fit(page, "further-desktop")
    master.accuse("Ana").confirm().at("The village wins")

    page.get_by_role("link", name="Rematch").click()
    press(page, "Shuffle and deal")
    page.wait_for_url("**/reveal")
    again = playing_game(page)
    assert again["houseCards"] == dealt["houseCards"]
    assert sum("houseCard" in player for player in again["players"]) == 1
    assert [player["group"] for player in again["players"]] == ["Tea & cake"] * 3 + ["Valley"] * 5
    assert [(card["role"], card["for"]) for card in again["additionalCards"]] == [
        ("hunter", "actor"),
        ("guard", "actor"),
    ]


def test_the_actor_and_the_servant_choose_on_a_keypad_like_the_decoy(server, new_device):
    roles = {"Ana": "werewolf", "Ben": "actor", "Cleo": "devoted-servant", "Dan": "witch", "Eve": "villager"}
    cards = [{"role": role, "for": "actor"} for role in ("hunter", "idiot")]
    game = Game(server.url, roles | {"Fay": "villager"}, additionalCards=cards, options=NO_SHERIFF)
    page = new_device(server.url)
    phone = Phone(page, game)

    def looks(name, question):
        page.mouse.move(0, 0)
        return phone.of(name).reads(question).page.evaluate(LOOKS)

    assert looks("Eve", "Tap a suspect") == looks("Ben", "Which role do you play")
    phone.answer("Hunter").knows("You took a card: Hunter.")
    game.play("Ana", "eat", "Dan")
    game.play("Dan", "use-potion")
    assert looks("Eve", "Tap a suspect") == looks("Cleo", "Will you take the role")
    check_fit(page, "further-phone-servant")
    phone.answer("Dan").reads("Dan’s card: Devoted servant.", "#today").knows("Your card is now: Witch.")


def test_a_table_deals_groups_and_house_cards(server, new_device):
    host, guest = new_device(server.url), new_device(server.url)
    code = open_table(host)
    screen = switch_on(new_device(server.url, size=TV), code)
    for count in range(1, 7):
        press(host, "Add a bot")
        expect(host.locator("#seats > li")).to_have_count(count)
    press(host, "Choose the cards")
    add(host, "Prejudiced manipulator")
    make_card(host, CARD, "First of all")
    press(host, "Use this deck")
    expect(host.locator("#start-faults")).to_contain_text("House cards need a game master", use_inner_text=True)
    host.get_by_label("I am the game master").check()
    press(host, "Start the game")

    expect(host.locator(".script")).to_contain_text(CARD)
    expect(screen.locator(".circle .group")).to_have_text(["Hill"] * 3 + ["Valley"] * 3)
    check_screen(screen, "further-screen")
    game = playing_game(host)
    [holder] = [player["name"] for player in game["players"] if "houseCard" in player]
    seats = call(host, "GET", f"/werewolves/games/{game['_id']}/seats")
    guest.goto(f"/play/werewolves/seat#{next(seat['token'] for seat in seats if seat['name'] == holder)}")
    expect(guest.locator("#card")).to_contain_text([f"{CARD} {TEXT}"])
    expect(guest.locator("#deck")).to_contain_text(f"1 × {CARD}")
    expect(guest.locator("#village .group")).to_have_count(6)
    check_fit(guest, "further-phone-groups")
