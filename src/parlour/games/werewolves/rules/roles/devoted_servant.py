"""When players die, and before their cards are shown, she may take the role of one of them, unless she is in love.

She gets it afresh, with his original side unless she is with the wolves, and her own card is shown as his.
Nothing follows from his role's death. She is charmed no more, and as sheriff she must name a successor.
"""

from typing import TYPE_CHECKING, Final

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft, Interruption
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.voting import sheriff

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

NAME: Final = "devoted-servant"


def _willing(village: Village) -> Player | None:
    servant = village.player_with_power(NAME)
    return servant if servant and not servant.has("in-love") else None


def _may_be_alive(village: Village) -> bool:
    """Her card turns up on her own body, or on that of the one whose role she took."""
    is_shown = village.options.roles.are_revealed_on_death
    return not (is_shown and any(player.role == NAME and player.is_revealed for player in village.players))


def _first_night_with(draft: Draft, role: RoleName) -> int:
    """Tonight, if its call is still to come."""
    village = draft.village
    made = (power for power in draft.order.NIGHT if power.due in village.called)
    is_too_late = village.phase == "day" or any(power.source != "all" or power.called_with == role for power in made)
    return village.turn + is_too_late


def _check_someone_steals(village: Village, _victim: Player) -> None:
    if village.interrupter is None:
        raise Refusal(Reason.NOT_TARGETABLE, "This call is only pretended, so nobody can be chosen.")


def _steal(draft: Draft, play: Play) -> None:
    if not play.seats:
        draft.let_deaths_count()
        return
    servant, victim = draft.village.players[draft.actors[0]], draft.village.players[play.seats[0]]
    role = draft.order.ROLES[victim.role]
    draft.change_player(victim.seat, role=NAME, side="villagers", spent=(), house_card=None)
    draft.give(victim.seat, Attribute("stolen-role", NAME))
    draft.take(servant.seat, "charmed")
    draft.change_player(servant.seat, side=servant.side if servant.is_wolf else victim.original_side)
    draft.hand_card(servant.seat, role.name, _first_night_with(draft, role.name))
    draft.change_player(servant.seat, house_card=victim.house_card)
    if role.starts_face_up or (role.stays_face_up and victim.is_face_up):
        draft.reveal(servant.seat)
    draft.let_deaths_count()
    if (servant := draft.village.players[servant.seat]).is_alive:
        sheriff.must_delegate(draft, servant)


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    """She waits for someone whom the wolves have killed, and who is therefore none of them."""
    is_of_the_night = not any(getattr(news, "cause", None) for news in bot.public.news[-len(ask.targets) - 1 :])
    return ask.at(bot.most_trusted(ask.targets)) if is_of_the_night and bot.random.random() < 0.5 else ask.at()


STEAL_ROLE = Power(
    NAME,
    "steal-role",
    count=ONE_OR_NONE,
    is_for_the_dying=True,
    check_target=_check_someone_steals,
    effect=_steal,
    tactic=_tactic,
)
OFFER = Interruption(STEAL_ROLE.due, _willing, _may_be_alive)

ROLE = Role(NAME, kind="ambiguous", is_further=True, changes_cards=True, attributes=("stolen-role",))
