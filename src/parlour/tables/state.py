"""A table's state, what can be done to it, and what its log holds."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Instant, Viewer
from parlour.core.remembered import remembered

Status: TypeAlias = Literal["open", "started", "closed"]


class Record(Struct, frozen=True, array_like=True):
    played: int = 0
    won: int = 0


def added(records: dict[str, Record], more: dict[str, Record]) -> dict[str, Record]:
    pairs = ((side, records.get(side, Record()), one) for side, one in more.items())
    return records | {side: Record(had.played + one.played, had.won + one.won) for side, had, one in pairs}


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    is_bot: bool = False
    wins: int = 0
    """In this evening's games before this one."""
    handovers: int = 0
    """The seat's token depends on it."""
    is_muted: bool = False
    messages: int = 0
    """In this game. It is shown to nobody, since it counts private ones too."""
    records: dict[str, Record] = {}
    """By side, in all the games before this one. A game without sides has one, with an empty name."""
    has_controls: bool = False
    """Whether its token can do at this table what the host's can."""
    claim: str | None = None
    """What the phone that claimed it after its last handover sent. Empty until one has."""

    def after(self, result: "Again") -> "Player":
        """With a game counted."""
        has_won, records = self.id in result.winners, self.records
        if (side := result.sides.get(self.id)) is not None:
            records = added(records, {side: Record(1, int(has_won))})
        return replace(self, wins=self.wins + has_won, records=records, messages=0)


class Table(Struct, frozen=True, dict=True):
    game: str
    max_seats: int
    closes_at: Instant | None
    """Set while it is open."""
    players: tuple[Player, ...] = ()
    arrivals: int = 0
    match_id: str | None = None
    """Of the game that is playing or has just ended. Its seats are in the order of `players`."""
    is_closed: bool = False
    games_before: int = 0
    changes: int = 0
    options: str = "{}"
    """Of the last game, as JSON, for a rematch. They can hold a secret, such as a hidden deck."""
    latecomers: tuple[Player, ...] = ()
    """They watch this game, and sit last in the next."""
    former: tuple[Player, ...] = ()
    """Those who have played and left. Whoever comes back under the same name has his record again."""
    is_kept: bool = False
    started_at: Instant = 0
    """Of the last game."""
    language: str = "en"
    """What its bots speak."""

    @property
    def everyone(self) -> tuple[Player, ...]:
        return (*self.players, *self.latecomers)

    @property
    def status(self) -> Status:
        return "closed" if self.is_closed else "started" if self.match_id else "open"

    def player(self, player_id: str) -> Player | None:
        return self._by_id().get(player_id)

    @remembered
    def _by_id(self) -> dict[str, Player]:
        return {player.id: player for player in self.everyone}


class Opening(Struct, frozen=True):
    game: str
    max_seats: int
    language: str = "en"


class Join(Struct, frozen=True, tag=True):
    name: str
    is_bot: bool = False


class Wait(Struct, frozen=True, tag=True):
    """Join once the game has started."""

    name: str


class Rename(Struct, frozen=True, tag=True):
    player: str
    name: str


class Remove(Struct, frozen=True, tag=True):
    player: str


class Arrange(Struct, frozen=True, tag=True):
    players: tuple[str, ...]


class Start(Struct, frozen=True, tag=True):
    match_id: str
    options: str = "{}"


class Reseat(Struct, frozen=True, tag=True):
    player: str
    to_bot: bool
    has_controls: bool = False


class Claim(Struct, frozen=True, tag=True):
    player: str
    nonce: str


class Keep(Struct, frozen=True, tag=True):
    is_kept: bool


class Mute(Struct, frozen=True, tag=True):
    player: str
    is_muted: bool


class Say(Struct, frozen=True, tag=True):
    channel: str
    text: str
    hearers: tuple[Viewer, ...]


class Again(Struct, frozen=True, tag=True):
    winners: tuple[str, ...]
    sides: dict[str, str] = {}
    """Of each player, unless the game was canceled."""


class Close(Struct, frozen=True, tag=True):
    pass


Action: TypeAlias = Join | Wait | Rename | Remove | Arrange | Start | Reseat | Claim | Keep | Mute | Say | Again | Close


class Move(Struct, frozen=True):
    action: Action
    after: int
    """The version of the table's game at the time, by which one stream puts the two logs in order."""


class Changed(Struct, frozen=True, tag=True):
    after: int = 0


class Started(Changed, frozen=True):
    match_id: str = ""
    players: tuple[str, ...] = ()


class Reopened(Changed, frozen=True):
    pass


class Said(Struct, frozen=True, tag=True):
    after: int
    channel: str
    player: str
    text: str


Fact: TypeAlias = Changed | Started | Reopened | Said
