"""The daily board, and the guests who play it."""

from datetime import date
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from sqlalchemy import insert

from parlour.accounts import hold_account
from parlour.accounts.records import new_account_id
from parlour.accounts.tokens import lasting_token
from parlour.games.minesweeper import records
from parlour.games.minesweeper.api.answers import Minesweeper
from parlour.games.minesweeper.api.base import NEW_GAMES, PLAYER_TOKEN, api, new_game_id, player_in, shown
from parlour.games.minesweeper.api.own_games import ListedGame, listed
from parlour.games.minesweeper.api.solving import make_layout
from parlour.games.minesweeper.results import result_of
from parlour.games.minesweeper.rules import MINESWEEPER
from parlour.games.minesweeper.rules.daily import DAILY_BOARD, DailyGame, date_of, day_of
from parlour.referee import Transaction, current_time
from parlour.web import Call, Response, json_reply


class GuestToken(Struct):
    token: str


class DailyQuery(Struct, frozen=True):
    ranked: Annotated[bool, Meta(description="False for a player who has seen the board under another account.")] = True


class Attempts(Struct):
    """This account's first attempt at today's board, and its latest at an earlier one."""

    day: date
    today: ListedGame | UnsetType = UNSET
    earlier: ListedGame | UnsetType = UNSET


@api.route("POST", "/guests", answers={200: GuestToken})
async def become_guest(call: Call) -> Response:
    """Get a guest's token that lasts ten years. Any other account's token will do as well."""
    token = lasting_token(call.credentials, new_account_id())
    return await call.change(lambda _transaction: json_reply(GuestToken(token)))


@api.route("GET", "/daily", auth=(PLAYER_TOKEN,), answers={200: Attempts}, errors=(401,))
async def read_attempts(call: Call) -> Response:
    """Learn whether you have tried today's board, and find the one before."""
    player, attempts = await player_in(call), Attempts(date_of(day_of(current_time())))
    for match_id in await call.referee.read(lambda connection: records.last_attempts(connection, player.id, 2)):
        if match := await call.referee.find(MINESWEEPER, match_id):
            game = listed(result_of(match))
            if game.day == attempts.day:
                attempts.today = game
            else:
                attempts.earlier = attempts.earlier or game
    return json_reply(attempts)


@api.route("POST", "/daily", auth=(PLAYER_TOKEN,), query=DailyQuery, answers={200: Minesweeper}, errors=(400, 401))
async def play_daily(call: Call) -> Response:
    """Start today's board, with its opening shown and its clock running.

    Your first attempt is ranked. While it goes on, this returns it; after it, an unranked one.
    """
    player, query, day = await player_in(call), call.query(DailyQuery), day_of(current_time())
    call.limiter.spend(NEW_GAMES, call.address)
    chance, game_id = call.credentials.chance("minesweeper daily"), new_game_id()
    first = chance.stream("opening", day).randrange(DAILY_BOARD.grid.size)
    layout = await make_layout(call, DAILY_BOARD, first, chance.stream("no-guess", day))

    def work(transaction: Transaction) -> Response:
        hold_account(transaction, player)
        tried = records.first_attempt(transaction, date_of(day).isoformat(), player.id)
        if tried and (earlier := transaction.find(MINESWEEPER, tried)) and earlier.state.ending is None:
            return json_reply(shown(earlier))
        daily = DailyGame(day, layout, first, is_first_attempt=query.ranked and not tried)
        match = transaction.open(MINESWEEPER, game_id, daily, owner=player.id)
        if daily.is_first_attempt:
            attempt = {"day": date_of(day).isoformat(), "player": player.id, "match_id": game_id}
            transaction.execute(insert(records.first_attempts).values(attempt))
        return json_reply(shown(match))

    return await call.change(work)
