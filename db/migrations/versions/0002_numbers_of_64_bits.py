"""Numbers of 64 bits in PostgreSQL, as SQLite has them already."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_TABLES = (
    "actions analyses bundles confirmations decisions entries identifications jobs memberships mentions pairs papers "
    "placements predictions projects promotions removals sentences stances uploads versions"
)


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    inspector = sa.inspect(op.get_bind())
    for table in _TABLES.split():
        numbers = [column["name"] for column in inspector.get_columns(table) if isinstance(column["type"], sa.Integer)]
        op.execute(f"ALTER TABLE {table} " + ", ".join(f'ALTER "{name}" TYPE bigint' for name in numbers))
        if "id" in numbers:
            op.execute(f"ALTER SEQUENCE {table}_id_seq AS bigint")
