"""CSV, TSV and xlsx: finding the header and the rows below it."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats import limits
from ppi_core.formats.source import Source
from ppi_core.formats.table_columns import DATA, column_key, column_roles
from ppi_core.formats.table_rows import read_rows

_HEADER_ROWS = 30
_LAST_ROW = 1_048_576
_NO_HEADER = "No column is named text, sentence, abstract or title. Add a header row that names the text's column."

Table = tuple[str, Sequence[Sequence[str]]]


def read_delimited(source: Source) -> Iterator[Document]:
    if not source.text.strip():
        return iter(())
    csv.field_size_limit(limits.LOADED_BYTES)
    # Of delimiters that find the same header, the first wins, so that a single column keeps its commas.
    delimiter = max("\t,;|", key=lambda mark: _header(list(islice(_reader(source.head, mark), _HEADER_ROWS)))[0])
    rows: list[Sequence[str]] = []
    try:
        rows.extend(_within_limits(source, _reader(source.text, delimiter, strict=True)))
    except csv.Error as error:
        if delimiter != "\t":
            cause = "A quotation mark is unclosed or stray. Write each one within a quoted cell twice."
            raise source.error(cause, f"row {len(rows) + 1}") from error
        # Most programs quote nothing in a TSV.
        rows = list(_within_limits(source, (line.split("\t") for _, line in source.lines())))
    return _read_tables(source, [("", rows)])


def read_workbook(source: Source) -> Iterator[Document]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]
    from openpyxl.utils.escape import unescape  # type: ignore[import-untyped]

    tables: list[Table] = []
    data, cells = io.BytesIO(source.data), 0
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(data, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                rows = []
                for row in islice(sheet.iter_rows(values_only=True), _LAST_ROW):
                    _check_cells(source, cells := cells + max(len(row), 1))
                    rows.append(["" if cell is None else unescape(str(cell)) for cell in row])
                tables.append((f"sheet {sheet.title} ", rows))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets each of its parsers' own errors through.
        raise source.error("The workbook is damaged. Open it in a spreadsheet and save it again.") from error
    return _read_tables(source, tables)


def _within_limits(source: Source, rows: Iterable[list[str]]) -> Iterator[Sequence[str]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > limits.TABLE_ROWS:
            raise source.error(f"It has more rows than the limit of {limits.TABLE_ROWS:,}. Split it.")
        _check_cells(source, cells := cells + len(row))
        yield tuple(row)


def _check_cells(source: Source, cells: int) -> None:
    """A small file can stand for very many empty cells."""
    if cells > limits.TABLE_CELLS:
        raise source.error(f"It has more cells than the limit of {limits.TABLE_CELLS:,}. Remove columns, or split it.")


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _header(rows: Sequence[Sequence[str]]) -> tuple[tuple[int, int], int]:
    """How well the best of the rows serves as a header, and its index."""
    roles = [len(column_roles(row)) for row in rows]
    scores = [(count, count and sum(map(bool, row))) for count, row in zip(roles, rows, strict=True)]
    best = max(scores, default=(0, 0))
    return best, scores.index(best) if scores else 0


def _read_tables(source: Source, tables: Sequence[Table]) -> Iterator[Document]:
    headers = [_header(rows[:_HEADER_ROWS]) for _, rows in tables]
    if not any(roles for (roles, _), _ in headers):
        raise source.error(_NO_HEADER)
    texts, records = [], []
    for (sheet, rows), ((roles, _), top) in zip(tables, headers, strict=True):
        if not roles:
            if any(map(any, rows)):
                source.note("Sheets with no text column, ignored", sheet)
            continue
        header, columns = rows[top], column_roles(rows[top])
        for place, row in _body(source, sheet, rows, top):
            if DATA in columns:
                records.append((place, dict(zip(map(column_key, header), row, strict=False))))
            else:
                texts.append((place, {role: row[column] for role, column in columns.items()}))
    yield from read_rows(source, texts)
    if records:
        from ppi_core.formats.record_table import read_record_rows

        yield from read_record_rows(source, records)


def _body(source: Source, sheet: str, rows: Sequence[Sequence[str]], top: int) -> Iterator[tuple[str, list[str]]]:
    """The rows below the header, at least as wide as it is."""
    header = [name.strip() for name in rows[top]]
    _check_cells(source, len(header) * len(rows))
    for number, cells in enumerate(rows, 1):
        place, row = f"{sheet}row {number}", [cell.strip() for cell in chain(cells, [""] * (len(header) - len(cells)))]
        if not any(row) or row == header:
            continue
        if number <= top:
            source.note("Rows above the header, ignored", place)
        elif number == len(rows) and next(filter(None, row)).lower() in ("total", "totals", "sum"):
            source.note("Rows of totals, ignored", place)
        elif not sheet and any(row[len(header) :]):
            source.reject("It has more cells than the header. Put quotation marks around each cell of text.", place)
        else:
            yield place, row
