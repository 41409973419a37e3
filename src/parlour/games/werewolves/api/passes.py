"""Whose a token is: a seat's or a screen's at a shared table, or in a game that its master dealt without one."""

from dataclasses import dataclass
from typing import Final

from parlour.core import SPECTATOR, Viewer
from parlour.core.table_game import viewer_at
from parlour.games.werewolves.api.wire.seat_shapes import Pass, SeatPass
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import State
from parlour.referee import Match
from parlour.tables.passes import (
    SCREEN,
    Place,
    link_for,
    no_seat,
    not_a_seat,
    place_of,
    table_token,
    token_for,
    token_in,
)
from parlour.tables.rules import TABLES
from parlour.tables.sitting import CODE_LENGTH
from parlour.tables.state import Table
from parlour.web import Call

_GAME: Final = WEREWOLVES.name


@dataclass(frozen=True, slots=True)
class Seated:
    """A seat or a screen in a game."""

    match: Match[State]
    who: str
    place: Place | None = None
    """If it came with a table's token."""

    @property
    def viewer(self) -> Viewer:
        return SPECTATOR if self.who == SCREEN else viewer_at(self.match.state.ids.players.index(self.who))

    def is_valid(self, match: Match[State]) -> bool:
        return _handovers(match.state, self.who) == _handovers(self.match.state, self.who)


async def holder_of(call: Call) -> Place | Seated:
    """A `Place` is at a table whose game has not started, or it is a latecomer's."""
    token = token_in(call)
    if len(token.where) == CODE_LENGTH:
        place = await place_of(call)
        if place.sitting.game.rules is not WEREWOLVES:
            raise no_seat()
        match, is_late = place.sitting.match, place.who != SCREEN and place.number is None
        return Seated(match, place.who, place) if match and not is_late else place
    match = await call.referee.find(WEREWOLVES, token.where)
    if match is None or not token.opens(match, _handovers(match.state, token.who)):
        raise no_seat()
    return Seated(match, token.who)


async def seat_holder(call: Call) -> Place | Seated:
    if (holder := await holder_of(call)).who == SCREEN:
        raise not_a_seat()
    return holder


async def table_of(call: Call, match: Match[State]) -> Match[Table] | None:
    return still_at(match, await call.referee.find(TABLES, match.parent) if match.parent else None)


def still_at(match: Match[State], table: Match[Table] | None) -> Match[Table] | None:
    """The game's table, unless that has gone on to another."""
    return table if table and table.state.match_id == match.id else None


def screen_pass(call: Call, match: Match[State], table: Match[Table] | None) -> Pass:
    token = token_for(table or match, SCREEN)
    return Pass(token, link_for(call, _GAME, token))


def seat_pass(call: Call, match: Match[State], table: Match[Table] | None, player: str) -> SeatPass:
    """A table's token, where there is one, since that stays good for the next game."""
    token = table_token(table, player) if table else token_for(match, player, _handovers(match.state, player) or 0)
    name = match.state.village.players[match.state.ids.players.index(player)].name
    return SeatPass(token, link_for(call, _GAME, token), player, name)


def _handovers(state: State, who: str) -> int | None:
    if who == SCREEN:
        return 0
    return state.table.seating.handovers.count(state.ids.players.index(who)) if who in state.ids.players else None
