"""A throwaway PostgreSQL server on loopback, for the tests and the benchmarks."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

# As on a hosted server, text is sorted by language, and not by code point. Versions before 15 lack the option.
_LOCALES: tuple[list[str], ...] = (["--locale-provider=icu", "--icu-locale=en"], [])


class NoPostgres(RuntimeError):
    """The server's programs are not installed."""


class Postgres:
    """It asks for a password, syncs its commits, and keeps a time zone other than UTC."""

    def __init__(self, folder: Path) -> None:
        self.password = secrets.token_hex(12)
        self._folder, self._programs = folder, _programs()
        self._owner: dict[str, Any] = {"cwd": folder}
        (folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._owner["user"] = "nobody"
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.address = f"127.0.0.1:{self._port}"
        initdb = [str(self._programs / "initdb"), "--pgdata=data", "--username=lab", "--pwfile=password", "--no-sync"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        for locale in _LOCALES:
            if (made := subprocess.run(initdb + locale, capture_output=True, text=True, **self._owner)).returncode == 0:
                return
        raise RuntimeError(f"initdb failed: {made.stderr}")

    def start(self) -> None:
        """Returns once it takes connections."""
        settings = ["--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--timezone=Asia/Tokyo"]
        command = [str(self._programs / "postgres"), "-D", "data", f"--port={self._port}", *settings]
        with (self._folder / "log").open("ab") as log:
            self._server = subprocess.Popen(command, stdout=log, stderr=log, **self._owner)
        while self._server.poll() is None:
            with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
                return
            time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start: {(self._folder / 'log').read_text()}")

    def crash(self) -> None:
        """Stop at once and with no checkpoint, so that the next start recovers from the log."""
        self._server.send_signal(signal.SIGQUIT)
        self._server.wait()

    def new_database(self, options: str = "") -> str:
        """The URL of an empty database, as a platform spells it. `options` are those of CREATE DATABASE."""
        name = f"lab_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgres://lab:{self.password}@{self.address}/{database}"


@contextmanager
def postgres(inside: Path | None = None) -> Iterator[Postgres]:
    """A running server, whose data is in a new folder `inside` that one, and is deleted when the block ends."""
    with TemporaryDirectory(prefix="ppi-postgres-", dir=inside) as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()


def _programs() -> Path:
    """Debian keeps them off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        raise NoPostgres("PostgreSQL is not installed. Install it (`apt-get install postgresql`), or put it on PATH.")
    return Path(found).resolve().parent
