"""Documents into a project, with their mentions and every model's verdicts. Paste, upload and `ppi import` share it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import PurePath

from app.active_bundle import ActiveExtractor
from db.papers import Incoming, Stored, claim_known, store_documents
from db.predictions import save_predictions, unscored
from db.store import Store
from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.report import Report
from ppi_core.pubmed import fetch_pubmed
from trainers.progress import Track, silently

PAST_LIMITS = "Documents past a limit, left out"
_DOCUMENTS_AT_ONCE = 120


def read_sources(
    names: Iterable[str],
    read: Callable[[list[str]], Iterable[Document]],
    pmids: Sequence[str],
    report: Report,
    track: Track = silently,
) -> list[tuple[str, list[Document]]]:
    """Each file's name with its documents, and then PubMed's. `read` is given brat's text and annotations together."""
    groups = defaultdict(list)
    for name in names:
        groups[PurePath(name).parent, PurePath(name).stem].append(name)
    readings: list[tuple[str, Callable[[], Iterable[Document]]]] = [
        (PurePath(group[0]).name, partial(read, group)) for group in groups.values()
    ]
    if pmids:
        readings.append(("PubMed", partial(fetch_pubmed, pmids, report)))
    return [(name, list(reading())) for name, reading in track(readings, "Reading the papers")]


def ingest(
    store: Store,
    project_id: int,
    sources: Sequence[tuple[str, Sequence[Document]]],
    models: ActiveExtractor,
    report: Report,
    *,
    tag_rest: bool = False,
    track: Track = silently,
) -> list[Stored]:
    """`sources` are file names with their documents. Each paper is stored on its own, so curators never wait long."""
    named = [(source, document) for source, documents in sources for document in documents]

    def papers() -> Iterator[Stored]:
        for first in range(0, len(named), _DOCUMENTS_AT_ONCE):
            chunk = named[first : first + _DOCUMENTS_AT_ONCE]
            known = claim_known(store, project_id, [document for _, document in chunk])
            yield from filter(None, known)
            if new := [item for item, paper in zip(chunk, known, strict=True) if paper is None]:
                for incoming in _judged(new, models, report, tag_rest):
                    yield from store_documents(store, project_id, [incoming])

    stored: list[Stored] = []
    coming = papers()
    for _ in track(named, f"Importing {len(named):,} document{'s' * (len(named) != 1)}"):
        stored += islice(coming, 1)  # A refused document gives no paper, so they may run out early.
    return [*stored, *coming]


def rescore(store: Store, paper_id: int, models: ActiveExtractor) -> None:
    """Score the sentences that the active bundle has not seen with their present mentions. Nothing is retagged."""
    extractor = models()
    if (stale := unscored(store, paper_id, extractor.bundle.id)).sentences:
        (scored,) = extractor.extract([stale], models="all")
        save_predictions(store, paper_id, extractor.bundle.id, scored.sentences)


def summary(stored: Sequence[Stored], report: Report) -> list[str]:
    outcomes = Counter(paper.outcome for paper in stored)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items())
    return [f"Papers: {counts or 'none'}.", *report.lines()]


def _judged(
    named: Sequence[tuple[str, Document]], models: ActiveExtractor, report: Report, tag_rest: bool
) -> Iterator[Incoming]:
    extractor = models()

    def refused(error: InputError) -> None:
        report.add(PAST_LIMITS, str(error))

    # Ids may repeat from file to file and a refused document is skipped, so each is known by its place meanwhile.
    documents = [replace(document, id=f"{document.id} (number {n})") for n, (_, document) in enumerate(named, 1)]
    origins = {document.id: item for document, item in zip(documents, named, strict=True)}
    for document in extractor.extract(documents, models="all", tag_rest=tag_rest, on_refusal=refused):
        source, original = origins[document.id]
        from_file = frozenset(mention.id for sentence in original.sentences for mention in sentence.mentions)
        yield Incoming(replace(document, id=original.id), source, extractor.bundle.id, from_file)
