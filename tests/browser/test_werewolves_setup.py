"""Everything before the first night: the start page, the account, setting up and passing the phone round."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen

ODD_NAMES = ["Zoë", "李", "\"&'", "Ben"]
REFUSALS = ("status of 400", "status of 401")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def call(page, method, path, body=None):
    script = "async ([method, path, body]) => (await import('/static/js/account.js'))"
    return page.evaluate(script + ".asUser(method, path, {body: body ?? undefined})", [method, path, body])


def playing_game(page):
    [game] = call(page, "GET", "/werewolves/games?status=playing")
    return game


def roles(game):
    return [player["role"]["original"] for player in game["players"]]


def open_game(page, **extra):
    cards = ["werewolf", "thief", "seer", "villager"] if extra else ["werewolf", "villager", "seer", "villager"]
    players = [{"name": name, "role": role} for name, role in zip(ODD_NAMES, cards, strict=True)]
    return call(page, "POST", "/werewolves/games", {"players": players, **extra})["_id"]


def test_a_newcomer_deals_and_passes_the_phone_round(server, new_device):
    page = new_device(server.url)
    page.goto("/play/werewolves")
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
    page.get_by_role("link", name="New game").click()

    page.get_by_role("textbox").fill(f"Ana, ana, a<b, {'x' * 31}")
    expect(page.locator("#name-faults p:visible")).to_have_text(
        [re.compile("more than once: Ana"), re.compile("Longer than 30 characters: xxx"), re.compile("“<”: a<b")]
    )
    expect(page.get_by_role("button", name="Seat them")).to_be_disabled()
    check_screen(page, "names-phone")
    page.get_by_role("textbox").fill("1. Zoë\n\n2) 李; \"&'\n• Ben")
    press(page, "Seat them")

    page.get_by_role("button", name="Move Zoë down").press("Enter")
    page.keyboard.press("Enter")
    page.locator(".grip").last.drag_to(page.locator(".grip").first)
    seated = ["Ben", "李", "\"&'", "Zoë"]
    press(page, "Choose the cards")
    page.reload()
    expect(page.get_by_text("4 cards, one each")).to_be_visible()
    page.go_back()
    expect(page.locator("#seats bdi")).to_have_text(seated)
    press(page, "Deal")
    press(page, "Shuffle and deal")

    page.wait_for_url("**/reveal")
    game = playing_game(page)
    assert Counter(roles(game)) == {"werewolf": 1, "seer": 1, "villager": 2}
    assert game["options"]["votes"]["canBeSkipped"] is True
    for name, role in zip(seated, roles(game), strict=True):
        expect(page.get_by_role("heading")).to_have_text(name)
        assert page.locator("main img").evaluate_all("all => all.map(one => one.src.split('/').pop())") == ["back.svg"]
        if name == "李":
            press(page, "I am 李: show my card")
            check_screen(page, "reveal-up-phone")
            page.reload()
        press(page, f"I am {name}: show my card")
        expect(page.get_by_role("heading")).to_have_text(role.capitalize())
        page.get_by_role("button", name="Hide my card").dblclick()
    press(page, "I am the game master")
    page.wait_for_url(f"**/games/{game['_id']}")


def test_a_reveal_can_be_turned_back_but_not_left_by_the_back_button(server, new_device):
    page = new_device(server.url)
    page.goto("/play/werewolves")
    console = f"/play/werewolves/games/{open_game(page)}"
    page.goto(console)
    press(page, "Menu")
    page.get_by_role("link", name="Show the players their cards").click()
    for name in ODD_NAMES[:2]:
        press(page, f"I am {name}: show my card")
        press(page, "Hide my card")
    page.go_back(wait_until="commit")
    expect(page.get_by_role("heading")).to_have_text(ODD_NAMES[2])
    page.goto(console, wait_until="commit")
    expect(page.get_by_role("heading")).to_have_text(ODD_NAMES[2])

    press(page, "Back to an earlier player")
    expect(page.locator("#earlier button:visible")).to_have_text(ODD_NAMES[:2])
    check_screen(page, "reveal-turn-back")
    press(page, "Zoë")
    press(page, "I am Zoë: show my card")
    expect(page.get_by_role("heading")).to_have_text("Werewolf")
    press(page, "Skip the rest")
    press(page, "I am the game master")
    expect(page.get_by_role("heading", level=1)).to_have_text("The sheriff’s election")


def test_names_are_read_as_people_paste_them(server, new_device):
    page = new_device(server.url)
    page.goto("/play/werewolves/new")
    for pasted, names in {
        "Ana\r\n\r\n  Jean-Luc \tBen;;Cleo,": ["Ana", "Jean-Luc", "Ben", "Cleo"],
        "- Ana\n* Ben\n•\tCleo\n- [x] Dan\n(5) Eve\n6 - Fay\n7.": ["Ana", "Ben", "Cleo", "Dan", "Eve", "Fay"],
        "1\tAna\n2\tBen": ["Ana", "Ben"],
        "1. Ana 2. Ben 3. Cleo": ["Ana", "Ben", "Cleo"],
        "Ana, Ben and Cleo": ["Ana", "Ben", "Cleo"],
        "Players:\nAna\nBen, Cleo\nDan and Eve.": ["Ana", "Ben", "Cleo", "Dan", "Eve"],
        "Joueurs (3)\u00a0: Ana et Ben & Cléo !": ["Ana", "Ben", "Cléo"],
        "Tonight:\n1 Ana :)\n2 J.R.\n3 Ben Jr.\n4 Cleo...": ["Ana :)", "J.R.", "Ben Jr.", "Cleo"],
        "50 Cent\nR2-D2\n7\nAna B.": ["50 Cent", "R2-D2", "7", "Ana B."],
        "\ufeffZoe\u0308\u200b、李": ["Zoë", "李"],
    }.items():
        page.get_by_role("textbox").fill(pasted)
        assert page.locator("#read-names li").all_text_contents() == names


def test_forty_players_in_french(server, new_device):
    page = new_device(server.url, locale="fr-FR")
    page.goto("/play/werewolves/new")
    names = ["W" * 30, *ODD_NAMES, *(f"Joueur {number}" for number in range(36))]
    page.get_by_role("textbox").fill("\n".join(names))
    expect(page.locator("#name-faults")).to_have_text("Retirez 1 nom : on joue à 40 au plus.", use_inner_text=True)
    page.get_by_role("textbox").fill("\n".join(names[:40]))
    press(page, "Les placer")
    expect(page.locator("#seats li")).to_have_count(40)
    check_screen(page, "seats-phone-fr")
    press(page, "Choisir les cartes")
    counts = page.locator("[data-role] .count")
    classic = counts.all_inner_texts()
    press(page, "Au hasard")
    expect(counts).not_to_have_text(classic, timeout=150_000)  # its workers give way to the other tests
    check_fit(page, "deck-phone-fr")
    press(page, "Garder ces cartes")
    expect(page.get_by_role("heading", name="Règles de la maison")).to_be_visible()
    check_screen(page, "deal-phone-fr")
    press(page, "Mélanger et distribuer")
    expect(page.get_by_text("Passez le téléphone à")).to_be_visible()
    game = playing_game(page)
    assert [player["name"] for player in game["players"]] == names[:40]
    press(page, "Passer la suite")
    press(page, "Je suis le maître du jeu")
    page.wait_for_url(f"**/games/{game['_id']}")


def test_a_deck_of_ones_own_is_dealt_by_hand_with_house_rules(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    page.goto("/play/werewolves/new")
    page.get_by_role("textbox").fill("Ana, Ben, Cleo, Dan, Eve, Fay, Gus")
    press(page, "Deck")
    verdict = page.locator(".verdict p:visible")
    for change in ("Take out: Werewolf", "Take out: Werewolf", "Take out: Villager"):
        page.get_by_label(change, exact=True).click()
    expect(verdict).to_have_text(["Add 1 more card.", "The deck needs at least one wolf."], use_inner_text=True)
    expect(page.get_by_role("button", name="Use this deck")).to_be_disabled()
    for change in ("Add: Werewolf", "Add: Two sisters", "Add: Thief"):
        page.get_by_label(change, exact=True).click()
    page.get_by_label("Spare card 1").select_option("seer")
    expect(verdict).to_contain_text(["change the spare one: Seer"])
    page.get_by_label("Spare card 1").select_option("ancient")
    press(page, "Use this deck")

    expect(page.locator("[data-in-play] legend")).to_have_text(
        [
            "Werewolf",
            "Seer",
            "Witch",
            "Ancient",
            "Two sisters",
            "Thief",
            "The whole village",
            "Sheriff",
            "On the players’ phones",
        ]
    )
    page.get_by_label("Number of spare cards").select_option("3")
    page.get_by_label("Time of the election").select_option(label="In the morning")
    page.get_by_label("Takes his revenge").uncheck()
    press(page, "We dealt real cards")
    held = {"Ana": "thief", "Cleo": "werewolf", "Dan": "seer", "Eve": "villager"}
    for name, role in held.items():
        page.get_by_role("combobox", name=name).select_option(role)
    page.reload()
    expect(page.get_by_text("Still to find:")).to_contain_text("Witch")
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    check_screen(page, "hand-desktop")
    page.get_by_role("combobox", name="Gus").select_option("witch")
    press(page, "Start the game")

    page.wait_for_url(re.compile("/games/[0-9a-f]+$"))
    game = playing_game(page)
    assert roles(game) == ["thief", "two-sisters", "werewolf", "seer", "villager", "two-sisters", "witch"]
    assert [card["role"] for card in game["additionalCards"]] == ["ancient", "villager", "villager"]
    rules = game["options"]["roles"]
    assert rules["sheriff"]["electedAt"] == {"turn": 1, "phase": "day"}
    assert (rules["ancient"]["doesTakeHisRevenge"], rules["ancient"]["isRevealedOnSurvival"]) == (False, True)


def test_a_rematch_waits_for_the_playing_game_to_be_cancelled(server, new_device):
    page = new_device(server.url, expected_errors=REFUSALS)
    page.goto("/play/werewolves/new?rematch=nonsense")
    expect(page.get_by_text("That game is not one of yours")).to_be_visible()
    spares = [{"role": role, "for": "thief"} for role in ("witch", "hunter")]
    open_game(page, additionalCards=spares, options={"roles": {"raven": {"markPenalty": 4}}})
    first = playing_game(page)
    page.goto(f"/play/werewolves/new?rematch={first['_id']}")
    press(page, "Shuffle and deal")
    expect(page.get_by_role("region", name="A game is under way")).to_be_focused()
    press(page, "Cancel it")
    press(page, "Yes, cancel it")
    expect(page.get_by_text("A game is under way")).to_be_hidden()
    press(page, "Shuffle and deal")

    page.wait_for_url("**/reveal")
    second = playing_game(page)
    assert [player["name"] for player in second["players"]] == ODD_NAMES
    assert (sorted(roles(second)), second["options"]) == (sorted(roles(first)), first["options"])
    assert [card["role"] for card in second["additionalCards"]] == ["witch", "hunter"]


def test_a_guest_keeps_their_games_and_finds_them_on_another_device(server, new_device):
    def submit(page, password):
        page.locator("dialog[open] [name=email]").fill("ana@example.org")
        page.locator("dialog[open] [name=password]").fill(password)
        page.keyboard.press("Enter")

    phone = new_device(server.url)
    phone.goto("/play/werewolves")
    past = open_game(phone)
    wolf = playing_game(phone)["players"][0]["_id"]
    call(phone, "DELETE", f"/werewolves/games/{past}/players/{wolf}")
    open_game(phone)
    press(phone, "Keep my games")
    submit(phone, "moon")
    expect(phone.get_by_role("alert").get_by_text("A password has 5 to 50 characters.")).to_be_visible()
    check_screen(phone, "sign-up-phone")
    submit(phone, "full moon")
    expect(phone.get_by_text("Signed in as ana@example.org")).to_be_visible()

    laptop = new_device(server.url, size=DESKTOP, locale="fr-FR", expected_errors=REFUSALS)
    laptop.goto("/play/werewolves")
    press(laptop, "Se connecter")
    submit(laptop, "new moon")
    expect(laptop.get_by_role("alert").get_by_text("Aucun compte n’a cet e-mail")).to_be_visible()
    submit(laptop, "full moon")
    listed = laptop.get_by_role("link", name="Le village l’emporte")
    expect(listed).to_have_attribute("href", f"/play/werewolves/games/{past}")
    expect(listed).to_contain_text("Zoë, 李, \"&' et Ben")
    check_screen(laptop, "lobby-desktop-fr")
    press(laptop, "Se déconnecter")
    expect(listed).to_be_hidden()


def test_a_second_tab_learns_that_the_games_are_already_kept(server, new_device):
    first = new_device(server.url)
    first.goto("/play/werewolves")
    open_game(first)
    second = first.context.new_page()
    second.goto("/play/werewolves")
    for tab in (first, second):
        press(tab, "Keep my games")
    for tab, email in ((first, "first-tab@example.org"), (second, "second-tab@example.org")):
        tab.locator("dialog[open] [name=email]").fill(email)
        tab.locator("dialog[open] [name=password]").fill("full moon")
        press(tab, "Create my account")
        expect(tab.get_by_text("Signed in as first-tab@example.org")).to_be_visible()
    expect(second.locator("dialog[open] [data-say]:visible")).to_contain_text(["Your games are already kept"])
