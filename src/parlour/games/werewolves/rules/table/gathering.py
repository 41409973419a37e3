"""Makes one play out of the seats' choices."""

from random import Random

from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.model.village import Due
from parlour.games.werewolves.rules.table.asking import infects
from parlour.games.werewolves.rules.table.state import OpenStep
from parlour.games.werewolves.rules.voting.ballots import leaders


def gather(due: Due, open_step: OpenStep, random: Random) -> Play:
    """A play that can't be skipped needs at least one."""
    picks = open_step.picks
    pointed = [Ballot(pick.seat, target) for pick in picks if (target := pick.target) is not None]
    if due.source == "all":
        lot = random.getrandbits(32)
        return Play(due.source, due.action, ballots=tuple(pointed), judge_requests_vote=open_step.judge_signed, lot=lot)
    if due.source == "werewolves":
        victim = random.choice(leaders([ballot.choice for ballot in pointed]))
        return Play(due.source, due.action, (Target(victim, infected=any(infects(pick.choice) for pick in picks)),))
    if due.action == "meet-each-other":
        return Play(due.source, due.action, tuple(map(Target, dict.fromkeys(ballot.choice for ballot in pointed))))
    if not picks:
        return Play(due.source, due.action)
    choice = picks[0].choice
    return Play(due.source, due.action, choice.targets, side=choice.side, card=choice.card)
