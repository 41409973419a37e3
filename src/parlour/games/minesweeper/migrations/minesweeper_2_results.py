"""A score has a player, and an account keeps the results of its games."""

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "minesweeper_2"
down_revision = "minesweeper_1"
depends_on = "werewolves_2"  # it gives an account to everyone who owns a match

_DAY_MS = 86_400_000
_NAME_PLAYERS = """
    UPDATE minesweeper_scores SET player = (
        SELECT player FROM minesweeper_first_attempts AS attempt WHERE attempt.match_id = minesweeper_scores.match_id
    )
"""
# Until now only a daily game had an owner.
_ENDED = """
    SELECT id, owner, state FROM matches
    WHERE game = 'minesweeper' AND status IN ('won', 'killed') AND owner IN (SELECT id FROM accounts)
"""


def upgrade() -> None:
    op.add_column("minesweeper_scores", sa.Column("player", sa.String))
    op.execute(_NAME_PLAYERS)
    op.create_index("minesweeper_scores_by_player", "minesweeper_scores", ["player", "won_at"])
    op.create_index("minesweeper_first_attempts_by_player", "minesweeper_first_attempts", ["player", "day"])
    results = op.create_table(
        "minesweeper_results",
        sa.Column("match_id", sa.String, primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
        sa.Column("board", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("mines", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("is_ranked", sa.Boolean, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("bbbv_cleared", sa.Integer, nullable=False),
        sa.Column("clicks", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
    )
    op.create_index("minesweeper_results_by_player", "minesweeper_results", ["player", "played_at"])
    op.bulk_insert(results, [_result(*row) for row in op.get_bind().execute(sa.text(_ENDED))])


def _result(match_id: str, owner: str, stored: bytes) -> dict[str, object]:
    state = msgspec.msgpack.decode(stored)
    pauses, is_assisted = state.get("pauses", []), state.get("is_assisted", False)
    paused = sum(pause["end"] - pause["start"] for pause in pauses)
    return {
        "match_id": match_id,
        "player": owner,
        "board": None if is_assisted else "daily",
        "day": state["day"],
        **{name: state["board"][name] for name in ("width", "length", "mines")},
        "status": state["ending"],
        "is_ranked": not (pauses or is_assisted) and state["updated_at"] // _DAY_MS <= state["day"],
        "elapsed_ms": max(state["updated_at"] - state["started_at"] - paused, 0),
        "bbbv_cleared": state.get("bbbv_cleared", 0),
        "clicks": state["clicks"],
        "played_at": state["updated_at"],
    }
