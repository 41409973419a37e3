"""Accounts serve every game."""

import sqlalchemy as sa
from alembic import op

revision = "core_3"
down_revision = "core_2"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("email", sa.String),
        sa.Column("email_key", sa.String, unique=True),
        sa.Column("password_hash", sa.String),
        sa.Column("password_resets", sa.Integer, nullable=False, server_default="0"),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "sign_outs",
        sa.Column("account_id", sa.String, sa.ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("sign_in", sa.String, primary_key=True),
    )
    # The owner comes first, to find an account's matches of any game.
    op.drop_index("matches_by_owner", "matches")
    op.create_index("matches_by_owner", "matches", ["owner", "game"])
