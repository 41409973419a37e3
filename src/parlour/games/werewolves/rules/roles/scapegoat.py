"""When a vote is tied, he is executed in place of the tied players. He then names who may not vote next turn."""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import ANY_NUMBER, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Due, Village


def takes_the_blame(draft: Draft, tied: tuple[Seat, ...]) -> VoteResult | None:
    scapegoat = draft.village.player_with_power("scapegoat")
    if not scapegoat:
        return None
    # Owed before he dies: a role's own consequence comes ahead of the others that a death has.
    draft.owe(Due("scapegoat", "ban-voting", owed_by=scapegoat.seat))
    draft.strike(scapegoat.seat, Blow("all", "vote"))
    return "death"


def _check_voter(village: Village, player: Player, target: Target) -> None:
    if player.has("cant-vote"):
        raise Refusal(Reason.CANT_VOTE_ALREADY, phrase("{name} has already lost the right to vote.", name=player.name))


def _ban(draft: Draft, play: Play) -> None:
    for seat in play.seats:
        draft.give(seat, Attribute("cant-vote", "scapegoat", phases_left=2, from_turn=draft.village.turn + 1))


BAN_VOTING = Power("scapegoat", "ban-voting", count=ANY_NUMBER, check_target=_check_voter, effect=_ban)
ROLE = Role("scapegoat")
