from liars_dice import LIAR, LiarsDice

from parlour.kit import LocalMatch
from parlour.testing import check_game


def test_it_keeps_the_contract():
    check_game(LiarsDice, secrets=["hands"])


def test_whoever_is_wrong_loses_a_die_and_begins():
    match = LocalMatch(LiarsDice, seats=["Ana", "Ben"])
    match.play("Ana", {"call": [f"1 × {match.view('Ana').my_dice[0]}"]})
    match.play("Ben", {"call": [LIAR]})
    assert (match.view().dice_left, list(match.prompts)) == ({"Ana": 5, "Ben": 4}, ["Ben"])

    match.play("Ben", {"call": ["9 × 6"]})
    assert match.prompt("Ana").choices[0].options == [LIAR]
    match.play("Ana", {"call": [LIAR]})
    assert match.view().dice_left == {"Ana": 5, "Ben": 3}


def test_the_bot_plays_for_someone_whose_time_runs_out():
    match = LocalMatch(LiarsDice, {"turnSeconds": 10}, seats=["Ana", "Ben"])
    match.wait()
    assert (match.now, match.view().bidder, list(match.prompts)) == (10_000, "Ana", ["Ben"])
