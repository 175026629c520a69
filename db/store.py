"""An open database, and its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sqlalchemy import URL, exc
from sqlalchemy.orm import Session

from db.archive import set_aside
from db.engines import engine_for
from db.errors import StoreError
from db.location import database_url, default_url, place_of, sqlite_file, sqlite_files
from db.schema import check_revision, migrate, revision_of, revisions
from ppi_core.errors import InputError
from ppi_core.home import data_folder

__all__ = ["Store", "StoreError", "sqlite_files"]


class Store:
    def __init__(self, url: str | URL | None = None, *, migrating: bool = True) -> None:
        """Open `url`, `DATABASE_URL` or the data folder's SQLite file, and bring its schema up to date."""
        url = database_url(url)
        if url == default_url():
            _make_data_folder()
        self.place = place_of(url)
        self._is_file = sqlite_file(url) is not None
        try:
            self._engine = engine_for(url)
        except (exc.ArgumentError, ValueError):
            raise StoreError("An option after the ? in DATABASE_URL cannot be used. Check each one.") from None
        self._writing = Lock()
        with self._transaction(None) as session:
            self.revision = self._known_revision(session)
        if migrating and self.revision != revisions()[0]:
            self._migrate()

    @classmethod
    def as_found(cls) -> "Store | None":
        """The user's database if there is one, neither made nor migrated."""
        if (file := sqlite_file(database_url())) and not file.exists():
            return None
        if (store := cls(migrating=False)).revision:
            return store
        store.close()
        return None

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A transaction that sees one state of the database throughout."""
        with self._transaction("read") as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that runs while no other writes. It is on disk when the block ends, or else raises."""
        with self._writing, self._transaction("write") as session:
            yield session

    def close(self) -> None:
        self._engine.dispose()

    def _known_revision(self, session: Session) -> str | None:
        check_revision(revision := revision_of(session.connection()), f"The database at {self.place}")
        return revision

    def _migrate(self) -> None:
        with self.write() as session:
            found = self._known_revision(session)  # Another process may have migrated it meanwhile.
            if self._is_file and found not in (None, revisions()[0]):
                try:
                    set_aside(session.connection(), "migration")
                except InputError as error:
                    raise StoreError(f"{self.place} was not migrated, for want of a backup: {error}") from error
            migrate(session.connection())
        self.revision = revisions()[0]

    @contextmanager
    def _transaction(self, access: str | None) -> Iterator[Session]:
        committing = False
        try:
            with Session(self._engine.execution_options(access=access), expire_on_commit=False) as session:
                yield session
                session.flush()
                committing = True
                session.commit()
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise self._failure(error, access == "write", committing) from error

    def _failure(self, error: exc.DBAPIError | exc.TimeoutError, writes: bool, committing: bool) -> StoreError:
        if isinstance(error, exc.DBAPIError):
            cause, dropped = str(error.orig).partition("\n")[0], error.connection_invalidated
        else:
            cause, dropped = "every connection is busy", False
        if writes and committing and dropped:
            outcome = "stopped answering, so the change may not have been saved"
        else:
            outcome = "could not be written, so nothing was saved" if writes else "could not be read"
        suspects = "the file and the free space" if self._is_file else "DATABASE_URL, the server and its free space"
        return StoreError(f"The database at {self.place} {outcome} ({cause}). Check {suspects}, and try again.")


def _make_data_folder() -> None:
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"The data folder {data_folder()} cannot be made ({error.strerror}). Set PPI_HOME to another."
        ) from error
