"""The examples of the README and the manual run, and print what they show."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
import typing
from importlib import import_module
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import records
from scythe_rules.cli import main
from tests.optional import need

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|pycon|console|scythe)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = {
    path.name: path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
EXTRAS = {"scythe_rules.openspiel": "pyspiel", "pettingzoo": "pettingzoo", "gymnasium": "gymnasium"}


def run_command(command, capsys):
    """Its status, output and errors. Only what needs a shell pays for a new process."""
    if command.startswith("scythe-rules ") and not re.search("[|<>*;&$]", command):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(command, comments=True)[1:])
        return stop.value.code, *capsys.readouterr()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    run = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", env=variables)
    return run.returncode, run.stdout, run.stderr


def run_console(block, capsys):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        status, out, errors = run_command(command, capsys)
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out
        assert (status in (0, 1), errors) == (True, "")


def run_pycon(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "manual", None, 0)
    assert (
        not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    )
    names.update(test.globs)


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if BLOCK.search(text)])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch, capsys):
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
            run_console(block, capsys)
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
        assert re.search(rf"[\[ ]{name}[,\]]|`{name}`|::: scythe_rules.{name}\n", page), name
        if f"- `{name}`: " in page and value is not sr.Space:
            assert f"- `{name}`: {', '.join(f'`{each}`' for each in value)}\n" in page


def public(module):
    for mention, extra in EXTRAS.items():
        if mention in module:
            need(extra)
    package = import_module(module)
    return [value for name in package.__all__ if callable(value := getattr(package, name))]


MODULES = re.findall(r"^::: (\S+)$", PAGES["api.md"], re.MULTILINE)
#: These name classes of optional or slow packages, which are imported for the type checker alone.
FOREIGN = ("setups", "states", "ScytheEnv", "phase_machine")


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_described(module):
    assert [value for value in public(module) if not value.__doc__] == []


@pytest.mark.parametrize("module", MODULES)
def test_the_annotations_of_every_public_name_can_be_read(module):
    for value in public(module):
        members = vars(value).items() if inspect.isclass(value) else ()
        named = [getattr(x, "fget", getattr(x, "__func__", x)) for n, x in members if n[0] != "_"]
        for each in (value, *filter(inspect.isfunction, named)):
            if not each.__qualname__.startswith(FOREIGN):
                assert isinstance(typing.get_type_hints(each), dict)


#: What users write, and no example happens to.
USUAL = """
from typing_extensions import assert_type

import scythe_rules as sr
from scythe_rules import event_types, queries, records

state = sr.new_game([(sr.Faction.NORDIC, "industrial")], bids={"nordic": 1})
view = sr.observe(state, state.to_act)
assert_type(state.resources["A4"], sr.Stock)
oil: int = state.resources["A4"].oil + state.resources.get("A4", sr.Stock()).oil
bid: int = state.bids["nordic"] + queries.production(state, state.to_act)["A4"]
mill: sr.Space = state.player(state.to_act).structures["mill"]
print("A4" in state.resources, "A4" in state.encounters, "bribes" in state.options)
print(state.phase == "step", state.to_act != "nordic", state.phase in ("dial", "cards"))
print(state.ending == "time", state.players[0].character == "A4")
print(sr.score(state)[0].faction == "nordic")
print(state.players[0].workers.count(sr.Space.A4), "speed" in state.players[0].abilities)
for move in view.legal_moves:
    space: sr.Space = move.space
    for event in sr.events(state, move, view.faction):
        if isinstance(event, event_types.Gained) and event.what == "coins":
            oil += event.amount
records.to_json(sr.events(state, view.legal_moves[0]), lang="fr") + records.to_json(view)
"""
#: Pages that take for granted what they have just set up, such as that somebody is to act.
EXCUSED = {"automa": "attr-defined", "bots": "index,var-annotated"}


def program_of(page):
    for kind, block in BLOCK.findall(page):
        if kind == "python":
            yield block
        elif kind == "pycon":
            yield from (each.source for each in doctest.DocTestParser().get_examples(block))


def test_the_examples_pass_strict_mypy(tmp_path, pytestconfig):
    need("mypy")
    programs = {Path(name).stem: "".join(program_of(page)) for name, page in PAGES.items()}
    for name, program in (programs | {"usual": USUAL}).items():
        excused = f'# mypy: disable-error-code="{EXCUSED[name]}"\n' if name in EXCUSED else ""
        (tmp_path / f"page_{name}.py").write_text(excused + program, "utf-8")
    # A page uses a name again for another kind of thing, and its short functions are not annotated.
    lenient = ["--allow-redefinition", "--allow-untyped-defs", "--allow-untyped-calls"]
    lenient.append("--ignore-missing-imports")  # OpenSpiel has no types.
    # With the types of NumPy 2.6, mypy does not get through Gymnasium's own source in minutes.
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-gymnasium.*]\nfollow_imports = skip\n")
    cache = ["--cache-dir", pytestconfig.cache.mkdir("mypy")]
    command = [sys.executable, "-m", "mypy", "--strict", *lenient, *cache, "."]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout
