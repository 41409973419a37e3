"""He has two lives against the wolves (option), and is revealed when he survives a bite (option).

If the village kills him, by vote, shot or poison, he takes his revenge (option): all who started on the villagers' side
lose their powers, even a hunter or a scapegoat who has died and not yet acted.
"""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import EXECUTIONS
from parlour.games.werewolves.rules.model.options import OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.village import Village

_BETRAYALS = (*EXECUTIONS, "shoot", "use-potion")


class AncientOptions(RoleOptionGroup, frozen=True):
    lives_count_against_werewolves: OneToFive = 2
    does_take_his_revenge: bool = True
    is_revealed_on_survival: bool = True


def has_a_spare_life(village: Village, player: Player) -> bool:
    lives = village.options.of(AncientOptions).lives_count_against_werewolves - player.spent.count("life")
    return player.role == "ancient" and lives > 1


def loses_a_spare_life(draft: Draft, victim: Player, blow: Blow) -> bool:
    if blow.of != "eat" or not has_a_spare_life(draft.village, victim):
        return False
    draft.spend(victim.seat, "life")
    if draft.village.options.of(AncientOptions).is_revealed_on_survival:
        draft.reveal(victim.seat)
    return True


def takes_revenge(draft: Draft, dead: Player, blow: Blow) -> None:
    village = draft.village
    if dead.role == "ancient" and blow.of in _BETRAYALS and village.options.of(AncientOptions).does_take_his_revenge:
        for player in village.players:
            if player.original_side == "villagers" and (player.death is None or player.death.is_pending):
                draft.give(player.seat, Attribute("powerless", "ancient"))
        draft.change(owed=tuple(due for due in village.owed if due.owed_by is None or due.source == "sheriff"))


ROLE = Role("ancient", options=AncientOptions)
