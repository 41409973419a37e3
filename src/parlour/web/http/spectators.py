"""Watching a match that has no table. A spectator's key opens what everyone may know of it, and nothing else."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from parlour.referee import Match
from parlour.web.http.streams import Channel

if TYPE_CHECKING:
    from parlour.web.http.call import Call

State = TypeVar("State")


@dataclass(frozen=True, kw_only=True)
class Spectators(Generic[State]):
    """How one game is watched, through `/screen` and through its own routes."""

    game: str
    find: "Callable[[Call, str], Awaitable[Match[State] | None]]"
    """The match that a key opens. It is given any text, such as another game's key."""
    status: Callable[[State], Literal["open", "playing", "over"]]
    view: "Callable[[Call, Match[State]], Awaitable[object]]"
    channel: Channel[State]

    @cached_property
    def screen_channel(self) -> Channel[State]:
        """The same events, in the form that a table's stream gives to those of its game."""
        return Channel(lambda match, fact: {"type": "game", "fact": self.channel.render(match, fact)})
