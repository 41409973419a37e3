"""Each night he charms two more players (option), and all the charmed then wake to meet.

He wins by himself once every other living player is charmed. Infection silences his flute (option).
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import Count, Power, Role, gives
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Victory, Village


def _can_play(village: Village) -> bool:
    piper = village.player_with_power("pied-piper")
    return piper is not None and not (piper.is_wolf and village.options.roles.pied_piper.is_powerless_if_infected)


def _uncharmed(village: Village) -> int:
    return sum(player.role != "pied-piper" and not player.has("charmed") for player in village.living)


def _count(village: Village) -> Count:
    count = min(village.options.roles.pied_piper.charmed_people_count_per_night, _uncharmed(village))
    return Count(count, count)


def _check_listener(village: Village, player: Player, target: Target) -> None:
    if player.role == "pied-piper":
        raise Refusal(Reason.CANT_CHARM_HIMSELF, "The pied piper can't charm himself.")
    if player.has("charmed"):
        raise Refusal(Reason.ALREADY_CHARMED, phrase("{name} is already charmed.", name=player.name))


def victory(village: Village) -> Victory | None:
    piper = village.player_with_card("pied-piper")
    return Victory("pied-piper", (piper.seat,)) if piper and _can_play(village) and not _uncharmed(village) else None


CHARM = Power(
    "pied-piper",
    "charm",
    called_with="pied-piper",
    wakes=_can_play,
    count=_count,
    check_target=_check_listener,
    effect=gives(Attribute("charmed", "pied-piper")),
)
CHARMED_MEET = Power("charmed", "meet-each-other", called_with="pied-piper", wakes=_can_play, takes="nothing")
ROLE = Role("pied-piper", kind="lonely", recommended_min_players=12)
