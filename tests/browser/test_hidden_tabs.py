"""A browser has six connections to a server, so a hidden tab must do without."""

from playwright.sync_api import expect

from tests.browser.engines import firefox
from tests.browser.test_werewolves_table import open_table, press, switch_on
from tests.support.servers import ADMIN_TOKEN

# Playwright's tabs are never hidden.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_eight_live_tabs_load_and_the_first_catches_up_and_moves(server, http, tmp_path):
    with firefox(tmp_path) as browser:
        browser.goto(f"{server.url}/play/werewolves")
        browser.click("[data-open-table]")
        browser.click("button", "Add a bot")
        browser.sees("Ada", "#seats")
        first, table = browser.send("GetWindowHandle"), browser.run("return location.href")
        for _ in range(7):
            browser.send("SwitchToWindow", handle=browser.send("NewWindow", type="tab")["handle"])
            browser.goto(table)
            browser.sees("Ada", "#seats")
        browser.click("button", "Add a bot")
        browser.sees("Basil", "#seats")

        browser.send("SwitchToWindow", handle=first)
        browser.sees("Basil", "#seats")
        browser.click("button", "Add a bot")
        browser.sees("Cora", "#seats")


def test_a_hidden_tab_stops_polling_until_it_is_shown(server, new_device):
    page = new_device(server.url)
    page.add_init_script(f"sessionStorage['parlour.ctc.admin'] = '{ADMIN_TOKEN}'")
    page.clock.install()
    page.goto("/play/capture-the-code/admin")
    expect(page.locator("#desk")).to_be_visible()
    page.evaluate(HIDE, True)
    page.evaluate("() => { const real = fetch; window.asked = 0; fetch = (...given) => (asked++, real(...given)); }")
    page.clock.run_for(5000)
    assert page.evaluate("asked") == 0
    with page.expect_response("**/admin/lists"):
        page.evaluate(HIDE, False)


def test_a_table_screen_with_its_voice_on_narrates_while_hidden(server, new_device):
    host = new_device(server.url)
    screen = switch_on(new_device(server.url), open_table(host))
    screen.evaluate(HIDE, True)
    press(host, "Add a bot")
    expect(screen.locator(".circle .name")).to_have_text(["Ada"])
