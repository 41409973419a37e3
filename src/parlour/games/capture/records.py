"""What outlives a ground: teams and their players."""

from collections.abc import Callable, Iterator
from typing import Any, Final, TypeAlias

from msgspec import Struct
from sqlalchemy import (
    Column,
    Connection,
    CursorResult,
    Executable,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
    bindparam,
    select,
    union_all,
)

from parlour.games.capture.rules import GAMES, Entrant, Ground, PlayerId, Status, TeamId
from parlour.referee import Match, Transaction
from parlour.storage import metadata
from parlour.storage.tables import matches

teams = Table(
    "ctc_teams",
    metadata,
    Column("number", Integer, primary_key=True),  # the order of creation
    Column("id", String, nullable=False, unique=True),
    Column("name", String, nullable=False, unique=True),
    Column("token_digest", LargeBinary, nullable=False, unique=True),
    Column("token_salt", LargeBinary),  # of a token that the server made
)

players = Table(
    "ctc_players",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("team_id", ForeignKey("ctc_teams.id", ondelete="CASCADE"), nullable=False),
    Column("name", String, nullable=False),
    UniqueConstraint("team_id", "name"),
)

# A ground's host is the owner of its match. This finds the grounds that a team joined.
challengers = Table(
    "ctc_challengers",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("team_id", ForeignKey("ctc_teams.id", ondelete="CASCADE"), nullable=False),
    Index("ctc_challengers_by_team", "team_id"),
)

_Execute: TypeAlias = Callable[[Executable, dict[str, object]], CursorResult[*tuple[Any, ...]]]

# Built once, since that costs more than running them.
_TEAM_WITH_ID: Final = select(teams.c.id, teams.c.name).where(teams.c.id == bindparam("key"))
_TEAM_WITH_TOKEN: Final = select(teams.c.id, teams.c.name).where(teams.c.token_digest == bindparam("key"))
_HELD_TEAM: Final = _TEAM_WITH_ID.with_for_update()
_PLAYERS: Final = select(players.c.id, players.c.name, teams.c.id, teams.c.name).join_from(players, teams)
_PLAYERS_OF_TEAM: Final = _PLAYERS.where(players.c.team_id == bindparam("key")).order_by(players.c.number)


class PlayerRecord(Struct, frozen=True):
    id: PlayerId
    name: str
    team_id: TeamId
    team_name: str


class TeamRecord(Struct, frozen=True):
    id: TeamId
    name: str
    players: tuple[PlayerRecord, ...]

    @property
    def player_ids(self) -> tuple[PlayerId, ...]:
        return tuple(player.id for player in self.players)

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.name, self.player_ids)


def team_names(connection: Connection) -> dict[TeamId, str]:
    """Oldest first."""
    return {
        team.id: team.name for team in connection.execute(select(teams.c.id, teams.c.name).order_by(teams.c.number))
    }


def team_with_id(connection: Connection, team_id: TeamId) -> TeamRecord | None:
    return _team(connection.execute, _TEAM_WITH_ID, team_id)


def team_with_token(connection: Connection, digest: bytes) -> TeamRecord | None:
    return _team(connection.execute, _TEAM_WITH_TOKEN, digest)


def all_players(connection: Connection) -> tuple[PlayerRecord, ...]:
    return tuple(PlayerRecord(*row) for row in connection.execute(_PLAYERS.order_by(players.c.number)))


def player_with_id(connection: Connection, player_id: PlayerId) -> PlayerRecord | None:
    row = connection.execute(_PLAYERS.where(players.c.id == player_id)).first()
    return None if row is None else PlayerRecord(*row)


def hold_team(transaction: Transaction, team_id: TeamId) -> TeamRecord | None:
    """A team whose players nobody else can add, delete or seat until this transaction ends."""
    return _team(lambda query, values: transaction.query(query, **values), _HELD_TEAM, team_id)


def unfinished_grounds(transaction: Transaction, team_id: TeamId) -> Iterator[Match[Ground]]:
    games = {game.name: game for game in GAMES}
    unfinished = select(matches.c.game, matches.c.id).where(matches.c.status != Status.OVER.value)
    hosted = unfinished.where(matches.c.game.in_(games), matches.c.owner == team_id)
    joined = unfinished.join(challengers).where(challengers.c.team_id == team_id)
    for game_name, match_id in transaction.query(union_all(hosted, joined)).all():
        if match := transaction.find(games[game_name], match_id):
            yield match


def _team(execute: _Execute, query: Executable, key: object) -> TeamRecord | None:
    if (team := execute(query, {"key": key}).first()) is None:
        return None
    members = execute(_PLAYERS_OF_TEAM, {"key": team.id}).all()
    return TeamRecord(team.id, team.name, tuple(PlayerRecord(*row) for row in members))
