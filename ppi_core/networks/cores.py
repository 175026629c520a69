"""Keeps every core busy: the encoder works ahead on the spare ones, while Python runs the other stages on one."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

Task = TypeVar("Task")
Result = TypeVar("Result")


class SpareCores:
    """All but one of the threads that torch may use, so `OMP_NUM_THREADS` limits these too."""

    def __init__(self) -> None:
        spare = torch.get_num_threads() - 1
        self._pool = ThreadPoolExecutor(spare) if spare else None

    def begin(self, run: Callable[[Task], Result], tasks: Sequence[Task]) -> Callable[[], list[Result]]:
        """Start on the tasks. The caller who asks for their results does those that are not yet begun, from the end."""
        if self._pool is None:
            return lambda: list(map(run, tasks))
        futures = [self._pool.submit(run, task) for task in tasks]

        def results() -> list[Result]:
            backwards = zip(reversed(tasks), reversed(futures), strict=True)
            return [run(task) if future.cancel() else future.result() for task, future in backwards][::-1]

        return results


@contextmanager
def one_core() -> Iterator[None]:
    """Torch's threads wait for each other at every step, which is slow when other work holds a core."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
