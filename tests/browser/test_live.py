"""Nothing that a person is doing on a live page is undone by somebody else's event."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP
from tests.browser.test_werewolves_table import open_table, press
from tests.support.servers import http_client


@pytest.fixture
def page(server, new_device):
    """It has the shared modules, and an empty `root` for them to fill."""
    page = new_device(server.url)
    page.goto("/")
    page.evaluate("""async () => {
      for (const name of ["live", "patch", "stream"]) Object.assign(window, await import(`/static/js/${name}.js`));
      document.body.prepend((window.root = document.createElement("div")));
    }""")
    return page


def patch(page, html):
    page.evaluate("html => patch(root, html)", html)


def test_a_hosts_typing_focus_and_open_sheet_outlast_what_others_do(server, new_device):
    host = new_device(server.url)
    code = open_table(host)
    name = host.get_by_label("Your name")
    name.press_sequentially("An")
    with http_client(server.url) as http:
        for guest in ("Ben", "Cleo", "Dan", "Eve"):
            http.post(f"/werewolves/tables/{code}/seats", json={"name": guest}).raise_for_status()
    expect(host.locator("#seats li")).to_have_count(4)
    host.keyboard.type("a")
    expect(name).to_have_value("Ana")

    press(host, "Start")
    press(host, "Start the game")
    press(host, "Manage")
    ben, cleo = (host.locator("#host-sheet li", has_text=guest) for guest in ("Ben", "Cleo"))
    ben.locator("summary").click()
    ben.get_by_role("button", name="Hand to a bot").focus()
    host.evaluate(
        """async (seat) => {
          const { asUser } = await import("/static/js/account.js");
          await asUser("POST", `${seat}/handover`, { body: { to: "bot" } });
        }""",
        cleo.get_attribute("data-seat-path"),
    )
    expect(cleo.locator(".badge.blue")).to_have_text("Bot")
    expect(host.locator("#host-sheet:modal")).to_be_visible()
    expect(ben.get_by_role("button", name="Hand to a bot")).to_be_focused()


def test_a_dialog_and_its_field_stay_in_use_when_all_around_them_moves(page):
    sheet = "<div><dialog><p>{}</p><input name='say'></dialog></div>"
    patch(page, f"<p id='a'>a</p><p id='b'>b</p>{sheet.format('Before')}")
    page.evaluate("root.querySelector('dialog').showModal()")
    page.keyboard.type("Hel")
    patch(page, f"<div>News</div>{sheet.format('After')}<p id='b'>b</p><p id='a'>a</p>")
    page.keyboard.type("lo")
    expect(page.locator("dialog:modal input")).to_have_value("Hello")
    assert page.evaluate("[...root.children].map((child) => child.textContent)") == ["News", "After", "b", "a"]


def test_a_dragged_rows_list_and_a_scripts_own_content_are_left_alone(page):
    parts = "<ol data-part='a'><li>{0}</li></ol><p data-part='b' data-own-content>{0}</p><p data-part='c'>{0}</p>"
    page.evaluate("html => root.innerHTML = html", parts.format(1))
    page.evaluate("root.querySelector('li').className = 'dragged'")
    patch(page, parts.format(2))
    expect(page.locator("[data-part]")).to_have_text(["1", "1", "2"])
    page.evaluate("root.querySelector('li').className = ''")
    patch(page, parts.format(3))
    expect(page.locator("[data-part]")).to_have_text(["3", "1", "3"])


def test_refreshes_that_come_during_a_fetch_share_the_next_one(page):
    page.evaluate("answers = []; refresh = live(root, () => new Promise((answer) => answers.push(answer))); null")
    page.evaluate("refresh(); refresh(); null")
    assert page.evaluate("answers.length") == 1
    page.evaluate("answers[0]('old')")
    page.evaluate("answers[1]('new')")
    assert page.evaluate("[root.textContent, answers.length]") == ["new", 2]


def test_an_event_without_an_id_is_passed_on_and_keeps_the_streams_place(page):
    body = ': heartbeat\n\nid: 7\ndata: "move"\n\ndata: "presence"\n\n'
    page.route("**/events", lambda route: route.fulfill(body=body, content_type="text/event-stream"))
    with page.expect_request(lambda request: "last-event-id" in request.headers) as resumed:
        page.evaluate("heard = []; follow('/events', { onEvents: (events) => heard.push(...events) }); null")
    assert resumed.value.headers["last-event-id"] == "7"
    assert page.evaluate("heard.slice(0, 2)") == ["move", "presence"]


def test_a_seat_stays_under_the_hosts_finger_while_a_guest_joins(server, new_device):
    host = new_device(server.url, size=DESKTOP)
    seats, names = f"/werewolves/tables/{open_table(host)}/seats", host.locator("#seats bdi")
    with http_client(server.url) as http:
        for guest in ("Ben", "Cleo"):
            http.post(seats, json={"name": guest}).raise_for_status()
        expect(names).to_have_count(2)
        host.locator("#seats .grip").first.hover()
        host.mouse.down()
        with host.expect_response("**/order"):
            host.locator("#seats .grip").last.hover(force=True)
        http.post(seats, json={"name": "Dan"}).raise_for_status()
    expect(host.locator("[data-part=head-count]")).to_have_text("3 players")
    expect(host.locator("#seats .dragged bdi")).to_have_text("Ben")
    host.mouse.up()
    expect(names).to_have_text(["Cleo", "Ben", "Dan"])
