"""Each night he may mark a player, himself included, who starts the next vote with two voices against him (option)."""

from typing import TYPE_CHECKING

from parlour.games.werewolves.rules.model.clues import FRIEND
from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power, Role, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Named, News
from parlour.games.werewolves.rules.model.options import OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Ballot, Choice
from parlour.games.werewolves.rules.model.player import Attribute
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

MARKED = Attribute("raven-marked", "raven", phases_left=2)


class RavenOptions(RoleOptionGroup, frozen=True):
    mark_penalty: OneToFive = 2


def penalty(draft: Draft, ballots: tuple[Ballot, ...]) -> list[Seat]:
    """The mark's voices. It is spent on them, so it weighs on no second vote."""
    marked = [player.seat for player in draft.village.players_with_attribute(MARKED.name)]
    for seat in marked:
        draft.take(seat, MARKED.name)
    return marked * draft.village.options.of(RavenOptions).mark_penalty


def _seen(village: Village) -> list[News]:
    marked = tuple(player.seat for player in village.players_with_attribute(MARKED.name))
    return [Named("mark", marked)] if marked else []


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    levels = bot.enmities()
    foes = [seat for seat in ask.targets if levels[seat] > FRIEND]
    return ask.at(bot.highest(foes, levels)) if foes else ask.at()


MARK = Power("raven", "mark", called_with="raven", count=ONE_OR_NONE, effect=gives(MARKED), tactic=_tactic)

ROLE = Role(
    "raven",
    classic_from=20,
    options=RavenOptions,
    attributes=(MARKED.name,),
    shown_by_day=(MARKED.name,),
    signs_at_dawn=_seen,
)
