"""`--jobs` and `--scheduler`: where a command does its work."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from typing import Any

import click

from ..support import extras
from . import plugins

MOST_JOBS = 256
#: Windows can wait for no more processes than this at once.
_MOST_ON_WINDOWS = 61
CONNECT_SECONDS = 10.0


def with_executor(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the two options, and the `executor` that they ask for."""

    @click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1, MOST_JOBS),
        default=1,
        metavar="N",
        help="Work in N processes. The results are the same.",
    )
    @click.option(
        "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."
    )
    @wraps(command)
    def run(jobs: int, scheduler: str | None, **others: Any) -> Any:
        with executor_for(jobs, scheduler) as executor:
            return command(executor=executor, **others)

    return run


def progress_bar(total: int, *, prints: bool = False, miniters: int = 1, **style: Any) -> Any:
    """On a terminal's stderr, unless the command `prints` there and so shows its own progress."""
    from tqdm import tqdm  # Slow to import, and `validate` does without.

    tqdm.monitor_interval = 0  # Its thread must not be there when the workers are forked.
    quiet = (prints and sys.stdout.isatty()) or None
    return tqdm(total=total, miniters=miniters, leave=False, disable=quiet, **style)


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor | None]:
    """A Dask cluster, a pool of processes, or None for work in this process."""
    if scheduler is not None:
        if jobs > 1:
            raise click.UsageError("give --jobs or --scheduler, not both")
        with _cluster(scheduler) as executor:
            yield executor
    elif jobs > 1:
        with _pool(min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs) as executor:
            yield executor
    else:
        yield None


def _start_worker(to_import: list[str]) -> None:
    """Ctrl-C and stdout are for the parent alone, and no worker outlives the parent."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    plugins.load(to_import)


@contextmanager
def _pool(jobs: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())

    def end_workers() -> None:
        for worker in workers:
            worker.terminate()

    # The delay lets the pool drop its waiting tasks first, or it would trip over them.
    axe = threading.Timer(0.5, end_workers)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(plugins.LOADED,))
    try:
        yield pool
    except BrokenExecutor:
        raise click.ClickException("a worker process died before its work was done") from None
    except BaseException:
        # A running task may take minutes, and nobody wants its result any more.
        workers = set(multiprocessing.active_children()) - others
        axe.start()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        axe.cancel()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        distributed = extras.require("distributed", extra="dask")
    except ImportError as error:
        raise click.ClickException(str(error)) from None
    try:
        # A client that is handed a malformed address takes 20 seconds to close.
        _, port = distributed.comm.get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 2**16:
        raise click.UsageError(
            f"--scheduler needs an address like tcp://HOST:8786, not {address!r}"
        )
    with ExitStack() as stack:
        # Dask logs a traceback for a lost connection, and for a task cancelled as it ends.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise click.ClickException(f"no Dask scheduler answers at {address}: {error}") from None
        with client:
            if not client.nthreads():
                click.echo("Waiting for a worker to join the Dask cluster.", err=True)
            try:
                if plugins.LOADED:
                    client.register_worker_callbacks(partial(plugins.load, plugins.LOADED))
                yield client.get_executor()
            except distributed.KilledWorker:
                raise click.ClickException("one task killed every Dask worker it ran on") from None
            except ModuleNotFoundError as error:
                raise click.ClickException(str(error)) from None
            except Exception as error:
                if client.status == "running" and not isinstance(error, CancelledError):
                    raise
                raise click.ClickException(f"lost the Dask scheduler at {address}") from None
