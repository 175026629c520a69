import subprocess
import sys
import traceback
from pathlib import Path
from zipfile import ZipFile

import pytest
from honcho.environ import parse_procfile

from benchmarks.browser import environment, free_port
from db.store import Store, StoreError

PROCESSES = parse_procfile((Path(__file__).parents[2] / "Procfile").read_text()).processes


def start(name, home, **settings):
    command = PROCESSES[name].replace("python", sys.executable, 1)
    variables = environment(home, {"HOST": "127.0.0.1", **settings})
    return subprocess.run(command, shell=True, env=variables, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("name", ["release", "web", "worker"])
def test_no_process_starts_without_a_database_url(name, ppi_home):
    done = start(name, ppi_home)
    assert (done.returncode, list(ppi_home.iterdir())) == (1, [])
    assert done.stderr.startswith("ppi: DATABASE_URL is not set")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_the_release_makes_the_tables_and_keeps_nothing_on_its_disk(postgres, ppi_home, scheme):
    url = postgres.new_database().replace("postgres", scheme, 1)
    done = start("release", ppi_home, DATABASE_URL=url)
    assert (done.returncode, list(ppi_home.iterdir())) == (0, [])
    store = Store(url, migrating=False)
    assert f"{store.place} is at revision {store.revision}" in done.stderr
    assert postgres.password not in done.stdout + done.stderr
    store.close()


def test_a_backup_and_what_is_said_of_it_hold_no_password(ppi, postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres.new_database())
    runs = [ppi("migrate"), ppi("backup", tmp_path / "lab.zip"), ppi("restore", tmp_path / "lab.zip")]
    with ZipFile(tmp_path / "lab.zip") as archive:
        written = [archive.read(name) for name in archive.namelist()]
    assert [status for status, _, _ in runs] == [0, 0, 0]
    assert postgres.password not in repr([runs, written])


@pytest.mark.parametrize(
    "url",
    [
        "postgres://lab:{secret}@{server}/lab",
        "postgres://lab:{secret}@{closed}/lab",
        "postgres://lab@{server}/lab?password={secret}",
        "postgres://lab@{server}/lab&password={secret}",
        "postgres://lab:{secret}@{server}/lab?unknown=1",
        "postgres://lab:{secret}@{server}/lab?port=x",
        "postgres://lab:a@{secret}@{server}/lab",
        "postgres://lab:{secret}/lab",
        "postgres//lab:{secret}@{server}/lab",
        "mysql://lab:{secret}@{server}/lab",
        "sqlite://lab:{secret}@{server}/lab",
        "host=127.0.0.1 password={secret}",
    ],
)
def test_no_error_about_a_url_repeats_its_password(postgres, url):
    secret = "sesame" * 2
    with pytest.raises(StoreError, match="DATABASE_URL") as raised:
        Store(url.format(secret=secret, server=postgres.address, closed=f"127.0.0.1:{free_port()}"))
    assert secret not in "".join(traceback.format_exception(raised.value))
