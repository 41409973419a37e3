"""A host, a table screen, phones and bots."""

import re

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, OUTAGE, PHONE, check_fit, check_screen
from tests.browser.werewolves_console import Console, deal
from tests.support.servers import ServerProcess, http_client
from tests.tables.tables import Table

TV = {"width": 1280, "height": 720}
REFUSALS = ("status of 409",)

# It notes what it is given to say, in a place that outlasts a reload.
VOICE = """
window.said = () => JSON.parse(localStorage.said ?? "[]");
Object.defineProperty(window, "speechSynthesis", { value: {
  speak(utterance) {
    if (utterance.text) localStorage.said = JSON.stringify([...said(), `${utterance.lang}: ${utterance.text}`]);
    queueMicrotask(() => utterance.dispatchEvent(new Event("end")));
  },
  cancel() {},
}});
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_table(page, button="Play on everyone’s phones"):
    page.goto("/play/werewolves")
    press(page, button)
    return page.locator(".table-code").inner_text()


def switch_on(screen, code):
    screen.add_init_script(VOICE)
    screen.goto("/play/werewolves/screen")
    screen.locator("[name=code]").fill(code.lower())
    screen.keyboard.press("Enter")
    screen.locator("#voice").click()
    return screen


def read(http, path, token):
    return http.get(f"/werewolves/{path}", headers={"Authorization": f"Bearer {token}"}).raise_for_status().json()


def play_the_step(http, screen, phones):
    """Whoever has a real choice takes the first. The host moves on from a step that would wait for its time."""
    title, call = screen.locator("#scene h1").inner_text(), screen.locator("[data-is-call]").get_attribute("data-line")
    views = {phone: read(http, "seat", token) for phone, token in phones.items()}
    choosers = [phone for phone, view in views.items() if view.get("prompt", {}).get("action", "suspect") != "suspect"]
    host = next(iter(phones))
    is_in_the_open = "players" in views[host].get("step", {})
    for phone in choosers:
        expect(phone.locator("#call")).to_have_text(title)
        if is_a_play := views[phone]["prompt"]["action"] not in ("ready", "debate"):
            phone.locator("#keypad [aria-disabled=false]").first.click()
        with phone.expect_response("**/seat/play") as answer:
            phone.locator("[data-confirm]" if is_a_play else "[data-done]").click()
        assert answer.value.ok
    if not (choosers and is_in_the_open):
        expect(host.locator(".host-controls")).not_to_have_attribute("aria-busy", "true")
        press(host, "Skip ahead")
    screen.locator(f"[data-line='{call}']").wait_for(state="detached")


def test_phones_and_bots_play_to_the_end_through_a_restart_at_night(new_device, tmp_path):
    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        host, ben, cleo = (new_device(server.url, expected_errors=OUTAGE) for _ in range(3))
        code = open_table(host)
        screen = switch_on(new_device(server.url, size=TV, expected_errors=OUTAGE), code)

        host.get_by_label("Your name").fill("Ana")
        press(host, "Play too")
        expect(screen.locator(".circle .name")).to_have_text(["Ana"])
        for phone, name in ((ben, "Ben"), (cleo, "Cleo")):
            phone.goto(f"/play/werewolves/join/{code}")
            phone.get_by_label("Your name").fill(name)
            press(phone, "Join the table")
            expect(host.locator("#seats")).to_contain_text(name)
        press(host, "Add a bot")
        press(host, "Add a bot")
        expect(screen.locator(".circle .name")).to_have_text(["Ana", "Ben", "Cleo", "Ada", "Basil"])
        press(host, "Start")
        host.get_by_label("Time for each role at night").select_option("60")
        press(host, "Start the game")

        press(ben, "I am ready")
        expect(screen.get_by_text("Ready: 3 of 5")).to_be_visible()
        check_screen(screen, "screen-ready")
        check_screen(cleo, "seat-ready")
        press(cleo, "I am ready")
        press(host, "I am ready")
        expect(screen.locator("#scene h1")).to_have_text("The sheriff’s election")
        press(host, "Pause")
        expect(screen.get_by_text("Paused")).to_be_visible()
        expect(screen.locator(".circle img[src$='back.svg']")).to_have_count(5)
        check_screen(screen, "screen-election")
        press(host, "Resume")
        expect(ben.locator("#call")).to_be_visible()
        expect(cleo.locator("#call")).to_be_visible()
        phones = {phone: phone.evaluate("localStorage['werewolves.seat']") for phone in (host, ben, cleo)}

        while screen.locator("#scene h1").inner_text() != "The werewolves":
            play_the_step(http, screen, phones)
        server.stop()
        expect(screen.locator("#connection")).to_be_visible()
        server.start()
        expect(screen.locator("#connection")).to_be_hidden()
        screen.reload()
        expect(screen.locator("#scene h1")).to_have_text("The werewolves")
        said = screen.evaluate("said()")
        assert said[-2:] == ["en: Seer, go back to sleep.", "en: Werewolves, wake up, and choose your victim."]
        assert len(said) == len(set(said))

        while read(http, "screen", phones[host])["status"] == "playing":
            play_the_step(http, screen, phones)
        ending = screen.locator("#scene h1").inner_text()
        assert ending in ("The village wins", "The werewolves win")
        assert screen.evaluate("said()")[-1] == f"en: {ending}."
        expect(screen.locator(".circle img[src$='back.svg']")).to_have_count(0)
        expect(ben.get_by_role("heading", level=1)).to_have_text(ending)
        expect(ben.locator(".host-controls")).to_have_count(0)

        story = host.get_by_role("link", name="Read the whole story").get_attribute("href")
        check_fit(host, "seat-host-end")

        press(host, "Change the table")
        ben.get_by_label("Your message").fill("<b>Again!</b>")
        press(ben, "Send")
        expect(screen.locator(".said")).to_have_text("<b>Again!</b>")
        winners = cleo.locator(".roster .wins")
        expect(cleo.locator("#waiting")).to_be_visible()
        expect(winners).to_have_count(4 if ending == "The village wins" else 1)
        expect(screen.locator(".circle .wins")).to_have_count(winners.count())
        check_fit(screen, "screen-again")
        check_fit(cleo, "seat-again")
        press(host, "Start")
        press(host, "Start the game")
        expect(ben.locator("#interlude")).to_be_visible()
        expect(ben.locator("#talk")).to_be_hidden()
        expect(screen.locator(".circle img[src$='back.svg']")).to_have_count(5)
        assert screen.evaluate("said()")[-2:] == said[:2], "the narrator begins again"

        host.goto(story)
        expect(host.get_by_role("heading", name="Night by night")).to_be_visible()
        expect(host.locator("[data-undo]")).to_have_count(0)


def test_a_french_host_arranges_the_table_then_hands_a_seat_over_and_cancels(server, new_device):
    host = new_device(server.url, locale="fr", expected_errors=REFUSALS)
    code = open_table(host, "Jouer chacun sur son téléphone")
    names, bot_name = host.locator("#seats bdi"), host.locator("[data-newcomer=bots] input")
    with http_client(server.url) as http:
        zoe = http.post(f"/werewolves/tables/{code}/seats", json={"name": "Zoë & co"}).json()["token"]
        for count in range(2, 6):
            press(host, "Ajouter un robot")
            expect(names).to_have_count(count)
        bot_name.fill("ada")
        bot_name.press("Enter")
        expect(host.locator("[data-newcomer=bots] p:visible")).to_contain_text("Quelqu’un porte déjà ce nom")
        press(host, "Retirer Cora")
        expect(names).to_have_count(4)
        with host.expect_response("**/order"):
            host.locator("[data-move='1']").first.click()
        host.reload()
        expect(names).to_have_text(["Ada", "Zoë & co", "Basil", "Dario"])
        check_screen(host, "host-players-fr")

        press(host, "Départ")
        host.locator("#start").click()
        press(host, "Gérer")
        host.locator("summary", has_text="Zoë").click()
        check_screen(host, "host-manage-fr")
        press(host, "Rendre muet")
        expect(host.locator("summary", has_text="Zoë")).to_contain_text("Muet")
        press(host, "Passer à un autre téléphone")  # nobody agrees to the warning
        assert read(http, "seat", zoe)["me"]
        host.once("dialog", lambda warning: warning.accept())
        press(host, "Passer à un autre téléphone")
        link = host.locator("#pass input").input_value()
        assert read(http, "seat", link.partition("#")[2])["me"]["_id"] == zoe.split("_")[1]
        assert http.get("/werewolves/seat", headers={"Authorization": f"Bearer {zoe}"}).status_code == 401

    host.add_init_script(VOICE)
    host.goto(host.get_by_role("link", name="Ouvrir l’écran de table").get_attribute("href"))
    press(host, "Activer la voix")
    assert host.evaluate("said()") == [f"fr: {host.locator('.script').inner_text().strip()}"]
    expect(host.locator(".phase")).to_contain_text("Nuit 1")
    check_fit(host, "screen-phone-fr")

    host.goto("/play/werewolves")
    host.get_by_role("link", name="Revenir à la table").click()
    press(host, "Gérer")
    host.locator("[data-open=host-cancel]").click()
    host.locator("[data-cancel-table]").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("La partie est terminée")
    expect(host.locator(".outcome")).to_have_text("Cette partie a été annulée")
    check_fit(host, "host-over-fr")


def test_forty_seats_fit_round_a_tv(server, new_device):
    token, game = deal(server.url, {f"Player {seat}": "villager" if seat else "werewolf" for seat in range(40)})
    screen = new_device(server.url, size=TV)
    with http_client(server.url) as http:
        screen.goto(read(http, f"games/{game}/screen", token)["url"])
    expect(screen.locator(".circle li")).to_have_count(40)
    boxes = screen.locator(".circle li, .centre").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    for at, box in enumerate(boxes):
        assert 0 <= box["left"] < box["right"] <= TV["width"]
        assert 0 <= box["top"] < box["bottom"] <= TV["height"]
        for other in boxes[:at]:
            sides = (("left", "right"), ("top", "bottom"))
            assert any(min(box[far], other[far]) - max(box[near], other[near]) < 1 for near, far in sides)


def test_the_console_follows_the_phones_and_completes_their_vote(server, new_device):
    token, game = deal(server.url, {"Ana": "werewolf", "Ben": "villager", "Cleo": "villager", "Dan": "villager"})
    console = Console(new_device(server.url, size=PHONE), token, game).at("The sheriff’s election")
    page = console.page
    with http_client(server.url) as http:
        ana, ben, cleo, _dan = read(http, f"games/{game}/seats", token)

        def play(seat, action, target):
            body = {"action": action, "targets": [{"player": target["player"]}]}
            headers = {"Authorization": f"Bearer {seat['token']}"}
            http.post("/werewolves/seat/play", json=body, headers=headers).raise_for_status()

        console.tap(console.named("[data-accuse]", "Ben")).tap(console.named("[data-voter]", "Dan"))
        console.press("Menu").press("Phones and table screen").tap(page.locator("summary", has_text="Ana"))
        console.press("Show the QR code")
        expect(page.locator("#pass input")).to_have_value(ana["url"])
        play(ana, "elect-sheriff", ben)
        expect(console.named("[data-voter]", "Ana")).to_contain_text("→ Ben")
        for sheet in ("pass", "phones"):
            page.locator(f"#{sheet} [data-close]").click()
        expect(console.named("[data-voter]", "Dan")).to_contain_text("→ Ben")
        check_fit(page, "console-ballots")
        console.press("Confirm").at("The werewolves")

        play(ana, "eat", cleo)
        console.at("The village votes")
        expect(console.script).to_contain_text(re.compile("Cleo did not survive"))


def test_a_game_master_lets_the_pack_talk_and_goes_on_to_the_next_game(server, http, new_device):
    master, phone = new_device(server.url, size=DESKTOP), new_device(server.url)
    code = open_table(master)
    tokens = [http.post(f"/tables/{code}/seats", json={"name": name}).json()["token"] for name in "ABCD"]
    headers = {"Authorization": f"Bearer {master.evaluate('localStorage[`werewolves.token`]')}"}
    options = {"deck": ["werewolf", *["villager"] * 3], "hasGameMaster": True, "talk": {"isEnabled": True}}
    options["roles"] = {"sheriff": {"isEnabled": False}}
    check_fit(master, "host-players-desktop")
    http.post(f"/tables/{code}/start", json={"options": options}, headers=headers).raise_for_status()
    [wolf] = [one for one in tokens if read(http, "seat", one).get("prompt", {}).get("action") == "eat"]

    phone.goto(f"/play/werewolves/seat#{wolf}")
    phone.get_by_label("Your message").fill("Whom?")
    press(phone, "Send")
    expect(phone.locator(".private b")).to_contain_text("The pack")
    check_screen(phone, "seat-talk")

    master.get_by_role("link", name="Open the console").click()
    expect(master.get_by_role("heading", level=1)).to_have_text("The werewolves")
    expect(master.locator(".talk .said")).to_have_text("Whom?")
    phone.get_by_label("Your message").fill("Anyone")
    press(phone, "Send")
    expect(master.locator(".talk .said")).to_have_text(["Whom?", "Anyone"])
    check_fit(master, "console-talk")
    press(master, "Menu")
    press(master, "Phones and table screen")
    master.locator(f"#holder-{wolf.split('_')[1]}").click()
    press(master, "Mute")
    expect(master.get_by_role("button", name="Unmute")).to_be_visible()
    expect(phone.locator("[data-channel=pack]")).to_be_disabled()
    master.locator("#phones [data-close]").click()
    first_game = master.url
    http.post(f"/tables/{code}/cancel", headers=headers).raise_for_status()
    press(master, "Play again")
    master.wait_for_url(lambda url: url != first_game)
    expect(master.get_by_role("heading", level=1)).to_have_text("The werewolves")
    expect(phone.locator("#keypad")).to_be_visible()
    http.post(f"/tables/{code}/cancel", headers=headers).raise_for_status()
    press(master, "Change the table")
    expect(phone.locator("#waiting")).to_be_visible()
    press(master, "Start")
    master.get_by_label("I am the game master").check()
    press(master, "Start the game")
    expect(master.get_by_role("heading", level=1)).to_have_text("The sheriff’s election")
    assert master.url != first_game
    expect(phone.locator("#call")).to_have_text("Look at your card")
    expect(master.get_by_text("Still looking at their cards")).to_be_in_viewport()
    expect(master.locator("[data-part=unready] .away")).to_have_count(3)
    phone.close()
    expect(master.locator("[data-part=unready] .away")).to_have_count(4)


def test_the_console_waits_for_the_game_master_who_confirms_what_the_phones_chose(server, new_device):
    roles = {"Ana": "werewolf", "Ben": "werewolf", "Cleo": "witch", "Dan": "villager", "Eve": "villager"}
    options = {"phones": {"doesWaitForGameMaster": True}, "roles": {"sheriff": {"isEnabled": False}}}
    token, game = deal(server.url, roles, options=options)
    console = Console(new_device(server.url, size=PHONE), token, game).at("The werewolves")
    chosen = console.page.locator(".picker [aria-pressed=true]")
    with http_client(server.url) as http:
        ana, ben, cleo, dan, eve = read(http, f"games/{game}/seats", token)

        def play(seat, action, target, **flags):
            body = {"action": action, "targets": [{"player": target["player"], **flags}]}
            headers = {"Authorization": f"Bearer {seat['token']}"}
            http.post("/werewolves/seat/play", json=body, headers=headers).raise_for_status()

        play(ana, "eat", dan)
        play(ben, "eat", eve)
        expect(console.page.get_by_text("They disagree")).to_be_visible()
        expect(chosen).to_have_count(0)
        check_screen(console.page, "console-split-pack")
        play(ben, "eat", dan)
        expect(chosen).to_contain_text("Dan")
        console.press("Confirm").at("Witch")
        play(cleo, "use-potion", ana, hasDrankDeathPotion=True)
        expect(chosen).to_contain_text("Ana")
        console.press("Confirm").at("The village votes")
        expect(console.script).to_contain_text("Ana did not survive")


def test_a_phone_narrates_for_a_friend_who_is_far_away(server, http, new_device):
    table = Table(http, "werewolves", "Ana", "Ben", "Cleo", "Dan")
    ana, *_ = table.start(talk={"isEnabled": True})
    phone = new_device(server.url)
    phone.add_init_script(VOICE)
    phone.goto(f"/play/werewolves/seat#{ana.headers['Authorization'].split()[1]}")
    press(phone, "Turn the voice on")
    assert phone.evaluate("said()") == ["en: The village needs a sheriff. Who will stand?"]
    check_screen(phone, "seat-far-apart")
    table.clock("skip").raise_for_status()
    expect(phone.locator("#call")).to_have_text("The village sleeps")
    assert phone.evaluate("said()")[-1].endswith("is elected sheriff.")
