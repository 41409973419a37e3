"""Each night he protects one player, himself if he likes, from the pack and the big bad wolf.

He can't protect the same one two nights running (option).
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import little_girl, werewolf


def _check_ward(village: Village, player: Player, target: Target) -> None:
    if player.seat == village.memory.last_protected and not village.options.roles.guard.can_protect_twice:
        raise Refusal(Reason.CANT_PROTECT_TWICE, phrase("The guard protected {name} last night.", name=player.name))


def _protect(draft: Draft, play: Play) -> None:
    [ward] = play.seats
    draft.give(ward, Attribute("protected", "guard", phases_left=1))
    draft.remember(last_protected=ward)


def shields(draft: Draft, victim: Player, blow: Blow) -> bool:
    return (
        werewolf.can_be_stopped(blow)
        and victim.has("protected")
        and not little_girl.slips_past_the_guard(draft.village, victim)
    )


PROTECT = Power("guard", "protect", called_with="guard", check_target=_check_ward, effect=_protect)
ROLE = Role("guard")
