import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from benchmarks.large_database import fill
from db.index import regroup, stored_papers
from db.jobs import add_job, queue_job
from db.store import Store, StoreError
from db.tables import Base
from ppi_core.home import DATABASE_FILE
from tests.db.bench import Bench, contents


def test_the_migrations_make_exactly_the_tables(store):
    with store.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_the_database_is_in_the_data_folder_unless_a_url_is_given(ppi_home, tmp_path, monkeypatch):
    with closing(Store()) as store:
        assert store.place == str(ppi_home / DATABASE_FILE)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    with closing(Store()) as other:
        assert other.place == f"{tmp_path}/other.db"


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("nonsense", "not a usable"),
        ("sqlite://", "nothing would be kept"),
        ("sqlite:///{}/a.db?timeout=soon", "option"),
        ("sqlite:///{}/notes.txt", "not a database"),
        ("sqlite:///{}/absent/a.db", "unable to open"),
    ],
)
def test_an_unusable_database_gets_one_line(tmp_path, url, message):
    (tmp_path / "notes.txt").write_text("These are notes. " * 100)
    with pytest.raises(StoreError, match=message) as raised:
        Store(url.format(tmp_path))
    assert "\n" not in str(raised.value)


def test_a_database_from_a_newer_version_is_refused(new_database):
    with closing(Store(url := new_database())) as store, store.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer version"):
        Store(url)


def test_threads_that_open_a_new_database_and_write_at_once_lose_and_repeat_nothing(new_database):
    url = new_database()

    def work(number):
        with closing(Store(url)) as store:
            bench = Bench(store)
            id = bench.add("[A] [B] [C].")
            for pair in ("A-B", "A-C", "B-C"):
                bench.decide(id, pair, "yes", f"Curator {number // 2}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    with closing(Store(url)) as store:
        rows = contents(store)
    assert [len(rows[name]) for name in ("projects", "papers", "decisions", "stances")] == [1, 1, 9, 9]


def test_a_writer_that_waits_goes_before_the_next_write_of_the_one_that_it_waits_for(new_database):
    with closing(Store(url := new_database())) as busy, closing(Store(url)) as other, ThreadPoolExecutor() as pool:
        with busy.write() as session:
            add_job(session, "import", "first")
            pool.submit(queue_job, other, "import", "waiting")
            time.sleep(1)
        queue_job(busy, "import", "next")
        assert [row.name for row in contents(busy, "jobs")["jobs"]] == ["first", "waiting", "next"]


def test_threads_share_one_store(bench):
    id = bench.add("[A] binds [B].")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: bench.decide(id, "A-B", "no", f"Curator {n}"), range(24)))
    assert len(bench.pair(id, "A-B").others) == 24


def test_the_benchmarks_bulk_rows_are_those_that_the_product_derives(store):
    fill(store, papers=3, decisions=20)
    filled = contents(store)
    for paper_id in stored_papers(store):
        regroup(store, paper_id)
    assert contents(store) == filled
    assert [len(filled[name]) for name in ("sentences", "entries", "decisions")] == [30, 150, 20]
