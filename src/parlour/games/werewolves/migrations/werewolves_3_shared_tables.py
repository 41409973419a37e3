"""Werewolves' lobbies become the tables that all games share. Codes, seeds and ids stay, so tokens do."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import msgpack

revision = "werewolves_3"
down_revision = "werewolves_2"

_matches = sa.table("matches", *map(sa.column, ("id", "game", "parent")), sa.column("state", sa.LargeBinary))
_log = sa.table("log", *map(sa.column, ("match_id", "chapter")), sa.column("events", sa.LargeBinary))


def upgrade() -> None:
    connection = op.get_bind()
    for code in connection.scalars(sa.select(_matches.c.id).where(_matches.c.game == "werewolves-lobby")).all():
        lobby = _state_of(connection, code)
        game_id = lobby["game_id"]
        seating = _state_of(connection, game_id).get("table", {}).get("seating", {}) if game_id else {}
        players = [
            guest
            | {"handovers": seating.get("handovers", []).count(seat)}
            | ({"is_bot": seat in seating.get("bots", [])} if seating else {})
            for seat, guest in enumerate(lobby["guests"])
        ]
        table = {
            "game": "werewolves",
            "max_seats": 40,
            "closes_at": lobby["closes_at"],
            "players": players,
            "arrivals": lobby["arrivals"],
            "match_id": game_id,
            "is_closed": lobby["closes_at"] is None and game_id is None,
        }
        connection.execute(
            _matches.update().where(_matches.c.id == code).values(game="table", state=msgpack.encode(table))
        )
        if game_id:
            connection.execute(_matches.update().where(_matches.c.id == game_id).values(parent=code))

        its_log, started = _log.update().where(_log.c.match_id == code), _log.c.events == _event("started")
        connection.execute(its_log.values(chapter=0))
        connection.execute(its_log.where(~started).values(events=_event({"type": "Changed"})))
        fact = {"type": "Started", "match_id": game_id, "players": [player["id"] for player in players]}
        connection.execute(its_log.where(started).values(events=_event(fact)))


def _state_of(connection: sa.Connection, match_id: str) -> Any:
    stored = connection.scalar(sa.select(_matches.c.state).where(_matches.c.id == match_id))
    return msgpack.decode(stored) if stored else {}


def _event(fact: object) -> bytes:
    return msgpack.encode([{"audience": "everyone", "fact": fact}])
