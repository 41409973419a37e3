"""On the first night he makes two players fall in love, and may be one of them. They then wake to meet.

When one dies, so does the other, unless the first only left the table.
If they are the last two alive they win together, whatever their sides.
"""

from parlour.games.werewolves.rules.model.declarations import Count, Power, Role, first_night, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.player import LEAVING, Attribute, Blow, Player
from parlour.games.werewolves.rules.model.village import Victory, Village


def lover_dies_of_grief(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.has("in-love") and blow != LEAVING:
        for lover in draft.village.members("lovers"):
            draft.strike(lover.seat, Blow("cupid", "charm"))


def lovers_victory(village: Village) -> Victory | None:
    living = village.living
    if len(living) == 2 and all(player.has("in-love") for player in living):
        return Victory("lovers", tuple(player.seat for player in living))
    return None


IN_LOVE = Attribute("in-love", "cupid")
CHARM = Power("cupid", "charm", called_with="cupid", wakes=first_night, count=Count(2, 2), effect=gives(IN_LOVE))
LOVERS_MEET = Power("lovers", "meet-each-other", called_with="cupid", wakes=first_night, takes="nothing")
ROLE = Role("cupid")
