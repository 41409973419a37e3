"""She has two potions for the whole game, and may use both in one night.

One saves a victim of the pack or of the big bad wolf. The other kills at dawn.
She is called even when both are gone, so that the village learns nothing.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Final

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.clues import BELOVED, FRIEND, SUSPECT, Clue
from parlour.games.werewolves.rules.model.declarations import ANY_NUMBER, Extra, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Action, AttributeName, Seat
from parlour.games.werewolves.rules.model.notices import Chose
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import werewolf

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

_LAST_CHANCE: Final = 5
"""With so few alive, a potion that is kept may never be used."""


class Reason(Enum):
    BAD_PLAY_ACTION_FOR_POTION = auto()
    BAD_LIFE_POTION_USE = auto()
    ONLY_ONE_LIFE_POTION = auto()
    ONLY_ONE_DEATH_POTION = auto()


class WitchOptions(RoleOptionGroup, frozen=True):
    does_know_werewolves_targets: bool = True  # told


def _potion(name: str, attribute: AttributeName, **declared: Any) -> Extra:
    def pour(draft: Draft, seat: Seat) -> None:
        draft.give(seat, Attribute(attribute, "witch", phases_left=1))
        draft.spend(draft.actors[0], name)

    def misplaced(action: Action) -> Refusal:
        return Refusal(
            Reason.BAD_PLAY_ACTION_FOR_POTION, phrase('No potion is drunk during "{action}".', action=action)
        )

    return Extra(name, "use-potion", is_for_a_target=True, misplaced=misplaced, effect=pour, **declared)


def _check_patient(village: Village, play: Play, player: Player) -> None:
    pours_blindly = play.is_from_phones and not village.options.of(WitchOptions).does_know_werewolves_targets
    if not pours_blindly and not werewolf.is_bitten(player):
        cause = phrase("{name} was not eaten tonight by the pack or the big bad wolf.", name=player.name)
        raise Refusal(Reason.BAD_LIFE_POTION_USE, cause)


HEAL = _potion("heal", "drank-life-potion", check=_check_patient)
POISON = _potion("poison", "drank-death-potion")


def _spent(village: Village) -> tuple[str, ...]:
    witch = village.player_with_card("witch")
    return witch.spent if witch else ()


def _check_stock(village: Village, play: Play) -> None:
    poured = [*_spent(village), *(name for target in play.targets or () for name in target.extras)]
    if poured.count(HEAL.name) > 1:
        raise Refusal(Reason.ONLY_ONE_LIFE_POTION, "The witch has one life potion for the whole game.")
    if poured.count(POISON.name) > 1:
        raise Refusal(Reason.ONLY_ONE_DEATH_POTION, "The witch has one death potion for the whole game.")


def _victims(village: Village) -> list[Seat]:
    is_told = village.options.of(WitchOptions).does_know_werewolves_targets
    return [player.seat for player in village.living if is_told and werewolf.is_bitten(player)]


def heals(draft: Draft, victim: Player, blow: Blow) -> bool:
    return werewolf.can_be_stopped(blow) and victim.has("drank-life-potion")


def poison(player: Player) -> list[Blow]:
    return [Blow("witch", "use-potion")] if player.has("drank-death-potion") else []


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    levels, potions, is_wolf = bot.enmities(), [], bot.mind.side == "werewolves"
    if patients := [seat for seat in ask.target_extras.get(HEAL.name, ()) if not is_wolf or levels[seat] <= FRIEND]:
        potions.append(Target(min(patients, key=levels.__getitem__), (HEAL.name,)))
    spared = (*ask.shown, *(potion.seat for potion in potions))
    if foes := [
        seat for seat in ask.target_extras.get(POISON.name, ()) if levels[seat] > FRIEND and seat not in spared
    ]:
        foe = bot.highest(foes, levels)
        is_dying = not potions and any(levels[seat] == BELOVED for seat in ask.shown)
        if is_wolf or is_dying or levels[foe] >= SUSPECT or len(bot.living) <= _LAST_CHANCE:
            potions.append(Target(foe, (POISON.name,)))
    return Choice(ask.action, targets=tuple(potions))


def _the_healed_are_no_wolves(bot: "Bot") -> Iterator[Clue]:
    if bot.public.options.of(WitchOptions).does_know_werewolves_targets:
        plays = (secret for secret in bot.mind.secrets if isinstance(secret, Chose))
        yield Clue([one.seat for play in plays for one in play.targets if HEAL.name in one.extras], has_wolf=False)


USE_POTION = Power(
    "witch",
    "use-potion",
    called_with="witch",
    has_a_target=lambda village: not {HEAL.name, POISON.name} <= set(_spent(village)),
    count=ANY_NUMBER,
    needs_extra=True,
    check=_check_stock,
    shows=_victims,
    tactic=_tactic,
)

ROLE = Role(
    "witch",
    classic_from=6,
    options=WitchOptions,
    extras=(HEAL, POISON),
    attributes=("drank-life-potion", "drank-death-potion"),
    causes_of_death=("use-potion",),
    clues=_the_healed_are_no_wolves,
)
