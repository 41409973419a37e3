"""The daily board, and leaderboards."""

import unicodedata
from datetime import date
from typing import Annotated, Final

from msgspec import UNSET, Meta, Struct, UnsetType
from sqlalchemy import insert

from parlour.accounts import Account, hold_account
from parlour.accounts.callers import token_holder
from parlour.accounts.records import new_account_id
from parlour.accounts.tokens import lasting_token
from parlour.core import Refusal, iso_time, phrase
from parlour.games.minesweeper import records
from parlour.games.minesweeper.api.answers import Minesweeper, Time, WrongTime
from parlour.games.minesweeper.api.base import (
    NEW_GAMES,
    PLAYER_TOKEN,
    api,
    found,
    game_id_in,
    new_game_id,
    refused,
    shown,
)
from parlour.games.minesweeper.api.solving import make_layout
from parlour.games.minesweeper.rules import MINESWEEPER, PRESETS, view_at
from parlour.games.minesweeper.rules.daily import DAILY_BOARD, DailyGame, date_of, day_of
from parlour.games.minesweeper.rules.game import check_ended
from parlour.referee import Transaction, current_time
from parlour.web import Call, Problem, Response, json_reply

_LONGEST_NICKNAME: Final = 20
BOARDS: Final = ("daily", *PRESETS, *(f"{preset}-no-guess" for preset in PRESETS))


class GuestToken(Struct):
    token: str


class Nickname(Struct, frozen=True):
    nickname: Annotated[str, Meta(min_length=1, description=f"1 to {_LONGEST_NICKNAME} characters, once trimmed.")]

    def cleaned(self) -> str:
        name = " ".join(unicodedata.normalize("NFC", self.nickname).split())
        if not (1 <= len(name) <= _LONGEST_NICKNAME and name.isprintable()):
            raise Problem(
                400, phrase("a nickname is 1 to {most} characters that can be printed", most=_LONGEST_NICKNAME)
            )
        return name


class DayQuery(Struct, frozen=True):
    day: Annotated[date, Meta(description="For the daily board. By default today, in UTC.")] | UnsetType = UNSET


class DailyQuery(Struct, frozen=True):
    ranked: Annotated[bool, Meta(description="False for a player who has seen the board under another account.")] = True


class Leader(Struct):
    rank: int
    nickname: str
    elapsed_ms: int
    bbbv: int
    clicks: int
    date_time: Time


class Leaderboard(Struct):
    """Each nickname's best time, the fastest first."""

    board: str
    leaders: list[Leader]
    day: date | UnsetType = UNSET
    place: Annotated[int, Meta(description="Of the nickname just entered, if it is listed.")] | UnsetType = UNSET


@api.route("POST", "/guests", answers={200: GuestToken})
async def become_guest(call: Call) -> Response:
    """Get a guest's token that lasts ten years. Any other account's token will do as well."""
    token = lasting_token(call.credentials, new_account_id())
    return await call.change(lambda _transaction: json_reply(GuestToken(token)))


@api.route("POST", "/daily", auth=(PLAYER_TOKEN,), query=DailyQuery, answers={200: Minesweeper}, errors=(400, 401))
async def play_daily(call: Call) -> Response:
    """Start today's board, with its opening shown and its clock running.

    Your first attempt is ranked. While it goes on, this returns it; after it, an unranked one.
    """
    player, query, day = await _player(call), call.query(DailyQuery), day_of(current_time())
    call.limiter.spend(NEW_GAMES, call.address)
    chance, game_id = call.credentials.chance("minesweeper daily"), new_game_id()
    first = chance.stream("opening", day).randrange(DAILY_BOARD.grid.size)
    layout = await make_layout(call, DAILY_BOARD, first, chance, day)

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


@api.route(
    "PUT",
    "/{id}/score",
    body=Nickname,
    example={"nickname": "Ana"},
    idempotent=False,
    answers={200: Leaderboard, 409: WrongTime},
    errors=(400, 404),
)
async def enter_score(call: Call) -> Response:
    """Put a ranked win on its leaderboard, with the time that the server took."""
    game_id, nickname = game_id_in(call), call.body(Nickname).cleaned()

    def work(transaction: Transaction) -> Response | tuple[str, date | None]:
        match = found(transaction.find(MINESWEEPER, game_id))
        try:
            check_ended(match.state)
        except Refusal as refusal:
            return refused(call, refusal, match)
        view, board = view_at(match.state, transaction.now), match.state.board
        if not (view.status == "won" and view.ranked and view.aftermath):
            raise Problem(400, "only a ranked game that was won has a score")
        name = "daily" if view.day else f"{board.preset}{'-no-guess' if board.no_guess else ''}"
        time, aftermath = view.elapsed_ms(transaction.now), view.aftermath
        score = records.Score(nickname, time, aftermath.bbbv, aftermath.clicks, view.updated_at)
        records.enter_score(transaction, game_id, _stored_name(name, view.day), score)
        return name, view.day

    entered = await call.referee.run(work, game_id)
    if isinstance(entered, Response):
        return entered
    table = await leaderboard(call, *entered)
    table.place = next((one.rank for one in table.leaders if one.nickname.casefold() == nickname.casefold()), UNSET)
    return json_reply(table)


@api.route(
    "GET",
    "/leaderboards/{board}",
    parameters={"board": Annotated[str, Meta(extra_json_schema={"enum": list(BOARDS)})]},
    query=DayQuery,
    answers={200: Leaderboard},
    errors=(400, 404),
)
async def read_leaderboard(call: Call) -> Response:
    """Read the 50 best times on a board."""
    board = named_board(call.path["board"])
    day = call.query(DayQuery).day or date_of(day_of(current_time()))
    return json_reply(await leaderboard(call, board, day if board == "daily" else None))


def named_board(name: str) -> str:
    if name not in BOARDS:
        raise Problem(404, phrase("no such leaderboard: there are {listed}", listed=", ".join(BOARDS)))
    return name


async def leaderboard(call: Call, board: str, day: date | None) -> Leaderboard:
    scores = await call.referee.look_up(records.leaders, _stored_name(board, day))
    leaders = [
        Leader(rank, score.nickname, score.elapsed_ms, score.bbbv, score.clicks, iso_time(score.won_at))
        for rank, score in enumerate(scores, 1)
    ]
    return Leaderboard(board, leaders, day or UNSET)


def _stored_name(board: str, day: date | None) -> str:
    return f"{board} {day}" if day else board


async def _player(call: Call) -> Account:
    if not call.authorization[1]:
        raise Problem(401, "send a token from POST /minesweepers/guests as `Authorization: Bearer <token>`")
    return await token_holder(call)
