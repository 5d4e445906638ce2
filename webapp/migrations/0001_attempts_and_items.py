"""Create attempts and their items."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
branch_labels = ("default",)


def upgrade() -> None:
    row_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "attempts",
        sa.Column("id", row_id, primary_key=True),
        sa.Column("token", sa.String(32), nullable=False, unique=True),
        sa.Column("visitor", sa.String(32), index=True),
        sa.Column("word", sa.Text),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("last_answered_at", sa.DateTime, index=True),
    )
    op.create_table(
        "items",
        sa.Column("id", row_id, primary_key=True),
        sa.Column(
            "attempt_id", row_id, sa.ForeignKey("attempts.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("word", sa.Text, nullable=False),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("relation", sa.Text),
        sa.Column("stem", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("feedback", sa.Text, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("correct", sa.Boolean),
        sa.Column("answered_at", sa.DateTime),
        sa.UniqueConstraint("attempt_id", "number"),
    )
