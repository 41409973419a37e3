"""The arena, as a lecture hall and a team see it."""

import re

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_screen
from tests.games.capture.clubs import Club, admin_of, ok

ARENA = "/play/capture-the-code"
PROJECTOR = {"width": 1280, "height": 720}


def test_a_match_is_watched_from_before_its_start_and_then_replayed(server, http, new_device):
    ants, bees = Club(http, 3), Club(http, 2)
    ground = ants.open("competition", rounds=20, roundMillis=20)
    page = new_device(server.url, size=PROJECTOR)
    page.goto(ground.replace("/competition", f"{ARENA}/matches"))
    expect(page.get_by_text("Waiting for a team")).to_be_visible()

    ok(bees("POST", f"{ground}/join"))
    winner = ants.get(f"{ground}/round?after=99")["winner"]
    expect(page.locator("#verdict")).to_have_text(f"Victory for {winner}!")
    expect(page.locator("[data-player]")).to_have_count(5)
    check_screen(page, "arena-match")

    page.keyboard.press("Home")
    expect(page.locator("#commentary")).to_contain_text("Kick-off!")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**#1")
    page.reload()
    expect(page.locator("#round")).to_have_text("1")
    expect(page.locator("#verdict")).to_be_empty()
    page.get_by_label("Rounds a second").select_option("250")
    page.get_by_role("button", name="Play the match").click()
    expect(page.locator("#verdict")).to_contain_text(winner)

    page.get_by_label("Rounds a second").select_option("1")
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator(".match:fullscreen")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator(".match:fullscreen[data-playing]")).to_be_visible()


def test_the_front_page_leads_to_a_bracket_and_to_a_replay_that_agrees_with_the_server(server, http, new_device):
    page = new_device(server.url, locale="fr-FR")
    page.goto(ARENA)
    plan = {"name": "<b>Cup</b>", "format": "knockout", "teams": [], "houseBots": ["shield", "random", "cover"]}
    ok(admin_of(http)("PUT", "/tournament", plan | {"rounds": 12, "roundMillis": 20}))
    page.get_by_role("link", name="<b>Cup</b>").click()
    expect(page.locator(".champion")).to_be_visible()
    expect(page.locator("#bracket h2")).to_have_text(["Demi-finales", "Finale"])
    check_screen(page, "arena-bracket-phone")

    page.locator("#bracket a").first.click()
    expect(page.locator("#verdict")).not_to_be_empty()
    players = ok(http.get(f"/ctc/arena/{page.url.rpartition('/')[2]}"))["players"]
    drawn = page.locator("[data-player]").evaluate_all("all => all.map(p => [p.dataset.stance, 'holder' in p.dataset])")
    assert drawn == [[player["state"], player["hasFlag"]] for player in players]


def test_a_team_steps_a_training_and_challenges_a_house_bot(server, http, new_device):
    club = Club(http, 0)
    page = new_device(server.url, size=DESKTOP, expected_errors=("401",))
    page.goto(f"{ARENA}/training")
    for token, answer in (("0" * 64, "No team has this token."), (club.token, club.name)):
        page.get_by_label("Your team’s token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    page.get_by_role("button", name="Open a training").click()

    mate = page.locator("[data-player]:not([data-holder])").first
    name = mate.locator(".name").inner_text()
    for target in (page.locator("[data-holder]"), page.get_by_role("button", name="PASS →"), mate, mate):
        target.click()
    page.locator("[data-action=CATCH]").click()
    expect(page.locator(".order")).to_have_count(2)
    page.get_by_role("button", name="Resolve the round").click()
    expect(page.locator("#commentary")).to_contain_text(f"passes to {name}.")
    page.reload()
    expect(page.locator("[data-holder] .name")).to_have_text(name)
    expect(page.locator("#report tfoot td")).to_have_text(["2", "0", "0", "3", "—", "—"])
    for target in (mate, page.get_by_role("button", name="PASS →"), page.locator("[data-holder]")):
        target.click()
    expect(page.locator(".order")).to_have_count(1)
    page.get_by_role("button", name="Resolve the round").click()
    expect(page.locator("#round-1")).to_contain_text("He had no flag to pass.")
    expect(page.locator("#round-0")).to_contain_text(f"{name} caught the pass.")
    check_screen(page, "arena-training")

    page.get_by_role("link", name="Your team").click()
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Round, in ms").fill("20")
    page.get_by_role("button", name="Open the challenge").click()
    expect(page.get_by_text(f"Waiting for {club.name}")).to_be_visible()
    page.get_by_role("button", name="Copy the command").click()
    expect(page.get_by_text("The command is copied.")).to_be_visible()
    check_screen(page, "arena-challenge")
    ok(club("POST", f"/competition/{page.locator('#command').input_value().split()[-1]}/join"))
    expect(page.locator("#report tfoot td")).to_have_text(["0", "0", "0", "10", "—", "—"])


def test_a_large_tournament_leads_with_what_is_playing_and_says_who_is_missing(server, http, new_device):
    clubs, admin = [Club(http, 1) for _ in range(12)], admin_of(http)
    plan = {"teams": [club.name for club in clubs] + ["house cover"], "checkInSeconds": 600, "legs": 2}
    cup = ok(admin("PUT", "/tournament", plan))
    ground = clubs[1].get("/next")["competition"]
    ok(clubs[1]("POST", f"/competition/{ground}/join"))
    page = new_device(server.url, size=PROJECTOR)
    page.goto(f"{ARENA}/tournaments/{cup}")
    expect(page.locator("#playing li").last).to_be_in_viewport()
    expect(page.locator("#playing li").first.locator("progress")).to_be_visible()
    expect(page.locator("#playing li").nth(1)).to_contain_text(re.compile(r"Waiting for \w+ and \w+\s+(10:00|9:\d\d)"))
    expect(page.locator("#standings .rank:not(.leads)")).to_have_text(["–"] * 13)
    page.locator("h1").select_text()
    expect(page.get_by_text("Updates are paused")).to_be_visible()
    check_screen(page, "arena-tournament")
    ok(admin("DELETE", f"/tournament/{cup}"), 204)


def test_a_verdict_says_who_did_not_come_and_who_won_by_lot(server, http, new_device):
    page, admin = new_device(server.url, size=PROJECTOR), admin_of(http)

    def final(ants, bees, **plan):
        plan |= {"teams": [ants.name, bees.name], "format": "knockout", "rounds": 1, "roundMillis": 20}
        ok(admin("PUT", "/tournament", plan))
        ground = ants.get("/next")["competition"]
        ok(ants("POST", f"/competition/{ground}/join"))
        page.goto(f"{ARENA}/matches/{ground}")
        expect(page.locator("#waiting")).to_contain_text(f"Waiting for {bees.name}")
        return f"/competition/{ground}"

    ants, bees = Club(http, 1), Club(http, 1)
    final(ants, bees, checkInSeconds=4)
    expect(page.locator("#verdict")).to_contain_text(f"{bees.name} did not come.", timeout=10_000)
    expect(page.locator("#waiting")).to_have_count(0)

    ground = final(ants, bees, legs=2)
    check_screen(page, "arena-waiting")
    ok(bees("POST", f"{ground}/join"))
    page.get_by_role("link", name="Watch the next leg").click()
    for club in (ants, bees):
        ok(club("POST", f"/competition/{club.get('/next')['competition']}/join"))
    expect(page.locator("#verdict")).to_contain_text(re.compile("On aggregate: 1 to 1.*wins by lot", re.S))
    check_screen(page, "arena-lot")
