"""Finding the table in a path: for its host, or for anyone who knows its code."""

from functools import partial
from typing import Final, NamedTuple

from parlour.accounts import ACCOUNT, Account
from parlour.accounts.records import find_account
from parlour.tables.passes import seat_of, token_of
from parlour.tables.rules import TABLES
from parlour.tables.shapes import NewSeat
from parlour.tables.sitting import Sitting, no_table, path_code, sitting_at
from parlour.web import Call, Problem
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.strict_api import Guard

MOST_LISTED: Final = 500
WRONG_CODES: Final = per_minute(200, "wrong table codes")


class Hosting(NamedTuple):
    host: Account
    sitting: Sitting


async def own_table(call: Call, host: Account) -> Sitting | None:
    table = await call.referee.find(TABLES, path_code(call))
    return await sitting_at(call, table) if table and table.owner == host.id else None


async def own_tables(call: Call, host: Account) -> list[Sitting]:
    """Oldest first, without those that are closed or whose game this server lacks."""
    tables = await call.referee.matches(TABLES, owner=host.id, newest=MOST_LISTED)
    usable = [table for table in reversed(tables) if not table.state.is_closed and table.state.game in call.table_games]
    return [await sitting_at(call, table) for table in usable]


async def hosting(call: Call) -> Hosting:
    """Somebody else's table can't be told from one that doesn't exist, or a stranger could probe for codes."""
    host = await _host_behind_seat(call) if token_of(call.authorization[1]) else await ACCOUNT.identify(call)
    if (sitting := await own_table(call, host)) is None:
        raise Problem(404, "None of your tables has this code.", code="unknown-table")
    return Hosting(host, sitting)


async def _host_behind_seat(call: Call) -> Account:
    place = await seat_of(call)
    if place.player and place.player.has_controls and place.sitting.code == path_code(call):
        host = await call.referee.read(partial(find_account, account_id=str(place.sitting.table.owner)))
        if host:
            return host
    raise Problem(401, "This seat doesn't have the controls of this table.")


async def open_table_in_path(call: Call, *, can_wait: bool = False) -> Sitting:
    """Once an address has used up its misses, a hit is refused too."""
    call.limiter.spend(WRONG_CODES, call.address)
    table = await call.referee.find(TABLES, path_code(call))
    if table is None or table.state.is_closed or (table.state.status == "started" and not can_wait):
        raise no_table()
    call.limiter.refund(WRONG_CODES, call.address)
    return await sitting_at(call, table)


async def _table_to_join(call: Call) -> Sitting:
    return await open_table_in_path(call, can_wait=call.body(NewSeat).can_wait)


THE_HOST: Final = Guard(hosting, ACCOUNT.scheme, ACCOUNT.description)
WHOEVER_HAS_THE_CODE: Final = Guard(open_table_in_path)
A_NEWCOMER: Final = Guard(_table_to_join)
