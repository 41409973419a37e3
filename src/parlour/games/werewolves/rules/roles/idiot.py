"""The first time that he is to be executed, he is revealed and pardoned, and never votes again.

Once revealed, he dies when the ancient does (option): the village thinks again.
"""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import EXECUTIONS
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player


class IdiotOptions(RoleOptionGroup, frozen=True):
    does_die_on_ancient_death: bool = True


def is_pardoned(draft: Draft, victim: Player, blow: Blow) -> bool:
    if blow.of not in EXECUTIONS or not victim.wields("idiot") or victim.is_revealed:
        return False
    draft.reveal(victim.seat)
    draft.give(victim.seat, Attribute("cant-vote", "all"))
    return True


def follows_the_ancient(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.role == "ancient" and draft.village.options.of(IdiotOptions).does_die_on_ancient_death:
        idiot = draft.village.player_with_card("idiot")
        if idiot and idiot.is_revealed:
            draft.strike(idiot.seat, Blow("all", "reconsider"))


def names_no_successor(sheriff: Player) -> bool:
    return sheriff.wields("idiot")


ROLE = Role("idiot", classic_from=17, stays_face_up=True, options=IdiotOptions, causes_of_death=("reconsider",))
