"""A piece of a seat's page that is drawn once is the same as one drawn afresh, so no seat gets another's."""

from random import Random

import pytest

from parlour.games.werewolves.pages.base import pages
from parlour.web.pages.fragments import Fragments
from tests.support.callers import ok
from tests.tables.tables import Table

DECKS = [
    "werewolf vile-father-of-wolves witch seer cupid stuttering-judge little-girl",
    "werewolf white-werewolf dog-wolf two-sisters two-sisters prejudiced-manipulator fox",
]


@pytest.mark.parametrize("deck", DECKS, ids=["potions", "groups"])
def test_through_a_whole_game(http, monkeypatch, deck):
    table, random, compared = Table(http, "werewolves", *"ABCDEFG"), Random(deck), 0
    rules = {"talk": {"isEnabled": True}, "phones": {"doTheDeadSeeAllCards": True}}
    seats = table.start(deck=deck.split(), pace={"callSeconds": 120, "voteSeconds": 1800}, **rules)
    ok(table.clock("pause"))  # so that the time left is the same in both

    def page_of(seat):
        return http.get("/play/werewolves/seat/view", headers=seat.headers).raise_for_status().text

    def compare():
        for seat in random.sample(seats, 3):
            usual, fragments = page_of(seat), pages._environment("en").globals["once"].__self__
            with monkeypatch.context() as forgetful:
                for name, empty in vars(Fragments()).items():
                    forgetful.setattr(fragments, name, empty)
                assert page_of(seat) == usual

    while table.state["status"] == "playing" and compared < 20:
        for seat in seats:
            if prompt := seat.state.get("prompt"):
                ok(seat.play({one["name"]: random.sample(one["options"], one["max"]) for one in prompt["choices"]}))
        compare()
        compared += 1
        table.clock("skip")
    assert compared > 5
