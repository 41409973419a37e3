"""One training or competition."""

from collections.abc import AsyncIterator
from typing import Literal, TypeAlias

from parlour.client._http import Connection, segment
from parlour.client.capture._shapes import ActionResult, Field, MatchReport, Move, RoundReport, Score

Kind: TypeAlias = Literal["training", "competition"]


class Ground:
    """A client gives you one. It works for as long as that client is open."""

    def __init__(self, connection: Connection, kind: Kind, ground_id: str) -> None:
        self.kind, self.id = kind, ground_id
        self._connection, self._path = connection, f"/{kind}/{segment(ground_id)}"

    async def field(self, *, after: int = -1) -> Field:
        """Waits until play has started and the round is above `after`, or the game is over."""
        while True:
            field = await self._connection.get(Field, f"{self._path}/field?after={after}")
            if field.game_over or (field.players and field.round > after):
                return field

    async def rounds(self) -> AsyncIterator[Field]:
        """Each round as it opens, until the game is over. Those that pass while you are busy are skipped."""
        field = await self.field()
        while not field.game_over:
            yield field
            field = await self.field(after=field.round)

    async def act(self, player_id: str, move: Move, *, round: int) -> ActionResult:  # noqa: A002
        """Enters a move for this round. In any other it is `Refused`, with the status 409."""
        aim = f"/target/{segment(move.target)}" if move.target else ""
        path = f"{self._path}/user/{segment(player_id)}/action/{segment(move.action)}{aim}?round={round}"
        return await self._connection.ask(ActionResult, "POST", path)

    async def turn(self) -> None:
        """Resolves a training's round."""
        await self._connection.send("POST", f"{self._path}/turn")

    async def end(self) -> None:
        """Ends it early. A team that ends a running competition forfeits."""
        await self._connection.send("DELETE", self._path)

    async def score(self) -> Score:
        return await self._connection.get(Score, self._path)

    async def round_report(self, number: int) -> RoundReport:
        return await self._connection.get(RoundReport, f"{self._path}/round/{number}")

    async def report(self) -> MatchReport:
        return await self._connection.get(MatchReport, f"{self._path}/report")
