"""Each night he may sniff a player and that player's two living neighbours, and learns whether a wolf is among them.

If there is none, he loses his power (option).
"""

from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.player import Attribute


def _sniff(draft: Draft, play: Play) -> None:
    village = draft.village
    for seat in play.seats:
        group = village.neighbours(seat)
        group.insert(1, village.players[seat])
        draft.single_out(player.seat for player in group)
        if village.options.roles.fox.is_powerless_if_misses_werewolf and not any(player.is_wolf for player in group):
            draft.give(draft.actors[0], Attribute("powerless", "fox"))


SNIFF = Power("fox", "sniff", called_with="fox", count=ONE_OR_NONE, effect=_sniff)
ROLE = Role("fox", recommended_min_players=12)
