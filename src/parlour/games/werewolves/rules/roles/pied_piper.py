"""Each night he charms two more players (option), and all the charmed then wake to meet.

He wins by himself once every other living player is charmed. Infection silences his flute (option).
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from parlour.core import Event, Refusal, phrase
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.declarations import Count, Power, Role, gives, names_its_targets
from parlour.games.werewolves.rules.model.notices import Chose, Met, Telling
from parlour.games.werewolves.rules.model.options import OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Record
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Victory, Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

_UNCHARMED: Final = 1.5


class Reason(Enum):
    CANT_CHARM_HIMSELF = auto()
    ALREADY_CHARMED = auto()


class PiedPiperOptions(RoleOptionGroup, frozen=True):
    charmed_people_count_per_night: OneToFive = 2
    is_powerless_if_infected: bool = True
    are_charmed_people_revealed: bool = False  # told


def _can_play(village: Village) -> bool:
    piper = village.player_with_power("pied-piper")
    return piper is not None and not (piper.is_wolf and village.options.of(PiedPiperOptions).is_powerless_if_infected)


def _uncharmed(village: Village) -> int:
    return sum(player.role != "pied-piper" and not player.has("charmed") for player in village.living)


def _count(village: Village) -> Count:
    count = min(village.options.of(PiedPiperOptions).charmed_people_count_per_night, _uncharmed(village))
    return Count(count, count)


def _check_listener(village: Village, player: Player) -> None:
    if player.role == "pied-piper":
        raise Refusal(Reason.CANT_CHARM_HIMSELF, "The pied piper can't charm himself.")
    if player.has("charmed"):
        raise Refusal(Reason.ALREADY_CHARMED, phrase("{name} is already charmed.", name=player.name))


def _announce(village: Village, record: Record) -> Iterator[Telling]:
    if record.targets and village.options.of(PiedPiperOptions).are_charmed_people_revealed:
        yield from names_its_targets(village, record)


def _meet(village: Village) -> Iterator[Telling]:
    yield Event(only(village.actors()), Met(village.turn, "charmed", village.actors()))


def victory(village: Village) -> Victory | None:
    piper = village.player_with_card("pied-piper")
    return Victory("pied-piper", (piper.seat,)) if piper and _can_play(village) and not _uncharmed(village) else None


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    """He leaves for last those whom the wolves may take off his list."""
    return ask.at(*sorted(bot.random.sample(ask.targets, len(ask.targets)), key=bot.prominence)[: ask.least])


def _turn_on_the_uncharmed(bot: "Bot", enmities: list[float]) -> None:
    """The piper wins as the uncharmed die, and the charmed know that he is one of those."""
    mind = bot.mind
    if mind.role == "pied-piper":
        charms = [secret for secret in mind.secrets if isinstance(secret, Chose) and secret.source == "pied-piper"]
        charmed = tuple(target.seat for charm in charms for target in charm.targets)
    else:
        charmed = mind.charmed if mind.charmed and bot.may_be_alive("pied-piper") else ()
    if charmed and mind.side == "villagers":
        enmities[:] = [level if seat in charmed else level * _UNCHARMED for seat, level in enumerate(enmities)]


CHARM = Power(
    "pied-piper",
    "charm",
    called_with="pied-piper",
    wakes=_can_play,
    count=_count,
    check_target=_check_listener,
    effect=gives(Attribute("charmed", "pied-piper")),
    tells_at_dawn=_announce,
    tactic=_tactic,
)
CHARMED_MEET = Power(
    "charmed",
    "meet-each-other",
    called_with="pied-piper",
    wakes=_can_play,
    takes="nothing",
    on_waking=_meet,
    is_brief=True,
)

ROLE = Role(
    "pied-piper",
    kind="lonely",
    recommended_min_players=12,
    options=PiedPiperOptions,
    attributes=("charmed",),
    sways=_turn_on_the_uncharmed,
)
