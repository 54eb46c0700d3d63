"""Running one function over many items, here or on any executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

#: The most tasks handed to an executor at once. `Executor.map` would hand over every item.
IN_FLIGHT = 256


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
            pending.append(executor.submit(function, item))
            while pending and (len(pending) >= IN_FLIGHT or pending[0].done()):
                yield pending[0].result()
                pending.popleft()
        while pending:
            yield pending[0].result()
            pending.popleft()
    if fault:
        raise fault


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
                pending.add(executor.submit(function, item))
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                pending.remove(future)
                yield future.result()


@contextmanager
def _cancelling(pending: Collection[Future[Any]]) -> Iterator[None]:
    """Cancel what is still pending when the caller stops early or a task fails."""
    try:
        yield
    except BrokenExecutor:
        # The pool is failing these futures itself. Before Python 3.12 a cancelled one crashes it.
        raise
    except BaseException:
        for future in pending:
            future.cancel()
        raise
