"""Parquet, one row a sentence, with the fields of JSON Lines. A field that a line would omit is null."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

from ppi_core.formats.export import Export
from ppi_core.formats.jsonl import sentence_objects

_ROWS_AT_ONCE = 1000
_ROW_GROUP_BYTES = 32_000_000


def _texts(names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names.split(), pa.string())


_VERDICT = {"probability": pa.float64(), "interacts": pa.bool_()}
_IDENTITY = pa.struct(_texts("name origin gene hgnc uniprot family taxon"))
_MENTION = pa.struct(
    {"id": pa.string(), "spans": pa.list_(pa.list_(pa.int32())), "text": pa.string(), "identity": _IDENTITY}
)
_PAIR = pa.struct({**_texts("a b"), **_VERDICT, "models": pa.map_(pa.string(), pa.struct(_VERDICT))})
_DETAILS = pa.struct(
    _texts("type direction method note") | dict.fromkeys(("negated", "speculated", "mutant"), pa.bool_())
)
_LABEL = pa.struct({**_texts("a b answer"), "by": pa.list_(pa.string()), "details": _DETAILS})
_SCHEMA = pa.schema(
    {
        "document": pa.string(),
        "offset": pa.int32(),
        "text": pa.string(),
        "mentions": pa.list_(_MENTION),
        "pairs": pa.list_(_PAIR),
        **_texts("id section before after title pmid pmcid doi"),
        "labels": pa.list_(_LABEL),
    }
)


def write_parquet(export: Export) -> None:
    rows = (row for document in export.whole_documents() for row in sentence_objects(document))
    batches = iter(lambda: list(islice(rows, _ROWS_AT_ONCE)), [])
    _write((pa.Table.from_pylist(batch, _SCHEMA) for batch in batches), export.out)


def join_parquet(files: Iterable[bytes], out: BinaryIO) -> None:
    """One file from several that `write_parquet` wrote."""
    _write((pq.ParquetFile(pa.BufferReader(file)).read(use_threads=False) for file in files), out)


def _write(tables: Iterable[pa.Table], out: BinaryIO) -> None:
    with pq.ParquetWriter(out, _SCHEMA, compression="zstd") as writer:
        for group in _row_groups(tables):
            writer.write_table(pa.concat_tables(group))


def _row_groups(tables: Iterable[pa.Table]) -> Iterator[list[pa.Table]]:
    group, size = [], 0
    for table in tables:
        group.append(table)
        size += table.nbytes
        if size >= _ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
