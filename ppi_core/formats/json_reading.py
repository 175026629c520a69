"""JSON and JSON Lines: BioC, our own sentences, or objects with a text field."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ppi_core.document import Document
from ppi_core.formats import limits
from ppi_core.formats.bioc_reading import read_bioc_document
from ppi_core.formats.jsonl_reading import read_sentences
from ppi_core.formats.source import Source
from ppi_core.formats.table_columns import column_key, column_roles
from ppi_core.formats.table_rows import read_rows

_HALF_A_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(source: Source) -> Iterator[Document]:
    records = [(place, _with_plain_keys(record)) for place, record in _records(source)]
    keys = dict.fromkeys(key for _, record in records for key in record)
    if "passages" in keys:
        for place, record in records:
            yield from read_bioc_document(source, place, record)
    elif "text" in keys and keys.keys() & {"offset", "mentions"}:
        yield from read_sentences(source, records)
    elif roles := column_roles(list(keys)):
        names = {role: list(keys)[column] for role, column in roles.items()}
        rows = (
            (place, {role: str(record.get(name) or "").strip() for role, name in names.items()})
            for place, record in records
        )
        yield from read_rows(source, rows)
    elif records:
        raise source.error('It is not BioC, and its objects have no "text". Export it as BioC, or add that field.')


def _with_plain_keys(record: dict[str, Any]) -> dict[str, Any]:
    """`PMID`, `Pmid` and `pmid` are one field, even from one record to the next. The plain spelling wins."""
    plain = {column_key(key): value for key, value in record.items()}
    return plain | {key: record[key] for key in plain if key in record}


def _records(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, value in _values(source):
        inner: Any = value.get("documents", value.get("PubTator3")) if isinstance(value, dict) else value
        listed = isinstance(inner, list)
        for number, record in enumerate(inner if listed else [value], 1):
            where = f"{place} record {number}".strip() if listed or not place else place
            if isinstance(record, dict):
                yield where, record
            else:
                source.reject("It is not a JSON object. Remove it.", where)


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    """The file's one value, or else the value of each line."""
    if not source.text.strip():
        return
    if source.text.count("{") + source.text.count("[") > limits.JSON_BRACKETS:
        raise source.error(f"It has more objects and arrays than the limit of {limits.JSON_BRACKETS:,}. Split it.")
    try:
        yield "", _loads(source.text)
        return
    except json.JSONDecodeError as error:
        if not any(line.startswith('{"') and line.rstrip().endswith("}") for _, line in source.lines()):
            raise source.error(_cause(error), f"line {error.lineno}") from error
    for place, line in source.lines():
        try:
            yield place, _loads(line.lstrip("\ufeff"))
        except json.JSONDecodeError as error:
            source.reject(_cause(error), place)


def _loads(text: str) -> Any:
    try:
        value = json.loads(text)
        if _HALF_A_CHARACTER.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError:
        raise
    except UnicodeEncodeError as error:
        raise json.JSONDecodeError("A \\u escape is half of a character", text, 0) from error
    except (ValueError, RecursionError) as error:
        raise json.JSONDecodeError("A value is too long or too deeply nested", text, 0) from error
    return value


def _cause(error: json.JSONDecodeError) -> str:
    return f"The JSON is not well formed at column {error.colno} ({error.msg}). Repair it or export it again."
