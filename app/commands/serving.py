"""`ppi serve` and `ppi worker`: the processes that stay running."""

import os
import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread, Timer
from typing import Annotated

import typer

from app.commands.terminal import Device, say
from ppi_core.errors import SetupError


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on. Beyond loopback, it needs sign-in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=1, max=65535)] = 8501,
    browser: Annotated[bool, typer.Option(help="Open the app, when run from a terminal.")] = True,
    worker: Annotated[bool, typer.Option(help="Also run imports and training, in a second process.")] = True,
    device: Device = "auto",
) -> None:
    """Run the app."""
    from app.access import sign_in_for

    sign_in = sign_in_for(host)
    _check_free(host, port)

    from app import resources
    from app.web import server
    from app.worker import keep_working

    resources.device = device
    address = sign_in.url if sign_in else f"http://{f'[{host}]' if ':' in host else host}:{port}"
    say([f"PPI Curator is at {address}", f"Data: {resources.store().place}"])
    if sign_in and not sign_in.administrators:
        say(f"PPI_ADMINS is empty, so nobody can {'retrain or back up' if sign_in.curators else 'sign in'}.")
    if worker:
        Thread(target=keep_working, args=(device,), daemon=True).start()
    Thread(target=resources.warm_up, daemon=True).start()
    has_screen = sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    if browser and has_screen and sys.stderr.isatty():
        Timer(1, webbrowser.open, [address]).start()
    with suppress(KeyboardInterrupt):
        server.run(host, port, sign_in)


def worker(
    device: Device = "auto",
    only: Annotated[str | None, typer.Option(hidden=True)] = None,
    attached: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run queued imports and training, beside a server started with --no-worker."""
    from app.worker import work

    work(device, only=only, attached=attached)


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise SetupError(f"Cannot listen on {host}:{port} ({cause}). Choose another --port or --host.") from error
