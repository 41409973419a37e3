"""The village's vote: whoever has the most voices is executed. Players may abstain, and by day all may (option)."""

from typing import TYPE_CHECKING, Final

from parlour.games.werewolves.rules.model.clues import FRIEND
from parlour.games.werewolves.rules.model.declarations import Power
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Ballot, Choice, Play
from parlour.games.werewolves.rules.model.player import Blow
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.voting.ballots import leaders

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

# How much one open ballot draws a bot to the same name.
_PULL_OF_A_FRIEND: Final = 1.25
_PULL_OF_A_STRANGER: Final = 1.03


def can_be_skipped(village: Village) -> bool:
    return village.due.action == "vote" and village.phase == "day" and village.options.votes.can_be_skipped


def voices_of(draft: Draft, ballots: tuple[Ballot, ...]) -> list[Seat]:
    voices = [ballot.choice for ballot in ballots]
    for extra_voices in draft.order.EXTRA_VOICES:
        voices += extra_voices(draft, ballots)
    return voices


def _vote(draft: Draft, play: Play) -> None:
    ballots = play.ballots or ()
    voices = voices_of(draft, ballots)
    if not ballots and draft.village.phase == "night":  # a vote that can't be skipped
        among = list(draft.due.tied) or [player.seat for player in draft.village.living]
        voices.append(among[play.lot % len(among)])
    ahead = leaders(voices) if voices else ()
    draft.single_out(ahead)
    if not ahead:
        draft.vote_result = "no-death"
    elif len(ahead) > 1:
        draft.vote_result = _break_tie(draft, ahead)
    else:
        draft.vote_result = "death" if draft.strike(ahead[0], Blow("all", "vote")) else "no-death"


def _break_tie(draft: Draft, tied: tuple[Seat, ...]) -> VoteResult:
    for tie_break in draft.order.TIE_BREAKS:
        if result := tie_break(draft, tied):
            return result
    if draft.due.tied:  # this was the run-off
        return "no-death"
    draft.owe(Due("all", "vote", tied=tied))
    return "need-settlement"


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    levels = bot.enmities()
    foes = [seat for seat in ask.targets if levels[seat] > FRIEND]
    for voter, accused in ask.picks:
        if accused is not None and levels[accused] > FRIEND:
            levels[accused] *= _PULL_OF_A_FRIEND if levels[voter] <= FRIEND else _PULL_OF_A_STRANGER
    return ask.at(bot.highest(foes, levels)) if foes else ask.at()


VOTE = Power("all", "vote", takes="votes", effect=_vote, tactic=_tactic)
