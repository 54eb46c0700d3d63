"""Run the fast tests on the copy in the current folder, up to the first failure."""

import resource
import signal
import sys
import traceback
from pathlib import Path

#: After the cases, in the order of most mutants killed in a second.
TESTS = (
    "tests/rules",
    "tests/modules",
    "tests/engine",
    "tests/properties/test_unknown_cards.py",
    "tests/properties/test_sensible.py",
    "tests/properties/test_planted_faults.py",
    "tests/promises",
    "tests/queries",
    "tests/naive/test_goals.py",
    "tests/naive/test_automa.py",
    "tests/naive/test_modules.py",
    "tests/records/test_json.py",
    "tests/records/test_json_checks.py",
    "tests/records/test_module_games.py",
    "tests/records/test_corrections.py",
    "tests/records/test_secrets.py",
    "tests/model/test_machine_in_play.py",
    "tests/perft",
)
#: For one test. Of the processor and not of the clock, so that a busy machine kills no mutant.
SECONDS = 10
BYTES = 2 << 30

#: By exit status. Any other status, Python's own 1 and 2 included, means that the judge broke.
OUTCOMES = {
    0: "survived",
    10: "failed on import",
    11: "failed a test",
    -signal.SIGPROF: "ran out of time",
}


def pytest_runtest_setup():
    signal.setitimer(signal.ITIMER_PROF, SECONDS)


def main():
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        import scythe_rules
    except Exception:
        traceback.print_exc()
        return 10
    if not Path(scythe_rules.__file__).resolve().is_relative_to(Path.cwd()):
        sys.exit(f"{scythe_rules.__file__} was imported, and not the copy")

    import pytest

    from tests import cases, test_cases

    # Most mutants die here, sooner than pytest could collect the cases.
    try:
        for case in cases.OWN:
            test_cases.test_case(case)
        for case in cases.PUBLISHED:
            test_cases.test_case_within_its_file(case)
    except Exception:
        traceback.print_exc()
        return 11
    options = [
        "-xq",
        "--assert=plain",
        "--tb=line",
        "-p",
        "no:cacheprovider",
        "-p",
        "hypothesispytest",
    ]
    status = pytest.main([*options, *TESTS], plugins=[sys.modules[__name__]])
    # pytest calls a failure during collection an interruption.
    return 11 if status in (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED) else status


if __name__ == "__main__":
    sys.exit(main())
