"""A ground to play scenarios on. Players are named for their team: a1, a2, … and b1, b2, …"""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from parlour.core import Chance, Refusal
from parlour.games.capture.rules import (
    COMPETITION,
    TRAINING,
    Act,
    Action,
    Config,
    Entrant,
    Join,
    Settings,
    Stance,
    Turn,
)
from parlour.games.capture.rules.facts import Resolved

A = Entrant("a", "Ants", ("a1", "a2", "a3"))
B = Entrant("b", "Bees", ("b1", "b2", "b3"))


class Pitch:
    def __init__(self, *, flag="a1", banned="", on_ground="", training=False, started=True, seed=0, **settings):
        self.game = TRAINING if training else COMPETITION
        self.chance = Chance(bytes([seed]))
        self.events = []
        self._take(self.game.setup(Config(A, Settings(**settings)), 0, self.chance))
        if not started:
            return
        if not training:
            self.move("b", Join(B, A.players))
        stances = dict.fromkeys(banned.split(), Stance.BANNED) | dict.fromkeys(on_ground.split(), Stance.ON_GROUND)
        players = tuple(replace(each, stance=stances.get(each.id, Stance.READY)) for each in self.ground.players)
        self.ground = replace(self.ground, holder=flag, players=players)

    def move(self, actor, move, now=0):
        return self._take(self.game.apply(self.ground, actor, move, now, self.chance))

    def enter(self, *actions, **fields):
        """Each action reads like "a1 pass a2"."""
        for words in actions:
            player, action, *target = words.split()
            self.move(player[0], Act(player, Action(action.upper()), *target, **fields))
        return self

    def play(self, *actions, late_by=0):
        """Enter these actions and resolve the round."""
        self.enter(*actions)
        if self.game is TRAINING:
            return self.move("a", Turn())
        return self._take(self.game.expire(self.ground, self.ground.ends_at + late_by, self.chance))

    def view(self, viewer):
        return self.game.view(self.ground, viewer)

    @property
    def holder(self):
        return self.ground.holder

    @property
    def down(self):
        return {player.id: player.stance for player in self.ground.players if player.stance is not Stance.READY}

    @property
    def scores(self):
        return [team.score for team in self.ground.teams]

    @property
    def effects(self):
        """Of the last round."""
        return next(list(event.fact.effects) for event in reversed(self.events) if isinstance(event.fact, Resolved))

    def _take(self, step):
        self.ground = step.state
        self.events += step.events
        return self


def possible_holders(*actions, **before):
    """Everyone to whom luck can give the flag in this round."""
    return {Pitch(seed=seed, **before).play(*actions).holder for seed in range(60)}


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason is reason
