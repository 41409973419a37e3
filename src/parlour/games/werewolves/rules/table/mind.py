"""What one seat knows: its card as it was dealt, and what it has been told since."""

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.table_game import viewer_at
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side
from parlour.games.werewolves.rules.model.notices import Became, Chose, Met, Powerless, Turned
from parlour.games.werewolves.rules.model.village import HouseCard, Village
from parlour.games.werewolves.rules.table.notices import AnySecret
from parlour.games.werewolves.rules.table.state import Table


class Mind(Struct, frozen=True):
    seat: Seat
    role: RoleName
    side: Side
    is_powerless: bool = False
    pack: tuple[Seat, ...] = ()
    siblings: tuple[Seat, ...] = ()
    lovers: tuple[Seat, ...] = ()
    charmed: tuple[Seat, ...] = ()
    """Each of these four groups includes the seat itself."""
    house_card: HouseCard | None = None
    secrets: tuple[AnySecret, ...] = ()
    """Oldest first."""


def mind_of(village: Village, table: Table, seat: Seat) -> Mind:
    mind, viewer = dealt_mind(village, seat), viewer_at(seat)
    for event in table.secrets:
        if event.reaches(viewer):
            mind = learn(mind, event.fact)
    held = village.players[seat].house_card  # he sees it whenever it is handed to him
    return mind if held is None else replace(mind, house_card=village.house_cards[held])


def dealt_mind(village: Village, seat: Seat) -> Mind:
    """Wolves, sisters and brothers find each other's names on their cards."""
    me, players = village.players[seat], village.players
    is_wolf, has_siblings = me.original_side == "werewolves", ROLES[me.original_role].min_in_game
    return Mind(
        seat,
        me.original_role,
        me.original_side,
        pack=tuple(one.seat for one in players if one.original_side == "werewolves") if is_wolf else (),
        siblings=tuple(one.seat for one in players if one.original_role == me.original_role) if has_siblings else (),
    )


def learn(mind: Mind, secret: AnySecret) -> Mind:
    mind = replace(mind, secrets=(*mind.secrets, secret))
    match secret:
        case Chose(role=str()) if secret.role:
            return replace(mind, role=secret.role, side=ROLES[secret.role].side)
        case Chose(side=str()):
            return replace(mind, side=secret.side)
        case Met(source="werewolves"):
            return replace(mind, pack=tuple(sorted({*mind.pack, *secret.seats})))
        case Became():
            return replace(mind, role=secret.role, side=secret.side, is_powerless=secret.is_powerless)
        case Met() if secret.source in ROLES:
            return replace(mind, siblings=secret.seats)
        case Met():
            return replace(mind, **{secret.source: secret.seats})
        case Turned():
            return replace(mind, side="werewolves")
        case Powerless():
            return replace(mind, is_powerless=True)
    return mind
