"""Saved replays, opened from the disk."""

from click.testing import CliRunner
from playwright.sync_api import expect

from parlour.cli import main
from parlour.core.local import BaseLocalMatch
from parlour.games.capture.lab.game import Failure
from parlour.games.capture.replays.format import replay_of, save
from parlour.games.capture.rules import COMPETITION, Settings
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.moves import Fixture
from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.games.capture.lab.scripted import play, scripted


def test_a_saved_match_plays_in_the_arena_with_its_sides_as_they_were_named(tmp_path, new_device):
    teams = (Team("b", "b", house="random"), Team("a", "a", house="shield"))
    match = BaseLocalMatch(COMPETITION, Fixture("", teams, Settings(20), 5, 0), 1)
    while match.wait():
        pass
    name = '</script><img src="/static/x.svg">'
    save(replay_of(match, {"a": name, "b": "Bees"}), tmp_path / "game.json")
    address = CliRunner().invoke(main, ["ctc", "lab", "view", str(tmp_path / "game.json"), "--no-open"]).output

    page = new_device(None, size=DESKTOP)
    page.goto(address.strip())
    expect(page.locator("#commentary")).to_contain_text("Kick-off!")
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_have_text(f"Victory for {name}!")
    expect(page.locator("[data-score]")).to_have_text([str(team.score) for team in reversed(match.state.teams)])
    check_screen(page, "replay-saved")


def test_a_replay_of_the_lab_shows_each_message_crash_and_refusal(tmp_path, new_device):
    answers = {
        ("a0", round_, tick): {"send": [{"to": f"a{n}", "body": f"<i>{round_}</i> go{n}"} for n in range(1, 5)]}
        for round_ in range(10)
        for tick in range(6)
    }
    answers |= {("a1", 2, 0): {"action": "PASS", "target": "a2"}, ("a2", 2, 1): {"action": "<b>"}}
    replay, _ = play(scripted(answers | {("a3", 2, 4): Failure("exit", "exited")}), network="lossy", rounds=10)
    replay.trace.rounds[2].players["a3"].stderr = "<u>last words</u>"
    save(replay, tmp_path / "game.html")
    page = new_device(None, size=DESKTOP)
    page.goto((tmp_path / "game.html").as_uri())

    page.locator(".finding", has_text="First crash").get_by_role("button").click()
    expect(page.locator("#traced-round")).to_have_text("2")
    for text in ("PASS a2", 'there is no action called "<b>"', "Crashed: exited", "<u>last words</u>"):
        expect(page.locator("#players")).to_contain_text(text)
    lost = sum(message.loss == "dropped" for message in replay.trace.rounds[2].messages)
    assert lost > 0
    expect(page.locator("#diagram .dropped")).to_have_count(lost)
    expect(page.locator("#diagram .crash")).to_have_count(1)
    page.get_by_text("Messages of this round").click()
    check_screen(page, "replay-lab")

    page.get_by_role("searchbox").press_sequentially("go4 <i>2")
    sent = [message for message in replay.trace.rounds[2].messages if message.to == "a4"]
    expect(page.locator("#flights tr")).to_have_count(sum(len(message.delays) or 1 for message in sent))
    expect(page.locator("#round")).to_have_text("3")
    page.get_by_role("button", name="B", exact=True).click()
    expect(page.locator("#diagram .flight")).to_have_count(0)


def test_a_league_leads_from_its_table_to_a_team_and_to_a_replay(tmp_path, new_device):
    (tmp_path / "class/empty").mkdir(parents=True)
    (tmp_path / "class/Zoé & co #1.py").write_text("1 / 0")
    options = ["--house", "leader", "--trust", "--rounds", "3", "--players", "2", "--games", "2", "--lang", "fr"]
    CliRunner().invoke(
        main, ["ctc", "lab", "league", str(tmp_path / "class"), "--out", str(tmp_path / "site"), *options]
    )
    page = new_device(None)
    page.goto((tmp_path / "site/index.html").as_uri())
    check_screen(page, "league-phone")
    page.get_by_role("link", name="Zoé & co #1").click()
    expect(page.get_by_text("ZeroDivisionError")).to_be_visible()
    check_screen(page, "league-team-phone")
    page.get_by_role("link", name="Tour 0 contre house leader").click()
    expect(page.locator("#players")).to_contain_text("ZeroDivisionError")
    check_fit(page, "replay-lab-phone")
    page.get_by_role("link", name="Capture the Code").click()
    expect(page.get_by_role("heading", name="Le championnat")).to_be_visible()
