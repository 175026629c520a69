from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from threading import Barrier, Event

import pytest
import torch

from ppi_core.networks.cores import on_cores

pytestmark = pytest.mark.usefixtures("two_threads")


def test_tasks_run_side_by_side_on_one_core_each_and_so_do_their_own():
    both = Barrier(2, timeout=30)

    def meet(task):
        both.wait()
        return task, torch.get_num_threads()

    assert list(on_cores(meet, "abcd")) == [(task, 1) for task in "abcd"]
    assert list(on_cores(lambda tasks: list(on_cores(meet, tasks)), ["ab"])) == [[("a", 1), ("b", 1)]]


def test_other_threads_keep_their_cores():
    assert list(on_cores(abs, [-1, -2])) == [1, 2]
    with ThreadPoolExecutor() as pool:
        assert (torch.get_num_threads(), pool.submit(torch.get_num_threads).result()) == (2, 2)


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    assert list(islice(on_cores(str, numbers), 3)) == ["0", "1", "2"]
    assert next(numbers) < 10


@pytest.mark.parametrize("where", ["task", "reading"])
def test_an_error_comes_after_the_results_before_it(where):
    def invert(number):
        return 1 / number

    results = on_cores(invert, [1, 2, 0]) if where == "task" else on_cores(float, map(invert, [1, 2, 0]))
    assert list(islice(results, 2)) == [1, 0.5]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_task_stops_at_its_next_step_once_its_results_are_not_wanted():
    begun, closed, ended, steps = Event(), Event(), Event(), []

    def step(number):
        steps.append(number)
        begun.set()
        assert closed.wait(30)

    def run(count):
        try:
            return list(on_cores(step, range(count)))
        finally:
            if count:
                ended.set()

    results = on_cores(run, [0, 100])
    assert next(results) == [] and begun.wait(30)
    results.close()
    closed.set()
    assert ended.wait(30) and len(steps) <= 2
