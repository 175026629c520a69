"""Keeps the cores busy with whole tasks, each on one core.

Torch's own threads wait for each other at every step, and the last digits of a sum depend on how many there are. This
way a result is the same in one process and in a cluster's worker on like hardware.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from math import ceil
from threading import Event, Lock, Thread, local
from typing import TypeVar

import torch

Task = TypeVar("Task")
Result = TypeVar("Result")

_this_thread = local()
_setting_up = Lock()


def on_cores(
    run: Callable[[Task], Result], tasks: Iterable[Task], most: int | None = None
) -> Generator[Result, None, None]:
    """`map`, on as many threads as torch may use, up to `most`. It reads only a few tasks ahead.

    A task that calls this again gets its share of the cores, and is stopped there once its caller has given up.
    """
    with _setting_up:
        cores = getattr(_this_thread, "cores", None) or torch.get_num_threads()
    threads = min(cores, most or cores)
    abandoned: list[Event] = [*getattr(_this_thread, "abandoned", ()), Event()]
    begun: deque[Future[Result]] = deque()

    def run_if_wanted(task: Task) -> Result:
        if any(event.is_set() for event in abandoned):
            raise CancelledError
        return run(task)

    def run_in_pool(task: Task) -> Result:
        _this_thread.cores, _this_thread.abandoned = ceil(cores / min(threads, len(begun) or 1)), abandoned
        return run_if_wanted(task)

    if cores == 1:
        yield from map(run_if_wanted, tasks)
        return
    pool = ThreadPoolExecutor(threads, initializer=_keep_to_one_core)
    try:
        for future in _submitted(pool, run_in_pool, tasks):
            begun.append(future)
            if len(begun) > 2 * threads:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
        pool.shutdown()
    finally:
        abandoned[-1].set()
        pool.shutdown(wait=False)


def _submitted(
    pool: ThreadPoolExecutor, run: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[Future[Result]]:
    """An error in reading the tasks takes its turn, so that the results before it are not lost."""
    try:
        for task in tasks:
            yield pool.submit(run, task)
    except Exception as error:
        failed: Future[Result] = Future()
        failed.set_exception(error)
        yield failed


def _keep_to_one_core() -> None:
    """Each thread has its own count, and at its first use of torch takes the one that any thread set last."""
    with _setting_up:
        restorer = Thread(target=torch.set_num_threads, args=(torch.get_num_threads(),))
        torch.set_num_threads(1)
        restorer.start()
        restorer.join()
