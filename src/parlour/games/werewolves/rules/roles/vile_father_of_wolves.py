"""Once in a game, he infects the pack's victim instead of eating him.

The victim joins the werewolves' side at once, whatever protects him, and keeps his powers.
Only an ancient with a life to spare resists: he is eaten instead, and the infection is spent.
"""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import ancient


def check_can_infect(village: Village) -> None:
    if not village.player_with_power("vile-father-of-wolves"):
        raise Refusal(Reason.ABSENT_VILE_FATHER_OF_WOLVES, "The vile father of wolves is absent, dead or powerless.")
    if village.memory.infection_used:
        raise Refusal(Reason.ONLY_ONE_INFECTION, "The vile father of wolves has already used his infection.")


def check_no_infection(target: Target) -> None:
    """For a wolf who eats alone."""
    if target.infected:
        raise Refusal(Reason.TARGET_MUST_BE_EATEN_BY_WEREWOLVES, "Only the pack's victim can be infected.")


def infect(draft: Draft, seat: Seat) -> bool:
    """Spend the infection, and say whether it took."""
    draft.remember(infection_used=True)
    if ancient.has_a_spare_life(draft.village, draft.village.players[seat]):
        return False
    draft.change_player(seat, side="werewolves")
    return True


ROLE = Role("vile-father-of-wolves", side="werewolves", kind="werewolf", recommended_min_players=12)
