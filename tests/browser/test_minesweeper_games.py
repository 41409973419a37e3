"""An account's games, and boards that travel."""

import re
import time

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.browser.test_minesweeper_play import PAGE, SMALL, Player
from tests.games.minesweeper.test_api_own_games import lose, start, start_daily
from tests.games.minesweeper.test_api_solving import shovel, win
from tests.support.callers import new_game_master
from tests.support.servers import eventually, http_client, running_server

SMALL_AS_MBF = bytes([3, 4, 0, 2, 2, 0, 2, 3])


def sign_in(page, player):
    page.add_init_script(f"localStorage['werewolves.token'] ??= '{player['Authorization'].split()[1]}'")


def test_a_win_is_kept_at_once_and_its_nickname_outlasts_a_reload(server, http, new_device):
    page = new_device(server.url, size=DESKTOP)
    player = Player(page)
    game = f"/minesweepers/{eventually_known(page)}"
    shovel(http, game, (4, 4))
    win(server, http, game)
    page.reload()
    expect(page.get_by_text("Your time is kept")).to_be_visible()
    page.keyboard.type("nan\n")
    expect(page.get_by_text("This time is entered as nan.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("This time is entered as nan.")).to_be_visible()
    expect(page.get_by_label("Your nickname")).to_be_hidden()
    player.button("Change the name").click()
    page.keyboard.type("Alice\n")
    expect(page.get_by_text("This time is entered as Alice.")).to_be_visible()
    check_screen(page, "minesweeper-won")
    page.get_by_role("link", name="See the leaderboard").click()
    expect(page.get_by_role("heading", name="Beginner")).to_be_visible()
    expect(page.locator("tr:target")).to_contain_text("Alice")


def eventually_known(page):
    eventually(lambda: page.evaluate("sessionStorage['minesweeper.current']"))
    return page.evaluate("sessionStorage['minesweeper.current']")


def test_another_device_lists_the_games_charts_them_and_opens_one(server, http, new_device):
    ana = new_game_master(http)
    for number in range(22):
        game = start(http, ana, preset="beginner")
        (win if number % 3 else lose)(server, http, game)
    going = start(http, ana, preset="expert")
    for page in (new_device(server.url, locale="fr-FR", color_scheme="dark"), new_device(server.url, size=DESKTOP)):
        sign_in(page, ana)
        page.goto(f"{PAGE}/games")
        expect(page.locator("#totals")).to_contain_text("14 / 22")
        expect(page.locator("#chart-time circle")).to_have_count(14)
        expect(page.locator(".chart")).to_have_count(4)
        check_screen(page, f"minesweeper-games-{page.viewport_size['width']}")
    page.get_by_role("button", name="Older").click()
    expect(page.locator("#finished li")).to_have_count(2)
    page.get_by_role("button", name="Review").last.click()
    expect(page.get_by_label("Position in the replay")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("main")).to_have_attribute("data-status", "playing")
    assert eventually_known(page) == going[-10:]


def test_a_second_daily_attempt_is_announced_and_the_first_opens_after_midnight(tmp_path, new_device, monkeypatch):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        ana = new_game_master(http)
        lose(server, http, start_daily(http, ana))
        page = new_device(server.url)
        sign_in(page, ana)
        player = Player(page)
        player.button("Daily").tap()
        expect(page.get_by_role("dialog")).to_contain_text("Another one will not go on the leaderboard")
        expect(player.button("Start the clock")).to_be_hidden()
        check_fit(page, "minesweeper-daily-again")

        monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + 86_400 * 10**9)
        page.reload()
        page.get_by_role("button", name="Your daily game of").tap()
        expect(page.get_by_role("heading", name="There was a safe cell")).to_be_visible()
        expect(page.get_by_label("Position in the replay")).to_be_visible()
        player.button("Watch link").tap()
        expect(page.get_by_role("textbox", name="Let others watch")).to_have_value(re.compile("/watch/"))
        page.close()


def test_a_board_is_played_again_by_its_link_and_saved_as_files_that_open(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    player = Player(page, SMALL)
    player.click(0, 1)
    player.click(2, 0)
    saved = {}
    for name in ("Save as text", "Save as MBF"):
        with page.expect_download() as download:
            player.button(name).click()
        saved[download.value.suggested_filename] = download.value.path().read_bytes()
    assert saved == {"minesweeper-3x4-2.txt": b"..*\n...\n...\n..*\n", "minesweeper-3x4-2.mbf": SMALL_AS_MBF}

    def expect_the_same_board(message):
        expect(player.message).to_contain_text(message)
        player.click(0, 0)
        player.click(2, 3)
        player.expect_status("killed")
        assert player.game["mine_spots"] == [{"x": 2, "y": 0}, {"x": 2, "y": 3}]
        assert page.url == server.url + PAGE

    page.get_by_role("link", name="Play this board again").click()
    expect(player.message).to_contain_text("Start between")
    page.reload()
    expect_the_same_board("Start between the arrows (row 2, column 1)")
    for name, content in {
        **saved,
        "unnamed": SMALL_AS_MBF,
        "spaced": b"\xef\xbb\xbf0 1 X\r\n011\r\n\r\n011\r\n01*",
        "notepad.txt": "4 3\r\n..*\r\n...\r\n...\r\n..*".encode("utf-16"),
        "sheet.csv": b'".";".";"*"\n.,.,.\n;;\n.\t.\t.\n., ., *',
    }.items():
        choose_file(page, name, content)
        expect_the_same_board("even the first cell")


def choose_file(page, name, content):
    page.locator("#board-file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_bad_link_or_file_gets_its_cause(server, new_device):
    page = new_device(server.url)
    for link, cause in {"3x4.I": "is damaged", "3x4.IBA.2.0": "is damaged", "300x1." + "A" * 51: "1 to 250"}.items():
        page.goto(f"{PAGE}#board={link}")
        expect(page.get_by_role("dialog")).to_contain_text(cause)
        page.keyboard.press("Escape")
    expect(page.locator("#mines-left")).to_have_text("10")
    for name, content, cause in [
        ("a.mbf", b"", "is empty"),
        ("a.mbf", b"\3\4", "begins with 4 bytes"),
        ("a.mbf", SMALL_AS_MBF[:-1], "should have 8 bytes, but it has 7"),
        ("a.mbf", bytes([3, 4, 1, 0]), "announces 256 mines"),
        ("a.mbf", bytes([3, 4, 0, 1, 3, 0]), "x = 3, y = 0 is off the 3 × 4 board"),
        ("a.mbf", bytes([3, 4, 0, 2, 1, 1, 1, 1]), "listed twice"),
        ("a.mbf", bytes([255, 4, 0, 1, 1, 1]), "255 × 4, but each side"),
        ("a.txt", b"..\n..", "at least one mine"),
        ("a.txt", b"..*\n\n..", "Line 3 is 2 cells wide"),
        ("a.txt", b"..*\n<b>", "Line 2 has “<”"),
        ("a.csv", b"1,2,3\n.,.,.\n.,.,*", "Line 1 has a 1 in a cell where the count of mines around it is 0"),
        ("a.txt", b"." * 300_000, "too large"),
    ]:
        choose_file(page, name, content)
        expect(page.get_by_role("dialog")).to_contain_text(cause)
        page.keyboard.press("Escape")
