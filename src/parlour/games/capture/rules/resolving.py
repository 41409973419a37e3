"""How a round is resolved: `STAGES`, from top to bottom.

No stage can see when an action arrived. Candidates are always in seat order, and each draw has a name of its own.
"""

from collections import Counter
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from parlour.core import Chance
from parlour.games.capture.rules.facts import (
    Effect,
    Found,
    GotReady,
    Grapped,
    Intercepted,
    Lost,
    Passed,
    Pushed,
    Resolved,
)
from parlour.games.capture.rules.ground import Action, Ground, Player, PlayerId, Stance


class Round:
    """The slate that the stages work on. The ground that it was made from stays as it is."""

    def __init__(self, ground: Ground, chance: Chance) -> None:
        self.ground = ground
        self.chance = chance
        self.stances = {player.id: player.stance for player in ground.players}
        self.void: set[PlayerId] = set()
        self.holder = ground.seated(ground.holder)
        self.passed = False
        self.scores = [team.score for team in ground.teams]
        self.effects: list[Effect] = []

    def doing(self, action: Action) -> list[Player]:
        return [player for player in self.ground.players if player.action is action and player.id not in self.void]

    def grappers(self, target: PlayerId, *, against: Player) -> list[Player]:
        return [
            player
            for player in self.doing(Action.GRAP)
            if player.target == target and self.ground.opposed(player, against)
        ]

    def one_of(self, candidates: list[Player], purpose: str) -> Player:
        return self.chance.stream("round", self.ground.round, purpose).choice(candidates)

    def drop_flag(self, holder: Player) -> None:
        self.effects.append(Lost(holder.id))
        self.holder = None


def push(round_: Round) -> None:
    """Pushers are banned and their targets fall, all at once. None of them does anything else, or keeps the flag."""
    pushes = [Pushed(player.id, player.target) for player in round_.doing(Action.PUSH) if player.target]
    # Bans come second, so that a pusher who is pushed is banned.
    fallen = {each.target: Stance.ON_GROUND for each in pushes} | {each.player: Stance.BANNED for each in pushes}
    for player, stance in fallen.items():
        if round_.stances.get(player, Stance.UNKNOWN) is not Stance.UNKNOWN:
            round_.stances[player] = stance
    round_.void.update(fallen)
    round_.effects += pushes
    if round_.holder and round_.holder.id in fallen:
        round_.drop_flag(round_.holder)


def pass_flag(round_: Round) -> None:
    """A pass goes to an opponent who graps its target, or else to the target if he catches, or else astray."""
    passer = round_.holder
    if not (passer and passer.action is Action.PASS and passer.target):
        return
    round_.passed = True
    round_.effects.append(Passed(passer.id, passer.target))
    if interceptors := round_.grappers(passer.target, against=passer):
        round_.holder = round_.one_of(interceptors, "interception")
        round_.effects.append(Intercepted(round_.holder.id))
    elif (receiver := round_.ground.seated(passer.target)) in round_.doing(Action.CATCH):
        round_.holder = receiver
    else:
        round_.drop_flag(passer)


def grap_flag(round_: Round) -> None:
    """A flag that has not left its holder's hands goes to an opponent who graps him."""
    holder = round_.holder
    if holder and not round_.passed and (grappers := round_.grappers(holder.id, against=holder)):
        round_.holder = round_.one_of(grappers, "grap")
        round_.effects.append(Grapped(round_.holder.id, holder.id))


def find_flag(round_: Round) -> None:
    """A loose flag goes to a ready player, and to one who catches if there is any."""
    if round_.holder:
        return
    ready = [player for player in round_.ground.players if round_.stances[player.id] is Stance.READY]
    catching = [player for player in ready if player.action is Action.CATCH]
    if ready:
        round_.holder = round_.one_of(catching or ready, "loose flag")
        round_.effects.append(Found(round_.holder.id, caught=bool(catching)))


def get_ready(round_: Round) -> None:
    """Those who get ready and were not pushed are back, too late for a loose flag."""
    for player in round_.doing(Action.GETREADY):
        if player.stance is not Stance.READY:
            round_.stances[player.id] = Stance.READY
            round_.effects.append(GotReady(player.id))


def score(round_: Round) -> None:
    """The team that has the flag now gains a point."""
    if round_.holder:
        round_.scores[round_.holder.side] += 1


STAGES: Final[tuple[Callable[[Round], None], ...]] = (push, pass_flag, grap_flag, find_flag, get_ready, score)


def resolve(ground: Ground, chance: Chance) -> tuple[Ground, Resolved]:
    """The ground with its next round open, and the report of this one."""
    round_ = Round(ground, chance)
    for stage in STAGES:
        stage(round_)
    holder = round_.holder.id if round_.holder else None
    acted = Counter(player.side for player in ground.players if player.action)
    after = replace(
        ground,
        round=ground.round + 1,
        holder=holder,
        teams=tuple(replace(team, score=points) for team, points in zip(ground.teams, round_.scores, strict=True)),
        counted=(ground.counted[0] + acted[0], ground.counted[1] + acted[1]),
        players=tuple(
            Player(
                player.id,
                player.side,
                round_.stances[player.id],
                previous_action=player.action,
                late_for=player.late_for,
            )
            for player in ground.players
        ),
    )
    return after, Resolved(ground.round, tuple(round_.effects), holder, tuple(round_.scores))
