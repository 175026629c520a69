"""Which database is meant, and how to name it without its password."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from db.errors import StoreError
from ppi_core.home import DATABASE_FILE, data_folder

_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
# With such an @, or an option that lacks its ?, a password would be taken for the host or the name, and shown.
_STRAY_AT = re.compile("[@?].*@", re.DOTALL)
_UNUSABLE = (
    "DATABASE_URL is not a usable database URL. Write it as sqlite:///PATH or "
    "postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for any other @ and %3F for a ? in the password."
)


def database_url(given: str | URL | None = None) -> URL:
    """`given`, `DATABASE_URL` or the data folder's SQLite file."""
    if not (written := given or os.environ.get("DATABASE_URL")):
        return default_url()
    try:
        url = make_url(written)
        driver = _DRIVERS[url.get_backend_name()]
    except (ArgumentError, ValueError, KeyError):
        raise StoreError(_UNUSABLE) from None  # The cause may quote the password.
    if driver != "sqlite" and (_STRAY_AT.search(str(written)) or "=" in f"{url.host}{url.database}"):
        raise StoreError(_UNUSABLE)
    if driver == "sqlite" and (url.database or ":memory:") == ":memory:":
        raise StoreError("DATABASE_URL names no file, so nothing would be kept. Write it as sqlite:///PATH.")
    return url.set(drivername=driver)


def default_url() -> URL:
    return URL.create("sqlite", database=str(data_folder() / DATABASE_FILE))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def place_of(url: URL) -> str:
    return str(sqlite_file(url) or URL.create("postgresql", host=url.host, port=url.port, database=url.database))


def sqlite_files() -> list[Path]:
    """Those of the data folder's database and of `DATABASE_URL`'s, neither of which is opened."""
    urls = [default_url()]
    with suppress(StoreError):
        urls.append(database_url())
    return [Path(f"{file}{suffix}") for file in filter(None, map(sqlite_file, urls)) for suffix in ("", "-wal", "-shm")]
