"""The examples of the README and the manual run, and print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records
from tests.optional import need

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|pycon|console|scythe)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = {
    path.name: path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
EXTRAS = {"scythe_rules.openspiel": "pyspiel", "pettingzoo": "pettingzoo", "gymnasium": "gymnasium"}


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        environment = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
        run = subprocess.run(
            command, shell=True, capture_output=True, encoding="utf-8", env=environment
        )
        assert doctest.OutputChecker().check_output(shown, run.stdout, doctest.ELLIPSIS), run.stdout
        assert run.returncode in (0, 1), run.stderr
        assert run.stderr == ""


def run_pycon(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "manual", None, 0)
    assert (
        not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    )
    names.update(test.globs)


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if BLOCK.search(text)])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "examples"):
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for kind, block in BLOCK.findall(PAGES[page]):
        for mention, module in EXTRAS.items():
            if mention in block:
                need(module)
        if kind == "python":
            exec(block, names)
        elif kind == "pycon":
            run_pycon(block, names)
        elif kind == "console":
            run_console(block)
        else:
            (verdict,) = records.validate(block)
            assert verdict.verdict == "legal", verdict.message


def test_the_links_of_the_readme_lead_somewhere():
    targets = re.findall(r"\]\(([^)#]+)", PAGES["README.md"])
    assert [target for target in targets if not (ROOT / target).exists()] == []
    assert {f"docs/{name}" for name in PAGES} - set(targets) == {"docs/README.md", "docs/index.md"}


def test_the_reference_lists_every_public_name():
    page = PAGES["api.md"]
    for name in sr.__all__:
        value = getattr(sr, name)
        assert re.search(rf"- {name}\n|`{name}`|::: scythe_rules.{name}\n", page), name
        if f"| `{name}` |" in page and value is not sr.Space:
            assert f"| `{name}` | {', '.join(f'`{each}`' for each in value)} |" in page


@pytest.mark.parametrize("module", ["", ".records", ".bots", ".render", ".testing", ".encoding"])
def test_every_public_name_is_described(module):
    package = import_module(f"scythe_rules{module}")
    values = [getattr(package, name) for name in package.__all__]
    assert [value for value in values if callable(value) and not value.__doc__] == []
