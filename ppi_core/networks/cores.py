"""Keeps every core busy: the encoder works ahead on the spare ones, while Python runs the other stages on one."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import RLock
from typing import TypeVar

import torch

Task = TypeVar("Task")
Result = TypeVar("Result")


class SpareCores:
    """All but one of the threads that torch may use, so `OMP_NUM_THREADS` limits these too."""

    def __init__(self) -> None:
        spare = _THREADS.usual() - 1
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


class _Threads:
    """A new thread takes the count that was set last, which is 1 while any other is in `one_core`."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._holders = self._usual = 0

    def usual(self) -> int:
        with self._lock:
            return self._usual if self._holders else torch.get_num_threads()

    @contextmanager
    def one_core(self) -> Iterator[None]:
        """Torch's threads wait for each other at every step, which is slow when other work holds a core."""
        with self._lock:
            self._usual, self._holders = self.usual(), self._holders + 1
            torch.set_num_threads(1)
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                torch.set_num_threads(self._usual)


_THREADS = _Threads()
one_core = _THREADS.one_core
