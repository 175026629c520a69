"""What a stream costs besides its models, in CPU time for each abstract.

python -m benchmarks.streaming TRIAGE_SET RESULTS

RESULTS is the JSON Lines that `ppi extract` wrote for the BioCreative VI triage set, or for its start.
"""

import io
import pickle
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.baseline_files import write_baseline_files
from ppi_core.document import Document
from ppi_core.formats.reading import Report, input_files, read_paths
from ppi_core.formats.writing import write
from ppi_core.streaming.chunks import Place, read_chunks
from ppi_core.streaming.options import SENTENCES_A_CHUNK

_JUDGED = 1000


def _show(step: str, run: Callable[[], object], abstracts: int) -> None:
    seconds = min(timeit.repeat(run, "import gc; gc.enable()", timer=time.process_time, repeat=3, number=1))
    print(f"{step}: {1000 * seconds / abstracts:.2f} ms")


def _read(folder: Path) -> int:
    report = Report()
    chunks = read_chunks(input_files([folder], report), report, SENTENCES_A_CHUNK, Place())
    return sum(len(chunk.documents) for chunk in chunks)


def _written(documents: list[Document], format: str) -> int:
    write(documents, format, out := io.BytesIO(), predictions=True)
    return out.tell()


def main(triage_set: Path, results: Path) -> None:
    with TemporaryDirectory() as scratch:
        write_baseline_files(triage_set, folder := Path(scratch))
        _show("Reading", partial(_read, folder), _read(folder))
        judged = list(islice(read_paths([results], Report()), _JUDGED))
        raw = list(islice(read_paths([folder], Report()), len(judged)))
    for format in ("jsonl", "parquet"):
        size = _written(judged, format) / len(judged)
        _show(f"Writing {format}, {size:,.0f} bytes", partial(_written, judged, format), len(judged))
    returned = pickle.dumps(judged)
    _show("Packing for Ray, and unpacking", lambda: (pickle.dumps(raw), pickle.loads(returned)), len(judged))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
