"""A seeded player who tries anything, legal or not, knowing only what a spectator knows."""

from contextlib import suppress
from random import Random

from parlour.core import SPECTATOR, Chance, Refusal
from parlour.games.capture.rules import (
    ADMIN,
    Act,
    Action,
    Config,
    End,
    Entrant,
    Join,
    Kind,
    Settings,
    Status,
    Turn,
    Withdraw,
)

HOST, CHALLENGER = "a", "b"
VIEWERS = (HOST, CHALLENGER, ADMIN, SPECTATOR)


def random_config(random):
    settings = Settings(
        rounds=random.randint(1, 12),
        round_millis=random.randint(20, 2000),
        look_shows_actions=random.random() < 0.3,
        sealed=random.random() < 0.5,
    )
    return Config(_entrant(HOST, random), settings)


def random_move(game, state, random):
    """An actor and a move, or None to let the round's clock run out."""
    view = game.view(state, SPECTATOR)
    if view.scoreboard.status is Status.OPEN:
        return CHALLENGER, Join(_entrant(CHALLENGER, random), _entrant(HOST, random).players)
    # Crowding round the holder and one other player makes passes and graps meet.
    crowd = [view.players[0], *(each for each in view.players if each.has_flag)]
    player, target = (random.choice(random.choice([crowd, view.players])) for _ in range(2))
    team = view.scoreboard.teams[player.side].id
    luck = random.random()
    if luck < 0.002:
        return random.choice(VIEWERS), End()
    if luck < 0.01:
        return team, Withdraw((player.id,))
    if luck < 0.12:
        return (HOST, Turn()) if game.kind is Kind.TRAINING else None
    if luck < 0.15:
        team = random.choice(VIEWERS)
    return team, Act(player.id, random.choice([*Action, Action.PASS, Action.GRAP, Action.GRAP]), target.id)


def random_match(game, seed):
    """Every step of a whole match."""
    random, chance, now = Random(seed), Chance(str(seed).encode()), 0
    step = game.setup(random_config(random), now, chance)
    yield step
    while game.status(step.state) != Status.OVER:
        with suppress(Refusal):
            if choice := random_move(game, step.state, random):
                step = game.apply(step.state, *choice, now, chance)
            else:
                now = game.deadline(step.state)
                step = game.expire(step.state, now, chance)
            yield step


def _entrant(team, random):
    size = random.choice([1, 2, 3, 5, 20])
    return Entrant(team, f"Team_{team}", tuple(f"{team}{number}" for number in range(size)))
