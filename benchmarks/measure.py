"""Timing and reporting, shared by the benchmarks."""

import os
import statistics
import subprocess
import sys
import time


def rates(work, seconds):
    """Call `work` until the time is up. It returns counts, and this returns each count a second.

    The clock is this process's CPU time, so that other work on the machine matters less.
    """
    totals, start = None, time.process_time()
    while (elapsed := time.process_time() - start) < seconds or totals is None:
        counts = work()
        totals = [a + b for a, b in zip(totals or [0] * len(counts), counts, strict=True)]
    return [total / elapsed for total in totals]


def ratios(ours, theirs):
    return [a / b for a, b in zip(ours, theirs, strict=True)]


def report(label, values, target=""):
    """The median, then the lowest and the highest."""
    middle = statistics.median(values)
    form = ",.0f" if middle >= 100 else ".2f"
    spread = f"({min(values):{form}} to {max(values):{form}})" if len(values) > 1 else ""
    print(f"  {label:<58}{middle:>10{form}}  {spread:<24}{target}".rstrip(), flush=True)


# A child's peak memory starts from its parent's, so a small process stands between.
_GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def megabytes(peak):
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def in_child(*arguments):
    """Run a fresh Python to its end, and return its CPU seconds and its peak memory in MB."""
    # With cached bytecode, as an installed package has.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-c", _GO_BETWEEN, *arguments]
    seconds, peak = subprocess.check_output(command, env=environment).split()
    return float(seconds), megabytes(int(peak))
