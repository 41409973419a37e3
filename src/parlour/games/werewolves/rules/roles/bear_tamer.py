"""At dawn his bear growls if one of his living neighbours is on the werewolves' side, or if he is himself (option)."""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.player import Attribute


def growl(draft: Draft) -> None:
    village = draft.village
    tamer = village.player_with_power("bear-tamer")
    if not tamer:
        return
    smells_himself = tamer.is_wolf and village.options.roles.bear_tamer.does_growl_if_infected
    if smells_himself or any(neighbour.is_wolf for neighbour in village.neighbours(tamer.seat)):
        draft.give(tamer.seat, Attribute("growls", "bear-tamer", phases_left=1))


ROLE = Role("bear-tamer")
