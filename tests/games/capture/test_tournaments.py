from collections import Counter
from itertools import combinations
from random import Random

import pytest

from parlour.core import Chance
from parlour.games.capture.api.tournament_answers import details
from parlour.games.capture.rules import ADMIN, Status
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.games.capture.rules.tournament.standings import champion, standings
from parlour.games.capture.rules.tournament.state import Booked, Drop, Result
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
        return {"".join(self.names[place] for place in tie.sides): tie.grounds[-1] for tie in ties}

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

    def deletes(self, team):
        self.step = TOURNAMENT.apply(self.step.state, ADMIN, Drop(team), 0, CHANCE)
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
            state = TOURNAMENT.apply(
                state, ADMIN, random_result(random.choice(playing).grounds[-1], random), 0, CHANCE
            ).state


def test_legs_swap_the_kick_off_and_add_up():
    cup, kick_offs = Cup("ab", "knockout", 8, 3), []
    for scores in [(6, 4), (1, 9), (7, 3)]:
        kick_offs.append(cup.step.events[-1].fact.fixture.kick_off)
        cup.ends("ab", scores)
    (tie,) = cup.step.state.ties
    assert (kick_offs, len(set(tie.grounds))) == ([0, 1, None], 3)
    assert (tie.scores, tie.winner, tie.decided_by) == ((14, 16), 1, "score")


def test_who_misses_a_leg_forfeits_the_tie():
    (tie,) = Cup("ab", "knockout", 8, 3).ends("ab", (9, 1)).ends("ab", (0, 0), absent="a").step.state.ties
    assert (tie.status, tie.winner, tie.decided_by, tie.came) == (Status.OVER, 1, "forfeit", [0, 1])


def test_nobody_goes_on_from_a_match_that_nobody_came_to():
    cup = Cup("abcd", "knockout").ends("ad", (0, 0), absent="ad").ends("bc", (3, 7))
    final = cup.step.state.ties[-1]
    assert (cup.table[:2], final.sides, final.decided_by, cup.step.state.status) == ("cb", (None, 2), "bye", "over")
    empty = Cup("ab", "knockout").ends("ab", (0, 0), absent="ab").step.state
    assert (empty.ties[0].winner, champion(empty, standings(empty)[0])) == (None, None)


def test_a_seed_who_never_comes_ranks_below_a_first_round_loser():
    assert Cup("abc", "knockout").ends("bc", (7, 3)).ends("ab", (0, 0), absent="a").table == "bca"


def test_nobody_waits_for_a_deleted_team():
    cup = Cup("abc").deletes("a").ends("bc", (7, 3))
    assert (cup.step.state.status, cup.table) == ("over", "bca")
    assert [(row.won, row.forfeits) for row in standings(cup.step.state)] == [(2, 0), (1, 0), (0, 2)]


def test_a_team_that_never_comes_wins_nothing_and_ranks_below_all_that_do():
    for random in map(Random, range(300)):
        state = TOURNAMENT.setup(random_opening(random), 0, CHANCE).state
        names = [team.id for team in state.plan.entrants]
        away, came = set(random.sample(names, random.randint(1, len(names)))), set()
        for team in sorted(away):
            if random.random() < 0.4 and state.status == "running":
                state = TOURNAMENT.apply(state, ADMIN, Drop(team), 0, CHANCE).state
        while state.status == "running":
            tie = random.choice([tie for tie in state.ties if tie.status is Status.RUNNING])
            absent = tuple(side for side, place in enumerate(tie.sides) if names[place] in away)
            came |= {names[place] for place in tie.sides} - away
            winner = 1 - absent[0] if len(absent) == 1 else None
            scores = (0, 0) if absent else (random.randrange(3), random.randrange(3))
            result = Result(tie.grounds[-1], scores, (0, 0), winner, bool(absent), absent)
            state = TOURNAMENT.apply(state, ADMIN, result, 0, CHANCE).state
        shown = details(state, {})
        assert {row.team_name for row in shown.standings[: len(came)]} == came
        assert not [row for row in shown.standings if row.team_name in away and (row.won or row.points)]
        assert shown.champion not in away
        assert not [one for one in shown.matches if one.winner in away and one.uuid]
