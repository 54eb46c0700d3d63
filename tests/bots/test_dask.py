"""A real Dask cluster of two worker processes, on this machine's loopback."""

import logging
import socket
from importlib import import_module
from unittest.mock import DEFAULT, Mock

import pytest

from scythe_rules import bots
from scythe_rules.cli import main, workers
from tests.bots import samples
from tests.optional import need

SETTINGS = {"games": 12, "max_turns": 10, "seed": 3}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with need("distributed").LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path_factory.mktemp("dask")),
        silence_logs=logging.CRITICAL,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def client(cluster):
    with need("distributed").Client(cluster) as client:
        yield client


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code, *capsys.readouterr()


@pytest.mark.parametrize("command", [["arena", "greedy", "random", "--json"], ["selfplay"]])
def test_a_command_prints_the_same_on_a_cluster(cluster, client, capsys, command):
    command = [*command, "--games", "4", "--max-turns", "8", "--seed", "0"]
    before = client.run(lambda dask_worker: dask_worker.state.executed_count)
    there = run(capsys, *command, "--scheduler", cluster.scheduler_address)
    after = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(after.values()) - sum(before.values()) >= 4
    assert there[:2] == run(capsys, *command)[:2]
    assert there[0] == 0


def test_a_bot_that_the_workers_cannot_import_is_an_error(cluster, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "only_here.py").write_text("from tests.bots.samples import first")
    address = cluster.scheduler_address
    status, out, errors = run(capsys, "arena", "only_here:first", "random", "--scheduler", address)
    assert (status, out) == (2, "")
    assert "cannot import only_here" in errors


def test_workers_say_what_they_lack_and_live_on(client, tmp_path, monkeypatch):
    (tmp_path / "not_there.py").write_text("def first(seen):\n    return seen.legal_moves[0]")
    monkeypatch.syspath_prepend(tmp_path)
    entrants = [import_module("not_there").first, "random"]
    before = client.nthreads()
    with pytest.raises(ModuleNotFoundError, match="a worker cannot import not_there: install"):
        bots.arena(entrants, executor=client.get_executor(), **SETTINGS)
    assert client.nthreads() == before


def test_closing_a_run_leaves_an_equal_one_alone(client):
    closed, going = (
        bots.selfplay(["greedy"] * 2, executor=client.get_executor(), **SETTINGS) for _ in "12"
    )
    first = next(going)
    assert next(closed) == first
    closed.close()
    assert [first, *going] == list(bots.selfplay(["greedy"] * 2, **SETTINGS))


def test_a_worker_killed_in_mid_run_changes_nothing(client, tmp_path):
    fuse, outcomes = tmp_path / "fuse", []
    entrants = [samples.KillsOneWorker(fuse), "greedy"]
    expected = bots.arena(entrants, **SETTINGS)
    fuse.touch()
    before = set(client.nthreads())
    executor = client.get_executor()
    standings = bots.arena(entrants, executor=executor, on_game=outcomes.append, **SETTINGS)
    assert len(before - set(client.nthreads())) == 1
    assert standings == expected
    assert sorted(outcome.number for outcome in outcomes) == list(range(1, 13))


def test_a_handshake_that_trips_is_tried_again(cluster, capsys, monkeypatch):
    connect = Mock(wraps=need("distributed").Client, side_effect=[AssertionError, DEFAULT])
    monkeypatch.setattr(need("distributed"), "Client", connect)
    arguments = ("selfplay", "--max-turns", "4", "--scheduler", cluster.scheduler_address)
    assert (run(capsys, *arguments)[0], connect.call_count) == (0, 2)


def test_an_unreachable_scheduler_is_a_plain_error(capsys, monkeypatch):
    need("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, out, errors = run(capsys, "selfplay", "--scheduler", address)
    assert (status, out) == (2, "")
    assert f"no Dask scheduler answers at {address}" in errors


@pytest.mark.parametrize("address", ["", "bogus://127.0.0.1:0", "tcp://127.0.0.1:99999", "[::1"])
def test_a_malformed_address_is_refused_before_connecting(capsys, monkeypatch, address):
    monkeypatch.delattr(need("distributed"), "Client")
    status, _, errors = run(capsys, "selfplay", "--scheduler", address)
    assert status == 2
    assert "--scheduler needs an address like" in errors
