"""The tokens of seats and table screens.

A token is `<where>_<who>_<proof>`: a game's id or a table's code, a player's id or "screen", and a draw from that
match's secret seed. So none is stored, and the game master can be shown them at any time.
"""

import hmac
import re
from dataclasses import dataclass
from typing import Any, Final

from parlour.core import SPECTATOR, Viewer
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.seat_shapes import Pass, SeatPass
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES, Lobby
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.table.state import viewer_at
from parlour.referee import Match
from parlour.web import Call
from parlour.web.http.network import address_for_phones

SCREEN: Final = "screen"
CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"  # no vowel, so no word
CODE_LENGTH: Final = 5

_TOKEN: Final = re.compile(f"([0-9a-f]{{24}}|[A-Z]{{{CODE_LENGTH}}})_([0-9a-f]{{24}}|{SCREEN})_([0-9a-f]{{32}})")


@dataclass(frozen=True, slots=True)
class Waiting:
    """A seat or a screen at a table whose game has not started."""

    lobby: Match[Lobby]
    who: str

    def is_valid(self, lobby: Match[Lobby]) -> bool:
        return self.who == SCREEN or any(guest.id == self.who for guest in lobby.state.guests)


@dataclass(frozen=True, slots=True)
class Seated:
    """A seat or a screen in a game."""

    match: Match[State]
    who: str
    handovers: int

    @property
    def viewer(self) -> Viewer:
        return SPECTATOR if self.who == SCREEN else viewer_at(self.match.state.ids.players.index(self.who))

    def is_valid(self, match: Match[State]) -> bool:
        return _handovers(match.state, self.who) == self.handovers


def join_url(call: Call, code: str) -> str:
    return f"{address_for_phones(call)}/play/werewolves/join/{code}"


def screen_pass(call: Call, match: Match[Any]) -> Pass:
    token = _token(match, SCREEN)
    return Pass(token, f"{address_for_phones(call)}/play/werewolves/screen#{token}")


def seat_pass(call: Call, match: Match[State], player: str) -> SeatPass:
    name = match.state.village.players[match.state.ids.players.index(player)].name
    return _seat_pass(call, _token(match, player, _handovers(match.state, player)), player, name)


def guest_pass(call: Call, lobby: Match[Lobby]) -> SeatPass:
    """For the one who joined last. It stays good in the game."""
    guest = lobby.state.guests[-1]
    return _seat_pass(call, _token(lobby, guest.id), guest.id, guest.name)


async def seat_holder(call: Call) -> Waiting | Seated:
    holder = await holder_of(call)
    if holder.who == SCREEN:
        raise Denial("UNAUTHORIZED", "This takes a seat's token, not the table screen's.")
    return holder


async def holder_of(call: Call) -> Waiting | Seated:
    """Whose token the call has, and how far that table has come."""
    scheme, token = call.authorization
    if scheme != "bearer" or not (parts := _TOKEN.fullmatch(token)):
        raise Denial("UNAUTHORIZED", "Send a seat's or a screen's token as `Authorization: Bearer <token>`.")
    where, who, _proof = parts.groups()
    holder = await (_from_a_lobby if len(where) == CODE_LENGTH else _from_a_game)(call, where, who, token)
    if holder is None:
        raise no_seat()
    return holder


def no_seat() -> Denial:
    return Denial("UNAUTHORIZED", "This token has no seat: it is wrong, or the seat was handed over or taken away.")


async def _from_a_game(call: Call, game_id: str, who: str, token: str) -> Waiting | Seated | None:
    match = await call.referee.find(WEREWOLVES, game_id)
    if match is None or (handovers := _handovers(match.state, who)) is None:
        return None
    return Seated(match, who, handovers) if hmac.compare_digest(token, _token(match, who, handovers)) else None


async def _from_a_lobby(call: Call, code: str, who: str, token: str) -> Waiting | Seated | None:
    lobby = await call.referee.find(LOBBIES, code)
    if lobby is None or not hmac.compare_digest(token, _token(lobby, who)):
        return None
    if lobby.state.game_id is None:
        return waiting if (waiting := Waiting(lobby, who)).is_valid(lobby) else None
    match = await call.referee.find(WEREWOLVES, lobby.state.game_id)
    return seated if match and (seated := Seated(match, who, 0)).is_valid(match) else None


def _handovers(state: State, who: str) -> int | None:
    if who == SCREEN:
        return 0
    return state.table.seating.handovers.count(state.ids.players.index(who)) if who in state.ids.players else None


def _token(match: Match[Any], who: str, handovers: int | None = 0) -> str:
    return f"{match.id}_{who}_{match.chance.token('pass', who, handovers or 0, digits=32)}"


def _seat_pass(call: Call, token: str, player: str, name: str) -> SeatPass:
    return SeatPass(token, f"{address_for_phones(call)}/play/werewolves/seat#{token}", player, name)
