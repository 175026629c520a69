"""Judging chunks on Ray Data. The driver reads and writes, so workers need no shared disk.

A dataset is planned from rows that already exist, so the stream is cut into windows, each a dataset with one chunk a
block. The next window is read while the workers judge this one.
"""

import logging
import pickle
import warnings
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import ray
from ray.data import DataContext, from_items
from ray.util.annotations import RayDeprecationWarning

from ppi_core.errors import PPIError, SetupError
from ppi_core.streaming.chunks import Chunk
from ppi_core.streaming.judging import Judge, Settings, installed_version

_CHUNKS_A_WORKER = 8
_MOST_WORKERS = 128  # One driver reads no faster than this many judge.
_RETRIES = 5  # Ray Data would try for ever a chunk that kills each worker.


def judge_on_ray(chunks: Iterator[Chunk], settings: Settings) -> Iterator[Chunk]:
    """The judged chunks, in order. A killed worker's chunk is judged again by another."""
    context = DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    on_gpus = settings.device.startswith("cuda") or (settings.device == "auto" and bool(_count("GPU")))
    if on_gpus and not _count("GPU"):
        raise SetupError("The Ray cluster has no GPU. Use --device auto or cpu.")

    def next_window() -> list[dict[str, bytes]]:
        workers = min(max(_count("GPU" if on_gpus else "CPU"), 1), _MOST_WORKERS)
        return [{"chunk": pickle.dumps(chunk)} for chunk in islice(chunks, workers * _CHUNKS_A_WORKER)]

    window = next_window()
    while window:
        judged = _judge_window(window, settings, on_gpus)
        yield next(judged)
        window = next_window()
        yield from judged


def _count(resource: str) -> int:
    return int(ray.cluster_resources().get(resource, 0))


def _judge_window(window: list[dict[str, bytes]], settings: Settings, on_gpus: bool) -> Iterator[Chunk]:
    with warnings.catch_warnings(action="ignore", category=RayDeprecationWarning):  # For `max_retries`, until 2.64.
        dataset = from_items(window, override_num_blocks=len(window)).map(
            partial(_judge_row, settings=settings),
            num_gpus=int(on_gpus),
            max_calls=0,  # By default a worker with a GPU exits after each task, and the models with it.
            max_retries=_RETRIES,
        )
    try:
        for row in dataset.iter_rows():
            if isinstance(result := pickle.loads(row["chunk"]), PPIError):
                raise result
            yield result
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise SetupError(f"A Ray worker failed ({cause}). See the cluster's logs, then run this again.") from error


def _judge_row(row: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """In a worker. An error that the user can put right goes back as a result, and so without a traceback."""
    try:
        (judged,) = _workers_judge(settings)([pickle.loads(row["chunk"])])
    except PPIError as error:
        return {"chunk": pickle.dumps(error)}
    return {"chunk": pickle.dumps(judged)}


@cache
def _workers_judge(settings: Settings) -> Judge:
    if (version := installed_version()) != settings.version:
        raise SetupError(f"A Ray worker has PPI Curator {version}. Install {settings.version} on every machine.")
    return Judge(Path.cwd(), settings)
