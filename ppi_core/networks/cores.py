"""Keeps the cores busy with whole tasks, each on one core.

Torch's own threads wait for each other at every step, and the last digits of a sum depend on how many there are. This
way a result is the same on a laptop and in a cluster's worker.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock, Thread, local
from typing import TypeVar

import torch

Task = TypeVar("Task")
Result = TypeVar("Result")

_this_thread = local()
_setting_up = Lock()


def on_cores(run: Callable[[Task], Result], tasks: Iterable[Task], most: int | None = None) -> Iterator[Result]:
    """`map`, on as many threads as torch may use, up to `most`. It reads only a few tasks ahead.

    A task that calls this again gets its share of the cores: all of them, if it is the only one.
    """
    with _setting_up:
        cores = getattr(_this_thread, "cores", None) or torch.get_num_threads()
    if cores == 1:
        yield from map(run, tasks)
        return
    threads = min(cores, most or cores)
    pool = ThreadPoolExecutor(threads, initializer=_keep_to_one_core)
    begun: deque[Future[Result]] = deque()

    def run_with_share(task: Task) -> Result:
        _this_thread.cores = cores // min(threads, len(begun) or 1)
        return run(task)

    try:
        for future in _submitted(pool, run_with_share, tasks):
            begun.append(future)
            if len(begun) > 2 * threads:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
