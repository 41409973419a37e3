"""A game master who reads the console's fragments."""

import html
import re

from tests.games.werewolves.client import Master
from tests.support.callers import ok


def rules(**roles):
    return {"roles": {"sheriff": {"isEnabled": False}, **roles}}


class Narrator(Master):
    def page(self, fragment="screen"):
        return self.http.get(f"/play/werewolves{self.path}/{fragment}", headers=self.headers).raise_for_status().text

    @property
    def screen(self):
        return words(self.page())

    @property
    def script(self):
        return words(self.page().partition('id="read-aloud">')[2].partition("</section>")[0])

    def take_out(self, seat):
        ok(self.call("DELETE", f"{self.path}/players/{self.ids[seat]}"))

    def reads(self, *sentences):
        """In this order."""
        assert re.search(".*".join(map(re.escape, sentences)), self.script), self.script


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
