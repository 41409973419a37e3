"""Each night he protects one player, himself if he likes, from the pack and the big bad wolf.

He can't protect the same one two nights running (option).
"""

from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.clues import STRANGER
from parlour.games.werewolves.rules.model.declarations import Power, Role, entrusts
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import little_girl, werewolf

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    CANT_PROTECT_TWICE = auto()


class GuardOptions(RoleOptionGroup, frozen=True):
    can_protect_twice: bool = False


def _check_ward(village: Village, player: Player) -> None:
    guard = village.player_with_card("guard")
    if guard and player.seat == guard.remembers and not village.options.of(GuardOptions).can_protect_twice:
        raise Refusal(Reason.CANT_PROTECT_TWICE, phrase("The guard protected {name} last night.", name=player.name))


def _protect(draft: Draft, play: Play) -> None:
    [ward] = play.seats
    draft.give(ward, Attribute("protected", "guard", phases_left=1))
    draft.change_player(draft.actors[0], remembers=ward)


def shields(draft: Draft, victim: Player, blow: Blow) -> bool:
    return (
        werewolf.can_be_stopped(blow)
        and victim.has("protected")
        and not little_girl.slips_past_the_guard(draft.village, victim)
    )


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    if bot.mind.side == "werewolves":  # wasted on the pack, where it stops no meal
        return entrusts(bot, ask)
    # The pack goes for those who stand out, and for those who accused one of its own.
    worth = [bot.prominence(seat) / (STRANGER + max(level, STRANGER / 2)) for seat, level in enumerate(bot.enmities())]
    return ask.at(bot.highest(ask.targets, worth))


PROTECT = Power(
    "guard",
    "protect",
    called_with="guard",
    check_target=_check_ward,
    effect=_protect,
    tactic=_tactic,
    is_left_to_chance=True,  # a shrewd guard could foil the pack night after night, and a game must end
)

ROLE = Role("guard", classic_from=12, options=GuardOptions, attributes=("protected",))
