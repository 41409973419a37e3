"""Game masters' accounts move to the table that all games share."""

from alembic import op

revision = "werewolves_2"
down_revision = "werewolves_1"
depends_on = "core_3"

# Without `number`: the new table counts for itself, so PostgreSQL's sequence needs no setting.
_COLUMNS = "id, email, email_key, password_hash, password_resets, created_at, updated_at"


def upgrade() -> None:
    op.execute(f"INSERT INTO accounts ({_COLUMNS}) SELECT {_COLUMNS} FROM werewolves_accounts ORDER BY number")
    op.drop_table("werewolves_accounts")
