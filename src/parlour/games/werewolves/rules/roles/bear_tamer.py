"""At dawn his bear growls if one of his living neighbours is on the werewolves' side, or if he is himself (option)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from parlour.games.werewolves.rules.model.clues import Clue
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.notices import Dawn, Died, News
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Attribute
from parlour.games.werewolves.rules.model.village import Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class BearTamerOptions(RoleOptionGroup, frozen=True):
    does_growl_if_infected: bool = True


class BearGrowled(News, frozen=True):
    pass


def growl(draft: Draft) -> None:
    village = draft.village
    tamer = village.player_with_power("bear-tamer")
    if not tamer:
        return
    smells_himself = tamer.is_wolf and village.options.of(BearTamerOptions).does_growl_if_infected
    if smells_himself or any(neighbour.is_wolf for neighbour in village.neighbours(tamer.seat)):
        draft.give(tamer.seat, Attribute("growls", "bear-tamer", phases_left=1))


def _heard(village: Village) -> list[News]:
    return [BearGrowled()] if village.players_with_attribute("growls") else []


def _listen(bot: "Bot") -> Iterator[Clue]:
    public = bot.public
    dawn = max((at for at, news in enumerate(public.news) if isinstance(news, Dawn)), default=None)
    if bot.mind.is_powerless or public.phase != "day" or dawn is None:
        return
    today = public.news[dawn:]
    died_since = [news.seat for news in today if isinstance(news, Died) and news.cause]
    circle = [player.seat for player in public.players if player.is_alive or player.seat in died_since]
    if bot.mind.seat in circle:
        yield Clue(bot.neighbours(bot.mind.seat, circle), has_wolf=BearGrowled() in today)


ROLE = Role(
    "bear-tamer",
    options=BearTamerOptions,
    attributes=("growls",),
    notices=(BearGrowled,),
    signs_at_dawn=_heard,
    clues=_listen,
)
