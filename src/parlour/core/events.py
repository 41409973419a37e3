"""What happened, and who may know."""

from typing import Final, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

Viewer: TypeAlias = str
"""Someone who looks at a match or moves in it. Each game names its own: "master", "team-a"."""

Audience: TypeAlias = tuple[Viewer, ...] | Literal["everyone"]

SPECTATOR: Final[Viewer] = "spectator"
EVERYONE: Final = "everyone"

Fact_co = TypeVar("Fact_co", covariant=True)


class Event(Struct, Generic[Fact_co], frozen=True):
    """A fact and its audience. There is no default audience: a secret can't leak by omission."""

    audience: Audience
    fact: Fact_co

    def reaches(self, viewer: Viewer) -> bool:
        return self.audience == EVERYONE or viewer in self.audience
