"""Running one function over many items, here or on any executor."""

import pickle
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from ..errors import Reason

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

#: The most tasks handed to an executor at once. `Executor.map` would hand over every item.
IN_FLIGHT = 256
_BATCH = 4


def ordered_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None
) -> Generator[_Result, None, None]:
    """`map` on an executor, reading only a bounded way ahead, so that memory stays flat.

    Tasks that have not started are cancelled when the iterator is closed. If `items` raises, the
    results of the items before that come first, as they do without an executor.
    """
    if executor is None:
        yield from map(function, items)
        return
    pending: deque[Future[_Result]] = deque()
    source, fault = iter(items), None
    with _cancelling(pending):
        while True:
            try:
                item = next(source)
            except StopIteration:
                break
            except Exception as error:
                fault = error
                break
            pending.append(_submit(executor, function, item))
            while pending and (len(pending) >= IN_FLIGHT or pending[0].done()):
                yield pending[0].result()
                pending.popleft()
        while pending:
            yield pending[0].result()
            pending.popleft()
    if fault:
        raise fault


def batched_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None
) -> Iterator[_Result]:
    """Like `ordered_map`, for items that are too quick to be worth a task each."""
    source, size = iter(items), _BATCH if executor else 1
    batches = iter(lambda: list(islice(source, size)), [])
    for results in ordered_map(partial(_each, function), batches, executor):
        yield from results


def _each(function: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return [function(item) for item in items]


def unordered_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None
) -> Generator[_Result, None, None]:
    """Like `ordered_map`, but each result comes as soon as it is there."""
    if executor is None:
        yield from map(function, items)
        return
    source = iter(items)
    pending: set[Future[_Result]] = set()
    with _cancelling(pending):
        while True:
            for item in islice(source, IN_FLIGHT - len(pending)):
                pending.add(_submit(executor, function, item))
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                pending.remove(future)
                yield future.result()


class _Call(NamedTuple):
    """Unpickling this makes the call."""

    function: Callable[[Any], Any]
    item: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, (self.item,)


def _submit(
    executor: Executor, function: Callable[[_Item], _Result], item: _Item
) -> Future[_Result]:
    if type(executor).__module__.partition(".")[0] != "distributed":
        return executor.submit(function, item)
    # A Dask process that cannot unpickle a task dies of it, so the task is to do the unpickling.
    task = import_module("cloudpickle").dumps(_Call(function, item))
    # Dask takes equal tasks for one, and cancels them as one. Pickle ignores bytes after its end.
    return executor.submit(pickle.loads, task + uuid4().bytes)


@contextmanager
def _cancelling(pending: Collection[Future[Any]]) -> Iterator[None]:
    """Cancel what is still pending when the caller stops early or a task fails."""
    try:
        yield
    except BrokenExecutor:
        # The pool is failing these futures itself. Before Python 3.12 a cancelled one crashes it.
        raise
    except BaseException as error:
        for future in pending:
            future.cancel()
        if isinstance(error, ModuleNotFoundError):
            advice = Reason("worker-lacks", module=error.name).text()
            raise ModuleNotFoundError(advice, name=error.name) from error
        raise
