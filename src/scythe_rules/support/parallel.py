"""Running one function over many items, here or on any executor."""

import pickle
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from ..errors import Reason

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

#: The most tasks handed to an executor at once. `Executor.map` would hand over every item.
IN_FLIGHT = 256


def parallel_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    executor: Executor | None,
    *,
    batch: int = 1,
    in_order: bool = True,
) -> Generator[_Result, None, None]:
    """`map` on an executor, reading only a bounded way ahead, so that memory stays flat.

    A task takes `batch` items. Unless `in_order`, its results come as soon as they are there. Tasks
    that have not started are cancelled when one fails, or the iterator is closed.
    """
    if executor is None:
        yield from map(function, items)
        return
    source, pending = iter(items), list[Future[list[_Result]]]()
    batches = iter(lambda: list(islice(source, batch)), [])
    tasks = (_submit(executor, function, each) for each in batches)
    try:
        pending.extend(islice(tasks, IN_FLIGHT))
        while pending:
            task = pending[0] if in_order else wait(pending, None, FIRST_COMPLETED).done.pop()
            yield from task.result()
            pending.remove(task)
            pending.extend(islice(tasks, 1))
    except BrokenExecutor:
        # The pool is failing these futures itself. Before Python 3.12 a cancelled one crashes it.
        pending.clear()
        raise
    except ModuleNotFoundError as error:
        advice = Reason("worker-lacks", module=error.name).text()
        raise ModuleNotFoundError(advice, name=error.name) from error
    finally:
        for task in pending:
            task.cancel()


def _each(function: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return [function(item) for item in items]


class _Call(NamedTuple):
    """Unpickling this gives the results."""

    function: Callable[[Any], Any]
    items: list[Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return _each, (self.function, self.items)


def _submit(executor: Executor, function: Callable[[Any], Any], items: list[Any]) -> Future[Any]:
    if type(executor).__module__.partition(".")[0] != "distributed":
        return executor.submit(_each, function, items)
    # A Dask process that cannot unpickle a task dies of it, so the task is to do the unpickling.
    task = import_module("cloudpickle").dumps(_Call(function, items))
    # Dask takes equal tasks for one, and cancels them as one. Pickle ignores bytes after its end.
    return executor.submit(pickle.loads, task + uuid4().bytes)
