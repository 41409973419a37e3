"""The voices against each player, the sheriff's second one and the raven's included."""

from collections import Counter
from typing import TypeAlias

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Ballot
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.voting.vote import voices_of

Tally: TypeAlias = tuple[tuple[Seat, int], ...]


def tally(village: Village, ballots: tuple[Ballot, ...]) -> Tally:
    """For the vote or the election that is due. It goes by seat, since any other order would show who voted first."""
    is_vote = village.due.action == "vote"
    voices = voices_of(Draft(village, order), ballots) if is_vote else [ballot.choice for ballot in ballots]
    return tuple(sorted(Counter(voices).items()))
