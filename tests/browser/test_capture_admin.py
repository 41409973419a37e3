"""The lecturer's page, from a class list to the final table."""

import csv
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_screen
from tests.games.capture.clubs import Caller, admin_of, error, ok
from tests.support.servers import ADMIN_TOKEN, http_client

CLASS = "Distributed systems\n\nTeam;Student\nRed Ants;Zoé Roy\n;Abe\nBees;Bo\n;Bea\nSloths;Sam\n;Sid\n"


def open_desk(page, token=ADMIN_TOKEN):
    page.goto("/play/capture-the-code/admin")
    page.locator("[name=token]").fill(token)
    page.keyboard.press("Enter")


def import_list(page, text):
    page.locator("[name=file]").set_input_files({"name": "class.csv", "mimeType": "text/csv", "buffer": text.encode()})
    page.locator("#import > button").click()


def download(page, label):
    with page.expect_download() as started:
        page.get_by_text(label).click()
    return list(csv.DictReader(started.value.path().read_text().splitlines()))


def turn_up(url, token):
    """Checks in for each of a team's matches, and stays to its end."""
    with http_client(url) as http:
        team = Caller(http, token)
        while found := team.get("/next"):
            if "competition" in found:
                team("POST", f"/competition/{found['competition']}/join")
                team.get(f"/competition/{found['competition']}/round?after=99")


def test_from_a_class_list_to_the_final_table(server, http, new_device):
    ok(admin_of(http)("DELETE", "/admin/clear"), 204)
    page = new_device(server.url, size=DESKTOP, expected_errors=("400", "401"))
    open_desk(page, "wrong")
    expect(page.get_by_text("not this server’s admin token")).to_be_visible()
    open_desk(page)
    import_list(page, CLASS + ";Sid\n")
    expect(page.get_by_role("alert")).to_contain_text("row 10: Sloths already has a player Sid")
    import_list(page, CLASS)
    expect(page.locator("#imported")).to_contain_text("New teams: 3. New players: 6.")
    tokens = {row["team"]: row["token"] for row in download(page, "Download the tokens")}

    page.get_by_label("grabber").check()
    page.get_by_text("Match settings").click()
    for label, value in {"Rounds in a match": "5", "Milliseconds a round": "20", "Seconds to check in": "2"}.items():
        page.get_by_label(label).fill(value)
    with page.expect_response("**/ctc/tournament"):
        page.get_by_text("Start the tournament").click()
    with ThreadPoolExecutor() as pool:
        list(pool.map(turn_up, [server.url] * 2, [tokens["Red_Ants"], tokens["Bees"]]))
    expect(page.get_by_text("Won by house grabber")).to_be_visible()
    check_screen(page, "capture-admin")

    table = download(page, "Standings (CSV)")
    assert (table[-1]["teamName"], table[-1]["forfeits"]) == ("Sloths", "3")
    assert len(download(page, "Results (CSV)")) == 6
    page.get_by_text("Standings and matches").click()
    expect(page.locator("table").first.locator("tbody tr")).to_contain_text([row["teamName"] for row in table])


def test_resetting_canceling_and_deleting_on_a_french_phone(server, http, new_device):
    ok(admin_of(http)("DELETE", "/admin/clear"), 204)
    page = new_device(server.url, locale="fr-FR", color_scheme="dark")
    page.on("dialog", lambda dialog: dialog.accept())
    open_desk(page)
    import_list(page, "Équipe\nAbeilles\nFourmis")
    page.locator("#teams summary").first.click()
    token = page.locator(".token").first
    old = token.inner_text()
    page.get_by_text("Renouveler le jeton").first.click()
    expect(page.get_by_text("Abeilles a un nouveau jeton")).to_be_visible()
    expect(token).not_to_have_text(old)
    assert error(Caller(http, old)("GET", "/team")) == 401
    assert len(Caller(http, token.inner_text()).get("/team")) == 2

    page.get_by_text("Lancer le tournoi").click()
    expect(page.get_by_text("Annuler le tournoi")).to_be_visible()
    check_screen(page, "capture-admin-phone")
    page.reload()
    page.get_by_text("Annuler le tournoi").click()
    expect(page.get_by_text("Annulé", exact=True)).to_be_visible()
    page.locator("#teams summary").last.click()
    page.get_by_label("Supprimer l’équipe Fourmis").click()
    expect(page.locator("#teams li")).to_have_count(1)


def test_a_preview_with_named_columns_and_then_a_seeded_knockout(server, http, new_device):
    admin = admin_of(http)
    ok(admin("DELETE", "/admin/clear"), 204)
    page = new_device(server.url, size=DESKTOP)
    open_desk(page)
    text = b"Crew,Name\nAnts,Al\nAnts,Abe\nBees,Bo\nBees,Bea\nCats,Cy\n,Di\n"
    page.locator("[name=file]").set_input_files({"name": "class.csv", "mimeType": "text/csv", "buffer": text})
    expect(page.locator("#understood")).to_contain_text("name the team column")
    page.get_by_label("Team column").fill("Crew")
    page.keyboard.press("Tab")
    expect(page.locator("#understood")).to_contain_text("Bees (2) Bo, Bea")
    expect(page.locator("#understood")).to_contain_text("row 7: 'Di' has no team")
    assert admin.get("/team") == []
    check_screen(page, "capture-admin-preview")
    page.locator("#import > button").click()

    expect(page.locator("#size")).to_contain_text("Players a side: 1.")
    expect(page.locator("#size")).to_contain_text("the smallest team: Cats.")
    page.get_by_label("Format").select_option("knockout")
    page.get_by_label("champion").check()
    for _ in range(3):
        page.get_by_role("button", name="Seed house champion higher").click()
    page.get_by_role("button", name="Seed Ants lower").click()
    check_screen(page, "capture-admin-seeding")
    with page.expect_response("**/ctc/tournament") as started:
        page.get_by_text("Start the tournament").click()
    ties = admin.get(f"/tournament/{started.value.json()}")["matches"][:2]
    assert [(tie["teamA"], tie["teamB"]) for tie in ties] == [("house champion", "Cats"), ("Bees", "Ants")]
