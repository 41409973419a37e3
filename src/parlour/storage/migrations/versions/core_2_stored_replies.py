"""A reply can be stored for a request that has no match yet, and a game names the table that it is played at."""

import sqlalchemy as sa
from alembic import op

revision = "core_2"
down_revision = "core_1"


def upgrade() -> None:
    op.create_table(
        "stored_replies",
        sa.Column("scope", sa.String, primary_key=True),
        sa.Column("caller", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("request_digest", sa.LargeBinary, nullable=False),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.execute(
        "INSERT INTO stored_replies SELECT match_id, caller, key, request_digest, status, body, at FROM receipts"
    )
    op.drop_table("receipts")
    op.create_index("stored_replies_by_age", "stored_replies", ["at"])

    op.add_column("matches", sa.Column("parent", sa.String))
    has_one = sa.text("parent IS NOT NULL")
    op.create_index("matches_by_parent", "matches", ["parent"], sqlite_where=has_one, postgresql_where=has_one)
