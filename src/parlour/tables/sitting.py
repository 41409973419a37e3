"""A table with its game, as one request finds them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Literal

from parlour.core import phrase
from parlour.core.prompts import Channel, Outcome
from parlour.core.remembered import remembered
from parlour.core.table_game import TableGame
from parlour.referee import Match, Referee, Transaction
from parlour.referee.match import OutdatedState
from parlour.tables.rules import TABLES
from parlour.tables.state import Again, Player, Table
from parlour.web import Call, Problem

CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"  # no vowel, so no word
CODE_LENGTH: Final = 5

_OPEN_TO_ALL: Final = (Channel("all"),)


@dataclass(frozen=True)
class Sitting:
    table: Match[Table]
    game: TableGame[Any]
    match: Match[Any] | None
    """The game that is playing or has just ended."""

    @property
    def code(self) -> str:
        return self.table.id

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.state.players

    @cached_property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.match.state) if self.match else None

    @property
    def status(self) -> Literal["open", "playing", "over", "closed"]:
        if (status := self.table.state.status) != "started":
            return status
        return "playing" if self.match and not self.outcome else "over"

    @property
    def winners(self) -> tuple[str, ...]:
        """Their ids."""
        return tuple(player.id for player in self.players if self.outcome and player.name in self.outcome.winners)

    @property
    def is_canceled(self) -> bool:
        return self.match is not None and self.game.is_canceled(self.match.state)

    @property
    def result(self) -> Again:
        if self.outcome is None or self.is_canceled:
            return Again(())
        return Again(self.winners, {one.id: (self.outcome.sides or {}).get(one.name, "") for one in self.players})

    def place_of(self, player_id: str) -> int | None:
        """None for the table screen, and for a latecomer, who sees what it does."""
        return _places(self.table.state).get(player_id)

    def channels(self, place: int | None) -> list[Channel]:
        is_playing = self.match is not None and self.status == "playing"
        channels = self.game.channels(self.match.state, place) if self.match and is_playing else _OPEN_TO_ALL
        can_say = place is not None and self.status != "closed" and not self.players[place].is_muted
        return [Channel(channel.name, channel.can_say and can_say) for channel in channels]

    def may_say(self, player_id: str, channel: str) -> bool:
        return Channel(channel, can_say=True) in self.channels(self.place_of(player_id))

    def again_in(self, transaction: Transaction) -> "Sitting":
        """As it is now, held for the rest of the transaction."""
        if (table := transaction.find(TABLES, self.code)) is None:
            raise no_table()
        match_id, match = table.state.match_id, None
        with suppress(OutdatedState):
            match = transaction.find(self.game.rules, match_id) if match_id else None
        # Finding the game lets its clock run, and a bot may then have said something at the table.
        return Sitting(transaction.find(TABLES, self.code) or table, self.game, match)


@remembered
def _places(table: Table) -> dict[str, int]:
    return {player.id: place for place, player in enumerate(table.players)}


async def sitting_at(call: Call, table: Match[Table]) -> Sitting:
    game, match_id = game_called(call, table.state.game, status=404), table.state.match_id
    return Sitting(table, game, await find_game(call.referee, game, match_id))


async def find_game(referee: Referee, game: TableGame[Any], match_id: str | None) -> Match[Any] | None:
    """One that its rules can no longer read counts as gone, so that its table can play again or close."""
    with suppress(OutdatedState):
        return await referee.find(game.rules, match_id) if match_id else None
    return None


def game_called(call: Call, name: str, *, status: int) -> TableGame[Any]:
    if name not in call.table_games:
        cause = phrase("This server has no game called {name!r}: /games lists them.", name=name[:60])
        raise Problem(status, cause, code="unknown-game")
    return call.table_games[name]


def path_code(call: Call) -> str:
    """As people type it: in either case, with spaces or dashes."""
    code = re.sub(r"[\s-]", "", call.path["code"]).upper()
    return code if re.fullmatch(f"[A-Z]{{{CODE_LENGTH}}}", code) else ""


def no_table() -> Problem:
    return Problem(404, "No open table has this code: it is mistyped, or the game has started.", code="unknown-table")
