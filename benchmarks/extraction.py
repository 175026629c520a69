"""The time and the peak memory of the Python API and of the commands, on small and large inputs.

    python -m benchmarks.extraction DATA

DATA holds `bc6pm`, unpacked. Each row is a process of its own. It needs Linux, for the unit of memory.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.baseline_files import write_baseline_files
from benchmarks.browser import PPI, environment
from ppi_core.formats.reading import Report, read_paths

_API = """
import json, sys, time, ppi_core
texts, size = json.load(open(sys.argv[1])), int(sys.argv[2])
extractor = ppi_core.load()
list(extractor.extract("MDM2 binds p53."))
start = time.perf_counter()
count = sum(1 for first in range(0, len(texts), size) for _ in extractor.extract(texts[first : first + size]))
print(f"{count / (time.perf_counter() - start):.1f} a second", end="")
"""


def measure(name: str, command: Sequence[object], home: Path, *, times_itself: bool = False) -> None:
    start = perf_counter()
    with (home / "stdout").open("wb") as out, (home / "stderr").open("wb") as said:
        process = subprocess.Popen(list(map(str, command)), env=environment(home), stdout=out, stderr=said)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit((home / "stderr").read_text())
    figure = (home / "stdout").read_text() if times_itself else f"{perf_counter() - start:.2f} s"
    print(f"| {name} | {figure} | {usage.ru_maxrss * 1024 / 1e9:.2f} GB |", flush=True)


def main(data: Path, home: Path) -> None:
    triage, relations = (data / "bc6pm" / f"PMtask_{name}_TrainingSet.xml" for name in ("Triage", "Relations"))
    sentence, abstracts = home / "sentence.txt", home / "abstracts.json"
    sentence.write_text("MDM2 binds p53.")
    for name, arguments in {
        "`ppi --help`": ["--help"],
        "`ppi extract`, one sentence, from a cold process": ["extract", sentence],
        "`ppi parse`, the same": ["parse", sentence],
        "`ppi extract --retag`, 597 abstracts": ["extract", "--retag", relations],
        "The same with `--models all`": ["extract", "--retag", "--models", "all", relations],
        "`ppi import --tag-rest`, the same": ["import", "--tag-rest", relations],
        "`ppi export --predictions`, the same": ["export", "--predictions"],
        "`ppi backup`, the same": ["backup", home / "lab.zip"],
    }.items():
        measure(name, [*PPI, *arguments], home)  # type: ignore[misc]

    texts = [document.text for document in read_paths([str(triage)], Report())]
    for name, chosen, size in (("together", texts, len(texts)), ("one at a time", texts[-200:], 1)):
        abstracts.write_text(json.dumps(chosen))
        command = [sys.executable, "-c", _API, abstracts, size]
        measure(f"Python, {len(chosen):,} raw abstracts {name}", command, home, times_itself=True)

    files = write_baseline_files(triage, home / "baseline", citations_a_file=-(-len(texts) // 10))
    for name, source in (("one of ten baseline files", files[0]), ("all ten", files[0].parent)):
        options = ["--format", "parquet", "--output", home / f"{source.name}.parquet"]
        measure(f"`ppi extract` to Parquet, {name}", [*PPI, "extract", source, *options], home)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
