"""Game masters' accounts move to the table that all games share."""

from alembic import op

revision = "werewolves_2"
down_revision = "werewolves_1"
depends_on = "core_3"

# Without `number`: the new table counts for itself, so PostgreSQL's sequence needs no setting.
_COLUMNS = "id, email, email_key, password_hash, password_resets, created_at, updated_at"
_MOVE = (
    f"INSERT INTO accounts ({_COLUMNS}, used_at) SELECT {_COLUMNS}, updated_at FROM werewolves_accounts ORDER BY number"
)

# Release 0.1.0 could open a match for a guest that it had just deleted. That guest comes back, to expire as usual.
_RESTORE_OWNERS = """
    INSERT INTO accounts (id, created_at, updated_at, used_at)
    SELECT owner, min(created_at), min(created_at), max(created_at) FROM matches
    WHERE game IN ('werewolves', 'werewolves-lobby', 'minesweeper') AND owner IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.id = matches.owner)
    GROUP BY owner
"""


def upgrade() -> None:
    op.execute(_MOVE)
    op.execute(_RESTORE_OWNERS)
    op.drop_table("werewolves_accounts")
