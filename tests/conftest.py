import os
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


def pytest_configure():
    """Fixtures wider than one test must not reach the user's own data either."""
    for name in ("PPI_HOME", "DATABASE_URL"):
        os.environ.pop(name, None)


@pytest.fixture(autouse=True, scope="session")
def _session_home(tmp_path_factory):
    os.environ["PPI_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def ppi_home(_session_home, tmp_path_factory, monkeypatch):
    """Each test has an empty data folder of its own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PPI_HOME", str(home))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return home


@pytest.fixture(scope="session")
def extractor():
    """The shipped bundle, in float32."""
    import ppi_core

    return ppi_core.load(device="cpu", precision="float32")


@pytest.fixture
def two_threads():
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def ppi(monkeypatch, capsysbinary):
    """Runs the command in this process, and returns its exit status, its output and what it said."""
    from app.cli import main

    def run(*arguments):
        capsysbinary.readouterr()
        monkeypatch.setattr(sys, "argv", ["ppi", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, said = capsysbinary.readouterr()
        code = stopped.value.code
        return (1, out, said.decode() + code) if isinstance(code, str) else (code or 0, out, said.decode())

    return run


@pytest.fixture(scope="session")
def made_up_data(tmp_path_factory):
    from tests.made_up import data_folder

    return data_folder(tmp_path_factory.mktemp("made-up") / "data")


@pytest.fixture(scope="session")
def postgres():
    """A throwaway server. `postgres.new_database()` gives the URL of an empty database."""
    from benchmarks.postgres import NoPostgres, postgres

    try:
        with postgres() as server:
            yield server
    except NoPostgres as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Call it for the URL of an empty database. The test runs once for each kind."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/test.sqlite"


@pytest.fixture
def file_server(tmp_path):
    """A folder, and the address on loopback at which it is served."""
    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
