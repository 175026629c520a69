"""Runs the speed benchmarks one after another: the peers, the commands and the Python API, the app, and retraining.

    python -m benchmarks DATA

DATA is the unpacked training data. Each of them also runs alone.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.browser import environment


def main(data: Path, home: Path) -> None:
    abstracts = data / "bc6pm" / "PMtask_Triage_TrainingSet.xml"
    for name, *arguments in (
        ("peers", data),
        ("extraction", data),
        ("clicks", abstracts),
        ("large_database", home / "large"),
        ("clicks", abstracts, "--large", home / "large"),
        ("retraining", data),
    ):
        print(f"\n## {name}\n", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
        subprocess.run(command, env=environment(home), check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
