"""Watching a game, what follows it, the daily board's player and the leaderboards."""

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.games.minesweeper.test_api import new_game
from tests.games.minesweeper.test_api_solving import ONE_TWO_ONE, shovel, win
from tests.support.callers import new_game_master, ok

# Any page with a field and the template will do to show a player's own game.
SHOW = """async (game) => {
  const { showAftermath } = await import("/static/minesweeper/after/after-game.js");
  const [field, container] = ["mine-field", "[data-part=aftermath]"].map((one) => document.querySelector(one));
  field.highlight = new Proxy(field.highlight, {apply: (f, to, [what]) => f.call(to, window.highlighted = what)});
  container.hidden = false;
  field.show(game);
  showAftermath(container, game, field);
}"""
START_DAILY = "import('/static/minesweeper/daily/daily.js').then((daily) => daily.startDaily())"


def watch_page(http, game):
    return f"/play/minesweeper/watch/{ok(http.post(f'{game}/watch'))['watch_id']}"


def test_a_game_is_watched_then_replayed_and_its_player_is_shown_the_safe_cell(server, http, new_device):
    game = new_game(http, **ONE_TWO_ONE)
    page = new_device(server.url, size=DESKTOP)
    page.goto(watch_page(http, game))
    expect(page.get_by_text("Waiting for the first move")).to_be_visible()
    shovel(http, game, (0, 0), (1, 0), (2, 0))
    ok(http.post(f"{game}/minefield/2/1/mark"))
    expect(page.locator("[data-blank=mines-left]")).to_have_text("1")
    ok(http.post(f"{game}/pause"))
    expect(page.locator("mine-field")).to_be_hidden()
    check_fit(page, "minesweeper-watch-paused")
    ok(http.post(f"{game}/resume"))
    expect(page.locator("mine-field")).to_be_visible()

    lost = shovel(http, game, (0, 1))
    expect(page.locator("[data-blank=bbbv]")).to_have_text("3 / 4")
    scrubber = page.get_by_role("slider")
    scrubber.press("Home")
    scrubber.press("ArrowRight")
    expect(page.get_by_text("Move 1 of 5")).to_be_visible()
    page.get_by_label("Speed of the replay").select_option("64")
    scrubber.press(" ")
    expect(page.get_by_text("Move 5 of 5")).to_be_visible()
    assert lost["id"] not in page.content()

    page.evaluate(SHOW, lost)
    expect(page.get_by_text("It is in row 2, column 2")).to_be_visible()
    page.wait_for_function("() => window.highlighted?.numbers?.length === 3")
    assert page.evaluate("window.highlighted.safe") == [{"x": 1, "y": 1}]
    check_screen(page, "minesweeper-after-loss")


def test_a_daily_win_goes_on_the_leaderboard_and_its_player_stays_the_same_all_day(server, http, new_device):
    other = new_game(http, **ONE_TWO_ONE)
    shovel(http, other, (0, 1))
    page = new_device(server.url, locale="fr-FR", color_scheme="dark")
    page.goto(watch_page(http, other))
    expect(page.get_by_role("slider")).to_be_visible()
    daily = page.evaluate(START_DAILY)
    token = new_game_master(http)["Authorization"].split()[1]
    page.evaluate("(token) => localStorage.setItem('werewolves.token', token)", token)
    assert page.evaluate(START_DAILY)["id"] == daily["id"]

    page.evaluate(SHOW, win(server, http, f"/minesweepers/{daily['id']}"))
    expect(page.get_by_text("attendent minuit UTC")).to_be_visible()
    expect(page.get_by_role("slider")).to_be_hidden()
    page.get_by_label("Votre pseudo").fill("<b>Zoë")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Vous êtes numéro 1 au classement.")).to_be_visible()
    check_fit(page, "minesweeper-after-daily")

    page.get_by_role("link", name="Voir le classement").click()
    expect(page.get_by_role("rowheader")).to_have_text("<b>Zoë")
    check_screen(page, "minesweeper-leaderboards")
    page.get_by_role("link", name="Jour précédent").click()
    expect(page.get_by_text("Aucun temps")).to_be_visible()
