"""The calls that nobody answers. The game master makes them all the same, since leaving one out would tell a secret."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from msgspec.structs import replace

from parlour.games.werewolves.pages.console.moments import PLAYED_AWAKE, Moment, latest
from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.phases import calls_tonight
from parlour.games.werewolves.rules.roles.actor import ACTING
from parlour.games.werewolves.rules.table.narrator import TAKEN_OUT

Place: TypeAlias = tuple[int, int]
"""In the night's order, and then among the house cards that follow that call."""

_PLACES: Final[dict[tuple[str, str], Place]] = {
    (power.source, power.action): (at, -1) for at, power in enumerate(order.NIGHT) if power.action not in PLAYED_AWAKE
}
_LAST_CALL_OF: Final[dict[str | None, int]] = {power.source: at for at, power in enumerate(order.NIGHT)}
_DUSK: Final[Place] = (-1, -1)
_DAWN: Final[Place] = (len(order.NIGHT), -1)


def before_the_call(village: Village, moments: Sequence[Moment]) -> list[Due]:
    """Those whose place is between tonight's last true call and the one that is due."""
    return _pretend_calls(village, moments, until=_place(village, village.due))


def after_deaths(village: Village) -> Due | None:
    """The play that the village expects before the cards of the dead are shown, unless the game itself waits for it."""
    interruption = order.BEFORE_DEATHS_COUNT
    return interruption.due if not village.hides_interrupter and interruption.player(_as_believed(village)) else None


def before_dawn(village: Village, moments: Sequence[Moment]) -> list[Due]:
    """Those that end the night, if it has just ended."""
    dawn = next((moment for moment in latest(moments) if moment.brings_dawn), None)
    if dawn is None:
        return []
    has_left = {player.seat for player in dawn.dead if player.death and player.death.of in TAKEN_OUT}
    asleep = tuple(dawn.record.players[one.seat] if one.seat in has_left else one for one in dawn.before)
    return _pretend_calls(replace(village, players=asleep, turn=dawn.record.turn), moments, until=_DAWN)


def _pretend_calls(village: Village, moments: Sequence[Moment], until: Place) -> list[Due]:
    tonight = (moment.record for moment in moments if moment.record.turn == village.turn)
    since = max((_place(village, record) for record in tonight), default=_DUSK)
    return [due for due in calls_tonight(_as_believed(village)) if since < _place(village, due) < until]


def _place(village: Village, play: Due | Record) -> Place:
    """What is no call of the night comes before them all."""
    if play.house_card is not None:
        return _LAST_CALL_OF[village.house_cards[play.house_card].call_after], play.house_card
    return _PLACES.get((play.source, play.action), _DUSK)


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

    players = [
        replace(
            holder(one.seat, one.role),
            death=one.death if options.roles.are_revealed_on_death or one.is_face_up else None,
            house_card=one.house_card,
        )
        for one in village.players
    ]
    # They were read out with the deck. One that is only borrowed may be called on any night, for all the village knows.
    known = () if options.repartition.is_hidden else village.cards
    borrowers = {
        one.role for one in players if one.is_alive and ROLES[one.role].changes_cards and not one.has("powerless")
    }
    borrowers |= {ACTING.source for one in village.living if one.has(ACTING.name)}
    spares = (
        replace(holder(seat, card.role), role_since=village.turn if card.recipient in borrowers else 1)
        for seat, card in enumerate(known, len(players))
        if card.recipient in borrowers or not (card.is_used or ROLES[card.recipient].changes_cards)
    )
    cards = tuple(replace(card, is_used=False) for card in village.cards)
    return Village(options, (*players, *spares), cards, village.turn, house_cards=village.house_cards)
