from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, check_fit, check_screen
from tests.browser.test_tables import LONG_NAME, button, join, open_table
from tests.support.servers import eventually


def click(page, spot, **how):
    point = page.locator("mine-field").evaluate("(field, [x, y]) => field.pointOf({x, y})", list(spot))
    page.mouse.click(**point, **how)


def test_two_players_and_the_solver_race_and_play_again(server, new_device):
    ana, marie = (
        new_device(server.url, size=DESKTOP, expected_errors=("409",)),
        new_device(server.url, locale="fr-FR", color_scheme="dark", expected_errors=("409",)),
    )
    screen = new_device(server.url, size=DESKTOP, color_scheme="dark")
    code = open_table(ana, "minesweeper-race", "Ana")
    join(marie, f"/play/minesweeper-race/join/{code}", LONG_NAME)
    screen.goto("/play/minesweeper-race/screen")
    screen.get_by_label("Type the code").fill(code)
    screen.keyboard.press("Enter")
    expect(screen.locator(".roster li")).to_have_count(2)
    ana.get_by_role("button", name="Add a bot").click()
    ana.get_by_label("Level").select_option(label="Intermediate")
    ana.get_by_label("Seconds that a mine costs").fill("60")
    ana.get_by_label("Shovels a second").fill("0.1")
    check_fit(ana, "race-host")
    button(ana, "Start the game").click()
    for page in (ana, marie):
        expect(page.locator("#race")).to_have_attribute("data-plays", "yes")

    memory = server.application.services.referee._memory

    def covered(name, *, mined):
        state = memory.peek(memory.peek(code).state.match_id).state.own
        cells = (
            cell for cell, shown in enumerate(state.racers[name].field) if shown == 9 and state.mines[cell] == mined
        )
        return list(state.board.grid.spots(cells))

    flagged, hit, *_ = covered(LONG_NAME, mined=1)
    click(marie, flagged, button="right")
    expect(marie.locator("#mines-left")).to_have_text("39")
    marie.reload()
    expect(marie.locator("#mines-left")).to_have_text("39")
    click(marie, hit)
    expect(marie.locator("#race-veil")).to_contain_text("une mine")
    expect(screen.locator(".race-lanes")).to_contain_text("1 mine · waiting")
    expect(screen.locator("mine-field")).to_have_count(0)
    check_screen(marie, "race-penalty")
    click(ana, covered("Ana", mined=0)[0])
    button(ana, "Skip ahead").click()  # which also makes Ana's prompt an old one
    expect(marie.locator("#race-veil")).to_be_hidden()

    ana.evaluate("scrollTo(0, 0)")
    most = covered("Ana", mined=0)
    for spot in most[:8]:
        click(ana, spot)
    eventually(lambda: not set(most[:8]) & set(covered("Ana", mined=0)))
    for page, name in ((ana, "race-desktop"), (screen, "race-screen")):
        check_screen(page, name)
    check_fit(marie, "race-phone")
    for spot in covered("Ana", mined=0):
        # Not by the mouse, since the page changes under it as soon as the board is clear.
        ana.locator("mine-field").evaluate(
            "(field, [x, y]) => field.dispatchEvent(new CustomEvent('shovel', {detail: {x, y}, bubbles: true}))",
            list(spot),
        )
    expect(ana.get_by_text("You have won!")).to_be_visible()
    expect(marie.locator("#finale")).to_contain_text("Ana")
    check_fit(ana, "race-won")
    check_fit(marie, "race-lost")

    button(ana, "Play again").click()
    expect(marie.locator("#race")).to_have_attribute("data-plays", "yes")
    expect(marie.locator("#mines-left")).to_have_text("40")
    expect(screen.get_by_role("img", name="1 win")).to_be_visible()
    spot = covered(LONG_NAME, mined=0)[0]
    click(marie, spot)
    eventually(lambda: spot not in covered(LONG_NAME, mined=0))
