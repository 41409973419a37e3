"""A table is a small match of its own, which outlasts its games. What is said at it is in its log."""

from enum import Enum, auto
from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer, phrase
from parlour.tables.names import likeness

OPEN_FOR_MS: Final = 12 * 3_600_000
ID_DIGITS: Final = 24
MOST_MESSAGES: Final = 2_000
MOST_CHANGES: Final = 100_000

Status: TypeAlias = Literal["open", "started", "closed"]


class Reason(Enum):
    NAME_TAKEN = auto()
    TABLE_FULL = auto()
    TABLE_NOT_OPEN = auto()
    TOO_MANY_CHANGES = auto()
    TOO_MANY_MESSAGES = auto()


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    is_bot: bool = False
    wins: int = 0
    """In the games before this one."""
    handovers: int = 0
    """The seat's token depends on it."""
    is_muted: bool = False
    messages: int = 0
    """In this game. It is shown to nobody, since it counts private ones too."""


class Table(Struct, frozen=True):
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

    @property
    def status(self) -> Status:
        return "closed" if self.is_closed else "started" if self.match_id else "open"

    def player(self, player_id: str) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)


class Opening(Struct, frozen=True):
    game: str
    max_seats: int


class Join(Struct, frozen=True, tag=True):
    name: str
    is_bot: bool = False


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


class Mute(Struct, frozen=True, tag=True):
    player: str
    is_muted: bool


class Say(Struct, frozen=True, tag=True):
    channel: str
    text: str
    hearers: tuple[Viewer, ...]


class Again(Struct, frozen=True, tag=True):
    winners: tuple[str, ...]


class Close(Struct, frozen=True, tag=True):
    pass


Action: TypeAlias = Join | Rename | Remove | Arrange | Start | Reseat | Mute | Say | Again | Close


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


class Tables(MatchRules[Opening, Table, Move, Fact, Table]):
    """Its viewers are the players' ids, the host and the table screen. Each game is a chapter of its log."""

    name = "table"
    format = 1
    state_type = Table
    fact_type = Fact

    def setup(self, config: Opening, now: Instant, chance: Chance) -> Step[Table, Fact]:
        return Step(Table(config.game, config.max_seats, now + OPEN_FOR_MS), chapter=0)

    def apply(self, state: Table, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[Table, Fact]:
        action = move.action
        if state.status != "open" and (state.is_closed or not isinstance(action, Reseat | Mute | Say | Again | Close)):
            cause = phrase("The table is {status}, so its seats can't change.", status=state.status)
            raise Refusal(Reason.TABLE_NOT_OPEN, cause)
        if isinstance(action, Say):
            said = Said(move.after, action.channel, actor, action.text)
            return Step(_counting_a_message(state, actor), (Event(action.hearers, said),), chapter=state.games_before)
        if state.changes >= MOST_CHANGES and not isinstance(action, Again | Close):
            cause = phrase(
                "A game or a table takes at most {most:,} changes: end it and start anew.", most=MOST_CHANGES
            )
            raise Refusal(Reason.TOO_MANY_CHANGES, cause)
        after = _changed(replace(state, changes=state.changes + 1), action, now, chance)
        return Step(after, (Event(EVERYONE, _fact_of(move, after)),), chapter=after.games_before)

    def view(self, state: Table, viewer: Viewer) -> Table:
        return replace(state, options="{}", players=tuple(replace(player, messages=0) for player in state.players))

    def status(self, state: Table) -> Status:
        return state.status

    def deadline(self, state: Table) -> Instant | None:
        return state.closes_at

    def expire(self, state: Table, now: Instant, chance: Chance) -> Step[Table, Fact]:
        closed = replace(state, closes_at=None, is_closed=True)
        return Step(closed, (Event(EVERYONE, Changed()),), chapter=state.games_before)

    def resume(self, state: Table, now: Instant) -> Table:
        """Its time is not given again, or a forgotten code would stay open on a server that restarts daily."""
        if state.closes_at is None:
            return state
        return replace(state, closes_at=min(max(state.closes_at, now + 1), now + OPEN_FOR_MS))


def _changed(table: Table, action: Action, now: Instant, chance: Chance) -> Table:
    match action:
        case Join():
            return _join(table, action, chance)
        case Rename():
            _check_name_is_free(table, action.name, but_for=action.player)
            return _with(table, action.player, name=action.name)
        case Remove():
            return replace(table, players=tuple(one for one in table.players if one.id != action.player))
        case Arrange():
            # Whoever is not named, having joined meanwhile, sits last.
            places = {player: place for place, player in enumerate(action.players)}
            seated = sorted(table.players, key=lambda one: places.get(one.id, len(action.players)))
            return replace(table, players=tuple(seated))
        case Start():
            return replace(table, closes_at=None, match_id=action.match_id, options=action.options)
        case Reseat() if player := table.player(action.player):
            return _with(table, player.id, is_bot=action.to_bot, handovers=player.handovers + 1)
        case Mute():
            return _with(table, action.player, is_muted=action.is_muted)
        case Again():
            players = tuple(
                replace(one, wins=one.wins + (one.id in action.winners), messages=0) for one in table.players
            )
            reopened = replace(table, closes_at=now + OPEN_FOR_MS, match_id=None, changes=0)
            return replace(reopened, players=players, games_before=table.games_before + 1)
        case Close():
            return replace(table, closes_at=None, is_closed=True)
    return table


def _fact_of(move: Move, table: Table) -> Fact:
    if isinstance(move.action, Start):
        return Started(move.after, move.action.match_id, tuple(player.id for player in table.players))
    return Reopened(move.after) if isinstance(move.action, Again) else Changed(move.after)


def _join(table: Table, action: Join, chance: Chance) -> Table:
    if len(table.players) >= table.max_seats:
        raise Refusal(Reason.TABLE_FULL, phrase("The table is full: it has {most} players.", most=table.max_seats))
    _check_name_is_free(table, action.name)
    player = Player(chance.token("guest", table.arrivals, digits=ID_DIGITS), action.name, action.is_bot)
    return replace(table, players=(*table.players, player), arrivals=table.arrivals + 1)


def _check_name_is_free(table: Table, name: str, but_for: str | None = None) -> None:
    if likeness(name) in (likeness(player.name) for player in table.players if player.id != but_for):
        raise Refusal(Reason.NAME_TAKEN, phrase("Someone at this table is already called {name}.", name=name))


def _counting_a_message(table: Table, speaker: str) -> Table:
    count = player.messages if (player := table.player(speaker)) else 0
    if count >= MOST_MESSAGES:
        cause = phrase("A seat can say at most {most:,} things in one game.", most=MOST_MESSAGES)
        raise Refusal(Reason.TOO_MANY_MESSAGES, cause)
    return _with(table, speaker, messages=count + 1)


def _with(table: Table, player_id: str, **fields: object) -> Table:
    return replace(
        table, players=tuple(replace(one, **fields) if one.id == player_id else one for one in table.players)
    )


TABLES: Final = Tables()
