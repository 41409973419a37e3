"""One short game of each kind in the other two engines."""

import pytest

from tests.browser.engines import firefox, webkit
from tests.games.capture.clubs import Club
from tests.support.servers import eventually

PAINTED = """
const canvas = document.querySelector("mine-field canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Uint32Array(data.buffer).some((pixel) => pixel === 0xffb88246 || pixel === 0xff9c6633);
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def test_minesweeper(engine, server, http):
    game = http.post("/minesweepers/", json={"width": 5, "length": 1, "layout": [[1, 0]]}).json()
    engine.goto(server.url)
    engine.run("sessionStorage['minesweeper.current'] = arguments[0]", game["id"])
    engine.goto(f"{server.url}/play/minesweeper")
    eventually(lambda: engine.run("return document.querySelector('main').dataset.status") == "new")
    eventually(lambda: engine.run(PAINTED))  # a covered cell has its blue, light or dark
    for x in (4, 0):
        engine.click_at(**engine.run("return document.querySelector('mine-field').pointOf({x: arguments[0], y: 0})", x))
    engine.sees("Field cleared!", "#message")
    engine.sees("3BV/s")
    assert http.get(f"/minesweepers/{game['id']}").json()["status"] == "won"


def test_capture_the_code(engine, server, http):
    engine.goto(f"{server.url}/play/capture-the-code/training")
    club = Club(http, 3)
    engine.fill("#sign-in input", club.token)
    engine.click("#sign-in button")
    engine.click("button", "Open a training")
    engine.click("[data-holder]")
    engine.click("[data-action=PASS]")
    engine.click("[data-player]:not([data-holder])")
    engine.sees("PASS", ".order")
    engine.click("#turn")
    engine.sees("round 1", "h1")

    engine.click("a", "Your team")
    engine.fill("[name=rounds]", "10")
    engine.fill("[name=roundMillis]", "20")
    engine.click("button", "Open the challenge")
    eventually(lambda: engine.run("return document.querySelector('#command')?.value"))
    command = engine.run("return document.querySelector('#command').value")
    club("POST", f"/competition/{command.split()[-1]}/join").raise_for_status()
    eventually(lambda: engine.text("#report"))
    engine.goto(f"{server.url}/play/capture-the-code/matches/{engine.run('return location.hash.slice(1)')}")
    eventually(lambda: engine.text("#verdict"))
    engine.sees("10", "#round")


def test_werewolves(engine, server):
    engine.goto(f"{server.url}/play/werewolves")
    engine.click("[data-open-table]")
    engine.fill("[data-newcomer=seats] input", "Ana")
    engine.click("button", "Play too")
    for bot in ("Ada", "Basil", "Cora"):
        engine.click("button", "Add a bot")
        engine.sees(bot, "#seats")
    engine.click(".steps [data-go=start]")
    engine.click("#start")

    engine.click("button", "I am ready")
    engine.click("#keypad [aria-disabled=false]")
    engine.click("[data-confirm]")

    def is_over():
        engine.click_if_there("#host-skip")
        return engine.text("h1") in ("The village wins", "The werewolves win")

    eventually(is_over)
