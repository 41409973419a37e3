"""On his first night, if there are no lovers, he makes two players fall in love. They then wake to meet.

When one dies, so does the other, unless the first only left the table.
If they are the last two alive they win together, whatever their sides.
He may be one of them, unless he wins with them (option).
"""

from collections.abc import Iterator

from parlour.core import Event, Refusal
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.declarations import NONE, Count, Power, Role, first_night_of, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.notices import Met, Secret, Telling
from parlour.games.werewolves.rules.model.options import OptionGroup, RoleOptionGroup
from parlour.games.werewolves.rules.model.player import LEAVING, Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Victory, Village

IN_LOVE = Attribute("in-love", "cupid")


class LoversOptions(OptionGroup, frozen=True):
    do_reveal_role_to_each_other: bool = False  # told


class CupidOptions(RoleOptionGroup, frozen=True):
    must_win_with_lovers: bool = False
    lovers: LoversOptions = LoversOptions()


class LoversCard(Secret, frozen=True):
    seat: Seat
    role: RoleName
    house_card: str | None = None


def _may_love(village: Village, player: Player) -> bool:
    return player.role != "cupid" or not village.options.of(CupidOptions).must_win_with_lovers


def _has_two_candidates(village: Village) -> bool:
    return sum(_may_love(village, player) for player in village.living) >= 2


def _wakes(village: Village) -> bool:
    return first_night_of("cupid")(village) and not village.members("lovers")


def _lovers_wake(village: Village) -> bool:
    return CHARM.due in village.called or (_wakes(village) and _has_two_candidates(village))


def _check_lover(village: Village, player: Player) -> None:
    if not _may_love(village, player):
        raise Refusal(Reason.NOT_TARGETABLE, "Cupid wins with the lovers, so he can't be one of them.")


def _meet(village: Village) -> Iterator[Telling]:
    lovers = village.actors()
    yield Event(only(lovers), Met(village.turn, "lovers", lovers))
    if village.options.of(CupidOptions).lovers.do_reveal_role_to_each_other:
        for seat in lovers:
            lover = village.players[seat]
            card = LoversCard(village.turn, seat, lover.role, village.house_card_name(lover))
            yield Event(only(set(lovers) - {seat}), card)


def lover_dies_of_grief(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.has("in-love") and blow != LEAVING:
        for lover in draft.village.members("lovers"):
            draft.strike(lover.seat, Blow("cupid", "charm"))


def lovers_victory(village: Village) -> Victory | None:
    if len(lovers := village.members("lovers")) != 2:
        return None
    wins_with_them = village.options.of(CupidOptions).must_win_with_lovers
    winners = [player for player in village.players if player in lovers or (wins_with_them and player.role == "cupid")]
    if all(player in winners for player in village.living):
        return Victory("lovers", tuple(player.seat for player in winners))
    return None


CHARM = Power(
    "cupid",
    "charm",
    called_with="cupid",
    wakes=_wakes,
    has_a_target=_has_two_candidates,
    count=lambda village: Count(2, 2) if _has_two_candidates(village) else NONE,
    check_target=_check_lover,
    effect=gives(IN_LOVE),
)
LOVERS_MEET = Power(
    "lovers",
    "meet-each-other",
    called_with="cupid",
    wakes=_lovers_wake,
    takes="nothing",
    on_waking=_meet,
    channel="lovers",
    is_brief=True,
)

ROLE = Role(
    "cupid",
    classic_from=10,
    options=CupidOptions,
    attributes=("in-love",),
    causes_of_death=("charm",),
    are_deaths_seen=True,
    notices=(LoversCard,),
)
