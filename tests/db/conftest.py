import pytest
from sqlalchemy import text

from db.store import Store
from db.tables import Base
from tests.db.bench import Bench


@pytest.fixture(scope="session")
def open_stores(new_database):
    """Kept open between tests, since compiling their queries afresh would take most of each test's time."""
    stores = [Store(new_database()) for _ in range(2)]
    yield stores
    for store in stores:
        store.close()


def emptied(store):
    with store.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            session.execute(table.delete())
        if session.connection().dialect.name == "postgresql":
            session.execute(text("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'"))
    return store


@pytest.fixture
def store(open_stores):
    return emptied(open_stores[0])


@pytest.fixture
def elsewhere(open_stores):
    """A second database."""
    return emptied(open_stores[1])


@pytest.fixture
def bench(store):
    return Bench(store)
