"""Teams, their players, and the competitions that they joined."""

import sqlalchemy as sa
from alembic import op

revision = "capture_1"
down_revision = None
depends_on = "core_1"


def upgrade() -> None:
    op.create_table(
        "ctc_teams",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("token_digest", sa.LargeBinary, nullable=False, unique=True),
        sa.Column("token_salt", sa.LargeBinary),
    )
    op.create_table(
        "ctc_players",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("team_id", sa.String, sa.ForeignKey("ctc_teams.id", ondelete="CASCADE"), nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.UniqueConstraint("team_id", "name"),
    )
    op.create_table(
        "ctc_challengers",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("team_id", sa.String, sa.ForeignKey("ctc_teams.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_index("ctc_challengers_by_team", "ctc_challengers", ["team_id"])
