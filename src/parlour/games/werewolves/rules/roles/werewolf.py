"""Each night, all who are on the werewolves' side wake together and eat one villager, who dies at dawn.

While two or more of them live, they may eat one of their own instead (option).
They win when nobody on the villagers' side lives.
"""

from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import Power, Role, gives
from parlour.games.werewolves.rules.model.names import Source
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.voting.ballots import leaders

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    CANT_EAT_EACH_OTHER = auto()
    CANT_EAT_HIMSELF = auto()


class WerewolfOptions(RoleOptionGroup, frozen=True):
    can_eat_each_other: bool = False


def eaten_by(source: Source) -> Attribute:
    return Attribute("eaten", source, phases_left=1)


def bites(player: Player) -> list[Blow]:
    return [Blow(attribute.source, "eat") for attribute in player.attributes if attribute.name == "eaten"]


def can_be_stopped(blow: Blow) -> bool:
    """Whether this is a bite that a guard or a potion can stop. The white werewolf's is not."""
    return blow.of == "eat" and blow.by != "white-werewolf"


def is_bitten(player: Player) -> bool:
    """In a way that can be stopped."""
    return bool(player.attributes) and any(map(can_be_stopped, bites(player)))


def is_prey(village: Village, player: Player) -> bool:
    if not player.is_wolf:
        return True
    return village.options.of(WerewolfOptions).can_eat_each_other and len(village.members("werewolves")) > 1


def check_is_prey(village: Village, player: Player) -> None:
    if not is_prey(village, player):
        raise Refusal(Reason.CANT_EAT_EACH_OTHER, phrase("{name} is on the werewolves' side.", name=player.name))


def victory(village: Village) -> Victory | None:
    return None if village.members("villagers") else Victory("werewolves", village.side("werewolves"))


def hunt(bot: "Bot", ask: Ask) -> Choice:
    """It follows a person of the pack who has pointed, or else another bot."""
    if not ask.targets:
        return ask.at()
    mind = bot.mind
    prey = [seat for seat in ask.targets if seat not in (*mind.lovers, *mind.pack)] or ask.targets
    pointed = [(wolf, seat) for wolf, seat in ask.picks if wolf != mind.seat and seat is not None and seat in prey]
    led_by_people = [seat for wolf, seat in pointed if not bot.public.players[wolf].is_bot]
    if lead := led_by_people or [seat for _, seat in pointed]:
        return ask.at(leaders(lead)[0])
    return ask.at(bot.highest(prey, [level * bot.prominence(seat) for seat, level in enumerate(bot.enmities())]))


EAT = Power(
    "werewolves",
    "eat",
    wakes=lambda village: bool(village.members("werewolves")),
    check_target=check_is_prey,
    effect=gives(eaten_by("werewolves")),
    channel="pack",
    tactic=hunt,
)

ROLE = Role(
    "werewolf",
    side="werewolves",
    kind="werewolf",
    max_in_game=99,
    options=WerewolfOptions,
    attributes=("eaten",),
    causes_of_death=("eat",),
)
