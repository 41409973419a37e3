"""The sheriff is an office, not a card.

The village elects him once, and the election must have one winner. In a vote he counts twice (option), and he settles
a tie. When he dies he names his successor, unless he is an idiot who still has his power: then the office ends.
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import (
    NONE,
    ONE,
    Count,
    Power,
    entrusts,
    names_its_targets,
    strikes,
)
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Ballot, Play
from parlour.games.werewolves.rules.model.player import LEAVING, Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.roles import idiot
from parlour.games.werewolves.rules.voting.ballots import candidates, leaders


def is_election_time(village: Village) -> bool:
    options = village.options.roles.sheriff
    return options.is_enabled and (options.elected_at.turn, options.elected_at.phase) == (village.turn, village.phase)


def _elect(draft: Draft, play: Play) -> None:
    ahead = leaders([ballot.choice for ballot in play.ballots or ()] or candidates(draft.village))
    if play.by_lot:
        ahead = (ahead[play.lot % len(ahead)],)
    if len(ahead) > 1:
        names = " and ".join(draft.village.players[seat].name for seat in ahead)
        raise Refusal(Reason.TIE_IN_VOTES, phrase("An election needs one winner, but {names} are tied.", names=names))
    draft.give(ahead[0], Attribute("sheriff", "all"))
    draft.single_out(ahead)
    draft.vote_result = "election"


def second_voice(draft: Draft, ballots: tuple[Ballot, ...]) -> list[Seat]:
    village = draft.village
    if not village.options.roles.sheriff.has_doubled_vote:
        return []
    return [ballot.choice for ballot in ballots if village.players[ballot.voter].has("sheriff")]


def is_asked_to_settle(draft: Draft, tied: tuple[Seat, ...]) -> VoteResult | None:
    if not draft.village.members("sheriff") or not draft.village.options.roles.sheriff.must_settle_tie_in_votes:
        return None
    draft.owe(Due("sheriff", "settle-votes", tied=tied))
    return "need-settlement"


def _check_tied(village: Village, player: Player) -> None:
    if player.seat not in village.due.tied:
        raise Refusal(
            Reason.CANT_BE_CHOSEN_AS_TIEBREAKER, phrase("{name} is not one of the tied players.", name=player.name)
        )


def _settle(draft: Draft, play: Play) -> None:
    draft.strike(play.seats[0], Blow("sheriff", "settle-votes"))


def owes_a_successor(draft: Draft, dead: Player, blow: Blow) -> None:
    if blow != LEAVING:
        must_delegate(draft, dead)
    elif dead.has("sheriff"):
        _owe_delegation(draft, dead)


def must_delegate(draft: Draft, player: Player) -> None:
    if player.has("sheriff") and not idiot.names_no_successor(player):
        _owe_delegation(draft, player)


def _owe_delegation(draft: Draft, sheriff: Player) -> None:
    if (due := Due("sheriff", "delegate", owed_by=sheriff.seat)) not in draft.village.owed:
        draft.owe(due)


def _heirs(village: Village) -> Count:
    return ONE if any(not player.has("sheriff") for player in village.living) else NONE


def _check_heir(village: Village, player: Player) -> None:
    if player.has("sheriff"):
        raise Refusal(Reason.NOT_TARGETABLE, "The sheriff can't be his own successor.")


def _delegate(draft: Draft, play: Play) -> None:
    for heir in play.seats:
        draft.take(draft.actors[0], "sheriff")
        draft.give(heir, Attribute("sheriff", "sheriff"))


ELECTION = Power("all", "elect-sheriff", wakes=is_election_time, takes="votes", effect=_elect, tactic=entrusts)
SETTLE = Power("sheriff", "settle-votes", check_target=_check_tied, effect=_settle, tactic=strikes)
DELEGATE = Power(
    "sheriff",
    "delegate",
    count=_heirs,
    check_target=_check_heir,
    effect=_delegate,
    tells=names_its_targets,
    tactic=entrusts,
)
