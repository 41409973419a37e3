"""Each night, she looks at another player's card."""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Power, Role, gives
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _check_other(village: Village, player: Player, target: Target) -> None:
    if player.role == "seer":
        raise Refusal(Reason.CANT_LOOK_AT_HERSELF, "The seer can't look at herself.")


SEEN = Attribute("seen", "seer", phases_left=1)
LOOK = Power("seer", "look", called_with="seer", check_target=_check_other, effect=gives(SEEN))
ROLE = Role("seer")
