"""Tournaments with made-up results."""

from parlour.games.capture.rules import Settings, Status
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.tournament.game import Opening
from parlour.games.capture.rules.tournament.state import Cancel, Drop, Plan, Result


def opening(names, kind="round-robin", most_at_once=8, legs=1):
    entrants = tuple(Team(name, name) for name in names)
    return Opening("cup", Plan("Cup", kind, entrants, Settings(), 2, 30_000, most_at_once, legs))


def random_opening(random):
    names = [f"t{number}" for number in range(random.randint(2, 9))]
    return opening(names, random.choice(["round-robin", "knockout"]), random.randint(1, 4), random.randint(1, 3))


def random_result(ground, random):
    winner, early = random.choice([0, 1, None]), random.random() < 0.2
    absent = tuple(side for side in (0, 1) if early and side != winner)
    return Result(ground, (random.randrange(3), random.randrange(3)), (4, random.randint(3, 5)), winner, early, absent)


def random_move(tournament, random):
    playing = [tie for tie in tournament.ties if tie.status is Status.RUNNING]
    if random.random() < 0.005:
        return Cancel()
    if random.random() < 0.02:
        return Drop(random.choice(tournament.plan.entrants).id)
    return random_result(random.choice([tie.grounds[-1] for tie in playing] * 3 + [tournament.ties[0].id]), random)
