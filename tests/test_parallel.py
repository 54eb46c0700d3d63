import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import count, islice

import pytest

from scythe_rules.support.parallel import IN_FLIGHT, parallel_map

unordered_map = partial(parallel_map, in_order=False)
both = pytest.mark.parametrize("mapper", [partial(parallel_map, batch=3), unordered_map])


class Sluggish(Executor):
    """Finishes its first task only when a window of them has been handed over, and no other."""

    def __init__(self):
        self.futures = []

    def submit(self, function, *arguments):
        self.futures.append(Future())
        if len(self.futures) == IN_FLIGHT:
            self.futures[0].set_result(["first"])
        assert len(self.futures) <= IN_FLIGHT
        return self.futures[-1]


@both
def test_without_an_executor_it_is_a_lazy_map(mapper):
    assert list(islice(mapper(str, count(), None), 3)) == ["0", "1", "2"]


@both
@pytest.mark.parametrize("size", [0, 1, 2 * IN_FLIGHT + 1])
def test_every_item_is_done_once(mapper, size):
    with ThreadPoolExecutor(3) as executor:
        assert sorted(mapper(abs, range(size), executor)) == list(range(size))


def test_results_keep_their_order_when_a_later_task_ends_first():
    second_done = threading.Event()

    def work(item):
        if item == 0:
            assert second_done.wait(60)
        second_done.set()
        return item

    with ThreadPoolExecutor(2) as executor:
        assert list(parallel_map(work, range(4), executor)) == [0, 1, 2, 3]


def test_unordered_results_do_not_wait_for_an_earlier_task():
    release = threading.Event()
    with ThreadPoolExecutor(2) as executor:
        results = unordered_map(lambda item: item or release.wait(60), [0, 7], executor)
        assert next(results) == 7
        release.set()
        assert list(results) == [True]


@both
def test_it_reads_a_bounded_way_ahead_and_cancels_the_rest(mapper):
    executor = Sluggish()
    results = mapper(str, count(), executor)
    assert next(results) == "first"
    results.close()
    assert [future.cancelled() for future in executor.futures[1:]] == [True] * (IN_FLIGHT - 1)


@both
def test_an_error_in_a_task_reaches_the_caller(mapper):
    with ThreadPoolExecutor(2) as executor, pytest.raises(ValueError, match="'x'"):
        list(mapper(int, ["1", "x"], executor))
