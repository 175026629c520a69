"""The schema's revisions, and migrating between them."""

from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.errors import StoreError

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATING = Lock()  # Alembic keeps the running migration in a module global.


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def check_revision(revision: str | None, holder: str) -> None:
    if revision and revision not in revisions():
        raise StoreError(f"{holder} was written by a newer version. Upgrade PPI Curator.")


def migrate(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with _MIGRATING:
        command.upgrade(config, revision)
