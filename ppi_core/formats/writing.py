"""The output formats. A writer is imported, with its libraries, only when it is used."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import BinaryIO

from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.export import Export, Written

__all__ = ["FORMATS", "Format", "Written", "format_named", "write"]


@dataclass(frozen=True)
class Format:
    """A format of `records` lists interactions. The others hold whole documents."""

    title: str
    suffix: str
    mime: str
    writer: str
    binary: bool = False
    records: bool = False


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TSV = "text/tab-separated-values"

FORMATS: Mapping[str, Format] = {
    "jsonl": Format("JSON Lines", ".jsonl", "application/jsonl", "jsonl:write_jsonl"),
    "csv": Format("CSV", ".csv", "text/csv", "table_writing:write_csv", records=True),
    "xlsx": Format("Excel workbook", ".xlsx", _XLSX, "table_writing:write_xlsx", binary=True, records=True),
    "parquet": Format("Parquet", ".parquet", "application/vnd.apache.parquet", "parquet:write_parquet", binary=True),
    "mitab25": Format("PSI-MI TAB 2.5", ".mitab25.txt", _TSV, "mitab:write_mitab25", records=True),
    "mitab27": Format("PSI-MI TAB 2.7", ".mitab27.txt", _TSV, "mitab:write_mitab27", records=True),
    "bioc-xml": Format("BioC XML", ".bioc.xml", "application/xml", "bioc_writing:write_bioc_xml"),
    "bioc-json": Format("BioC JSON", ".bioc.json", "application/json", "bioc_writing:write_bioc_json"),
    "pubtator": Format("PubTator", ".pubtator", "text/plain", "pubtator_writing:write_pubtator"),
    "brat": Format("brat", ".zip", "application/zip", "brat_writing:write_brat", binary=True),
    "corpus-xml": Format("PPI corpus XML", ".xml", "application/xml", "corpus_writing:write_corpus_xml"),
    "graphml": Format("GraphML", ".graphml", "application/graphml+xml", "graphml:write_graphml", records=True),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"There is no format {name!r}. Choose one of {', '.join(FORMATS)}.")
    return FORMATS[name]


def write(
    documents: Iterable[Document], format: str, out: BinaryIO, *, predictions: bool = False, negatives: bool = False
) -> Written:
    """Write to `out`, which need not be seekable and is left open. `negatives` adds records of negated statements."""
    export = Export(documents, out, predictions, negatives)
    resolve_name(f"{__package__}.{format_named(format).writer}")(export)
    return export.written
