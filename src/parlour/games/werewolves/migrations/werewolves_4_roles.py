"""Format 2: plays name their extras, and what a role has used up belongs to its holder."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import msgpack

revision = "werewolves_4"
down_revision = "werewolves_3"

_matches = sa.table("matches", *map(sa.column, ("id", "game", "format")), sa.column("state", sa.LargeBinary))
_log = sa.table(
    "log",
    *map(sa.column, ("match_id", "version")),
    *(sa.column(name, sa.LargeBinary) for name in ("events", "state_before")),
)

_EXTRAS = {
    "infected": "infect",
    "life_potion": "heal",
    "death_potion": "poison",
    "judge_requests_vote": "another-vote",
    "judge_signed": "another-vote",
}
# Each field of the village's memory: the role that it was about, and what one count of it means.
_SPENT = {
    "life_potion_used": ("witch", "heal"),
    "death_potion_used": ("witch", "poison"),
    "infection_used": ("vile-father-of-wolves", "infect"),
    "ancient_lives_lost": ("ancient", "life"),
    "judge_has_sign": ("stuttering-judge", "sign"),
    "judge_requests": ("stuttering-judge", "another-vote"),
}
_SEAT, _ROLE = 0, 2  # a player is stored as an array


def upgrade() -> None:
    connection = op.get_bind()
    for match_id in connection.scalars(sa.select(_matches.c.id).where(_matches.c.game == "werewolves")).all():
        this_match = _matches.c.id == match_id
        state = connection.scalar(sa.select(_matches.c.state).where(this_match))
        connection.execute(_matches.update().where(this_match).values(format=2, state=_rewritten(state)))
        if rows := list(_changed_rows(connection, match_id)):
            connection.execute(
                _log.update().where(_log.c.match_id == match_id, _log.c.version == sa.bindparam("at")), rows
            )


def _changed_rows(connection: sa.Connection, match_id: str) -> Iterator[dict[str, object]]:
    """Moves are left as they are, since nothing reads them again."""
    query = sa.select(_log.c.version, _log.c.events, _log.c.state_before).where(_log.c.match_id == match_id)
    for version, *stored in connection.execute(query).all():
        if (rewritten := list(map(_rewritten, stored))) != stored:
            yield {"at": version, "events": rewritten[0], "state_before": rewritten[1]}


def _rewritten(stored: bytes | None) -> bytes | None:
    return stored and msgpack.encode(_converted(msgpack.decode(stored)))


def _converted(data: Any) -> Any:
    if isinstance(data, list):
        return [_converted(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "village" in data:
        _hand_out_memory(data["village"], data.get("table", {}).get("floor", {}))
    extras = [name for field, name in _EXTRAS.items() if data.pop(field, False)]
    return {key: _converted(value) for key, value in data.items()} | ({"extras": extras} if extras else {})


def _hand_out_memory(village: dict[str, Any], step: dict[str, Any]) -> None:
    memory, has_peeked = village.pop("memory", {}), step.pop("girl_peeked", False)
    for player in village["players"]:
        spent = [
            what for field, (role, what) in _SPENT.items() if role == player[_ROLE] for _ in range(memory.get(field, 0))
        ]
        player += [spent, memory.get("last_protected") if player[_ROLE] == "guard" else None]
        if has_peeked and player[_ROLE] == "little-girl":
            step["asides"] = [player[_SEAT]]
