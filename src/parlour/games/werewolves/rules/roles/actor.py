"""Each night he may use up one of his spare cards, and has its role until the next dusk. His side stays.

Joining the wolves costs him his power for good (option): at once if he is himself or his card turned him, else at dusk.
"""

from parlour.games.werewolves.rules.dealing.spares import cards_for, check_card
from parlour.games.werewolves.rules.model.declarations import Power, Role, Spares
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.player import Attribute, Player

ACTING = Attribute("acting", "actor")
_POWERLESS = Attribute("powerless", "actor")


class ActorOptions(RoleOptionGroup, frozen=True):
    is_powerless_on_werewolves_side: bool = True


def _can_be_played(role: Role) -> bool:
    is_plain_power = role.side == "villagers" and role.max_in_game == 1 and not role.starts_face_up
    return is_plain_power and not role.spares and not role.is_further


def _act(draft: Draft, play: Play) -> None:
    if play.card is not None:
        draft.give(draft.actors[0], ACTING)
        draft.hand_card(draft.actors[0], draft.use_card(play.card).role)


def takes_off_his_costume(draft: Draft) -> None:
    for actor in draft.village.players_with_attribute(ACTING.name):
        # What the card itself cost him goes with it.
        kept = tuple(one for one in actor.attributes if one != ACTING and one != Attribute("powerless", actor.role))
        draft.change_player(actor.seat, attributes=kept, is_face_up=False)
        draft.hand_card(actor.seat, "actor")


def loses_his_power(draft: Draft, wolf: Player, by_own_card: bool) -> None:
    is_at_once = wolf.role == "actor" or (by_own_card and wolf.has(ACTING.name))
    if (
        is_at_once
        and _POWERLESS not in wolf.attributes
        and draft.village.options.of(ActorOptions).is_powerless_on_werewolves_side
    ):
        draft.give(wolf.seat, _POWERLESS)


def _be_himself(draft: Draft, seat: Seat) -> None:
    if (player := draft.village.players[seat]).is_wolf:
        loses_his_power(draft, player, by_own_card=False)


CHOOSE_CARD = Power(
    "actor",
    "choose-card",
    called_with="actor",
    wakes=lambda village: bool(cards_for(village, "actor")),
    takes="card",
    check=check_card,
    effect=_act,
)

ROLE = Role(
    "actor",
    kind="ambiguous",
    recommended_min_players=8,
    is_further=True,
    spares=Spares(
        lambda _options: range(1, 6),
        allows=_can_be_played,
        usual=("seer", "guard", "hunter", "raven", "fox", "witch", "idiot", "little-girl", "bear-tamer", "scapegoat"),
    ),
    can_be_spare=False,
    changes_cards=True,
    options=ActorOptions,
    when_taken=_be_himself,
    attributes=(ACTING.name,),
)
