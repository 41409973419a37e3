"""The account that all games' pages share."""

import json
import time
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.games.minesweeper.test_api_solving import win
from tests.games.werewolves.client import new_account, players
from tests.support.callers import bearer, ok

DEAL = {"players": players("werewolf", "seer", "villager", "villager")}
REFUSALS = ("status of 401",)
START_DAILY = "import('/static/minesweeper/daily/daily.js').then((daily) => daily.startDaily())"


def token_in(headers):
    return headers["Authorization"].split()[1]


def stored_token(page):
    return page.evaluate("localStorage['werewolves.token']")


def visit(page, path, storage):
    page.goto("/")
    page.evaluate("(items) => Object.assign(localStorage, items)", storage)
    page.goto(path)


def test_a_guest_with_games_is_warned_and_the_token_is_renewed(http, server, new_device, monkeypatch):
    guest = bearer(http.post("/guests"))
    game = ok(http.post("/werewolves/games", json=DEAL, headers=guest))["_id"]
    page = new_device(server.url, expected_errors=REFUSALS)
    page.goto("/play/werewolves")
    expect(page.get_by_role("button", name="Keep my games")).to_be_visible()
    expect(page.get_by_text("Safari forgets a site")).to_be_hidden()

    monkeypatch.setattr(time, "time", lambda real=time.time: real() + 2 * 86_400)
    visit(page, "/play/werewolves", {"werewolves.token": token_in(guest)})
    expect(page.get_by_text("Safari forgets a site")).to_be_visible()
    check_screen(page, "account-guest-phone")
    renewed = stored_token(page)
    assert renewed != token_in(guest)
    ok(http.get(f"/werewolves/games/{game}", headers={"Authorization": f"Bearer {renewed}"}))
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("will be out of reach")).to_be_visible()


def test_someone_who_was_signed_out_is_told_and_signs_in_where_they_are(http, server, new_device):
    account, user = new_account(), bearer(http.post("/guests"))
    ok(http.post("/account/sign-up", json=account, headers=user))
    game = ok(http.post("/werewolves/games", json=DEAL, headers=user))["_id"]
    ok(http.post("/account/sign-out", headers=user))
    page = new_device(server.url, expected_errors=REFUSALS)
    visit(page, f"/play/werewolves/games/{game}", {"werewolves.token": token_in(user)})
    page.get_by_role("dialog", name="You have been signed out").wait_for()
    check_screen(page, "account-signed-out-phone")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("textbox", name="Email").fill(account["email"])
    page.get_by_role("textbox", name="Password").fill(account["password"])
    page.keyboard.press("Enter")
    expect(page.locator(".script")).to_be_visible()

    page.goto("/play/werewolves")
    signed_in = {"Authorization": f"Bearer {stored_token(page)}"}
    expect(page.get_by_text(f"Signed in as {account['email']}")).to_be_visible()
    check_fit(page, "account-user-phone")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Keep my games")).to_be_visible()
    assert (stored_token(page), http.get("/account", headers=signed_in).status_code) == (None, 401)


def test_an_ended_token_stays_until_its_owner_starts_afresh(server, new_device):
    ended = server.application.services.credentials.sign({"userId": "0" * 24}, timedelta(days=-1))
    page = new_device(server.url, size=DESKTOP, locale="fr-FR", expected_errors=REFUSALS)
    visit(page, "/play/werewolves", {"werewolves.token": ended})
    page.get_by_role("dialog").get_by_role("button", name="Fermer").click()
    expect(page.locator("#account").get_by_text("Votre session a pris fin")).to_be_visible()
    check_fit(page, "account-signed-out-desktop-fr")
    assert stored_token(page) == ended
    page.locator("[data-open-table]").click()
    page.get_by_role("dialog").get_by_role("button", name="Repartir de zéro").click()
    page.wait_for_url("**/tables/*")


def test_a_browser_of_the_first_release_keeps_its_daily_attempt_and_gets_no_second(http, server, new_device):
    guest = bearer(http.post("/minesweepers/guests"))
    first = ok(http.post("/minesweepers/daily", headers=guest))
    page = new_device(server.url)
    another = token_in(bearer(http.post("/guests")))
    todays = json.dumps({"day": first["day"], "token": token_in(guest)})
    visit(page, "/play/minesweeper/leaderboards", {"minesweeper.daily": todays, "werewolves.token": another})
    assert page.evaluate(START_DAILY)["id"] == first["id"]

    page.evaluate("(token) => { localStorage.clear(); localStorage['minesweeper.guest'] = token }", token_in(guest))
    assert page.evaluate(START_DAILY)["id"] == first["id"]
    win(server, http, f"/minesweepers/{first['id']}")
    page.evaluate("(token) => localStorage.setItem('werewolves.token', token)", another)
    assert page.evaluate(START_DAILY)["ranked"] is False
