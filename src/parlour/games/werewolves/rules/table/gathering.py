"""Makes one play out of the seats' choices."""

from random import Random

from msgspec.structs import replace

from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.model.village import Due
from parlour.games.werewolves.rules.table.state import OpenStep
from parlour.games.werewolves.rules.voting.ballots import leaders


def gather(due: Due, open_step: OpenStep, random: Random) -> Play:
    """A play that can't be skipped needs at least one."""
    picks, play = open_step.picks, Play(due.source, due.action, is_from_phones=True)
    pointed = [Ballot(pick.seat, target) for pick in picks if (target := pick.target) is not None]
    if due.source == "all":
        return replace(play, ballots=tuple(pointed), extras=open_step.extras, by_lot=True)
    if due.source == "werewolves":  # what one of the pack adds is for whomever the pack chooses
        victim = random.choice(leaders([ballot.choice for ballot in pointed]))
        return replace(play, targets=(Target(victim, tuple(name for one in picks for name in one.choice.all_extras)),))
    if due.action == "meet-each-other":
        return replace(play, targets=tuple(map(Target, dict.fromkeys(ballot.choice for ballot in pointed))))
    if not picks:
        return play
    return replace(play, targets=picks[0].choice.targets, side=picks[0].choice.side, card=picks[0].choice.card)
