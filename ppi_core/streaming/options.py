"""What the command must know of a run before it imports the rest."""

from pathlib import Path

from ppi_core.output import is_stream

SENTENCES_A_CHUNK = 3000  # About 300 abstracts, and ten seconds of work to lose.


def default_format(output: Path | None) -> str:
    return "parquet" if output and output.suffix.lower() == ".parquet" else "jsonl"


def is_resumable(output: Path, format: str) -> bool:
    return format in ("jsonl", "parquet") and not is_stream(output)
