"""What outlives a ground: teams and their players."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Select,
    String,
    Table,
    UniqueConstraint,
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

_Execute: TypeAlias = Callable[[Executable], CursorResult[*tuple[Any, ...]]]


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
    return _team(connection.execute, select(teams).where(teams.c.id == team_id))


def team_with_token(connection: Connection, digest: bytes) -> TeamRecord | None:
    return _team(connection.execute, select(teams).where(teams.c.token_digest == digest))


def all_players(connection: Connection) -> tuple[PlayerRecord, ...]:
    return _players(connection.execute)


def player_with_id(connection: Connection, player_id: PlayerId) -> PlayerRecord | None:
    return next(iter(_players(connection.execute, players.c.id == player_id)), None)


def hold_team(transaction: Transaction, team_id: TeamId) -> TeamRecord | None:
    """A team whose players nobody else can add, delete or seat until this transaction ends."""
    return _team(transaction.query, select(teams).where(teams.c.id == team_id).with_for_update())


def unfinished_grounds(transaction: Transaction, team_id: TeamId) -> Iterator[Match[Ground]]:
    games = {game.name: game for game in GAMES}
    unfinished = select(matches.c.game, matches.c.id).where(matches.c.status != Status.OVER.value)
    hosted = unfinished.where(matches.c.game.in_(games), matches.c.owner == team_id)
    joined = unfinished.join(challengers).where(challengers.c.team_id == team_id)
    for game_name, match_id in transaction.query(union_all(hosted, joined)).all():
        if match := transaction.find(games[game_name], match_id):
            yield match


def _team(execute: _Execute, query: Select[*tuple[Any, ...]]) -> TeamRecord | None:
    team = execute(query).first()
    return None if team is None else TeamRecord(team.id, team.name, _players(execute, players.c.team_id == team.id))


def _players(execute: _Execute, *conditions: ColumnElement[bool]) -> tuple[PlayerRecord, ...]:
    query = select(players.c.id, players.c.name, teams.c.id, teams.c.name).join_from(players, teams)
    return tuple(PlayerRecord(*row) for row in execute(query.where(*conditions).order_by(players.c.number)))
