import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.referee.match import load_match
from parlour.tables.passes import token_for
from tests.browser.checks import DESKTOP, OUTAGE, check_fit, check_names, check_screen
from tests.browser.werewolves_console import LONG_NAMES, deal
from tests.support.servers import http_client, running_server
from tests.tables.tables import Table

ODD = "\"&'> {{7}}"
LONG = "W" * 30
NO_SHERIFF = {"roles": {"sheriff": {"isEnabled": False}}}
LOOKS = """() => (scrollTo(0, 0), [...document.querySelectorAll("h1, .slate, .keys button, .dock button")].map((it) => {
    const { backgroundColor, borderColor, color, opacity } = getComputedStyle(it);
    return [it.getBoundingClientRect().toJSON(), backgroundColor, borderColor, color, opacity];
}))"""


def call(url, token, method, path, body=None):
    with http_client(url) as http:
        answer = http.request(method, f"/werewolves{path}", json=body, headers={"Authorization": f"Bearer {token}"})
    assert answer.is_success, answer.text
    return answer.json()


class Game:
    """One with a game master, who deals these `{name: role}`."""

    def __init__(self, url, roles, **extras):
        self.url = url
        self.token, self.id = deal(url, roles, **extras)
        self.seats = {seat["name"]: seat for seat in self.as_master("GET", "/seats")}

    def as_master(self, method, path, body=None):
        return call(self.url, self.token, method, f"/games/{self.id}{path}", body)

    def play(self, name, action, *targets):
        body = {"action": action, "targets": [{"player": self.seats[one]["player"]} for one in targets]}
        call(self.url, self.seats[name]["token"], "POST", "/seat/play", body)


class Phone:
    def __init__(self, page, game=None):
        self.page, self.game = page, game

    def of(self, name):
        self.page.goto(f"/play/werewolves/seat#{self.game.seats[name]['token']}")
        expect(self.page.locator(".me")).to_have_text(name)
        return self

    def key(self, name):
        return self.page.locator(".keys button").filter(has=self.page.locator("b").get_by_text(name, exact=True))

    def reads(self, text, where=".slate"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)
        return self

    def tap(self, *names):
        for name in names:
            self.key(name).click()
        return self

    def answer(self, *names):
        self.tap(*names)
        with self.page.expect_response("**/seat/play") as sent:
            self.page.locator("[data-confirm]").click()
        assert sent.value.ok, sent.value.text()
        return self

    def knows(self, text):
        expect(self.page.locator("#secrets")).to_be_hidden()
        self.page.locator("[data-open=secrets]").click()
        self.reads(text, "#secrets").page.keyboard.press("Escape")
        return self


def test_every_power_of_the_night_looks_like_the_decoy(server, new_device):
    roles = "thief dog-wolf cupid seer fox stuttering-judge wild-child raven guard little-girl witch pied-piper"
    wolves = {"father": "vile-father-of-wolves", "white": "white-werewolf", "big": "big-bad-wolf"}
    others = {"Ana": "two-sisters", "Zoë": "two-sisters", ODD: "villager"}
    cards = [{"role": role, "for": "thief"} for role in ("hunter", "idiot")]
    cast = {role: role for role in roles.split()} | wolves | others
    game = Game(server.url, cast, additionalCards=cards, options=NO_SHERIFF)
    page = new_device(server.url)
    phone = Phone(page, game)
    decoy = phone.of(ODD).reads("You are asleep").page.evaluate(LOOKS)
    phone.answer("Ana").reads("Your choice")

    def wakes(name, question):
        page.mouse.move(0, 0)
        assert phone.of(name).reads(question).page.evaluate(LOOKS) == decoy, name
        return phone

    wakes("thief", "spare cards").answer("Hunter").knows("You took a card: Hunter.")
    wakes("dog-wolf", "Which side").answer("Villagers")
    wakes("cupid", "two players").answer("fox", "Ana", ODD)
    wakes("seer", "Whose secret").answer("big").reads("Big bad wolf")
    check_screen(page, "seat-seer")
    wakes("fox", "sniff").answer("father").reads("You smell a wolf")
    wakes("Ana", f"in love with {ODD}").answer("fox")
    game.play(ODD, "meet-each-other")
    wakes("stuttering-judge", "your sign").answer("fox")
    game.play("Zoë", "meet-each-other", "big")
    wakes("Ana", "You wake with Zoë").reads("Zoë", "#key-14").answer("big").knows("Your family suspects big.")
    wakes("wild-child", "model").answer("seer")
    wakes("raven", "next vote").answer("Nobody")
    wakes("guard", "protect").answer("seer")
    wakes("little-girl", "peek").answer("fox").reads("A wolf is among these")

    wakes("father", "infect").tap("raven", "raven")
    game.play("white", "eat", "raven")
    expect(phone.key("raven")).to_have_text(re.compile(r"Infect\s+1\s+white"), use_inner_text=True)
    expect(phone.key("raven")).to_be_focused()
    game.play("big", "eat", "raven")
    phone.answer().knows("You chose to infect raven.")
    wakes("white", "one of your own").answer("Nobody")
    wakes("big", "second victim").answer("guard")
    wakes("witch", "The wolves attacked guard.").tap("guard", "fox", "white")
    check_fit(page, "seat-witch")
    phone.answer().knows("You gave guard your life potion. You poisoned white.")
    wakes("pied-piper", "Charm 2 players").answer("seer", "fox")
    game.play("fox", "meet-each-other")
    wakes("seer", "You are charmed").answer("fox").reads("white is dead.", "#today").knows("Big bad wolf")
    phone.of("raven").knows("You are now on the werewolves’ side.")


def test_every_play_of_the_day_through_to_the_end(server, new_device):
    roles = {"Ana": "werewolf", "Ben": "hunter", "Cleo": "scapegoat", "Dan": "stuttering-judge"}
    game = Game(server.url, roles | {"Eve": "villager", "Flo": "villager", "Gus": "villager"})
    page = new_device(server.url)
    phone = Phone(page, game)

    def vote(action, **ballots):
        for voter, choice in ballots.items():
            game.play(voter, action, *choice.split())

    vote("elect-sheriff", Ana="Ben", Ben="", Cleo="Ben", Eve="", Flo="", Gus="")
    phone.of("Dan").reads("Who should be sheriff").answer("Ben").reads("your sign").answer("Ana")
    game.play("Ana", "eat", "Gus")
    phone.reads("Who should be executed").answer("Abstain")
    page.get_by_role("button", name="My secrets").click()
    page.get_by_role("button", name="Make my sign").click()
    phone.reads("a second vote will follow", "#secrets").page.keyboard.press("Escape")
    vote("vote", Ana="Eve", Eve="Ana", Ben="", Cleo="")
    expect(phone.key("Eve")).to_contain_text("1 Ana")
    check_screen(page, "seat-vote")
    vote("vote", Flo="")
    phone.of("Cleo").reads("may not vote").answer("Eve", "Flo").reads("You are dead", "#ghost")
    vote("vote", Ana="Eve", Eve="Ana", Ben="", Dan="", Flo="")
    phone.of("Ben").reads("you decide").answer("Eve")
    game.play("Ana", "eat", "Ben")
    phone.reads("Whom do you shoot").answer("Flo").reads("sheriff after you").answer("Dan")
    vote("vote", Ana="Dan", Dan="Ana")
    phone.reads("The village wins", "#finale").reads("You have won!", "#finale").reads("Werewolf", "#others")
    check_screen(page, "seat-end")
    page.goto(page.get_by_role("link", name="Share the story").get_attribute("href"))
    expect(page.get_by_role("heading", name="Night by night")).to_be_visible()
    check_screen(page, "story")


def test_a_seat_keeps_its_choice_through_a_reload_and_a_restart_until_it_is_handed_over(tmp_path, new_device):
    crowd = {f"Joueur {number}": "villager" for number in range(37)}
    with running_server(tmp_path) as server:
        game = Game(server.url, {LONG: "werewolf", ODD: "seer", "李": "villager"} | crowd)
        page = new_device(server.url, locale="fr-FR", expected_errors=(*OUTAGE, "503", "401"))
        phone = Phone(page, game).of(ODD).tap("Joueur 36")
        expect(page).to_have_url("/play/werewolves/seat")
        page.reload()
        expect(phone.key("Joueur 36")).to_have_attribute("aria-pressed", "true")
        page.locator("[data-peek]").focus()
        page.keyboard.down("Space")
        expect(page.get_by_role("heading", name="Voyante")).to_be_visible()
        page.keyboard.up("Space")
        expect(page.get_by_role("heading", name="Voyante")).to_be_hidden()
        page.evaluate("scrollTo(0, 300)")

    expect(page.locator("#connection")).to_be_visible()
    with running_server(tmp_path, port=int(game.url.rpartition(":")[2])):
        game.play("李", "elect-sheriff", LONG)
        expect(phone.key(LONG)).to_contain_text("1 李")
        assert page.evaluate("scrollY") == 300
        check_fit(page, "seat-forty-fr")
        phone.answer().reads("Joueur 36")
        game.as_master("POST", f"/seats/{game.seats[ODD]['player']}/handover")
        expect(page.get_by_role("heading", name="Cette place n’est plus la vôtre")).to_be_visible()


def test_joining_a_table_that_the_server_moderates(server, new_device):
    with http_client(server.url) as http:
        host = http.post("/werewolves/guests").json()["token"]
    code = call(server.url, host, "POST", "/tables")["code"]
    for name in ("Ana", "Ben", "Cleo"):
        call(server.url, host, "POST", f"/tables/{code}/bots", {"name": name})
    page = new_device(server.url, expected_errors=("404", "409"))
    page.clock.set_system_time("2001-01-01")
    phone = Phone(page)
    page.goto("/play/werewolves/join")

    def join(typed, name):
        page.get_by_label("The table’s code").fill(typed)
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        return phone

    join("AB", "Zoë").reads("A code has 5 letters.", "#fault")
    join("AAAAA", "Zoë").reads("No table has this code", "#fault")
    join(code, "ana").reads("already has that name", "#fault")
    check_screen(page, "seat-join")
    join(code.lower(), ODD).reads(f"You’re in, {ODD}", "h1:visible")
    page.goto(f"/play/werewolves/join/{code}")
    phone.reads("4 players at the table", "#seat")

    start = {"roles": ["werewolf", "villager", "villager", "villager"], "pace": {"voteSeconds": 1800}}
    call(server.url, host, "POST", f"/tables/{code}/start", start)
    call(server.url, host, "POST", f"/tables/{code}/clock", {"change": "pause"})
    phone.reads("Paused", ".clock").reads(re.compile(r"^(30|2\d):\d\d$"), "count-down")
    page.set_viewport_size(DESKTOP)
    check_fit(page, "seat-desktop")
    page.locator("[data-peek]").hover()
    page.mouse.down()
    expect(page.locator("#card h2")).to_be_visible()
    page.mouse.up()
    expect(page.locator("#card h2")).to_be_hidden()


@pytest.mark.parametrize("crowd", [0, 20])
def test_long_names_stay_whole_on_phones_and_on_the_table_screen(server, new_device, crowd):
    names = [*LONG_NAMES, *(f"Guest {number}" for number in range(crowd))]
    game = Game(server.url, dict.fromkeys(names, "villager") | {"Wolf": "werewolf"})
    for voter, choice in {"Wolf": "Alexandre B", "Mohammed": "Alexandre M", "Alexandre B": "Christopher"}.items():
        game.play(voter, "elect-sheriff", choice)
    phone = Phone(new_device(server.url), game).of("Ana").reads("Mohammed", ".keys")
    check_names(phone.page, f"seat-names-{crowd}")
    for screen in (new_device(server.url, size=DESKTOP), phone.page):
        screen.goto(f"/play/werewolves/screen#{game.as_master('GET', '/screen')['token']}")
        expect(screen.locator(".note bdi")).to_have_text(["Christopher", "Alexandre M", "Alexandre B"])
        check_names(screen, f"screen-names-{crowd}-{screen.viewport_size['width']}")


def test_a_phones_card_states_the_house_rules(server, new_device):
    roles = {"Ana": "ancient", "Ben": "werewolf", "Cleo": "villager", "Dan": "villager"}
    game = Game(server.url, roles, options={"roles": {"ancient": {"livesCountAgainstWerewolves": 1}}})
    page = Phone(new_device(server.url), game).of("Ana").page
    expect(page.locator("#card")).to_contain_text("One bite kills you.")
    expect(page.locator("#rule")).to_contain_text("first bite kills him")


def test_a_phone_that_kept_a_token_of_the_game_goes_on_with_its_table(server, http, new_device):
    """Release 0.1.0 gave such a token to a seat that was handed over."""
    table = Table(http, "werewolves", "Ana", "Ben", "Cleo", "Dan")
    ana, *_ = table.start()
    game_id = http.get(f"/werewolves/tables/{table.code}", headers=table.headers).json()["gameId"]
    with ThreadPoolExecutor() as other_thread:  # this one has Playwright's loop
        match = other_thread.submit(
            asyncio.run, server.application.services.referee.read(lambda db: load_match(db, WEREWOLVES, game_id))
        ).result()
    page = new_device(server.url)
    page.goto("/")
    page.evaluate("token => localStorage['werewolves.seat'] = token", token_for(match, ana.id))
    page.goto("/play/werewolves/seat")
    table.call("POST", "/cancel")
    expect(page.locator("#finale")).to_be_visible()
    table.call("POST", "/again")
    expect(page.locator("#waiting")).to_contain_text("Ana")


def test_a_phone_says_what_came_of_its_answer_and_then_hides_it(server, new_device):
    roles = {"Fox": "fox", "Wolf": "vile-father-of-wolves", "Witch": "witch"} | dict.fromkeys("ABCD", "villager")
    game = Game(server.url, roles, options=NO_SHERIFF)
    page = new_device(server.url)
    page.clock.install()
    phone = Phone(page, game).of("Fox").answer("B").reads("No wolf here")
    game.as_master("POST", "/undo")
    phone.reads("Whom do you sniff").reads("Confirm", "[data-confirm]").answer("C").reads("No wolf here")
    page.clock.fast_forward(9000)
    phone.reads("You are asleep")

    phone.of("Wolf").answer("A", "A")
    held = []
    page.route("**/seat/play", lambda route: held.append(route), times=1)
    phone.of("Witch").tap("B").page.locator("[data-confirm]").click()
    phone.reads("Sending…", "[data-confirm]").reads("B (Death potion)")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    phone.reads("your side is the same", "#waking").of("A").reads("You wake as a wolf", "#waking")
    check_screen(page, "seat-infected")
