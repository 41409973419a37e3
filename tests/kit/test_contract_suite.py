"""The suite passes sound games, and names the fault of each broken one."""

import random

import pytest
from liars_dice import LiarsDice

from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.kit import Channel, Choice, LocalMatch, Outcome, Prompt, replace
from parlour.testing import check_game
from tests.kit.secret_vote import SecretVote


def broken(base=SecretVote, **rules):
    return type("Broken", (base,), rules)


def after_the_move(extra):
    def apply(self, state, seat, picks, context):
        after = SecretVote.apply(self, state, seat, picks, context)
        return extra(state, after, seat, picks, context) or after

    return broken(apply=apply)


def dealing(extra):
    def setup(self, options, context):
        state = LiarsDice.setup(self, options, context)
        extra(state, context)
        return state

    return broken(LiarsDice, setup=setup)


def test_a_sound_game_passes():
    assert check_game(SecretVote, secrets=["votes"]) is None


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (broken(outcome=lambda *_: None), "has not ended"),
        (broken(prompt=lambda *_: None), "it is stuck"),
        (broken(outcome=lambda _, state: Outcome(["Nobody"]) if state.round else None), "a list of seats"),
        (broken(prompt=lambda *_: Prompt("vote", [Choice("for", ["a", "a"])])), "an option twice"),
        (broken(prompt=lambda *_: Prompt("vote", [Choice("for", [])])), "no answer fits"),
        (broken(prompt=lambda *_: Prompt("vote", [Choice("for", [1, 2])])), "a list of text"),
        (broken(channels=lambda *_: ["all"]), "a list of Channel"),
        (broken(bot=lambda *_: {"for": ["Nobody"]}), "is not an option"),
        (after_the_move(lambda _, __, seat, picks, ___: 1 / (seat != picks["for"][0]) and None), "ZeroDivisionError"),
        (after_the_move(lambda before, *_: before.scores.update(Ana=before.scores["Ana"] + 1)), "changed the state"),
        (after_the_move(lambda _, after, *__: replace(after, round=after.round + 0.0)), "can't be stored"),
        (after_the_move(lambda *given: given[-1].announce(random.random())), "came out differently"),
        (broken(view=lambda _, state, __: state.votes), "is shown a secret"),
        (broken(view=lambda _, state, __: len(set(state.votes.values()))), "is shown a secret"),
        (after_the_move(lambda _, after, __, picks, context: context.announce(picks)), "is told"),
        (after_the_move(lambda before, _, seat, __, context: context.tell(seat, before.votes)), "is told"),
    ],
)
def test_a_broken_promise_is_named(game, fault, monkeypatch):
    monkeypatch.setattr("parlour.testing.playing.MOST_STEPS", 200)
    with pytest.raises(AssertionError, match=fault):
        check_game(game, secrets=["votes"])


@pytest.mark.parametrize(
    "leak",
    [
        lambda state, context: context.announce(state.hands),
        lambda state, context: context.tell(context.seats[0], state.hands[context.seats[1]]),
    ],
)
def test_a_secret_in_the_deals_events_is_found(leak):
    with pytest.raises(AssertionError, match=r"is told .* by the deal"):
        check_game(dealing(leak), secrets=["hands"], games=4)


@pytest.mark.parametrize(("secrets", "fault"), [(["vots"], "no field 'vots'"), (["options"], "nothing was checked")])
def test_secrets_that_check_nothing_are_refused(secrets, fault):
    with pytest.raises(AssertionError, match=fault):
        check_game(SecretVote, secrets=secrets)


@pytest.mark.parametrize(
    "deck",
    [
        "vile-father-of-wolves big-bad-wolf white-werewolf witch seer guard little-girl fox raven cupid hunter",
        "werewolf thief dog-wolf stuttering-judge scapegoat two-sisters two-sisters pied-piper wild-child angel idiot",
    ],
)
def test_every_answer_to_a_werewolves_prompt_is_legal(deck, monkeypatch):
    """Its secrecy has a test of its own, in which whole games are twins."""
    monkeypatch.setattr("parlour.testing.contract.check_events", lambda *_: None)
    spares = [{"role": "villager", "for": "thief"}] * 2 * ("thief" in deck)
    options, seats = {"deck": deck.split(), "additionalCards": spares}, len(deck.split())
    assert check_game(WEREWOLVES_AT_TABLE, secrets=[], options=options, seats=range(seats, seats + 1), games=6) is None


def test_the_table_screen_hears_only_what_every_seat_does():
    game = broken(channels=lambda _, __, seat: [Channel("all"), *[Channel("den")] * (seat != "Ana")])
    assert LocalMatch(game, seats=["Ben", "Ana", "Cleo"]).channels() == [Channel("all", can_say=False)]
