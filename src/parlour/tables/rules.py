"""A table is a small match of its own, which outlasts its games. What is said at it is in its log."""

from enum import Enum, auto
from typing import Final

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer, phrase
from parlour.tables.names import likeness
from parlour.tables.state import (
    Action,
    Again,
    Arrange,
    Changed,
    Claim,
    Close,
    Fact,
    Join,
    Keep,
    Move,
    Mute,
    Opening,
    Player,
    Remove,
    Rename,
    Reopened,
    Reseat,
    Said,
    Say,
    Start,
    Started,
    Status,
    Table,
    Wait,
    added,
)

OPEN_FOR_MS: Final = 12 * 3_600_000
KEPT_FOR_MS: Final = 30 * 24 * 3_600_000
EVENING_MS: Final = 12 * 3_600_000
"""A game that starts this long after the last one begins a new evening, with a new score."""
MOST_FORMER_PLAYERS: Final = 100
ID_DIGITS: Final = 24
MOST_MESSAGES: Final = 2_000
MOST_CHANGES: Final = 100_000


class Reason(Enum):
    NAME_TAKEN = auto()
    TABLE_FULL = auto()
    TABLE_NOT_OPEN = auto()
    TOO_MANY_CHANGES = auto()
    TOO_MANY_MESSAGES = auto()


class Tables(MatchRules[Opening, Table, Move, Fact, Table]):
    """Its viewers are the players' ids, the host and the table screen. Each game is a chapter of its log."""

    name = "table"
    format = 1
    state_type = Table
    fact_type = Fact

    def setup(self, config: Opening, now: Instant, chance: Chance) -> Step[Table, Fact]:
        return Step(Table(config.game, config.max_seats, now + OPEN_FOR_MS, language=config.language), chapter=0)

    def apply(self, state: Table, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[Table, Fact]:
        action = move.action
        if state.is_closed or (state.status == "started" and _changes_seats(state, action)):
            cause = phrase("The table is {status}, so its seats can't change.", status=state.status)
            raise Refusal(Reason.TABLE_NOT_OPEN, cause)
        if isinstance(action, Say):
            said = Said(move.after, action.channel, actor, action.text)
            return Step(_counting_a_message(state, actor), (Event(action.hearers, said),), chapter=state.games_before)
        if state.changes >= MOST_CHANGES and not isinstance(action, Again | Close):
            raise Refusal(Reason.TOO_MANY_CHANGES, too_many_changes())
        after = _changed(replace(state, changes=state.changes + 1), action, now, chance)
        return Step(after, (Event(EVERYONE, _fact_of(move, after)),), chapter=after.games_before)

    def view(self, state: Table, viewer: Viewer) -> Table:
        return replace(state, options="{}", players=_in_public(state.players), latecomers=_in_public(state.latecomers))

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
        return replace(state, closes_at=min(max(state.closes_at, now + 1), now + _open_for(state)))


def too_many_changes() -> str:
    return phrase("A game or a table takes at most {most:,} changes: end it and start anew.", most=MOST_CHANGES)


def _changes_seats(table: Table, action: Action) -> bool:
    if isinstance(action, Remove | Rename):
        return not any(one.id == action.player for one in table.latecomers)
    return isinstance(action, Join | Arrange | Start)


def _in_public(players: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(replace(player, messages=0, claim=None) for player in players)


def _open_for(table: Table) -> int:
    return KEPT_FOR_MS if table.is_kept else OPEN_FOR_MS


def _changed(table: Table, action: Action, now: Instant, chance: Chance) -> Table:
    match action:
        case Join() | Wait():
            return _join(table, action, chance)
        case Rename():
            _check_name_is_free(table, action.name, but_for=action.player)
            return _recognising(_with(table, action.player, name=action.name), action.player)
        case Remove():
            return _without(table, action.player)
        case Arrange():
            # Whoever is not named, having joined meanwhile, sits last.
            places = {player: place for place, player in enumerate(action.players)}
            seated = sorted(table.players, key=lambda one: places.get(one.id, len(action.players)))
            return replace(table, players=tuple(seated))
        case Reseat() | Claim() | Mute() if player := table.player(action.player):
            return _seat_changed(table, player, action)
        case Start() | Again() | Keep() | Close():
            return _opened_or_closed(table, action, now)
    return table


def _seat_changed(table: Table, player: Player, action: Reseat | Claim | Mute) -> Table:
    if isinstance(action, Mute):
        return _with(table, player.id, is_muted=action.is_muted)
    table = _with(table, player.id, handovers=player.handovers + 1)
    if isinstance(action, Claim):
        return _with(table, player.id, claim=action.nonce)
    return _with(table, player.id, is_bot=action.to_bot, has_controls=action.has_controls, claim="")


def _opened_or_closed(table: Table, action: Start | Again | Keep | Close, now: Instant) -> Table:
    match action:
        case Start():
            if table.started_at and now - table.started_at > EVENING_MS:
                players, former = (
                    tuple(replace(one, wins=0) for one in some) for some in (table.players, table.former)
                )
                table = replace(table, players=players, former=former)
            return replace(table, closes_at=None, match_id=action.match_id, options=action.options, started_at=now)
        case Again():
            players = (*(one.after(action) for one in table.players), *table.latecomers)
            reopened = replace(table, closes_at=now + _open_for(table), match_id=None, changes=0)
            return replace(reopened, players=players, latecomers=(), games_before=table.games_before + 1)
        case Keep():
            table = replace(table, is_kept=action.is_kept)
            return replace(table, closes_at=table.closes_at and now + _open_for(table))
        case Close():
            return replace(table, closes_at=None, is_closed=True)


def _fact_of(move: Move, table: Table) -> Fact:
    if isinstance(move.action, Start):
        return Started(move.after, move.action.match_id, tuple(player.id for player in table.players))
    return Reopened(move.after) if isinstance(move.action, Again) else Changed(move.after)


def _join(table: Table, action: Join | Wait, chance: Chance) -> Table:
    if len(table.everyone) >= table.max_seats:
        raise Refusal(Reason.TABLE_FULL, phrase("The table is full: it has {most} players.", most=table.max_seats))
    _check_name_is_free(table, action.name)
    is_bot = isinstance(action, Join) and action.is_bot
    player = Player(chance.token("guest", table.arrivals, digits=ID_DIGITS), action.name, is_bot)
    table = replace(table, arrivals=table.arrivals + 1)
    if table.status == "open":
        return _recognising(replace(table, players=(*table.players, player)), player.id)
    return _recognising(replace(table, latecomers=(*table.latecomers, player)), player.id)


def _recognising(table: Table, player_id: str) -> Table:
    """A person who takes the name of one who has left gets that record, added to his own."""
    if (player := table.player(player_id)) is None or player.is_bot:
        return table
    earlier = next((one for one in table.former if likeness(one.name) == likeness(player.name)), None)
    if earlier is None:
        return table
    table = replace(table, former=tuple(one for one in table.former if one is not earlier))
    return _with(table, player_id, wins=player.wins + earlier.wins, records=added(player.records, earlier.records))


def _without(table: Table, player_id: str) -> Table:
    """Someone who left in mid-game is remembered too, though a bot has had his seat since."""
    leaving = (one for one in table.everyone if one.id == player_id)
    remembered = [one for one in leaving if one.records and (one.handovers or not one.is_bot)]
    return replace(
        table,
        players=tuple(one for one in table.players if one.id != player_id),
        latecomers=tuple(one for one in table.latecomers if one.id != player_id),
        former=(*table.former, *_in_public(tuple(remembered)))[-MOST_FORMER_PLAYERS:],
    )


def _check_name_is_free(table: Table, name: str, but_for: str | None = None) -> None:
    if likeness(name) in (likeness(player.name) for player in table.everyone if player.id != but_for):
        raise Refusal(Reason.NAME_TAKEN, phrase("Someone at this table is already called {name}.", name=name))


def _counting_a_message(table: Table, speaker: str) -> Table:
    count = player.messages if (player := table.player(speaker)) else 0
    if count >= MOST_MESSAGES:
        cause = phrase("A seat can say at most {most:,} things in one game.", most=MOST_MESSAGES)
        raise Refusal(Reason.TOO_MANY_MESSAGES, cause)
    return _with(table, speaker, messages=count + 1)


def _with(table: Table, player_id: str, **fields: object) -> Table:
    players, latecomers = (
        tuple(replace(one, **fields) if one.id == player_id else one for one in some)
        for some in (table.players, table.latecomers)
    )
    return replace(table, players=players, latecomers=latecomers)


TABLES: Final = Tables()
