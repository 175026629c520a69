"""The connection to a Ray cluster, or a private cluster on this machine."""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from ppi_core.errors import SetupError

_CONNECT_SECONDS = 10


@contextmanager
def connected(address: str, bundle: Path) -> Iterator[None]:
    """Ray copies the bundle to every machine, where it is each worker's working folder."""
    if not (find_spec("ray") and find_spec("pandas")):
        raise SetupError("--ray needs Ray Data, which is not installed. Run: pip install 'ppi-curator[ray]'")
    if "://" in address:
        raise SetupError("Ray Data does not run through Ray Client. On one of the cluster's machines, use --ray auto.")
    import ray

    if ray.is_initialized():
        raise SetupError("This process is already connected to Ray. Call ray.shutdown() first.")
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # Ray prints a worker's death, which must not join results.
        if address == "local":
            stack.enter_context(private())
        stack.callback(ray.shutdown)
        try:
            if address not in ("local", "auto"):
                _check_listening(address)
            ray.init(
                address,
                runtime_env={"working_dir": str(bundle.resolve())},
                include_dashboard=False,
                logging_level=logging.ERROR,
                log_to_driver=False,
            )
        except (OSError, ValueError, RuntimeError, ImportError, ray.exceptions.RayError) as error:
            raise SetupError(
                f"The Ray cluster at {address} could not be used ({error}). Check it with `ray status`."
            ) from error
        yield


def _check_listening(address: str) -> None:
    """Ray itself would keep trying for minutes."""
    parts = urlsplit(f"//{address}")
    if not (parts.hostname and parts.port):
        raise ValueError("an address is HOST:PORT, auto or local")
    socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()


@contextmanager
def private() -> Iterator[None]:
    """A cluster that starts while this holds listens on loopback, and asks nothing of any other address.

    Ray would find this machine's address by aiming a socket at a public name server. The switch against that is named
    for Windows and macOS but holds everywhere; this process read it when Ray was imported, and the others read it
    as they start. And with the dashboard and usage statistics both off, Ray would still start the dashboard's
    process, only to ask three clouds' metadata services where it runs. There is no option against that.
    """
    from unittest.mock import patch

    from ray._private import node, ray_constants

    with (
        patch.dict(os.environ, {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0", "RAY_USAGE_STATS_ENABLED": "0"}),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        patch.object(node.Node, "start_api_server"),
    ):
        yield
