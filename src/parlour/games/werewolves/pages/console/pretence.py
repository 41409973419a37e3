"""The calls that nobody answers. The game master makes them all the same, since leaving one out would tell a secret."""

from collections.abc import Sequence
from itertools import chain
from typing import Final

from msgspec.structs import replace

from parlour.games.werewolves.pages.console.moments import PLAYED_AWAKE, Moment, latest
from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.phases import calls_tonight

_PLACES: Final[dict[tuple[str, str], int]] = {
    (power.source, power.action): place for place, power in enumerate(order.NIGHT) if power.action not in PLAYED_AWAKE
}


def before_the_call(village: Village, moments: Sequence[Moment]) -> list[Due]:
    """Those whose place is between tonight's last true call and the one that is due."""
    place = _PLACES.get((village.due.source, village.due.action))
    return [] if place is None else _pretend_calls(village, moments, until=place)


def before_dawn(village: Village, moments: Sequence[Moment]) -> list[Due]:
    """Those that end the night, if it has just ended."""
    dawn = next((moment for moment in latest(moments) if moment.brings_dawn), None)
    if dawn is None:
        return []
    has_left = {player.seat for player in dawn.dead if player.death and player.death.of == "leave"}
    asleep = tuple(dawn.record.players[one.seat] if one.seat in has_left else one for one in dawn.before)
    return _pretend_calls(replace(village, players=asleep, turn=dawn.record.turn), moments, until=len(order.NIGHT))


def _pretend_calls(village: Village, moments: Sequence[Moment], until: int) -> list[Due]:
    tonight = (moment.record for moment in moments if moment.record.turn == village.turn)
    since = max((_PLACES.get((record.source, record.action), -1) for record in tonight), default=-1)
    expected = calls_tonight(_as_believed(village))
    return [due for due in expected if since < _PLACES.get((due.source, due.action), -1) < until]


def _as_believed(village: Village) -> Village:
    """Every card is in play with all its powers, unless the village has been told otherwise."""
    options = village.options
    # The ancient's revenge is announced. A fox's miss is not.
    revenge = [
        one
        for player in village.players
        for one in player.attributes
        if (one.name, one.source) == ("powerless", "ancient")
    ]

    def holder(seat: Seat, role: RoleName) -> Player:
        side = ROLES[role].side
        return Player(seat, "", role, side, role, side, tuple(revenge[:1]) if side == "villagers" else ())

    players = (
        replace(
            holder(one.seat, one.role),
            death=one.death if options.roles.are_revealed_on_death or one.is_face_up else None,
        )
        for one in village.players
    )
    # They were read out with the deck.
    spares = [] if options.repartition.is_hidden else [card.role for card in village.cards if not card.is_used]
    cast = chain(players, (holder(seat, role) for seat, role in enumerate(spares, len(village.players))))
    return replace(Village(options, tuple(cast)), turn=village.turn)
