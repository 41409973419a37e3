import re
import time
from functools import cached_property

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, OUTAGE, PHONE, check_fit, check_screen
from tests.games.minesweeper.test_api_solving import shovel
from tests.support.callers import ok
from tests.support.servers import eventually, running_server

PAGE = "/play/minesweeper"
# A shovel at (0, 0) opens the two left columns.   . 1 *
#                                                  . 1 1
#                                                  . 1 1
#                                                  . 1 *
SMALL = {"width": 3, "length": 4, "layout": [[2, 0], [2, 3]]}


class Player:
    """A page, on a board of its own choice or on the one that is given."""

    def __init__(self, page, board=None):
        self.page = page
        self.field = page.locator("mine-field")
        self.message = page.locator("#message")
        if board:
            game_id = page.request.post("/minesweepers/", data=board).json()["id"]
            page.add_init_script(f"sessionStorage['minesweeper.current'] ??= '{game_id}'")
        page.goto(PAGE)
        self.expect_status("new")

    def expect_status(self, status):
        expect(self.page.locator("main")).to_have_attribute("data-status", status)

    def point(self, x, y):
        return self.field.evaluate("(field, spot) => field.pointOf(spot)", {"x": x, "y": y})

    def click(self, x, y, button="left"):
        self.page.mouse.click(**self.point(x, y), button=button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def touch(self, kind, *points):
        """`End` takes the fingers that lift, by default all. The other kinds take all that are down."""
        self._fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    @cached_property
    def _fingers(self):
        return self.page.context.new_cdp_session(self.page)

    @property
    def game(self):
        game_id = self.page.evaluate("sessionStorage['minesweeper.current']")
        return self.page.request.get(f"/minesweepers/{game_id}").json()


def test_a_win_by_mouse_with_every_way_to_chord(server, new_device):
    player = Player(new_device(server.url, size=DESKTOP), {"width": 9, "length": 1, "layout": [[1, 0], [4, 0], [7, 0]]})
    player.click(0, 0)
    player.click(8, 0)
    player.click(2, 0)
    player.click(1, 0, "right")
    player.click(2, 0, "middle")
    player.click(4, 0, "right")
    player.click(5, 0)
    expect(player.page.locator("#mines-left")).to_have_text("1")
    eventually(lambda: player.game["field"][5] == ["1"])
    assert player.game["field"][3] == ["1"]
    for press in (player.page.mouse.down, player.page.mouse.up):
        press(button="left")
        press(button="right")
    expect(player.message).to_have_text("Field cleared!")
    expect(player.page.get_by_text("3BV/s")).to_be_visible()
    assert player.page.url == server.url + PAGE


def test_a_win_by_keyboard_with_a_hint_and_the_odds(server, new_device):
    player = Player(new_device(server.url, size=DESKTOP), SMALL)
    player.press("Home", "PageUp", "Space")
    expect(player.field).to_have_text("empty. Row 1, column 1")
    player.press("h")
    expect(player.message).to_contain_text("is safe")
    player.press("o", "End", "PageUp")
    expect(player.field).to_have_text("covered. Row 1, column 3. chance of a mine: 100%")
    player.press("f", "ArrowLeft", "ArrowDown", "Enter")
    expect(player.message).to_have_text("Field cleared!")


def test_a_loss_shows_the_mines_and_the_wrong_flags(server, new_device):
    player = Player(new_device(server.url, size=DESKTOP, color_scheme="dark"), SMALL)
    player.click(0, 0)
    player.click(2, 1, "right")
    player.click(2, 0)
    expect(player.page.get_by_role("heading", name="There was a safe cell")).to_be_visible()
    for keys, face in (["PageUp", "End"], "exploded mine"), (["ArrowDown"], "wrongly flagged"), (["PageDown"], "mine"):
        player.press(*keys)
        expect(player.field).to_contain_text(f"{face}. Row")
    check_screen(player.page, "minesweeper-lost")
    expect(player.page.locator("#mines-left")).to_have_text("1")
    player.page.get_by_role("slider").press("Home")
    expect(player.page.locator("#mines-left")).to_have_text("2")
    expect(player.page.locator("#clock")).to_have_text("0:00")


def test_a_paused_game_outlasts_a_restart_and_is_listed(tmp_path, new_device):
    with running_server(tmp_path) as server:
        port = int(server.url.rpartition(":")[2])
        player = Player(new_device(server.url, size=DESKTOP, expected_errors=OUTAGE), SMALL)
        player.click(0, 0)
        player.button("Pause").click()
        player.expect_status("paused")
        player.page.reload()
        expect(player.field).to_be_hidden()
        player.button("New game").click()
        player.page.get_by_role("button", name="3 × 4").click()
        player.expect_status("paused")
    player.button("Resume").click()
    expect(player.page.get_by_text("The connection is lost")).to_be_visible()
    expect(player.message).to_have_text("Resuming…")
    expect(player.field).to_be_hidden()
    with running_server(tmp_path, port=port):
        expect(player.field).to_be_visible()
        player.click(2, 1)
        player.click(2, 2)
        expect(player.message).to_have_text("Field cleared!")
        expect(player.page.get_by_text("3BV/s")).to_be_visible()
        expect(player.page.get_by_label("Position in the replay")).to_be_visible()


def test_fast_clicks_keep_their_order_and_moot_ones_are_dropped(server, new_device):
    player = Player(new_device(server.url, size=DESKTOP), SMALL)
    player.page.get_by_label("Question marks").check()
    held = []
    player.page.route("**/shovel?*", lambda route: held.append(route), times=1)
    player.click(0, 0)
    player.click(0, 1)
    player.click(1, 1, "right")
    for y in (0, 3, 3, 1, 1, 1):
        player.click(2, y, "right")
    player.click(2, 0)
    player.click(2, 1)
    player.click(2, 2)
    expect(player.page.locator("#mines-left")).to_have_text("0")
    held[0].continue_()
    player.expect_status("won")
    assert player.game["field"][2] == ["bomb mark", "1", "1", "question mark"]
    assert player.game["clicks"] == 9


def test_expert_by_touch_in_french(server, new_device):
    page = new_device(server.url, size=PHONE, locale="fr-FR", expected_errors=("503",))
    player = Player(page)
    player.button("Expert").tap()
    page.route("**/shovel?*", lambda route: route.fulfill(status=503, json={"failure": "try again"}))
    page.touchscreen.tap(**player.point(15, 8))
    expect(player.message).to_contain_text("Nouvel essai")
    page.unroute("**/shovel?*")
    player.expect_status("playing")
    assert (player.game["no_guess"], player.game["ranked"]) == (True, True)

    touch, field = player.touch, player.game["field"]
    first, second, *_ = [(x, y) for x in range(7, 23) for y in range(4, 12) if field[x][y] == "unknown"]
    touch("Start", player.point(*first))
    expect(page.locator("#mines-left")).to_have_text("98")
    touch("End")
    player.button("Drapeau").tap()
    page.touchscreen.tap(**player.point(*second))
    expect(page.locator("#mines-left")).to_have_text("97")

    player.button("Indice").tap()
    player.button("Continuer").tap()
    expect(player.message).to_contain_text("est sûre")
    expect(page.get_by_text("Non classée", exact=True)).to_be_visible()
    check_screen(page, "minesweeper-phone")

    touch("Start", {"x": 150, "y": 400}, {"x": 250, "y": 400})
    touch("Move", {"x": 100, "y": 400}, {"x": 300, "y": 400})
    touch("End")
    eventually(lambda: player.point(1, 0)["y"] - player.point(0, 0)["y"] > 60)
    assert player.game["mines_left"] == 97


def test_the_largest_board_pans_and_zooms_and_is_remembered(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    player = Player(page)
    player.button("Custom").click()
    for label, number in {"Width": 250, "Height": 250, "Mines": 9000}.items():
        page.get_by_role("spinbutton", name=label).fill(str(number))
    expect(page.get_by_text("It may need a guess.")).to_be_visible()
    player.button("Play this board").click()
    start = player.point(125, 125)
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(start["x"] - 100, start["y"])
    page.mouse.up()
    page.mouse.wheel(0, 50)
    eventually(lambda: player.point(125, 125) == {"x": start["x"] - 100, "y": start["y"] - 50})
    player.expect_status("new")
    player.click(126, 126)
    player.expect_status("playing")
    assert player.game["field"][126][126] == "0"
    player.press("0")
    assert player.point(0, 0)["y"] > player.field.bounding_box()["y"]
    check_fit(page, "minesweeper-largest")

    other_tab = page.context.new_page()
    other_tab.goto(PAGE)
    expect(other_tab.locator("#mines-left")).to_have_text("9000")


def test_the_daily_board_warns_first_and_gives_no_help(server, new_device):
    player = Player(new_device(server.url))
    player.button("Daily").tap()
    expect(player.page.get_by_role("dialog")).to_contain_text("this rests on honour")
    player.button("Start the clock").tap()
    player.expect_status("playing")
    expect(player.button("Hint")).to_be_disabled()
    expect(player.button("Watch link")).to_be_hidden()
    check_fit(player.page, "minesweeper-daily")


def test_in_flag_mode_a_rest_before_a_pan_shovels_nothing_and_overlapping_taps_both_count(server, new_device):
    player = Player(new_device(server.url), {"width": 5, "length": 4, "layout": [[2, 0], [2, 3], [4, 1]]})
    player.page.touchscreen.tap(**player.point(0, 0))
    player.button("Flag").tap()
    mine = player.point(2, 0)
    player.touch("Start", mine)
    player.page.wait_for_timeout(500)
    player.touch("Move", mine | {"x": mine["x"] - 60})
    player.touch("End")

    one, other = mine | {"id": 1}, player.point(2, 3) | {"id": 2}
    player.page.clock.install()
    player.page.clock.pause_at(time.time() + 60)  # or a slow machine would make long presses of these
    player.touch("Start", one)
    player.touch("Start", one, other)
    player.touch("End", one)
    player.touch("End")
    player.touch("Start", player.point(2, 1))
    player.page.clock.run_for(500)
    player.touch("End")
    player.page.clock.resume()
    eventually(lambda: player.game["field"][2] == ["bomb mark", "1", "unknown", "bomb mark"])

    player.button("New game").tap()
    expect(player.button("Flag")).to_have_attribute("aria-pressed", "false")
    expect(player.field).not_to_have_attribute("marking", "")


def test_a_pause_asks_first_and_shows_only_once_the_server_has_heard(server, new_device):
    player = Player(new_device(server.url, size=DESKTOP, expected_errors=OUTAGE))
    player.button("Expert").click()
    player.click(4, 4)
    player.button("Pause").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("This makes the game unranked")
    assert player.game["ranked"]
    player.page.context.set_offline(True)
    player.button("Go ahead").click()
    expect(player.message).to_contain_text("The clock runs until")
    expect(player.page.get_by_role("heading", name="Paused")).to_be_hidden()
    player.page.context.set_offline(False)
    expect(player.page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(player.button("Resume")).to_be_focused()
    expect(player.page.get_by_role("link", name="Leaderboards")).to_have_attribute(
        "href", re.compile(r"\?board=expert-no-guess$")
    )
    player.button("Watch link").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("start Parlour with --lan")


@pytest.mark.parametrize("size", [(375, 667), (320, 568), (667, 375)], ids=str)
def test_a_small_phone_shows_the_board_its_buttons_and_a_verdict_without_scrolling(server, http, new_device, size):
    page = new_device(
        server.url, size=dict(zip(("width", "height"), size, strict=True)), locale="fr-FR", has_touch=True
    )
    player = Player(page, {"preset": "expert", "no_guess": True, "seed": 1})
    game = f"/minesweepers/{player.game['id']}"
    shovel(http, game, (15, 8))
    page.reload()
    page.locator("#chances").tap()
    page.locator("#hint").tap()
    expect(player.message).to_contain_text("entre les flèches")
    for shown in (player.field, *page.locator(".levels button, .tools > button, #again").all()):
        expect(shown).to_be_in_viewport(ratio=0.99)
    check_fit(page, f"minesweeper-hint-{size[0]}")

    shovel(http, game, ok(http.get(f"{game}/hint"))["mines"][0].values())
    page.reload()
    expect(player.message).to_contain_text("case sûre")
    expect(player.message).to_be_in_viewport(ratio=1)
    if size[0] < size[1]:
        expect(page.locator(".verdict h2:visible")).to_be_in_viewport(ratio=1)
    check_fit(page, f"minesweeper-verdict-{size[0]}")
