import pytest
from liars_dice import LiarsDice

from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.kit import BadOptions, BadPicks, LocalMatch
from tests.kit.secret_vote import Options, SecretVote

SEATS = ["Ana", "Ben", "Cleo"]


@pytest.mark.parametrize("game", [LiarsDice, WEREWOLVES_AT_TABLE], ids=["liars-dice", "werewolves"])
def test_a_seed_repeats_its_game(game):
    def ending(seed):
        match = LocalMatch(game, seed=seed, seats=6)
        return match.play_out(), match.view(match.seats[0]), match.events()

    assert ending(1) == ending(1) != ending(2)


def test_a_copy_goes_its_own_way():
    match = LocalMatch(SecretVote, Options(rounds=1), seats=SEATS)
    match.play("Ana", {"for": ["Ben"]})
    twin = match.copy()
    for seat in ("Ben", "Cleo"):
        twin.play(seat, {"for": ["Cleo"]})
    assert (twin.outcome.winners, twin.events(), twin.prompts) == (["Cleo"], ["Counted"], {})
    assert (match.outcome, match.events("Ana"), match.events("Ben")) == (None, ["You voted for Ben"], [])


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ({}, "takes from 1 to 1 picks, not 0"),
        ({"for": ["Ana", "Ben"]}, "not 2"),
        ({"for": "Ana"}, "must be a list"),
        ({"for": ["Dan"]}, "'Dan' is not an option"),
        ({"for": ["Ana"], "and": []}, "no choice called 'and'"),
    ],
)
def test_picks_that_do_not_fit_change_nothing(picks, cause):
    match = LocalMatch(SecretVote, seats=SEATS)
    with pytest.raises(BadPicks, match=cause):
        match.play("Ana", picks)
    assert list(match.prompts) == SEATS


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"options": {"rounds": 0}}, "There must be a round"),
        ({"options": {"rounds": "two"}}, "Expected `int`"),
        ({"options": {"round": 3}}, "no option called round"),
        ({"seats": 2}, "3 to 5 different seats"),
        ({"seats": ["Ana", "Ana", "Ben"]}, "different seats"),
    ],
)
def test_a_match_that_cannot_be_dealt_says_why(given, cause):
    with pytest.raises(BadOptions, match=cause):
        LocalMatch(SecretVote, **given)
