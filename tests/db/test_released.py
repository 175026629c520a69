"""What released versions wrote still opens whole. `python -m tests.fixtures.make` adds the present formats."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from app.active_bundle import ActiveExtractor, active_folder
from app.worker import run_next
from db import schema
from db.backup import restore
from db.bundles import adopt_bundle, promote, promoted
from db.gene_names import gene_names
from db.index import stored_papers
from db.store import Store, StoreError
from db.tables import Retrained
from ppi_core.bundle import MANIFEST, Bundle
from ppi_core.errors import BundleError, PPIError
from ppi_core.home import DATABASE_FILE
from tests.db.bench import Bench, contents
from tests.fixtures.make import BUNDLE, DATABASE, FIXTURES, predictions

DATABASES = sorted(path.name for path in FIXTURES.glob("database-*.zip"))
BUNDLES = sorted(path.name for path in FIXTURES.glob("bundle-*.zip"))


@pytest.fixture
def unpack(ppi_home, monkeypatch):
    monkeypatch.chdir(ppi_home)
    return lambda name: shutil.unpack_archive(FIXTURES / name)


def rows_in_file(tables=None):
    """By SQLite alone. `tables` are the columns to read; by default, all that there are."""
    with closing(sqlite3.connect(DATABASE_FILE)) as file:
        names = [name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = tables or {name: [c[1] for c in file.execute(f"PRAGMA table_info({name})")] for name in names}
        quoted = {name: ", ".join(f'"{column}"' for column in columns) for name, columns in tables.items()}
        return tables, {name: set(file.execute(f"SELECT {columns} FROM {name}")) for name, columns in quoted.items()}


def assert_predicts_as_recorded(folder):
    recorded = json.loads(Path("predictions.json").read_text())
    assert recorded
    assert predictions(folder) == pytest.approx(recorded, abs=1e-4)


def test_the_present_formats_have_fixtures():
    assert (BUNDLE.name in BUNDLES, DATABASE.name in DATABASES) == (True, True), "Run python -m tests.fixtures.make"


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_predicts_as_it_did(unpack, name):
    unpack(name)
    assert_predicts_as_recorded(Path("bundle"))


@pytest.mark.parametrize("name", DATABASES)
def test_a_database_keeps_every_row(unpack, name):
    unpack(name)
    tables, before = rows_in_file()
    Store().close()
    assert all(before.values())
    assert rows_in_file(tables)[1] == before | {"alembic_version": {(schema.revisions()[0],)}}


@pytest.mark.parametrize("name", DATABASES)
def test_a_backup_restores_to_either_database_and_work_goes_on(unpack, name, new_database, monkeypatch):
    unpack(name)
    with closing(Store()) as migrated, closing(Store(url := new_database())) as store:
        restore(store, Path("backup.zip"))
        assert contents(store) == contents(migrated)
        bench = Bench(store, "Made-up kinases")
        assert (bench.statuses(1)["ZZA1-ZZC3"], bench.viewer("Ben").blind, len(gene_names(store))) == ("yes", True, 1)
        bench.decide(1, "ZZA1-ZZD4", "no")
        assert bench.statuses(1)["ZZA1-ZZD4"] == "no"
        assert run_next(store, ActiveExtractor(store), "cpu", ["import"])
        assert stored_papers(store) == [1, 2]
    monkeypatch.setenv("DATABASE_URL", url)
    shutil.rmtree("bundles")
    assert_predicts_as_recorded(active_folder())


def test_a_nul_that_the_first_revision_stored_does_not_stop_a_move(ppi, unpack, elsewhere):
    unpack("database-0001.zip")
    with closing(sqlite3.connect(DATABASE_FILE)) as file, file:
        file.execute("UPDATE papers SET title = ?", ["Ti\0tle"])
    ppi("backup", "copy.zip")
    restore(elsewhere, Path("copy.zip"))
    assert Bench(elsewhere).view(1).document.title == "Ti\x1atle"


def test_sqlite_is_backed_up_once_before_it_is_migrated(unpack, elsewhere):
    unpack("database-0001.zip")
    Store().close()
    with closing(Store()) as store:
        (saved,) = Path("backups").iterdir()
        with ZipFile(saved) as archive:
            assert json.loads(archive.read("manifest.json"))["revision"] == "0001"
        restore(elsewhere, saved)
        assert contents(elsewhere) == contents(store)


def test_no_migration_runs_without_its_backup(unpack):
    unpack("database-0001.zip")
    Path("backups").write_text("A file, where the folder should be.")
    before = rows_in_file()
    with pytest.raises(StoreError, match=r"was not migrated.*could not be written"):
        Store()
    assert rows_in_file() == before


def test_a_migration_that_fails_changes_nothing(unpack, monkeypatch):
    def half_way(connection):
        schema.migrate(connection)
        connection.exec_driver_sql("DROP TABLE stances")
        connection.exec_driver_sql("DROP TABLE absent")

    unpack("database-0001.zip")
    before = rows_in_file()
    monkeypatch.setattr("db.store.migrate", half_way)
    with pytest.raises(PPIError, match="nothing was saved"):
        Store()
    assert rows_in_file() == before


def test_commands_that_store_nothing_neither_make_nor_migrate_a_database(ppi, unpack, ppi_home, monkeypatch):
    unpack("database-0001.zip")
    Path("text.txt").write_text("RAB7 binds CDK12.")
    before = rows_in_file()
    for command in (["extract", "text.txt"], ["parse", "text.txt"], ["backup", "copy.zip"]):
        assert ppi(*command)[0] == 0
    assert rows_in_file() == before
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{ppi_home}/absent.sqlite")
    assert (active_folder(), list(ppi_home.glob("absent*"))) == (None, [])


def test_a_newer_bundle_is_refused_from_a_folder_and_from_the_database(ppi, unpack):
    unpack(BUNDLE.name)
    known, manifest = Bundle.open("bundle"), Path("bundle", MANIFEST)
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 999}))
    assert "Upgrade PPI Curator" in ppi("promote", "bundle")[2]
    with closing(Store()) as store:
        assert contents(store, Retrained.__tablename__) == {"bundles": []}
        number = adopt_bundle(store, known)  # As a newer version would have stored it.
        with pytest.raises(BundleError, match="Upgrade PPI Curator"):
            promote(store, "Ada", number)
        assert promoted(store)[0] is None
