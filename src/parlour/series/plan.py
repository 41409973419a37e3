"""Which games a series has, and who sits where in each."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from parlour.core.prompts import Seat
from parlour.tables.names import free_bot_name


class Plan(Struct, frozen=True):
    """All that its results depend on. Each deal is played once for each agent, with the agents moved on one seat."""

    game: str
    agents: tuple[str, ...]
    seats: int
    options: dict[str, Any]
    seed: int
    turns: int
    seconds: float
    role: str | None = None
    """If it is set, each agent in turn has every seat with this role, and `others` has the rest."""
    others: str = "bot"

    def deal_of(self, game: int) -> int:
        return game // len(self.agents)

    def seed_of(self, game: int) -> str:
        return f"{self.seed} {self.deal_of(game)}"

    def lineup(self, game: int, roles: Sequence[str]) -> list[int | None]:
        """For each seat the place of its agent in `agents`, or None for `others`."""
        if self.role:
            return [game % len(self.agents) if role == self.role else None for role in roles]
        return [(place + game) % len(self.agents) for place in range(self.seats)]

    def names(self) -> list[Seat]:
        """They don't tell which agent has a seat."""
        names: list[Seat] = []
        while len(names) < self.seats:
            names.append(free_bot_name(names))
        return names


class SeatResult(Struct, frozen=True, omit_defaults=True):
    agent: int
    has_won: bool
    side: str | None = None
    role: str | None = None
    moves: int = 0
    faults: dict[str, int] = {}
    first_faults: dict[str, str] = {}
    input_tokens: int = 0
    output_tokens: int = 0


class GameResult(Struct, frozen=True):
    number: int
    seats: list[SeatResult]

    @property
    def had_an_agent_down(self) -> bool:
        """Whether one gave no answer at all, as with a wrong key. A series that goes on plays such a game again."""
        asked = [seat for seat in self.seats if seat.moves]
        answered = [one for one in asked if one.moves > one.faults.get("errors", 0) + one.faults.get("timeouts", 0)]
        return {seat.agent for seat in asked} != {seat.agent for seat in answered}
