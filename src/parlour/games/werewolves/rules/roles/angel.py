"""With him in the game, the first night opens with a vote.

He wins by himself if that vote executes him or if he is eaten that night. Otherwise he plays on as a villager.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from parlour.games.werewolves.rules.model.declarations import Role, first_night_of
from parlour.games.werewolves.rules.model.names import EXECUTIONS
from parlour.games.werewolves.rules.model.player import Death
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.voting.vote import VOTE

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

_HARDLY: Final = 0.001


def _is_his_wish(death: Death) -> bool:
    return death.turn == 1 and (death.of == "eat" or (death.of in EXECUTIONS and death.phase == "night"))


def victory(village: Village) -> Victory | None:
    for player in village.players:
        if player.death and player.wields("angel") and _is_his_wish(player.death):
            return Victory("angel", (player.seat,))
    return None


def _provoke(bot: "Bot", enmities: list[float]) -> None:
    """Whoever is accused tends to answer in kind, so he accuses someone who is still to vote."""
    if bot.mind.role == "angel" and bot.ask.action == "vote" and bot.public.phase == "night":
        for voter, _ in bot.ask.picks:
            enmities[voter] *= _HARDLY


FIRST_VOTE = replace(VOTE, called_with="angel", wakes=first_night_of("angel"))

ROLE = Role("angel", kind="lonely", sways=_provoke)
