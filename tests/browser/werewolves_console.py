"""A game master at the console, who counts his taps."""

import json
import re

from playwright.sync_api import expect

from tests.support.servers import http_client

LONG_NAMES = [
    "Alexandre B",
    "Alexandre M",
    "Christopher",
    "Mohammed",
    "Marie-Madeleine",
    "Maximilienne de la Tour",
    "Ana",
]


def deal(url, roles, **extras):
    """A new guest's token, and his game of these `{name: role}`."""
    with http_client(url) as http:
        token = http.post("/werewolves/guests").json()["token"]
        body = {"players": [{"name": name, "role": role} for name, role in roles.items()], **extras}
        game = http.post("/werewolves/games", json=body, headers={"Authorization": f"Bearer {token}"})
    return token, game.raise_for_status().json()["_id"]


class Console:
    def __init__(self, page, token, game_id):
        self.page, self.game_id, self.taps = page, game_id, 0
        self.script, self.forecast = page.locator(".script"), page.locator("#forecast")
        page.add_init_script(f"localStorage.setItem('werewolves.token', {json.dumps(token)})")
        page.goto(f"/play/werewolves/games/{game_id}")

    def tap(self, button):
        self.taps += 1
        button.click()
        return self

    def press(self, name):
        return self.tap(self.page.get_by_role("button", name=name, exact=True))

    def at(self, title):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)
        return self

    def named(self, selector, name):
        label = self.page.locator("bdi:not(small *), b").filter(has_text=re.compile(f"^{re.escape(name)}$"))
        return self.page.locator(selector).filter(has=label)

    def pick(self, *names, group="target"):
        for name in names:
            self.tap(self.named(f"[data-pick={group}]", name))
        return self

    def accuse(self, name, *voters):
        """With no voters named, all who have not voted yet."""
        self.tap(self.named("[data-accuse]", name))
        for voter in voters:
            self.tap(self.named("[data-voter]", voter))
        return self if voters else self.tap(self.page.locator("[data-other-voters]"))

    def foresees(self, *sentences):
        for sentence in sentences:
            expect(self.forecast).to_contain_text(sentence)
        return self

    def reads(self, *sentences):
        for sentence in sentences:
            expect(self.script).to_contain_text(sentence)
        return self

    def move(self, selector):
        version = self.page.locator(".screen").get_attribute("data-version")
        # The pause that stops a double tap has a test of its own, so the others need not sit through it.
        self.page.evaluate("document.querySelector('#console').removeAttribute('data-settling')")
        self.tap(self.page.locator(selector))
        self.page.locator(f"#console[aria-busy=false] .screen:not([data-version='{version}'])").wait_for()
        return self

    def confirm(self):
        return self.move("[data-confirm]")

    def undo(self):
        return self.move("[data-undo]")
