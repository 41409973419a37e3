"""On the first night he chooses another player as his model. If the model dies, he joins the werewolves' side."""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Power, Role, first_night, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _check_model(village: Village, player: Player, target: Target) -> None:
    if player.role == "wild-child":
        raise Refusal(Reason.WILD_CHILD_CANT_CHOOSE_HIMSELF, "The wild child can't be his own model.")


def turns_wolf(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.has("worshiped") and (child := draft.village.player_with_power("wild-child")):
        draft.change_player(child.seat, side="werewolves")


CHOOSE_MODEL = Power(
    "wild-child",
    "choose-model",
    called_with="wild-child",
    wakes=first_night,
    check_target=_check_model,
    effect=gives(Attribute("worshiped", "wild-child")),
)
ROLE = Role("wild-child", kind="ambiguous")
