from collections import Counter
from itertools import combinations
from random import Random

import pytest

from parlour.core import Chance
from parlour.games.capture.rules import ADMIN, Status
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.games.capture.rules.tournament.standings import standings
from parlour.games.capture.rules.tournament.state import Booked, Result
from tests.games.capture.tournament_play import opening, random_opening, random_result

CHANCE = Chance(b"seed")


class Cup:
    """Teams are letters, and a tie is two of them."""

    def __init__(self, names, *more):
        self.names = names
        self.step = TOURNAMENT.setup(opening(names, *more), 0, CHANCE)

    @property
    def playing(self):
        ties = (tie for tie in self.step.state.ties if tie.status is Status.RUNNING)
        return {"".join(self.names[place] for place in tie.sides): tie.id for tie in ties}

    @property
    def table(self):
        return "".join(self.names[row.place] for row in standings(self.step.state))

    def ends(self, tie, scores=(5, 5), counted=(9, 9), absent=""):
        winner = None if scores[0] == scores[1] else int(scores[1] > scores[0])
        sides = tuple(map(tie.index, absent))
        result = Result(
            self.playing[tie], scores, counted, 1 - sides[0] if len(sides) == 1 else winner, bool(sides), sides
        )
        self.step = TOURNAMENT.apply(self.step.state, ADMIN, result, 0, CHANCE)
        return self

    def plays_out(self, results):
        """`results` has, for a pair in alphabetical order, their scores and counted actions."""
        while self.playing:
            tie = next(iter(self.playing))
            pairs = results.get("".join(sorted(tie)), ())
            self.ends(tie, *(pair if tie[0] < tie[1] else pair[::-1] for pair in pairs))
        return self


@pytest.mark.parametrize("count", range(2, 10))
def test_in_a_round_robin_everyone_meets_everyone_once(count):
    ties = Cup("abcdefghi"[:count]).step.state.ties
    assert sorted(tuple(sorted(tie.sides)) for tie in ties) == list(combinations(range(count), 2))


def test_the_best_seeds_get_the_byes_and_meet_last():
    cup = Cup("abcdef", "knockout")
    assert list(cup.playing) == ["de", "cf"]
    assert list(cup.ends("cf", (1, 9)).playing) == ["de", "bf"]
    assert list(cup.ends("de", (9, 1)).ends("ad", (9, 1)).ends("bf", (8, 2)).playing) == ["ab"]
    assert cup.ends("ab", (4, 6)).table[:2] == "ba"
    assert cup.step.state.status == "over"


def test_a_drawn_knockout_goes_by_counted_actions_and_then_by_lot():
    (tie,) = Cup("ab", "knockout").ends("ab", counted=(8, 9)).step.state.ties
    assert (tie.winner, tie.decided_by) == (1, "counted-actions")
    state = Cup("ab", "knockout").ends("ab").step.state
    assert (state.ties[0].winner, state.ties[0].decided_by) == (state.lots[0], "lot")


def test_the_table_goes_by_points_then_the_meeting_of_equals_then_difference_then_counted_actions():
    narrow, wide, lost = [(6, 4)], [(10, 0)], [(4, 6)]
    level_on_points = {"ab": lost, "ac": wide, "ad": wide, "bc": lost, "bd": narrow}
    assert Cup("abcd").plays_out(level_on_points).table == "bacd"
    assert Cup("abc").plays_out({"ab": narrow, "bc": wide, "ac": lost}).table == "bac"
    assert Cup("abc").plays_out({"ab": [(5, 5), (7, 8)], "ac": [(5, 5), (9, 20)]}).table == "cba"


def test_a_team_that_missed_a_match_is_waited_for_only_briefly_and_two_absent_teams_get_nothing():
    cup = Cup("abc").ends("bc", (0, 0), absent="bc")
    assert [event.fact.fixture.check_in_millis for event in cup.step.events if isinstance(event.fact, Booked)] == [5000]
    assert [(row.points, row.forfeits) for row in standings(cup.step.state) if row.played] == [(0, 1), (0, 1)]


def test_no_team_is_in_two_matches_and_no_more_are_played_at_once_than_asked():
    for random in map(Random, range(200)):
        state = TOURNAMENT.setup(random_opening(random), 0, CHANCE).state
        while state.status == "running":
            playing = [tie for tie in state.ties if tie.status is Status.RUNNING]
            assert 1 <= len(playing) <= state.plan.most_at_once
            assert set(Counter(place for tie in playing for place in tie.sides).values()) == {1}
            state = TOURNAMENT.apply(state, ADMIN, random_result(random.choice(playing).id, random), 0, CHANCE).state
