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
PACKAGE = Path("src/scythe_rules")
FILES = sorted(
    path.relative_to(PROJECT / PACKAGE).as_posix()
    for folder in ("rules", "modules", "engine")
    for path in (PROJECT / PACKAGE / folder).rglob("*.py")
)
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
    path = copy / PACKAGE / site.file
    source = path.read_text(encoding="utf-8")
    mutant, change = mutate(site, source)
    path.write_text(mutant, encoding="utf-8")
    outcome, _ = judge(copy)
    path.write_text(source, encoding="utf-8")
    return outcome, change


def harmless_changes():
    entries = json.loads((HERE / "harmless.json").read_text(encoding="utf-8"))
    changes = {Change(*map(entry.get, Change._fields)) for entry in entries if entry["reason"]}
    for change in sorted(changes):
        source = (
            (PROJECT / PACKAGE / change.file).read_text("utf-8") if change.file in FILES else ""
        )
        if change.was not in " ".join(map(str.strip, source.splitlines())):
            click.echo(f"harmless.json is stale: {change.file} has no {change.was}", err=True)
    return changes


def within(paths):
    """The files that these paths name or hold. Without any, all."""
    found = {path: [file for file in FILES if Path(file).is_relative_to(path)] for path in paths}
    for path, files in found.items():
        if not files:
            raise click.ClickException(f"{path} is not in rules/, modules/ or engine/")
    return sorted(set().union(*found.values())) or FILES


@click.command(help=__doc__)
@click.option("--size", type=click.IntRange(1), default=500, show_default=True)
@click.option("--seed", default=2, show_default=True)
@click.option(
    "--file",
    "files",
    multiple=True,
    metavar="PATH",
    help="Draw only from this file or folder, such as modules/automa. May be repeated.",
)
@click.option(
    "--only",
    multiple=True,
    type=click.IntRange(1),
    metavar="N",
    help="Try only the mutant that has this number in the sample. May be repeated.",
)
def main(size, seed, files, only):
    harmless, chosen = harmless_changes(), within(files)
    outcomes, unexplained = Counter(), 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        copy_project(copy)
        population = [site for file in chosen for site in sites(copy / PACKAGE, file)]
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
