"""Backing a lab up, and restoring it to a database of either kind."""

import zlib
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from sqlalchemy import Connection, exists, select

from db.archive import load_archive, set_aside, stored_tables, verified_manifest, write_archive
from db.schema import check_revision
from db.store import Store, StoreError

_BOOKKEEPING = ("curators", "projects")
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, TypeError, ValueError)


def backup(store: Store, out: IO[bytes]) -> int:
    """Write one consistent state, whatever is being saved meanwhile. Returns the number of rows."""
    with store.read() as session:
        return write_archive(session.connection(), out)


def restore(store: Store, archive: Path, *, force: bool = False) -> Path | None:
    """Replace everything, or nothing if anything goes wrong. Returns where what was replaced is backed up."""
    try:
        with ZipFile(archive) as source:
            manifest = verified_manifest(source)
            check_revision(manifest["revision"], f"The backup {archive}")
            with store.write() as session:
                connection = session.connection()
                saved = None
                if _holds_work(connection):
                    if not force:
                        raise StoreError(
                            f"The database at {store.place} is not empty. Add --force to back it up and replace it."
                        )
                    saved = set_aside(connection, "restore")
                load_archive(connection, source, manifest)
                return saved
    except FileNotFoundError as error:
        raise StoreError(f"There is no file {archive}. Check the path.") from error
    except (PermissionError, IsADirectoryError) as error:
        raise StoreError(f"{archive} cannot be read ({error.strerror}). Check the path.") from error
    except _DAMAGE as error:
        raise StoreError(
            f"{archive} is damaged or is not a backup, so nothing was changed. Use another copy."
        ) from error


def _holds_work(connection: Connection) -> bool:
    tables = (table for table in stored_tables(connection) if table.name not in _BOOKKEEPING)
    return any(connection.scalar(select(exists().select_from(table))) for table in tables)
