"""Test a sample of mutants in a copy of the project, and report the survivors."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from py_compile import PycInvalidationMode

import click

from .judge import OUTCOMES
from .mutants import Change, mutate, sample, sites

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
RULES = Path("src/scythe_rules/rules")
TARGET = 0.9


def copy_project(copy):
    for folder in ("src", "tests", "docs"):
        shutil.copytree(
            PROJECT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(PROJECT / "pyproject.toml", copy)
    # Bytecode is usually matched by size and time, which a mutant can share with its original.
    compileall.compile_dir(copy, quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)


def judge(copy):
    """The outcome of the tests on the copy as it stands, and what they printed."""
    done = subprocess.run(
        [sys.executable, "-B", "-m", "tests.mutation.judge"],
        cwd=copy,
        env=os.environ
        | {
            "PYTHONPATH": str(copy / "src"),
            "PYTHONHASHSEED": "0",
            "PYTHONOPTIMIZE": "",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode not in OUTCOMES:
        raise click.ClickException(f"the tests ended with status {done.returncode}\n{done.stdout}")
    return OUTCOMES[done.returncode], done.stdout


def try_mutant(copy, site):
    path = copy / RULES / site.file
    source = path.read_text(encoding="utf-8")
    mutant, change = mutate(site, source)
    path.write_text(mutant, encoding="utf-8")
    outcome, _ = judge(copy)
    path.write_text(source, encoding="utf-8")
    return outcome, change


def harmless_changes():
    entries = json.loads((HERE / "harmless.json").read_text(encoding="utf-8"))
    return {Change(*map(entry.get, Change._fields)) for entry in entries if entry["reason"]}


@click.command(help=__doc__)
@click.option("--size", type=click.IntRange(1), default=500, show_default=True)
@click.option("--seed", default=2, show_default=True)
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Choice(sorted(path.name for path in (PROJECT / RULES).glob("*.py"))),
    metavar="NAME",
    help="Draw only from this file of rules/, such as combat.py. May be repeated.",
)
@click.option(
    "--only",
    multiple=True,
    type=click.IntRange(1),
    metavar="N",
    help="Try only the mutant that has this number in the sample. May be repeated.",
)
def main(size, seed, files, only):
    harmless = harmless_changes()
    outcomes, unexplained = Counter(), 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        copy_project(copy)
        paths = [path for path in (copy / RULES).glob("*.py") if not files or path.name in files]
        population = [site for path in paths for site in sites(path)]
        drawn = sample(population, size, seed)
        if max(only, default=1) > len(drawn):
            raise click.ClickException(f"the sample has {len(drawn)} mutants")
        outcome, output = judge(copy)
        if outcome != "survived":
            raise click.ClickException(f"the unchanged copy {outcome}\n{output}")
        click.echo(f"{len(drawn):,} of {len(population):,} mutants, seed {seed}")
        for number, site in enumerate(drawn, start=1):
            if only and number not in only:
                continue
            outcome, change = try_mutant(copy, site)
            outcomes[outcome] += 1
            place = f"[{number}] {site.file}:{site.line}"
            if outcome == "survived" and change not in harmless:
                unexplained += 1
                click.echo(f"{place} survived, UNEXPLAINED: {json.dumps(change._asdict())}")
            else:
                click.echo(f"{place} {outcome}: {change.now or 'without ' + change.was}")
    for outcome in OUTCOMES.values():
        click.echo(f"{outcomes[outcome]:6} {outcome}")
    killed = 1 - outcomes["survived"] / outcomes.total()
    click.echo(
        f"Killed: {killed:.1%}. Survivors that harmless.json does not explain: {unexplained}."
    )
    sys.exit(1 if unexplained or (killed < TARGET and not only) else 0)


if __name__ == "__main__":
    main()
