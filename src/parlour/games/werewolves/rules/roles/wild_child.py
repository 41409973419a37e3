"""On the first night he chooses another player as his model. If the model dies, he joins the werewolves' side."""

from collections.abc import Iterator
from enum import Enum, auto

from parlour.core import EVERYONE, Event, Refusal
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.declarations import Power, Role, entrusts, first_night_of, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import News, Telling, Turned
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.village import Village

MODEL = Attribute("worshiped", "wild-child")


class Reason(Enum):
    WILD_CHILD_CANT_CHOOSE_HIMSELF = auto()


class WildChildOptions(RoleOptionGroup, frozen=True):
    is_transformation_revealed: bool = False  # told


class WildChildTurned(News, frozen=True):
    pass


def _check_model(village: Village, player: Player) -> None:
    if player.role == "wild-child":
        raise Refusal(Reason.WILD_CHILD_CANT_CHOOSE_HIMSELF, "The wild child can't be his own model.")


def _forget_the_old_model(draft: Draft, _seat: Seat) -> None:
    for player in draft.village.players:
        if player.has(MODEL.name):
            draft.take(player.seat, MODEL.name)


def turns_wolf(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.has(MODEL.name) and (child := draft.village.player_with_power("wild-child")):
        draft.join_the_wolves(child.seat, by_own_card=True)


def _tell_of_turning(village: Village, record: Record, was: Player, now: Player) -> Iterator[Telling]:
    is_infected = any(target.seat == now.seat and target.extras for target in record.targets if record.action == "eat")
    if now.side != was.side and not is_infected:
        yield Event(only([now.seat]), Turned(village.turn))
        if village.options.of(WildChildOptions).is_transformation_revealed:
            yield Event(EVERYONE, WildChildTurned())


CHOOSE_MODEL = Power(
    "wild-child",
    "choose-model",
    called_with="wild-child",
    wakes=first_night_of("wild-child"),
    check_target=_check_model,
    effect=gives(MODEL),
    tactic=entrusts,
)

ROLE = Role(
    "wild-child",
    kind="ambiguous",
    turns_players=True,
    options=WildChildOptions,
    when_taken=_forget_the_old_model,
    attributes=(MODEL.name,),
    notices=(WildChildTurned,),
    tells_of_change=_tell_of_turning,
)
