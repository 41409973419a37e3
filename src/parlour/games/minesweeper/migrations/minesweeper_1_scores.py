"""Watch links, first attempts at the daily board, and scores."""

import sqlalchemy as sa
from alembic import op

revision = "minesweeper_1"
down_revision = None
depends_on = "core_1"


def upgrade() -> None:
    op.create_table(
        "minesweeper_watches",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True),
    )
    op.create_table(
        "minesweeper_first_attempts",
        sa.Column("day", sa.String, primary_key=True),
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True),
    )
    op.create_table(
        "minesweeper_scores",
        sa.Column("match_id", sa.String, primary_key=True),
        sa.Column("board", sa.String, nullable=False),
        sa.Column("nickname", sa.String, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("bbbv", sa.Integer, nullable=False),
        sa.Column("clicks", sa.Integer, nullable=False),
        sa.Column("won_at", sa.BigInteger, nullable=False),
    )
    op.create_index("minesweeper_scores_by_time", "minesweeper_scores", ["board", "elapsed_ms", "won_at"])
