from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from parlour.core import Refusal
from parlour.games.werewolves.api.wire.words import Winner
from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.dealing.deal import open_village
from parlour.games.werewolves.rules.legality import check_play
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.rulebook import make_play
from tests.games.werewolves.random_play import POWERS, careless_play, legal_play, random_deal


def states_of_a_game(seed):
    random = Random(seed)
    village = open_village(random_deal(random))
    for _ in range(2000):
        yield village
        if village.victory:
            return
        village, _record = make_play(village, legal_play(prompt(village), random))
    pytest.fail(f"game {seed} does not end")


def is_accepted(village, play):
    try:
        check_play(village, play)
    except Refusal:
        return False
    return True


def test_every_game_comes_to_an_end_by_plays_that_its_prompts_allow():
    plays, winners = set(), set()
    for seed in range(2500):
        for village in states_of_a_game(seed):
            if not village.victory:
                plays.add((village.due.source, village.due.action))
                assert village.actors(), f"game {seed}: nobody can make {village.due}"
        winners.add(village.victory.by)
        if seed >= 500 and len(plays) == len(POWERS) and len(winners) > len(get_args(Winner)):
            break
    assert plays == POWERS
    assert winners == {None, *get_args(Winner)}


def test_the_dead_stay_dead_and_there_is_never_a_second_sheriff():
    for seed in range(200):
        deaths = {}
        for village in states_of_a_game(seed):
            assert all(
                replace(village.players[seat].death, is_pending=False) == death for seat, death in deaths.items()
            )
            deaths = {
                player.seat: replace(player.death, is_pending=False) for player in village.players if player.death
            }
            assert sum(player.has("sheriff") for player in village.players) <= 1


def test_a_careless_play_is_refused_with_a_sentence_or_leaves_a_game_that_goes_on():
    random, causes = Random(1), set()
    for seed in range(200):
        for village in list(states_of_a_game(seed))[:-1]:
            try:
                after, _record = make_play(village, careless_play(village, random))
            except Refusal as refusal:
                causes.add(refusal.cause)
            else:
                assert after.victory or after.waiting
    assert len(causes) > 50
    assert all(cause.endswith(".") for cause in causes)


def test_a_prompt_lists_exactly_the_choices_that_are_accepted():
    for seed in range(100):
        for village in list(states_of_a_game(seed))[:-1]:
            asked, seats = prompt(village), range(len(village.players))
            bare = Play(village.due.source, village.due.action)
            assert asked.may_skip == is_accepted(village, bare)
            if asked.takes == "targets" and asked.least <= 1:
                extras = [name for name, extra in order.EXTRAS.items() if extra.is_for_a_target]
                for listed, added in (
                    (asked.targets, ()),
                    *((asked.target_extras.get(one, ()), (one,)) for one in extras),
                ):
                    plays = {seat: replace(bare, targets=(Target(seat, added),)) for seat in seats}
                    assert tuple(sorted(listed)) == tuple(seat for seat in seats if is_accepted(village, plays[seat]))
            if asked.takes == "votes":
                for voter, choice in zip(seats, reversed(seats), strict=True):
                    is_listed = voter in asked.voters and choice in asked.targets and voter != choice
                    assert is_listed == is_accepted(village, replace(bare, ballots=(Ballot(voter, choice),)))
