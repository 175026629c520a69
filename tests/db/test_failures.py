"""A full disk and a dropped connection: an error that says so, no false "saved", and work that goes on afterwards."""

import resource
import select
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import pytest
from sqlalchemy import make_url

from app import jobs as handlers
from app.worker import run_next
from benchmarks.labs import Click
from benchmarks.postgres import postgres as own_server
from db import engines, jobs
from db.store import Store, StoreError
from tests.db.bench import Bench, contents


@pytest.fixture
def small_disk():
    """A real file system of 80 MB. It is not under `tmp_path`, which PostgreSQL's user cannot enter."""
    with TemporaryDirectory() as folder:
        if subprocess.run(f"mount -t tmpfs -o size=80m small '{folder}'", shell=True, capture_output=True).returncode:
            pytest.skip("Mounting a file system needs Linux and root.")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(folder):
    with suppress(OSError), (folder / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(1 << 16))
    try:
        yield
    finally:
        (folder / "ballast").unlink()


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def assert_only_acknowledged_decisions_are_kept(url, without_space):
    with closing(Store(url)) as store:
        bench, saved = Bench(store), []
        id = bench.add("[A] binds [B].")
        with without_space, pytest.raises(StoreError, match=r"nothing was saved.*free space"):
            for number in count():
                bench.decide(id, "A-B", "yes", f"Curator {number}", note="x" * 500)
                saved.append(f"Curator {number}")
        bench.decide(id, "A-B", "no", "Afterwards")
    with closing(Store(url)) as store:
        assert [row.curator for row in contents(store, "decisions")["decisions"]] == [*saved, "Afterwards"]


def test_sqlite_on_a_full_disk(small_disk):
    assert_only_acknowledged_decisions_are_kept(f"sqlite:///{small_disk}/lab.sqlite", filled(small_disk))


def test_sqlite_at_a_limit_on_the_size_of_files(tmp_path):
    assert_only_acknowledged_decisions_are_kept(f"sqlite:///{tmp_path}/lab.sqlite", files_limited_to(1 << 20))


@pytest.mark.usefixtures("postgres")
def test_postgresql_on_a_full_disk(small_disk):
    with own_server(small_disk) as server:
        assert_only_acknowledged_decisions_are_kept(server.new_database(), filled(small_disk))


def test_a_backup_to_a_full_disk_leaves_the_earlier_one(ppi, small_disk):
    assert ppi("backup", small_disk / "lab.zip")[0] == 0
    earlier = (small_disk / "lab.zip").read_bytes()
    with filled(small_disk):
        status, _, said = ppi("backup", small_disk / "lab.zip")
    assert (status, "No space left" in said, "Backed up" in said) == (1, True, False)
    assert [file.read_bytes() for file in small_disk.iterdir()] == [earlier]


def test_a_job_that_fills_the_workers_disk_says_so(store, small_disk, monkeypatch):
    monkeypatch.setitem(handlers.HANDLERS, "retrain", lambda _: (small_disk / "weights").write_bytes(bytes(99 << 20)))
    job = jobs.queue_job(store, "retrain", "Retraining")
    run_next(store, None, "cpu", ["retrain"])
    status = jobs.job_status(store, job)
    assert (status.state, "disk is full" in status.report[0]) == ("failed", True)


@pytest.mark.usefixtures("postgres")
def test_work_goes_on_after_the_server_crashes():
    with own_server() as server, closing(Store(server.new_database())) as store:
        bench = Bench(store)
        id = bench.add("[A] binds [B].")
        bench.decide(id, "A-B", "yes", "Before")
        server.crash()
        with pytest.raises(StoreError, match="nothing was saved"):
            Click("Meanwhile", 1, "no").save(store)
        with pytest.raises(StoreError, match="could not be read"):
            bench.view(id)
        server.start()
        bench.decide(id, "A-B", "yes", "After")
        assert [row.curator for row in contents(store, "decisions")["decisions"]] == ["Before", "After"]


@contextmanager
def dropping(url, cut):
    """The URL of a relay that hangs up once at each key of `cut`, whose value says if the server gets that request."""

    def relay(client):
        with client, socket.create_connection((url.host, url.port)) as server, suppress(OSError):
            while data := (source := select.select([client, server], [], [])[0][0]).recv(1 << 16):
                if source is client and (found := next((key for key in cut if key in data), None)):
                    if cut.pop(found):
                        server.sendall(data)
                        server.recv(1 << 16)
                    return
                (server if source is client else client).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield url.set(port=listener.getsockname()[1])
        listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize(
    ("request_", "delivered", "message", "kept"),
    [
        (b"INSERT INTO decisions", True, "nothing was saved", 0),
        (b"COMMIT\0", False, "may not have been saved", 0),
        (b"COMMIT\0", True, "may not have been saved", 1),
    ],
)
def test_a_dropped_connection_is_reported_truly_and_a_second_try_doubles_nothing(
    postgres, request_, delivered, message, kept
):
    cut = {}
    with dropping(make_url(postgres.new_database()), cut) as url, closing(Store(url)) as store:
        bench = Bench(store)
        pair = bench.pair(bench.add("[A] binds [B]."), "A-B")
        click = Click("Ada", pair.id, "yes")
        cut[request_] = delivered
        with pytest.raises(StoreError, match=message):
            click.save(store)
        assert len(contents(store, "decisions")["decisions"]) == kept
        click.save(store)
        assert len(contents(store, "decisions")["decisions"]) == 1


def test_a_job_outlives_two_failures_of_the_database_with_its_upload(store, monkeypatch):
    def failing(context):
        assert context.job.files == {"a.txt": b"text"}
        raise StoreError("The database is away.")

    monkeypatch.setitem(handlers.HANDLERS, "import", failing)
    monkeypatch.setattr(jobs, "SILENCE", timedelta(seconds=-1))
    job = jobs.queue_job(store, "import", "a.txt", {}, [("a.txt", b"text")])
    for _ in range(2):
        with pytest.raises(StoreError):
            run_next(store, None, "cpu", ["import"])
        assert jobs.job_status(store, job).state == "waiting"
    run_next(store, None, "cpu", ["import"])
    status = jobs.job_status(store, job)
    assert (status.state, status.report) == ("failed", ["The database is away."])


def test_a_writer_that_never_gets_its_turn_is_told_so(new_database, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE", 1)
    with closing(Store(url := new_database())) as holder, closing(Store(url)) as other:
        with holder.write() as session:
            session.connection()
            with pytest.raises(StoreError, match=r"nothing was saved.*lock"):
                jobs.queue_job(other, "import", "late")
            assert contents(other, "jobs") == {"jobs": []}
        assert jobs.queue_job(other, "import", "in time") == 1
