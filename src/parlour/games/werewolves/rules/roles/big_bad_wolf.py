"""After the pack, he eats a second villager by himself, until somebody on the werewolves' side has died (option)."""

from enum import Enum, auto

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import NONE, ONE, Power, Role, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import werewolf


class Reason(Enum):
    TARGET_ALREADY_EATEN = auto()


class BigBadWolfOptions(RoleOptionGroup, frozen=True):
    is_powerless_if_werewolf_dies: bool = True


def _dead_wolves(village: Village) -> int:
    return sum(not player.is_alive for player in village.players if player.is_wolf)


def _is_hungry(village: Village) -> bool:
    wolf = village.player_with_card("big-bad-wolf")
    is_in_mourning = wolf is None or _dead_wolves(village) > (wolf.remembers or 0)
    return not (is_in_mourning and village.options.of(BigBadWolfOptions).is_powerless_if_werewolf_dies)


def _forget_earlier_deaths(draft: Draft, seat: Seat) -> None:
    draft.change_player(seat, remembers=_dead_wolves(draft.village))


def _has_prey(village: Village) -> bool:
    others = (player for player in village.living if player.role != "big-bad-wolf")
    return any(werewolf.is_prey(village, player) and not werewolf.is_bitten(player) for player in others)


def _check_victim(village: Village, player: Player) -> None:
    werewolf.check_is_prey(village, player)
    if player.role == "big-bad-wolf":
        raise Refusal(werewolf.Reason.CANT_EAT_HIMSELF, "The big bad wolf can't eat himself.")
    if werewolf.is_bitten(player):
        raise Refusal(Reason.TARGET_ALREADY_EATEN, phrase("The pack has already chosen {name}.", name=player.name))


EAT = Power(
    "big-bad-wolf",
    "eat",
    called_with="big-bad-wolf",
    wakes=_is_hungry,
    has_a_target=_has_prey,
    count=lambda village: ONE if _has_prey(village) else NONE,
    check_target=_check_victim,
    effect=gives(werewolf.eaten_by("big-bad-wolf")),
    hides_refusals=True,  # they would tell him whether the pack's victim was eaten or infected
    tactic=werewolf.hunt,
)

ROLE = Role(
    "big-bad-wolf",
    side="werewolves",
    kind="werewolf",
    recommended_min_players=15,
    options=BigBadWolfOptions,
    when_taken=_forget_earlier_deaths,
)
