import pytest

from parlour.games.werewolves.simulation.series import Deck
from parlour.workers import Workers
from tests.games.werewolves.client import error_of
from tests.support.callers import ok

SMALL = ["werewolf", "thief", "seer", "villager"]


def test_an_estimate_follows_the_deck_and_its_rules_but_not_its_order(master):
    def estimate(roles, **more):
        return ok(master.call("POST", "/decks/estimate", {"roles": roles, **more}))

    plain = estimate(SMALL)
    assert plain["games"] == sum(plain["wins"].values()) == 400
    assert estimate(SMALL[::-1]) == plain
    assert estimate(SMALL, spareCards=["werewolf"] * 2)["wins"]["werewolves"] > plain["wins"]["werewolves"] + 50
    assert estimate(SMALL, options={"roles": {"sheriff": {"isEnabled": False}}}) != plain


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"roles": ["villager"] * 4}, "NO_WEREWOLF_IN_GAME_COMPOSITION"),
        ({"roles": ["werewolf"] + ["villager"] * 40}, "BAD_REQUEST"),
        ({"roles": SMALL, "spareCards": ["seer", "witch"]}, "TOO_MUCH_PLAYERS_WITH_ROLE"),
    ],
)
def test_an_impossible_deck_is_refused(master, body, error):
    assert error_of(master.call("POST", "/decks/estimate", body)) == error


def test_a_suggestion_is_a_valid_deck_for_a_user(master, http):
    assert len(Deck.of(ok(master.call("GET", "/decks/balanced?players=5"))["roles"]).roles) == 5
    assert http.get("/werewolves/decks/balanced?players=5").status_code == 401


def test_a_full_queue_says_when_to_come_back(master, monkeypatch):
    full, run = Workers(most_jobs=0), Workers.run
    monkeypatch.setattr(Workers, "run", lambda _, *job, **limit: run(full, *job, **limit))
    answer = master.call("GET", "/decks/balanced?players=5")
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
