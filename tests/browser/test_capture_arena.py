"""The arena, as a lecture hall and a team see it."""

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
    club = Club(http, 3)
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
    expect(page.locator("#report tfoot td")).to_have_text(["2", "0", "0", "1", "—", "—"])
    check_screen(page, "arena-training")

    page.get_by_role("link", name="Your team").click()
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Round, in ms").fill("20")
    page.get_by_role("button", name="Start the challenge").click()
    expect(page.locator("#report tfoot td")).to_have_text(["0", "0", "0", "6", "—", "—"])
