"""Connections on which SQLite and PostgreSQL behave alike.

Writers take turns, so that what one has read stays true until it commits. A reader sees one state and waits for no
writer. The execution option `access` says which a transaction is: "read", "write", or absent before there are tables.
"""

import sqlite3
from contextlib import ExitStack, suppress
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event

from db.errors import StoreError
from db.values import from_json, to_json

PATIENCE = 30
"""The seconds that a writer waits for its turn."""
_WRITERS_LOCK = int.from_bytes(b"ppi-cura")
# libpq would otherwise wait for many minutes on a network that has gone silent. The URL can set any of these.
_TIMEOUTS = {"connect_timeout": "10", "keepalives_idle": "10", "keepalives_interval": "5", "tcp_user_timeout": "30000"}


def engine_for(url: URL) -> Engine:
    shared: dict[str, Any] = {"hide_parameters": True, "json_serializer": to_json, "json_deserializer": from_json}
    if url.drivername == "sqlite":
        engine = create_engine(url, **shared)
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    # A prepared statement outlives neither a restore nor a connection pooler's change of server.
    options = {"client_encoding": "utf8", "prepare_threshold": None}
    engine = create_engine(
        url.set(query={**_TIMEOUTS, **url.query}), connect_args=options, pool_pre_ping=True, **shared
    )
    event.listen(engine, "connect", _check_postgres)
    event.listen(engine, "begin", _begin_postgres)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for setting in (f"busy_timeout = {PATIENCE * 1000}", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
    connection.create_function("translate", 3, _translate, deterministic=True)
    # When two connections switch a new file at once, SQLite refuses one without waiting. One switch serves both.
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _translate(text: str, old: str, new: str) -> str:
    """PostgreSQL's function of that name."""
    return text if text.isascii() and not min(old).isascii() else text.translate(str.maketrans(old, new))


def _begin_sqlite(connection: Connection) -> None:
    if connection.get_execution_options().get("access") != "write":
        connection.exec_driver_sql("BEGIN")
        return
    # SQLite has no queue, so a job that writes back to back kept a curator out for 8 s. Whoever is next therefore holds
    # a file lock while waiting. It is there only for fairness, so a writer that cannot get it goes on without.
    with ExitStack() as waiting:
        with suppress(OSError):
            waiting.enter_context(FileLock(f"{connection.engine.url.database}-next", PATIENCE, poll_interval=0.005))
        # At once, since SQLite does not wait when a reader later tries to become a writer.
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _check_postgres(connection: Any, _record: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise StoreError(f"The database's encoding is {encoding}. Create it with `createdb -E UTF8 -T template0`.")


def _begin_postgres(connection: Connection) -> None:
    access = connection.get_execution_options().get("access")
    if access == "write":
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"  # A snapshot would date from before the writer's turn.
            f"SET LOCAL lock_timeout = '{PATIENCE}s';"
            f"SET LOCAL idle_in_transaction_session_timeout = '{4 * PATIENCE}s';"  # A vanished writer loses its turn.
            "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';"
            f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
        )
    elif access == "read":
        # To a snapshot from before a restore ends, the new tables look empty. The lock delays the snapshot until then.
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; LOCK alembic_version IN ACCESS SHARE MODE"
        )
