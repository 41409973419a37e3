"""What a bot does with all eyes open."""

from random import Random
from typing import Final

from parlour.games.werewolves.rules.bots.leanings import FRIEND, enmities, highest, most_trusted
from parlour.games.werewolves.rules.bots.suspicion import STRANGER
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.table.asking import Ask
from parlour.games.werewolves.rules.table.state import Choice
from parlour.games.werewolves.rules.table.views import SeatView

# How much one open ballot draws a bot to the same name.
_PULL_OF_A_FRIEND: Final = 1.25
_PULL_OF_A_STRANGER: Final = 1.03


def vote(view: SeatView, ask: Ask, random: Random) -> Choice:
    # A second vote gives the village one more try before the night. The first day's would be blind.
    signs = ask.may_request_vote and view.public.turn > 1
    levels = enmities(view)
    foes = [seat for seat in ask.targets if levels[seat] > FRIEND]
    if not foes:
        return Choice(ask.action, targets=(), judge_requests_vote=signs)
    if view.mind.role == "angel" and view.public.phase == "night":
        # Whoever is accused tends to answer in kind, so he provokes someone who is still to vote.
        voted = [voter for voter, _ in ask.picks]
        foes = [seat for seat in foes if seat not in voted] or foes
    for voter, accused in ask.picks:
        if accused is not None and levels[accused] > FRIEND:
            levels[accused] *= _PULL_OF_A_FRIEND if levels[voter] <= FRIEND else _PULL_OF_A_STRANGER
    return Choice(ask.action, targets=(Target(highest(foes, levels, random)),), judge_requests_vote=signs)


def entrust(view: SeatView, ask: Ask, random: Random) -> Choice:
    """Elect a sheriff, or name the next one."""
    return Choice(ask.action, targets=(Target(most_trusted(view, ask.targets, random)),) if ask.targets else ())


def strike(view: SeatView, ask: Ask, random: Random) -> Choice:
    """Shoot, settle a tie or point at a suspect."""
    return Choice(ask.action, targets=(Target(highest(ask.targets, enmities(view), random)),) if ask.targets else ())


def ban_voting(view: SeatView, ask: Ask, random: Random) -> Choice:
    levels = enmities(view)
    least = FRIEND if view.mind.side == "werewolves" else STRANGER
    return Choice(ask.action, targets=tuple(Target(seat) for seat in ask.targets if levels[seat] > least))
