"""A tap acts once, on what was under the finger when it came down, and quick taps that are meant all count."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.werewolves_console import Console, deal
from tests.games.capture.clubs import Club

SLOW_S = 1


class Finger:
    """It says when each touch happened, so that a busy machine can't stretch the time between two."""

    def __init__(self, page):
        self.page, self.protocol, self.now = page, page.context.new_cdp_session(page), time.time()
        self.sent = []
        page.on("request", lambda request: request.method != "GET" and self.sent.append(request.url))

    def aim(self, control):
        expect(control).to_be_enabled()
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        box = control.bounding_box()
        self.point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        return self

    def touch(self, kind, after):
        self.now += after
        points = [self.point] if kind == "touchStart" else []
        self.protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.now})

    def tap(self, after=SLOW_S):
        self.touch("touchStart", after)
        self.touch("touchEnd", 0.04)
        return self

    def press(self, name):
        return self.aim(self.page.get_by_role("button", name=name, exact=True)).tap()

    def count(self, part):
        self.page.evaluate("fetch('/healthz').then(() => {})")  # what a tap has sent is noted by now
        return sum(part in url for url in self.sent)


@pytest.fixture
def finger(server, new_device):
    return Finger(new_device(server.url, unhurried=False))


@pytest.fixture
def host(finger):
    """At a table of five bots, which were added as fast as a finger can."""
    finger.page.goto("/play/werewolves")
    finger.press("Play on everyone’s phones").press("Add a bot")
    for _ in range(4):
        finger.tap(after=0.12)
    expect(finger.page.locator("#seats bdi")).to_have_text(["Ada", "Basil", "Cora", "Dario", "Elsa"])
    return finger


@pytest.fixture
def team(finger, http):
    finger.page.goto("/play/capture-the-code/training")
    finger.page.get_by_label("Your team’s token").fill(Club(http, 3).token)
    finger.page.keyboard.press("Enter")
    return finger


def test_a_double_tap_skips_one_step(host):
    host.page.get_by_label("Your name").fill("Ana")
    host.press("Play too")
    expect(host.page.locator("#seats li")).to_have_count(6)
    host.press("Start").press("Start the game")
    with host.page.expect_response("**/clock"):
        host.press("Skip ahead")
    expect(host.page.locator(".host-controls")).not_to_have_attribute("aria-busy", "true")
    assert host.tap(after=0.2).count("/clock") == 1
    assert host.press("Skip ahead").count("/clock") == 2


def test_a_double_tap_removes_one_seat(host):
    host.press("Remove Ada")
    expect(host.page.locator("#seats li")).to_have_count(4)
    assert host.tap(after=0.12).tap(after=0.3).count("/seats/") == 1
    assert host.tap().count("/seats/") == 2


def test_a_control_that_comes_under_a_finger_that_is_down_takes_no_tap(host):
    host.aim(host.page.get_by_label("Remove Ada")).touch("touchStart", SLOW_S)
    host.page.evaluate("const [ada, basil] = document.querySelectorAll('#seats li'); basil.after(ada)")
    host.touch("touchEnd", 0.04)
    assert host.count("/seats/") == 0


def test_a_double_tap_resolves_one_round(team):
    team.press("Open a training").press("Resolve the round")
    expect(team.page.locator("#desk h1")).to_have_text("Training, round 1")
    assert team.tap(after=0.16).count("/turn") == 1
    team.tap()
    expect(team.page.locator("#desk h1")).to_have_text("Training, round 2")


@pytest.mark.parametrize("gap", [0.12, SLOW_S])
def test_two_taps_before_the_answer_start_one_challenge(team, gap):
    team.page.route("**/ctc/competition", lambda _route: None)
    assert team.press("Open the challenge").tap(after=gap).count("/ctc/competition") == 1


def test_quick_taps_on_a_stepper_all_count(host):
    host.press("Choose the cards")
    row = host.page.locator("[data-role=werewolf]")
    before = int(row.locator(".count").inner_text())
    host.aim(row.locator("[data-add='1']")).tap().tap(after=0.12)
    expect(row.locator(".count")).to_have_text(str(before + 2))


def test_quick_taps_enter_every_ballot(server, finger):
    roles = {"Ana": "werewolf", "Ben": "villager", "Cleo": "villager", "Dan": "villager", "Eve": "seer"}
    master = Console(finger.page, *deal(server.url, roles))
    finger.aim(master.named("[data-accuse]", "Ana")).tap()
    for voter in ("Ben", "Cleo", "Dan", "Eve"):
        finger.aim(master.named("[data-voter]", voter)).tap(after=0.12 if voter != "Ben" else SLOW_S)
    expect(finger.page.locator("[data-voter][aria-pressed=true]")).to_have_count(4)


def test_quick_taps_open_every_cell(http, finger):
    game = http.post("/minesweepers/", json={"width": 5, "length": 1, "layout": [[1, 0], [3, 0]]}).json()
    finger.page.add_init_script(f"sessionStorage['minesweeper.current'] = '{game['id']}'")
    finger.page.goto("/play/minesweeper")
    expect(finger.page.locator("main")).to_have_attribute("data-status", "new")
    for x in (0, 2, 4):
        finger.point = finger.page.locator("mine-field").evaluate("(field, x) => field.pointOf({x, y: 0})", x)
        finger.tap(after=0.12)
    expect(finger.page.locator("#message")).to_have_text("Field cleared!")
