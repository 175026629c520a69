"""Throwaway labs of generated papers, on either database, and the check that their decisions are all there."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, chdir, closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from sqlalchemy import select

from benchmarks.large_database import generated_papers
from benchmarks.postgres import Postgres, postgres
from db.bundles import active_id, adopt_bundle, promote
from db.decisions import decide
from db.jobs import cancel_job, queue_job, recent_jobs
from db.papers import Incoming, store_documents
from db.projects import DEFAULT_PROJECT, open_project
from db.store import Store
from db.tables import Decision
from ppi_core.bundle import Bundle
from ppi_core.formats.writing import write
from ppi_core.labels import Answer

DATABASES = ("sqlite", "postgresql")
PAIRS_A_PAPER = 50
PROJECT = 1
_TINY_BUNDLE = Path(__file__).parents[1] / "tests" / "fixtures" / "bundle-1.zip"


class Click(NamedTuple):
    curator: str
    pair_id: int
    answer: Answer

    def save(self, store: Store) -> None:
        decide(store, self.curator, {self.pair_id: None}, self.answer)


@dataclass(frozen=True)
class Lab:
    """Its papers and its pairs are numbered from 1."""

    url: str
    home: Path
    papers: int
    server: Postgres | None


@contextmanager
def lab(database: str, papers: int, *, tiny: bool) -> Iterator[Lab]:
    """Its folder is the data folder and the working folder meanwhile. `tiny` makes the tests' bundle the active one."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(postgres()) if database == "postgresql" else None
        url = server.new_database() if server else f"sqlite:///{home / 'lab.sqlite'}"
        stack.enter_context(patch.dict(os.environ, PPI_HOME=str(home), DATABASE_URL=url))
        stack.enter_context(chdir(home))
        with closing(Store(url)) as store:
            if tiny:
                shutil.unpack_archive(_TINY_BUNDLE, home)
                promote(store, "Ada", adopt_bundle(store, Bundle.open("bundle")))
                cancel_job(store, recent_jobs(store, ["rescore"], 1)[0].id)
            bundle = active_id(store)
            documents = (Incoming(document, "generated", bundle) for document in generated_papers(papers))
            store_documents(store, open_project(store, DEFAULT_PROJECT), documents)
        yield Lab(url, home, papers, server)


def label_for_retraining(store: Store) -> list[Click]:
    """Two pairs in five of the first twelve papers, some of which are kept back."""
    pairs = (pair_id for pair_id in range(1, 12 * PAIRS_A_PAPER) if pair_id % 5 < 2)
    clicks = [Click("Ada", pair_id, "yes" if pair_id % 5 else "no") for pair_id in pairs]
    for click in clicks:
        click.save(store)
    return clicks


def queue_import(store: Store, first: int, papers: int) -> int:
    """An upload of that many generated papers, after the `first`."""
    write(islice(generated_papers(first + papers), first, None), "jsonl", upload := BytesIO())
    settings = {"project": PROJECT, "pmids": [], "tag_rest": False}
    return queue_job(store, "import", "generated", settings, [("generated.jsonl", upload.getvalue())])


def lost_and_doubled(store: Store, acknowledged: Iterable[Click]) -> tuple[int, int]:
    with store.read() as session:
        stored = Counter(map(tuple, session.execute(select(Decision.curator, Decision.pair_id, Decision.answer))))
    return sum(click not in stored for click in acknowledged), stored.total() - len(stored)
