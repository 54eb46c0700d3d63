"""The two test profiles: `quick`, the default, and `long` (docs/testing.md)."""

import secrets
import signal

import pytest
from hypothesis import HealthCheck, settings

from scythe_rules.model.registry import MODULES
from tests import seeds

# Some tests walk the whole catalogue of moves. `test_layers.py` tries a fresh process.
MODULES.load()

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--effort",
        type=int,
        default=10,
        help="in the long profile, how many times the quick amount of work to do (10)",
    )
    parser.addoption(
        "--decisions",
        type=int,
        help="how many decisions to play under the invariants (10,000,000 in the long profile)",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if _is_long(config):
        fresh = {"max_examples": 100 * config.option.effort, "derandomize": False}
        settings.register_profile("long", settings.get_profile("quick"), print_blob=True, **fresh)
        # One number for Hypothesis and for the seeded games. The workers of xdist inherit it.
        config.option.hypothesis_seed = config.option.hypothesis_seed or str(secrets.randbits(30))
        seeds.first = int(config.option.hypothesis_seed)
    # A run in the background inherits an ignored Ctrl-C, and would hand it down to its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _is_long(config):
    return config.getoption("--hypothesis-profile") == "long"


@pytest.fixture(scope="session")
def effort(pytestconfig):
    """How many times the quick amount of work a seeded test does."""
    return pytestconfig.option.effort if _is_long(pytestconfig) else 1


@pytest.fixture(scope="session")
def decisions(pytestconfig):
    usual = 10_000_000 if _is_long(pytestconfig) else 10_000
    return pytestconfig.getoption("--decisions") or usual


def pytest_terminal_summary(terminalreporter):
    """Add up what tests counted with `record_property("count: ...", n)`, across all workers."""
    totals = {}
    for report in terminalreporter.stats.get("passed", ()):
        for name, value in report.user_properties:
            if name.startswith("count: "):
                totals[name[7:]] = totals.get(name[7:], 0) + value
    for name, total in sorted(totals.items()):
        terminalreporter.write_line(f"{total:>12,} {name}")
    if _is_long(terminalreporter.config):
        terminalreporter.write_line(f"To repeat this run, add --hypothesis-seed={seeds.first}")
