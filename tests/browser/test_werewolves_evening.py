"""Latecomers, a host who changes phones, and a group that comes back."""

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.browser.test_werewolves_table import open_table, press
from tests.support.callers import ok
from tests.tables.tables import Table

SHUT_OUT = ("status of 401",)


def host_a_game(host, where):
    code = open_table(host)
    host.get_by_label("Your name").fill("Ana")
    press(host, "Play too")
    for count in range(2, 7):
        press(host, "Add a bot")
        expect(host.locator("#seats li")).to_have_count(count)
    press(host, "Start")
    host.get_by_label(where).check()
    host.get_by_label("Time for each role at night").select_option("60")
    check_fit(host, "host-start")
    press(host, "Start the game")
    expect(host.locator("#interlude")).to_be_visible()
    return code


def test_a_latecomer_watches_bots_talk_and_plays_the_next_game(server, http, new_device):
    host, late = new_device(server.url), new_device(server.url)
    code = host_a_game(host, "Far apart")
    late.goto(f"/play/werewolves/join/{code}")
    late.get_by_label("Your name").fill("Maximilian Alexander")
    press(late, "Join the table")
    expect(late.get_by_text("You will have a seat in the next game")).to_be_visible()
    check_screen(late, "latecomer")
    expect(host.locator(".host-controls")).to_contain_text("Plays the next game")

    headers = {"Authorization": f"Bearer {host.evaluate('localStorage[`werewolves.token`]')}"}
    while ok(http.post(f"/tables/{code}/clock", json={"change": "skip"}, headers=headers))["status"] == "playing":
        pass
    expect(host.locator(".messages li").first).to_be_visible()
    expect(late.locator(".circle .wins").first).to_be_visible()
    expect(host.get_by_role("button", name="Play again")).to_be_in_viewport()
    press(host, "Keep this group for next week")
    expect(host.get_by_text("It is kept")).to_be_visible()
    expect(host.locator(".group-record tr")).to_have_count(7)
    check_screen(host, "seat-group")
    late.set_viewport_size({"width": 1, "height": 1})  # as while a window is dragged: it must not fail
    late.evaluate("dispatchEvent(new Event('resize'))")
    late.set_viewport_size(DESKTOP)
    check_fit(late, "screen-score")

    press(host, "Play again")
    expect(late.get_by_role("button", name="I am ready")).to_be_visible()
    host.goto("/play/werewolves")
    expect(host.locator(".listed")).to_contain_text("Your group")


def test_a_debates_talk_is_in_sight_on_a_small_phone(server, http, new_device):
    table = Table(http, "werewolves", "Ana", "Ben", "Cleo", "Dan", "Eve")
    seats = table.start(talk={"isEnabled": True}, phones={"hasDebate": True})
    while table.screen.state["view"].get("step", {}).get("action") != "debate":
        ok(table.clock("skip"))
    seat = next(one for one in seats if "prompt" in one.state)
    ok(seat.say("all", "Not me"))
    phone = new_device(server.url, size={"width": 375, "height": 667})
    phone.goto(f"/play/werewolves/seat#{seat.headers['Authorization'].split()[1]}")
    message, dock = (phone.locator(part).bounding_box() for part in (".said", ".dock"))
    assert message["y"] + message["height"] <= dock["y"]
    press(phone, "Ready to vote")
    expect(phone.get_by_role("button", name="Ready to vote")).to_be_hidden()


def test_a_host_moves_her_seat_and_her_controls_by_a_link_that_works_once(server, new_device):
    old, new, other = (new_device(server.url, expected_errors=SHUT_OUT) for _ in range(3))
    host_a_game(old, "In one room")
    press(old, "Pause")
    press(old, "Manage")
    old.locator("summary", has_text="Ana").click()
    old.once("dialog", lambda warning: warning.accept())
    press(old, "Hand to a new phone")
    link = old.locator("#pass input").input_value()

    new.goto(link)
    press(new, "Resume")
    expect(new.get_by_role("button", name="Pause")).to_be_visible()
    other.goto(link)
    expect(other.get_by_text("its link has already been used")).to_be_visible()
    expect(other.get_by_role("link", name="Back to the table")).to_be_hidden()
    new.reload()
    expect(new.get_by_role("button", name="Pause")).to_be_visible()

    old.locator("#pass [data-close]").click()
    check_fit(old, "seat-moved")
    old.get_by_role("link", name="Back to the table").click()
    expect(old.get_by_role("button", name="Pause")).to_be_visible()
