"""Leaderboards."""

import unicodedata
from datetime import date
from typing import Annotated, Final

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.core import Refusal, iso_time, phrase
from parlour.games.minesweeper import scores
from parlour.games.minesweeper.api.answers import Time, WrongTime
from parlour.games.minesweeper.api.base import api, found, game_id_in, game_in, refused
from parlour.games.minesweeper.rules import MINESWEEPER, PRESETS, State
from parlour.games.minesweeper.rules.daily import date_of, day_of, day_on
from parlour.games.minesweeper.rules.game import check_ended
from parlour.referee import Match, Transaction, current_time
from parlour.web import Call, Problem, Response, json_reply

_LONGEST_NICKNAME: Final = 20
BOARDS: Final = ("daily", *PRESETS, *(f"{preset}-no-guess" for preset in PRESETS))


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


class Leader(Struct):
    rank: int
    nickname: str
    elapsed_ms: int
    bbbv: int
    clicks: int
    date_time: Time


class Leaderboard(Struct):
    """Each player's best time, the fastest first. A nickname is empty until its player gives one."""

    board: str
    leaders: list[Leader]
    day: date | UnsetType = UNSET
    place: Annotated[int, Meta(description="Of this game's player, if listed.")] | UnsetType = UNSET
    nickname: Annotated[str, Meta(description="Under which this game is entered, if it is.")] | UnsetType = UNSET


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
    """Put a ranked win on its leaderboard under this nickname, with the time that the server took."""
    game_id, nickname = game_id_in(call), call.body(Nickname).cleaned()

    def work(transaction: Transaction) -> Response | None:
        match = found(transaction.find(MINESWEEPER, game_id))
        if (refusal := _unless_ranked_win(call, match)) is None:
            scores.enter_score(transaction, match, nickname)
        return refusal

    return await call.referee.run(work, game_id) or await read_score(call)


@api.route("GET", "/{id}/score", answers={200: Leaderboard, 409: WrongTime}, errors=(400, 404))
async def read_score(call: Call) -> Response:
    """Read a ranked win's leaderboard, with its player's nickname and place."""
    match = await game_in(call)
    if refusal := _unless_ranked_win(call, match):
        return refusal
    own = await call.referee.read(lambda connection: scores.score_of(connection, match.id))
    return json_reply(await leaderboard(call, str(match.state.board_name), match.state.day, own))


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
    asked = call.query(DayQuery).day
    day = day_on(asked) if asked else day_of(current_time())
    return json_reply(await leaderboard(call, board, day if board == "daily" else None))


def named_board(name: str) -> str:
    if name not in BOARDS:
        raise Problem(404, phrase("no such leaderboard: there are {listed}", listed=", ".join(BOARDS)))
    return name


async def leaderboard(call: Call, board: str, day: int | None, own: scores.Score | None = None) -> Leaderboard:
    best = list(enumerate(await call.referee.look_up(scores.leaders, board, day), 1))
    leaders = [
        Leader(rank, score.nickname, score.elapsed_ms, score.bbbv, score.clicks, iso_time(score.won_at))
        for rank, score in best
    ]
    table = Leaderboard(board, leaders, UNSET if day is None else date_of(day))
    if own:
        table.nickname = own.nickname
        table.place = next((rank for rank, score in best if score.holder == own.holder), UNSET)
    return table


def _unless_ranked_win(call: Call, match: Match[State]) -> Response | None:
    try:
        check_ended(match.state)
    except Refusal as refusal:
        return refused(call, refusal, match)
    if not (match.state.ending == "won" and match.state.is_ranked):
        raise Problem(400, "only a ranked game that was won has a score")
    return None
