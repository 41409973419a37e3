"""The pages that a game written with the kit gets."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.support.servers import running_server
from tests.tables.tables import PLUGINS, Seat, Table

LONG_NAME = "Marie-Antoinette de Habsbourgs"
MARKUP = '<img src=x onerror="alert(1)"> & {{ 1 + 1 }}'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = (*PLUGINS, Path(__file__).with_name("picnic.py"))
    with running_server(tmp_path_factory.mktemp("data"), game=games) as server:
        yield server


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_table(page, game, name):
    page.goto(f"/play/{game}")
    button(page, "Open a table").click()
    page.get_by_label("Your name").fill(name)
    button(page, "Play too").click()
    expect(page.locator("#seats li")).to_have_count(1)
    return page.locator(".table-code").inner_text()


def join(page, address, name):
    page.goto(address)
    page.locator("#name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#waiting")).to_contain_text(name)


def say(page, text):
    page.locator("#message").fill(text)
    page.keyboard.press("Enter")


def test_two_phones_and_a_screen_play_liars_dice_and_play_again(server, new_device):
    ana, marie = new_device(server.url), new_device(server.url, locale="fr-FR", color_scheme="dark")
    screen = new_device(server.url, size=DESKTOP, color_scheme="dark")
    code = open_table(ana, "liars-dice", "Ana")
    join(marie, f"/play/secret-vote/join/{code}", LONG_NAME)
    expect(marie).to_have_url(re.compile("/play/liars-dice/seat$"))
    screen.goto("/play/secret-vote/screen")
    screen.get_by_label("Type the code").fill(code.lower())
    screen.keyboard.press("Enter")
    expect(screen.locator(".roster li")).to_have_count(2)
    ana.get_by_label("Dice for each player").fill("2")
    check_screen(ana, "tables-host")
    check_screen(marie, "tables-waiting")
    check_fit(screen, "tables-screen-open")

    button(ana, "Start the game").click()
    ana.get_by_text("Higher bids").click()
    button(ana, "4 × 6").click()
    expect(screen.locator(".standing-bid")).to_contain_text("Ana bids")
    expect(screen.locator(".my-dice")).to_have_count(0)
    expect(marie.locator(".my-dice .die")).to_have_count(2)
    assert marie.locator(".cups bdi").evaluate_all(
        "(names) => names.every((one) => one.scrollWidth <= one.clientWidth)"
    )
    button(marie, "Menteur\u00a0!").click()

    # Whoever lost a die opens, and the one with the move calls any bid a lie.
    for _ in range(3):
        expect(screen.locator(".showdown.fresh")).to_be_visible()
        if screen.locator("#finale").count():
            break
        opener, doubter = (ana, marie) if screen.locator(".turn").inner_text().strip() == "Ana" else (marie, ana)
        button(opener, "1 × 6").click()
        expect(screen.locator(".showdown.fresh")).to_have_count(0)
        expect(doubter.locator(".liar")).to_be_visible()
        check_fit(doubter, "dice-seat")
        check_fit(opener, "dice-seat-idle")
        check_fit(screen, "dice-screen")
        doubter.locator(".liar").click()
    expect(screen.locator("#finale")).to_contain_text("wins")
    expect(marie.locator("#finale")).to_contain_text("gagne")
    expect(button(ana, "Play again")).to_be_visible()
    check_fit(ana, "dice-seat-over")
    check_screen(screen, "dice-screen-over")

    button(ana, "Change the table").click()
    expect(marie.locator("#waiting")).to_be_visible()
    expect(marie.get_by_label("1 victoire")).to_have_count(1)
    expect(ana.get_by_label("Dice for each player")).to_have_value("2")
    button(ana, "Start the game").click()
    expect(screen.locator(".standing-bid")).to_contain_text("4 dice on the table")
    expect(screen.get_by_label("1 win")).to_have_count(1)
    expect(button(ana, "1 × 1")).to_be_visible()
    check_screen(ana, "dice-seat-opening")


def test_the_default_page_plays_a_game_without_a_template_under_the_hosts_controls(server, http, new_device):
    ana = new_device(server.url, expected_errors=["400"])
    code = open_table(ana, "secret-vote", "Ana")
    expect(button(ana, "Start the game")).to_be_disabled()
    button(ana, "Add a bot").click()
    http.post(f"/tables/{code}/seats", json={"name": "Basil"})  # who never votes, so that the round waits
    expect(ana.locator("#seats li")).to_have_count(3)
    ana.get_by_label("Rounds").fill("0")
    button(ana, "Start the game").click()
    expect(ana.locator("#start-fault")).to_have_text("There must be a round.")
    ana.get_by_label("Rounds").fill("3")
    button(ana, "Start the game").click()

    button(ana, "Pause").click()
    expect(ana.locator("count-down")).to_have_attribute("paused", "")
    button(ana, "+30 s").click()
    expect(ana.locator("count-down")).to_contain_text("10:")
    check_screen(ana, "default-seat")
    button(ana, "Basil").click()
    expect(ana.locator("#view")).to_contain_text(re.compile(r"My vote\s*Basil"))
    button(ana, "Skip ahead").click()
    expect(ana.locator("#log li").last).to_have_text("You voted for Basil")
    expect(ana.locator("#log li").first).to_have_text("Counted")

    button(ana, "Manage").click()
    button(ana, "Cancel the game").click()
    button(ana, "End it now").click()
    expect(ana.locator("#finale")).to_have_text("This game was cancelled")
    button(ana, "Close the table").click()
    button(ana.locator("#closing"), "Close the table").click()
    expect(ana.locator("#no-tables")).to_be_visible()
    check_screen(ana, "tables-start")


def test_every_kind_of_option_and_prompt_is_a_form(server, new_device):
    ana = new_device(server.url)
    open_table(ana, "picnic", "myName")
    ana.get_by_label("Bring a rug").check()
    ana.get_by_label("Weather").select_option(label="Light rain")
    ana.get_by_label("Basket · Size").fill("3")
    check_fit(ana, "picnic-host")
    button(ana, "Start the game").click()
    view = ana.locator("#view")
    expect(view).to_contain_text(re.compile(r"Has rug\s*Yes\s*Weather\s*light-rain\s*Basket\s*Size\s*3\s*Guests\s*—"))
    expect(view.locator("dt", has_text="myName")).to_have_count(1)

    expect(button(ana, "Confirm")).to_be_disabled()
    for name in ("No. 7", "No. 179", "tea", "cider"):
        ana.get_by_label(name, exact=True).check()
    say(ana, "This redraws the page")
    expect(ana.locator(".messages li")).to_have_count(1)
    check_screen(ana, "picnic-toggles")
    button(ana, "Confirm").click()
    expect(view.locator(".chips li")).to_have_text(["No. 7", "No. 179", "cider"])
    button(ana, "Continue").click()
    expect(ana.locator("#finale")).to_contain_text("myName wins")


def test_talk_stays_text_reaches_only_its_channel_and_outlasts_every_change(server, http, new_device):
    table = Table(http, "secret-vote")
    ana, screen = new_device(server.url, expected_errors=["401", "403", "409"]), new_device(server.url, size=DESKTOP)
    join(ana, f"/play/secret-vote/join/{table.code}", "Anna")
    ben, cleo = (Seat(http, table.join(name).json()) for name in ("Ben", "Cleo"))
    screen.goto(f"/play/secret-vote/screen#{table.state['screen']['token']}")
    button(ana, "Change my name").click()
    for name in ("ben", "<i>Ana</i>"):
        ana.get_by_label("Your name").fill(name)
        ana.keyboard.press("Enter")
        expect(ana.get_by_text("already has that name")).to_be_visible(visible=name == "ben")
    expect(ana.locator("#waiting")).to_contain_text("<i>Ana</i>")
    say(ana, MARKUP)
    expect(screen.locator(".messages li")).to_have_text([f"<i>Ana</i> {MARKUP}"])
    expect(ana.locator("#message")).to_have_value("")

    ana.keyboard.type("Vote for")
    table.start()
    expect(button(ana, "Partners")).to_be_visible()
    ana.keyboard.type(" Cleo")
    button(ana, "Partners").click()
    button(ana, "Send").click()
    expect(ana.locator(".private .said")).to_have_text("Vote for Cleo")
    cleo.say("all", "I heard nothing")
    expect(screen.locator(".said")).to_have_text([MARKUP, "I heard nothing"])
    check_fit(ana, "talk-seat")
    check_fit(screen, "default-screen")

    # A tap on a prompt that is past changes nothing, and says so.
    ana.route("**/seat/play", lambda route: (table.clock("skip"), route.continue_()))
    button(ana, "Cleo").click()
    expect(ana.locator("#toast")).to_have_text("Too late: the game has moved on.")

    ana.locator("#message").fill("Only for Ben")
    table.call("POST", "/cancel")
    expect(button(ana, "Partners")).to_have_count(0)
    button(ana, "Send").click()
    expect(ana.get_by_text("You can’t talk there now.")).to_be_visible()
    expect(ana.locator("#message")).to_have_value("Only for Ben")
    assert [text for _, text in ben.heard] == [MARKUP, "Vote for Cleo", "I heard nothing"]

    table.call("POST", "/again")
    ana.get_by_role("button", name="Leave the table").click()
    button(ana, "Leave").click()
    expect(button(ana, "Open a table")).to_be_visible()
    assert table.column("name") == ["Ben", "Cleo"]
