"""The village's vote: whoever has the most voices is executed. Players may abstain."""

from parlour.games.werewolves.rules.model.declarations import Power
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.player import Blow
from parlour.games.werewolves.rules.model.village import Due
from parlour.games.werewolves.rules.roles import raven, scapegoat, stuttering_judge
from parlour.games.werewolves.rules.voting import sheriff
from parlour.games.werewolves.rules.voting.ballots import leaders

EXTRA_VOICES = (sheriff.second_voice, raven.penalty)
TIE_BREAKS = (scapegoat.takes_the_blame, sheriff.is_asked_to_settle)


def _vote(draft: Draft, play: Play) -> None:
    ballots = play.ballots or ()
    voices = [ballot.choice for ballot in ballots]
    for extra_voices in EXTRA_VOICES:
        voices += extra_voices(draft, ballots)
    ahead = leaders(voices) if ballots else ()
    draft.single_out(ahead)
    if not ahead:
        draft.vote_result = "no-death"
    elif len(ahead) > 1:
        draft.vote_result = _break_tie(draft, ahead)
    else:
        draft.vote_result = "death" if draft.strike(ahead[0], Blow("all", "vote")) else "no-death"
    stuttering_judge.grant_request(draft, play)


def _break_tie(draft: Draft, tied: tuple[Seat, ...]) -> VoteResult:
    for tie_break in TIE_BREAKS:
        if result := tie_break(draft, tied):
            return result
    if draft.due.tied:  # this was the run-off
        return "no-death"
    draft.owe(Due("all", "vote", tied=tied))
    return "need-settlement"


VOTE = Power("all", "vote", takes="votes", check=stuttering_judge.check_request, effect=_vote)
