"""On the first night he chooses his side, for good."""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Power, Role, first_night
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _check_side(village: Village, play: Play) -> None:
    if play.side is None:
        raise Refusal(Reason.DOG_WOLF_MUST_CHOOSE_SIDE, 'The dog-wolf must choose "villagers" or "werewolves".')


def _join(draft: Draft, play: Play) -> None:
    draft.change_player(draft.actors[0], side=play.side)


CHOOSE_SIDE = Power(
    "dog-wolf", "choose-side", called_with="dog-wolf", wakes=first_night, takes="side", check=_check_side, effect=_join
)
ROLE = Role("dog-wolf", kind="ambiguous")
