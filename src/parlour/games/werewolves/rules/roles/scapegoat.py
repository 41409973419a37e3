"""When a vote is tied, he is executed in place of the tied players. He then names who may not vote next turn."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.clues import FRIEND, STRANGER
from parlour.games.werewolves.rules.model.declarations import ANY_NUMBER, Power, Role, names_its_targets
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Due, Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    CANT_VOTE_ALREADY = auto()


def takes_the_blame(draft: Draft, tied: tuple[Seat, ...]) -> VoteResult | None:
    scapegoat = draft.village.player_with_power("scapegoat")
    if not scapegoat:
        return None
    draft.spend(scapegoat.seat, "blame")
    draft.strike(scapegoat.seat, Blow("all", "vote"))
    return "death"


def owes_a_ban(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.wields("scapegoat") and "blame" in dead.spent:
        draft.owe(Due("scapegoat", "ban-voting", owed_by=dead.seat))


def _check_voter(village: Village, player: Player) -> None:
    if player.has("cant-vote"):
        raise Refusal(Reason.CANT_VOTE_ALREADY, phrase("{name} has already lost the right to vote.", name=player.name))


def _ban(draft: Draft, play: Play) -> None:
    for seat in play.seats:
        draft.give(seat, Attribute("cant-vote", "scapegoat", phases_left=2, from_turn=draft.village.turn + 1))


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    levels, least = bot.enmities(), FRIEND if bot.mind.side == "werewolves" else STRANGER
    return ask.at(*(seat for seat in ask.targets if levels[seat] > least))


BAN_VOTING = Power(
    "scapegoat",
    "ban-voting",
    count=ANY_NUMBER,
    check_target=_check_voter,
    effect=_ban,
    tells=names_its_targets,
    tactic=_tactic,
)

ROLE = Role("scapegoat")
