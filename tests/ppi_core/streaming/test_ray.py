"""Every cluster here is `local`, which keeps to loopback."""

import ipaddress
import os
import socket
import time
from contextlib import suppress

import psutil
import pytest

from ppi_core.errors import SetupError
from ppi_core.streaming.cluster import private
from ppi_core.streaming.extraction import extract_files
from tests.ppi_core.streaming.baseline import CHUNK, running

ray = pytest.importorskip("ray")


@pytest.fixture(autouse=True)
def _own_token(monkeypatch):
    """Ray would otherwise keep one in the user's home folder."""
    monkeypatch.setenv("RAY_AUTH_TOKEN", "only-for-tests")


def described(pid):
    """The command line of each process that this one started, as Ray retitles it."""
    commands = {}
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            commands[child] = " ".join(child.cmdline())
    return commands


def kill_a_busy_worker(pid):
    while not (busy := [child for child, command in described(pid).items() if command.startswith("ray::Map")]):
        assert psutil.Process(pid).status() != psutil.STATUS_ZOMBIE, "The run ended before a worker was caught."
        time.sleep(0.01)
    busy[0].kill()


def test_the_output_is_that_of_one_process_even_when_a_worker_is_killed(baseline, tiny_bundle, expected, tmp_path):
    with running(baseline, output := tmp_path / "out.jsonl", tiny_bundle, "--ray", "local") as process:
        kill_a_busy_worker(process.pid)
        out, said = process.communicate(timeout=300)
    assert (process.returncode, out) == (0, "") and "A worker died" in said
    assert output.read_bytes() == expected[".jsonl"]


def test_a_local_cluster_keeps_to_loopback_and_one_process_can_finish_its_run(
    baseline, tiny_bundle, expected, tmp_path
):
    variables, hosts, commands = dict(os.environ), set(), {}

    def inspect_and_interrupt(progress):
        if progress.documents >= 9:
            commands.update(described(os.getpid()))
            for child in commands:
                with suppress(psutil.NoSuchProcess):
                    hosts.update(end.ip for each in child.net_connections() for end in (each.laddr, each.raddr) if end)
            raise KeyboardInterrupt

    options = {"inputs": baseline, "output": tmp_path / "out.parquet", "bundle": tiny_bundle, "chunk": CHUNK}
    with pytest.raises(KeyboardInterrupt):
        extract_files(**options, ray="local", on_progress=inspect_and_interrupt)
    assert hosts and all(ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback for host in hosts)
    assert not any("dashboard/dashboard.py" in command for command in commands.values())
    assert not ray.is_initialized() and dict(os.environ) == variables
    extract_files(**options)
    assert (tmp_path / "out.parquet").read_bytes() == expected[".parquet"]


def test_a_running_cluster_is_joined_by_its_address_and_its_workers_errors_are_plain(
    baseline, tiny_bundle, expected, tmp_path
):
    with private():
        address = ray.init("local", num_cpus=1, include_dashboard=False).address_info["gcs_address"]
        try:
            with pytest.raises(SetupError, match="already connected"):
                extract_files(baseline, tmp_path / "out", bundle=tiny_bundle, ray=address)
            with running(baseline, tmp_path / "out", tiny_bundle, "--ray", address, "--device", "abacus") as process:
                (said,) = process.communicate(timeout=300)[1].strip().splitlines()
            with running(baseline, tmp_path / "out", tiny_bundle, "--ray", address) as process:
                assert (process.communicate(timeout=300)[0], process.returncode) == ("", 0)
        finally:
            ray.shutdown()
    assert said.startswith("ppi: The device 'abacus' is not available")
    assert (tmp_path / "out").read_bytes() == expected[".jsonl"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [("127.0.0.1:{}", "Connection refused"), ("127.0.0.1", "HOST:PORT"), ("ray://127.0.0.1:{}", "Ray Client")],
)
def test_an_address_with_no_cluster_gets_one_line(address, cause, baseline, tiny_bundle, tmp_path):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(SetupError, match=cause):
            extract_files(baseline, tmp_path / "out", bundle=tiny_bundle, ray=address.format(bound.getsockname()[1]))
    assert [path.name for path in tmp_path.iterdir()] == ["baseline"]
