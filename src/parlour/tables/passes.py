"""The tokens of seats and table screens.

A token is `<where>_<who>_<proof>`: a match's id, such as a table's code; a player's id or "screen"; and a draw from
that match's secret seed. So none is stored, and a handover ends the old one by counting.
"""

import hmac
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, NamedTuple

from sqlalchemy import select

from parlour.core import SPECTATOR, Chance, Viewer
from parlour.referee import Match, Transaction
from parlour.storage.tables import matches
from parlour.tables.rules import ID_DIGITS, TABLES
from parlour.tables.shapes import SeatClaim
from parlour.tables.sitting import CODE_LENGTH, Sitting, find_game, sitting_at
from parlour.tables.state import Player, Table
from parlour.web import Call, Problem
from parlour.web.http.network import address_for_phones
from parlour.web.http.strict_api import Guard

SCREEN: Final = "screen"

_ID: Final = f"[0-9a-f]{{{ID_DIGITS}}}"
_TOKEN: Final = re.compile(f"({_ID}|[A-Z]{{{CODE_LENGTH}}})_({_ID}|{SCREEN})_[0-9a-f]{{32}}")


class Token(NamedTuple):
    text: str
    where: str
    who: str

    def opens(self, match: Match[Any], handovers: int | None) -> bool:
        """`handovers` is None where the match has no such seat."""
        return handovers is not None and hmac.compare_digest(self.text, token_for(match, self.who, handovers))


def token_for(match: Match[Any], who: str, handovers: int = 0) -> str:
    return f"{match.id}_{who}_{_proof(match.chance, who, handovers)}"


@lru_cache(maxsize=8192)  # every request of a seat asks for it
def _proof(chance: Chance, who: str, handovers: int) -> str:
    return chance.token("pass", who, handovers, digits=32)


def token_of(text: str) -> Token | None:
    return Token(text, parts[1], parts[2]) if (parts := _TOKEN.fullmatch(text)) else None


def token_in(call: Call) -> Token:
    scheme, text = call.authorization
    if scheme != "bearer" or not (token := token_of(text)):
        raise Problem(401, "Send a seat's or a screen's token as `Authorization: Bearer <token>`.")
    return token


def table_token(table: Match[Table], who: str) -> str:
    return token_for(table, who, _handovers(table.state, who) or 0)


def link_for(call: Call, game: str, token: str) -> str:
    """The token is after the #, which a browser never sends."""
    return f"{address_for_phones(call)}/play/{game}/{'screen' if f'_{SCREEN}_' in token else 'seat'}#{token}"


def join_url(call: Call, table: Match[Table]) -> str:
    return f"{address_for_phones(call)}/play/{table.state.game}/join/{table.id}"


@dataclass(frozen=True)
class Place:
    """A seat at a table, or its screen."""

    sitting: Sitting
    token: Token

    @property
    def who(self) -> str:
        return self.token.who

    @property
    def number(self) -> int | None:
        """From 0, or None for the screen."""
        return self.sitting.place_of(self.who)

    @property
    def viewer(self) -> Viewer:
        """In the table's own log."""
        return SPECTATOR if self.who == SCREEN else self.who

    @property
    def player(self) -> Player | None:
        return self.sitting.table.state.player(self.who)

    def is_valid(self, table: Match[Table]) -> bool:
        return self.token.opens(table, _handovers(table.state, self.who))

    def again_in(self, transaction: Transaction) -> "Place":
        sitting = self.sitting.again_in(transaction)
        if not self.is_valid(sitting.table):
            raise no_seat()
        return Place(sitting, self.token)


async def place_of(call: Call) -> Place:
    token = token_in(call)
    if len(token.where) != CODE_LENGTH:
        token = await _exchanged(call, token)
    table = await call.referee.find(TABLES, token.where)
    if table is None or not token.opens(table, _handovers(table.state, token.who)):
        raise no_seat()
    return Place(await sitting_at(call, table), token)


async def seat_of(call: Call) -> Place:
    if (place := await place_of(call)).who == SCREEN:
        raise not_a_seat()
    return place


async def seat_to_claim(call: Call) -> Place:
    """A claim ends its token, so its retry is known by the token before and the same nonce."""
    token = token_in(call)
    table = await call.referee.find(TABLES, token.where)
    player = table.state.player(token.who) if table else None
    if table and player and player.claim and token.opens(table, player.handovers - 1):
        if not hmac.compare_digest(player.claim.encode(), call.body(SeatClaim).nonce.encode()):
            raise no_seat()
        return Place(await sitting_at(call, table), token._replace(text=table_token(table, player.id)))
    return await seat_of(call)


SEAT: Final = Guard(seat_of, "seat", "A seat's token.")
SEAT_TO_CLAIM: Final = Guard(seat_to_claim, SEAT.scheme, SEAT.description)
SEAT_OR_SCREEN: Final = Guard(place_of, "screen", "The table screen's token, or a seat's.")


def no_seat() -> Problem:
    return Problem(401, "This token has no seat: it is wrong, or the seat was handed over or taken away.")


def not_a_seat() -> Problem:
    return Problem(401, "This takes a seat's token, not the table screen's.")


async def _exchanged(call: Call, token: Token) -> Token:
    """Release 0.1.0 drew a handed-over seat's token from the game's seed. It is as good as that seat's at the table."""
    query = select(matches.c.game, matches.c.parent).where(matches.c.id == token.where, matches.c.parent.is_not(None))
    row = await call.referee.read(lambda connection: connection.execute(query).first())
    if row and (game := call.table_games.get(row.game)):
        match, table = await find_game(call.referee, game, token.where), await call.referee.find(TABLES, row.parent)
        if match and table and token.opens(match, _handovers(table.state, token.who)):
            return Token(table_token(table, token.who), table.id, token.who)
    raise no_seat()


def _handovers(table: Table, who: str) -> int | None:
    if who == SCREEN:
        return 0
    return player.handovers if (player := table.player(who)) else None
