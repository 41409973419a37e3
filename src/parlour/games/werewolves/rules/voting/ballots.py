"""Who may vote, for whom, and who comes out ahead. Elections and executions share this."""

from collections import Counter
from collections.abc import Sequence

from parlour.core import Refusal, phrase
from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.model.names import NOBODY, Seat
from parlour.games.werewolves.rules.model.play import Ballot
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.repeats import repeated
from parlour.games.werewolves.rules.model.village import Village


@remembered
def voters(village: Village) -> tuple[Seat, ...]:
    return tuple([one.seat for one in village.living if not (one.attributes and _is_banned(one, village.turn))])


def has_voters(village: Village) -> bool:
    return any(player.death is None and not _is_banned(player, village.turn) for player in village.players)


@remembered
def candidates(village: Village) -> tuple[Seat, ...]:
    return village.due.tied or tuple([player.seat for player in village.living])


def check_ballots(village: Village, ballots: Sequence[Ballot]) -> None:
    may_vote, may_be_chosen = voters(village), candidates(village)
    for ballot in ballots:
        if NOBODY in (ballot.voter, ballot.choice):
            raise Refusal(Reason.BAD_VOTE_STRUCTURE, "Every vote must say who casts it and for whom.")
        if ballot.voter == ballot.choice:
            raise Refusal(Reason.SAME_VOTE_SOURCE_AND_TARGET, "Players can't vote for themselves.")
        if ballot.voter not in may_vote:
            why = village.why_absent(ballot.voter) or phrase(
                "{name} has lost the right to vote", name=village.players[ballot.voter].name
            )
            raise Refusal(Reason.CANT_VOTE, phrase("A vote can't be cast: {why}.", why=why))
        if ballot.choice not in may_be_chosen:
            why = village.why_absent(ballot.choice) or phrase(
                "{name} is not in the run-off", name=village.players[ballot.choice].name
            )
            raise Refusal(Reason.CANT_BE_VOTE_TARGET, phrase("A vote can't be received: {why}.", why=why))
    if twice := repeated([ballot.voter for ballot in ballots]):
        raise Refusal(
            Reason.CANT_VOTE_MULTIPLE_TIMES, phrase("{name} votes more than once.", name=village.players[twice[0]].name)
        )


def leaders(voices: Sequence[Seat]) -> tuple[Seat, ...]:
    """Those who are named most often, in the order in which they were first named."""
    tally = Counter(voices)
    most = max(tally.values())
    return tuple(seat for seat, count in tally.items() if count == most)


def _is_banned(player: Player, turn: int) -> bool:
    return any(attribute.name == "cant-vote" and attribute.is_active(turn) for attribute in player.attributes)
