"""A project of 100,000 sentences and 500,000 pairs, and the time that each page's database calls take on it.

    python -m benchmarks.large_database FOLDER [--postgresql]

The database is made in FOLDER unless it is there already. `PPI_HOME=FOLDER ppi serve` opens it. With --postgresql
it is moved to a throwaway server, by a backup and a restore, and timed there.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import accumulate, combinations, count, product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from sqlalchemy import URL, insert, select

from benchmarks.postgres import postgres
from db import tables
from db.actions import last_action, undo
from db.backup import backup, restore
from db.decisions import decide
from db.export import export_documents
from db.history import history
from db.index import Score, entry_rows
from db.network import edges, evidence
from db.paper_view import paper_of, prediction_of, view_paper
from db.papers import Incoming, store_documents
from db.predictions import analysis_row, prediction_row
from db.projects import DEFAULT_PROJECT, find_papers, open_project, projects
from db.queue import BLIND_STATUSES, ORDERS, STATUSES, Filters, curators, upcoming
from db.standing import settle
from db.statistics import agreement, model_records, progress
from db.store import Store
from db.viewer import Viewer
from ppi_core.bundle import Bundle
from ppi_core.document import Document, Mention, Pair, Sentence, Verdict
from ppi_core.home import DATABASE_FILE
from ppi_core.labels import ANSWERS, Answer
from ppi_core.models import MODELS

CURATORS = ("Ada", "Ben")
PROTEINS = [f"{a}{b}{c}{n}" for a, b, c, n in product("BCDFGKMRST", "AEIOU", "BDKLMNPRSX", range(1, 9))]
MENTIONS_BY_SENTENCE = (2, 3, 4, 5, 3, 4, 4, 3, 4, 4)  # 50 pairs in 10 sentences.
_POPULARITY = list(accumulate(1 / rank for rank in range(10, len(PROTEINS) + 10)))
_VERBS = ("binds", "phosphorylates", "was expressed with", "did not associate with", "recruits")
_ENDINGS = ("in a yeast two-hybrid screen", "as co-immunoprecipitation showed", "after growth factors were withdrawn")
_PAPERS_AT_ONCE = 200

Rows = defaultdict[type[tables.Base], list[dict[str, Any]]]


def fill(store: Store, *, papers: int = 10_000, decisions: int = 5_000) -> int:
    """Fill an empty database with papers of 10 sentences and 50 pairs, and return their project.

    The rows are written in bulk, which is several times faster than importing them. They have no parses.
    """
    project_id = open_project(store, DEFAULT_PROJECT)
    pair_ids, bundle = count(1), Bundle.open().id  # Under any other id, the app would rescore each paper that it shows.
    rows: Rows = defaultdict(list)
    with store.write() as session:
        connection = session.connection()
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA cache_size = -1000000")
        for paper_id, document in enumerate(generated_papers(papers), 1):
            rows[tables.Membership].append({"project_id": project_id, "paper_id": paper_id})
            _add_text(rows, paper_id, document)
            _add_pairs(rows, paper_id, document, bundle, pair_ids)
            if paper_id % _PAPERS_AT_ONCE == 0 or paper_id == papers:
                for table in sorted(rows, key=lambda t: tables.Base.metadata.sorted_tables.index(t.__table__)):  # type: ignore[arg-type]
                    connection.execute(insert(table), rows.pop(table))
        for table, some in _decisions(next(pair_ids) - 1, papers, decisions).items():
            connection.execute(insert(table), some)
        settle(session, tables.Pair.id.in_(select(tables.Decision.pair_id)))
    return project_id


def generated_papers(papers: int) -> Iterator[Document]:
    """Sentences and mentions are numbered from 1 across the papers. A few proteins are far commoner than the rest."""
    random = Random(0)
    sentence_ids, mention_ids = count(1), count(1)
    panels = [_verdicts(random) for _ in range(5000)]
    for number in range(papers):
        cast = list(dict.fromkeys(random.choices(PROTEINS, cum_weights=_POPULARITY, k=20)))[:8]
        sentences: list[Sentence] = []
        offset = 0
        for size in MENTIONS_BY_SENTENCE:
            text, mentions = f"In experiment {len(sentences) + 1} on cultured cells, we found that ", []
            joints = [f" {random.choice(_VERBS)} ", *[" and "] * (size - 2), f" {random.choice(_ENDINGS)}."]
            for name, joint in zip(random.sample(cast, size), joints, strict=True):
                mentions.append(Mention(str(next(mention_ids)), ((len(text), len(text) + len(name)),), name))
                text += name + joint
            pairs = []
            for a, b in combinations(mentions, 2):
                probability, models = random.choice(panels)
                probability *= 1 - random.random() / 100
                pairs.append(Pair(a.id, b.id, probability, probability > 0.5, models))
            section = "abstract" if sentences else "title"
            sentences.append(Sentence(text, offset, (*mentions,), (*pairs,), str(next(sentence_ids)), section=section))
            offset += len(text) + 1
        pmid, text = str(90_000_000 + number), " ".join(sentence.text for sentence in sentences)
        yield Document(pmid, tuple(sentences), text, sentences[0].text, pmid, tagged=True)


def _verdicts(random: Random) -> tuple[float, dict[str, Verdict]]:
    probability = random.random() ** 3
    own = (round(min(1, max(0, random.gauss(probability, 0.15))), 4) for _ in MODELS)
    return probability, {name: Verdict(p, p > 0.5) for name, p in zip(MODELS, own, strict=True)}


def _add_text(rows: Rows, paper_id: int, document: Document) -> None:
    rows[tables.Paper].append({"id": paper_id, "pmid": document.pmid, "title": document.title, "version_id": paper_id})
    text = {"text": document.text, "checksum": sha256(document.id.encode()).hexdigest(), "source": "generated"}
    rows[tables.Version].append({"id": paper_id, "paper_id": paper_id, **text})
    for s in document.sentences:
        id = int(s.id or 0)
        rows[tables.Sentence].append({"id": id, "paper_id": paper_id, "text": s.text})
        place = {"version_id": paper_id, "offset": s.offset, "sentence_id": id, "section": s.section}
        rows[tables.Placement].append(place)
        rows[tables.Mention] += [
            {"id": int(m.id), "sentence_id": id, "spans": m.spans, "text": m.text, "origin": "tagger"}
            for m in s.mentions
        ]


def _add_pairs(rows: Rows, paper_id: int, document: Document, bundle: str, ids: Iterator[int]) -> None:
    pairs, scores = {}, {}
    for sentence in document.sentences:
        rows[tables.Analysis].append(analysis_row(sentence, bundle))
        for pair in sentence.pairs:
            a, b, id = int(pair.a), int(pair.b), next(ids)
            prediction = prediction_row(id, pair, bundle)
            pairs[a, b], scores[id] = id, Score(id, pair.probability, prediction["models"])
            rows[tables.Pair].append({"id": id, "paper_id": paper_id, "a_id": a, "b_id": b})
            rows[tables.Prediction].append({"id": id, **prediction})
    rows[tables.Entry] += entry_rows(paper_id, document, pairs, scores)


def _decisions(pairs: int, papers: int, decisions: int) -> Rows:
    """A third of the decided pairs have both curators' answers, which mostly agree."""
    random = Random(1)
    rows: Rows = defaultdict(list)
    ids = count(1)
    for turn, pair_id in enumerate(random.sample(range(1, pairs + 1), min(pairs, decisions * 3 // 4))):
        usual: Answer = random.choice(("yes", "no", "no"))
        for curator in (CURATORS[:1], CURATORS[1:], CURATORS)[turn % 3]:
            id, answer = next(ids), usual if random.random() < 0.9 else random.choice(list(ANSWERS))
            paper_id = (pair_id - 1) // (pairs // papers) + 1
            rows[tables.Action].append({"id": id, "curator": curator, "paper_id": paper_id, "summary": ANSWERS[answer]})
            decision = {"action_id": id, "pair_id": pair_id, "prediction_id": pair_id, "curator": curator}
            rows[tables.Decision].append(
                decision | {"kind": "curator", "answer": answer, "details": {}, "blind": False}
            )
    return rows


def page_calls(store: Store, viewer: Viewer) -> dict[str, Callable[[], object]]:
    blind = replace(viewer, blind=True)
    empty = replace(viewer, project_id=0)
    calls: dict[str, Callable[[], object]] = {}
    filters: list[dict[str, str]] = [{"status": status} for status in STATUSES] + [
        {name: value}
        for name, values in {
            "protein": (PROTEINS[0], PROTEINS[-1], "absent"),
            "paper": ("90000123", "cultured", "absent"),
            "section": ("title", "absent"),
            "curator": CURATORS[1:],
            "text": ("cells", "binds", PROTEINS[-1], "absent"),
        }.items()
        for value in values
    ]
    for order in ORDERS:
        calls |= {f"queue, {order}, {f}": partial(upcoming, store, viewer, Filters(order, **f)) for f in filters}
        calls[f"queue, {order}, empty project"] = partial(upcoming, store, empty, Filters(order))
    for f in filters:
        if f.get("status", "todo") in BLIND_STATUSES:
            calls[f"queue, blind, {f}"] = partial(upcoming, store, blind, Filters(**f))
    edge = edges(store, viewer, 0.5)[0].proteins
    for who, mode in ((viewer, ""), (blind, ", blind"), (empty, ", empty project")):
        dashboard = [partial(call, store, who) for call in (progress, agreement, model_records)]
        calls |= {
            f"dashboard{mode}": partial(lambda parts: [part() for part in parts], dashboard),
            f"network{mode}": partial(edges, store, who, 0.5),
            f"network of one protein{mode}": partial(edges, store, who, 0.5, PROTEINS[0]),
            f"evidence{mode}": partial(evidence, store, who, edge, 0.5),
            f"history{mode}": partial(history, store, who),
            f"papers{mode}": partial(find_papers, store, who),
            f"papers, search{mode}": partial(find_papers, store, who, "absent"),
        }
    export = partial(export_documents, store, viewer.project_id, Counter(), predictions=False, decided_only=True)
    return calls | {"curators": partial(curators, store), "export, first paper": lambda: next(export())}


def time_decisions(store: Store, viewer: Viewer, number: int = 100) -> list[float]:
    """Milliseconds to decide a pair, find the next, and read its paper and predictions. The decisions are undone."""
    times = []
    queue = upcoming(store, viewer, Filters(), 1)
    for _ in range(number):
        start = perf_counter()
        decide(store, viewer.name, {queue[0]: queue[0]}, "no")
        queue = upcoming(store, viewer, Filters(), 1)
        prediction_of(store, view_paper(store, viewer, paper_of(store, queue[0]) or 0).pairs[queue[0]])
        times.append(1000 * (perf_counter() - start))
    for _ in range(number):
        if done := last_action(store, viewer.name):
            undo(store, viewer.name, done.id)
    return times


def time_import(papers: int = 200) -> float:
    """Papers a second through `store_documents`, with predictions ready, each in its own transaction."""
    incoming = [Incoming(document, "generated", "generated") for document in generated_papers(papers)]
    with TemporaryDirectory() as folder:
        store = _open(Path(folder))
        project_id = open_project(store, DEFAULT_PROJECT)
        start = perf_counter()
        for paper in incoming:
            store_documents(store, project_id, [paper])
        seconds = perf_counter() - start
        store.close()
    return papers / seconds


def _open(folder: Path) -> Store:
    folder.mkdir(parents=True, exist_ok=True)
    return Store(URL.create("sqlite", database=str(folder / DATABASE_FILE)))


def _milliseconds(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return 1000 * (perf_counter() - start)


def _move(source: Store, target: Store) -> None:
    with TemporaryDirectory() as folder:
        with (archive := Path(folder, "lab.zip")).open("wb") as out:
            print(f"{_milliseconds(partial(backup, source, out)) / 1000:7.1f} s   backup, {out.tell() / 1e6:.0f} MB")
        print(f"{_milliseconds(partial(restore, target, archive)) / 1000:7.1f} s   restore", flush=True)


def _time_pages(store: Store) -> None:
    viewer = Viewer(CURATORS[0], min(projects(store)))
    for name, call in page_calls(store, viewer).items():
        print(f"{median(_milliseconds(call) for _ in range(3)):7.1f} ms  {name}", flush=True)
    times = time_decisions(store, viewer)
    print(f"{median(times):7.1f} ms  decision and next item; 95th percentile {quantiles(times, n=20)[-1]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with closing(_open(options.folder)) as store:
        if not projects(store):
            print(f"{_milliseconds(partial(fill, store)) / 1000:7.1f} s   filling", flush=True)
        if options.postgresql:
            with postgres() as server, closing(Store(server.new_database())) as moved:
                _move(store, moved)
                _time_pages(moved)
        else:
            _time_pages(store)
            rate = time_import()
            print(f"{rate:7.1f} papers a second imported, or {rate * len(MENTIONS_BY_SENTENCE):.0f} sentences")


if __name__ == "__main__":
    main()
