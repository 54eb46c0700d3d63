"""`--jobs` and `--scheduler`: where a command does its work."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial, wraps
from multiprocessing import connection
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
        if scheduler is not None and jobs > 1:
            raise click.UsageError("give --jobs or --scheduler, not both")
        here = pool(jobs) if jobs > 1 else nullcontext()
        with here if scheduler is None else _cluster(scheduler) as executor:
            return command(executor=executor, **others)

    return run


def progress_bar(total: int, *, prints: bool = False, miniters: int = 1, **style: Any) -> Any:
    """On a terminal's stderr, unless the command `prints` there and so shows its own progress."""
    from tqdm import tqdm  # Slow to import, and `validate` does without.

    tqdm.monitor_interval = 0  # Its thread must not be there when the workers are forked.
    quiet = (prints and sys.stdout.isatty()) or None
    return tqdm(total=total, miniters=miniters, leave=False, disable=quiet, **style)


def _start_worker(to_import: list[str], lifeline: Any, parents_end: Any) -> None:
    """Ctrl-C and stdout are for the parent. A worker ends once that lets go of it, or dies."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()

    def follow_parent() -> None:
        connection.wait([lifeline])
        time.sleep(0.5)  # The pool drops its waiting tasks first, or it would trip over them.
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    plugins.load(to_import)


@contextmanager
def pool(jobs: int) -> Iterator[Executor]:
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    lifeline, own_end = connection.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, None, _start_worker, (plugins.LOADED, lifeline, own_end))
    try:
        yield executor
    except BrokenExecutor:
        raise click.ClickException("a worker process died before its work was done") from None
    finally:
        own_end.close()  # A task that still runs may take minutes, and nobody wants its result.
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    distributed = extras.require("distributed", extra="dask")
    try:
        # A client that is handed a malformed address takes 20 seconds to close.
        _, port = distributed.comm.get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 2**16:
        raise click.UsageError(
            f"--scheduler needs an address like tcp://HOST:8786, not {address!r}"
        )
    # Dask logs a traceback for a lost connection, and for a task cancelled as it ends.
    logging.disable(logging.ERROR)
    click.get_current_context().call_on_close(partial(logging.disable, logging.NOTSET))
    connect = partial(distributed.Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
    try:
        try:
            client = connect()
        except AssertionError:  # Dask's handshake trips over any other message to its clients.
            client = connect()
    except (OSError, ValueError, RuntimeError, AssertionError) as error:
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
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise click.ClickException(f"lost the Dask scheduler at {address}") from None
