"""Saved replays, opened from the disk."""

from click.testing import CliRunner
from playwright.sync_api import expect

from parlour.cli import main
from parlour.core.local import BaseLocalMatch
from parlour.games.capture.replays.format import replay_of, save
from parlour.games.capture.rules import COMPETITION, Settings
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.moves import Fixture
from tests.browser.checks import DESKTOP, check_screen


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
