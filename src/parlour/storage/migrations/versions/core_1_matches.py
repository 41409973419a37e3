"""Matches, their logs and receipts, and the server's keys."""

import sqlalchemy as sa
from alembic import op

revision = "core_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("owner", sa.String),
        sa.Column("seed", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_index("matches_in_order", "matches", ["game", "number"])
    op.create_index("matches_by_owner", "matches", ["game", "owner"])
    timed = sa.text("deadline IS NOT NULL")
    op.create_index("matches_on_the_clock", "matches", ["deadline"], sqlite_where=timed, postgresql_where=timed)
    op.create_table(
        "log",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("actor", sa.String),
        sa.Column("move", sa.LargeBinary),
        sa.Column("events", sa.LargeBinary),
        sa.Column("state_before", sa.LargeBinary),
        sa.Column("back_to", sa.Integer),
        sa.Column("chapter", sa.Integer),
    )
    filed = sa.text("chapter IS NOT NULL")
    op.create_index("log_by_chapter", "log", ["match_id", "chapter"], sqlite_where=filed, postgresql_where=filed)
    op.create_table(
        "receipts",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("caller", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("request_digest", sa.LargeBinary, nullable=False),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("receipts_by_age", "receipts", ["at"])
    op.create_table(
        "server_keys",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("secret", sa.LargeBinary, nullable=False),
    )
