"""A whole database as one zip that fits SQLite and PostgreSQL: a manifest, and a JSON Lines file for each table."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from hashlib import file_digest, sha256
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import JSON, Connection, DateTime, LargeBinary, MetaData, Table, func, insert, select

from db.schema import migrate, revision_of
from db.tables import Base
from db.values import Key, Prose, in_utc
from ppi_core.home import data_folder
from ppi_core.output import whole_file

_MANIFEST = "manifest.json"
_VERSION_TABLE = "alembic_version"


def write_archive(connection: Connection, out: IO[bytes]) -> int:
    """Returns the number of rows."""
    checksums, count = {}, 0
    encode = json.JSONEncoder(
        default=lambda v: in_utc(v).isoformat() if isinstance(v, datetime) else b64encode(v).decode()
    ).encode
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for table in stored_tables(connection):
            digest = sha256()
            query = select(table).execution_options(yield_per=_rows_at_once(table))
            with (
                archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as member,
                connection.execute(query) as found,
            ):
                for rows in found.partitions():
                    lines = "".join(encode(tuple(row)) + "\n" for row in rows).encode()
                    digest.update(lines)
                    member.write(lines)
                    count += len(rows)
            checksums[table.name] = {"columns": table.columns.keys(), "sha256": digest.hexdigest()}
        archive.writestr(_MANIFEST, json.dumps({"revision": revision_of(connection), "tables": checksums}, indent=1))
    return count


def set_aside(connection: Connection, before: str) -> Path:
    """Back the database up to the data folder."""
    path = data_folder() / "backups" / f"before-{before}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.zip"
    with whole_file(path, make_folder=True) as out:
        write_archive(connection, out)
    return path


def verified_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(_MANIFEST))
    if not manifest["revision"]:
        raise ValueError(_MANIFEST)
    for name in manifest["tables"]:
        with archive.open(f"{name}.jsonl") as member:
            if file_digest(member, sha256).hexdigest() != manifest["tables"][name]["sha256"]:  # type: ignore[call-overload]
                raise ValueError(name)
    return manifest


def load_archive(connection: Connection, archive: ZipFile, manifest: dict[str, Any]) -> None:
    """Replace the tables with the archive's, and migrate them."""
    old = stored_tables(connection)
    connection.exec_driver_sql(f"DROP TABLE {_VERSION_TABLE}")  # First, since PostgreSQL's readers wait on it.
    for table in reversed(old):
        table.drop(connection)
    migrate(connection, manifest["revision"])
    for table in stored_tables(connection):
        rows = _read(archive, table, manifest["tables"][table.name]["columns"])
        while chunk := list(islice(rows, _rows_at_once(table))):
            connection.execute(insert(table), chunk)
        if connection.dialect.name == "postgresql" and "id" in table.c:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            connection.execute(select(func.setval(sequence, func.max(table.c.id))))
    migrate(connection)
    if connection.dialect.name == "postgresql":  # Its planner would otherwise guess until autovacuum comes by.
        connection.exec_driver_sql(f"ANALYZE {', '.join(Base.metadata.tables)}")


def stored_tables(connection: Connection) -> list[Table]:
    """As the database has them, so that a backup of any revision is read by that revision's columns.

    Another program's tables in the same database are left out.
    """
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name in Base.metadata.tables)
    return metadata.sorted_tables


def _rows_at_once(table: Table) -> int:
    return 1 if any(isinstance(column.type, LargeBinary) for column in table.columns) else 5000


def _read(archive: ZipFile, table: Table, columns: list[str]) -> Iterator[dict[str, Any]]:
    decoders: dict[str, Callable[[str], Any]] = {}
    declared = {column.name: column.type for column in Base.metadata.tables[table.name].columns}
    for column in table.columns:
        if isinstance(column.type, DateTime):
            decoders[column.name] = lambda written: in_utc(datetime.fromisoformat(written))
        elif isinstance(column.type, LargeBinary):
            decoders[column.name] = b64decode
        elif isinstance(column.type, JSON):
            column.type.none_as_null = True
        elif isinstance(declared.get(column.name), Prose | Key):  # SQLite at revision 0001 held any text.
            column.type = declared[column.name]
    with archive.open(f"{table.name}.jsonl") as member:
        for line in BufferedReader(member):  # type: ignore[type-var]
            row = dict(zip(columns, json.loads(line), strict=True))
            yield row | {name: decode(row[name]) for name, decode in decoders.items() if row[name] is not None}
