"""She has two potions for the whole game, and may use both in one night.

One saves a victim of the pack or of the big bad wolf. The other kills at dawn.
She is called even when both are gone, so that the village learns nothing.
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import ANY_NUMBER, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import werewolf


def _check_patient(village: Village, player: Player, target: Target) -> None:
    if target.life_potion and not werewolf.can_be_stopped(werewolf.bite(player)):
        raise Refusal(
            Reason.BAD_LIFE_POTION_USE,
            phrase("{name} was not eaten tonight by the pack or the big bad wolf.", name=player.name),
        )


def _check_stock(village: Village, play: Play) -> None:
    targets, memory = play.targets or (), village.memory
    life, death = int(memory.life_potion_used), int(memory.death_potion_used)
    for target in targets:
        life += target.life_potion
        death += target.death_potion
    if life > 1:
        raise Refusal(Reason.ONLY_ONE_LIFE_POTION, "The witch has one life potion for the whole game.")
    if death > 1:
        raise Refusal(Reason.ONLY_ONE_DEATH_POTION, "The witch has one death potion for the whole game.")


def _pour(draft: Draft, play: Play) -> None:
    for target in play.targets or ():
        if target.life_potion:
            draft.give(target.seat, Attribute("drank-life-potion", "witch", phases_left=1))
            draft.remember(life_potion_used=True)
        if target.death_potion:
            draft.give(target.seat, Attribute("drank-death-potion", "witch", phases_left=1))
            draft.remember(death_potion_used=True)


def heals(draft: Draft, victim: Player, blow: Blow) -> bool:
    return werewolf.can_be_stopped(blow) and victim.has("drank-life-potion")


def poison(player: Player) -> Blow | None:
    return Blow("witch", "use-potion") if player.has("drank-death-potion") else None


USE_POTION = Power(
    "witch",
    "use-potion",
    called_with="witch",
    count=ANY_NUMBER,
    check_target=_check_patient,
    check=_check_stock,
    effect=_pour,
)
ROLE = Role("witch")
