"""A real server and a real Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from app.access import VARIABLES

PPI = [sys.executable, "-m", "app"]
_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


def environment(home: Path, settings: Mapping[str, str] | None = None) -> dict[str, str]:
    """The user's own database and sign-in are never touched."""
    inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", *VARIABLES)}
    return inherited | {"PPI_HOME": str(home), **(settings or {})}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(args: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process that is stopped when the block ends. The arguments are `Popen`'s."""
    process = subprocess.Popen(args, **options)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()
        process.wait()


@contextmanager
def listening(port: int, args: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The same, once it takes connections."""
    with running(args, **options) as server:
        while True:
            if server.poll() is not None:
                raise RuntimeError("The server stopped before it was listening.")
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield server


@contextmanager
def serving(home: Path, *options: str, port: int = 0, settings: Mapping[str, str] | None = None) -> Iterator[str]:
    """Yields the address of `ppi serve`, run on that port or a free one."""
    port = port or free_port()
    command = [*PPI, "serve", "--port", str(port), "--no-browser", *options]
    with listening(port, command, env=environment(home, settings)):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own."""
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=_QUIET)


def save_figure(figure: Any, path: Path) -> None:
    """A Plotly figure as a picture."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 900, "height": 440})
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".legend").wait_for()
        page.screenshot(path=path)
