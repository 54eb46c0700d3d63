"""python -m native WORK TARGET: build in the folder WORK, and put the modules under TARGET."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension

from .declarations import declarations
from .demoted import warnings
from .lowering import lowered
from .modules import HOT, PACKAGE, SOURCES, STORAGE, path_of
from .storage import storage_declarations, storage_source

_DIRECTIVES = {
    "language_level": 3,
    # The types come from the `.pxd` files. Cython's own reading would refuse a `Name` as a `str`.
    "annotation_typing": False,
    "nonecheck": True,
    "auto_pickle": False,
}
_HEADERS = str(Path(__file__).resolve().parent)
#: Cython's support code, compiled once and not into each module.
_SHARED = f"{PACKAGE}._cython_support"
#: -O2 doubles a module's build time, which pays only where every move or array passes.
_BUSIEST = ("storage", "draft", "play", "encoder")


def _extension(module: str, suffix: str) -> Extension:
    level = "-O2" if module.rpartition(".")[2] in _BUSIEST else "-O1"
    flags = [] if sys.platform == "win32" else [level, "-g0", "-fno-plt"]
    return Extension(module, [str(path_of(module, suffix))], [_HEADERS], extra_compile_args=flags)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")


def _build(extensions: list[Extension], target: Path, jobs: int) -> None:
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = str(target), "objects", jobs
    command.ensure_finalized()
    command.run()


def main(work: Path, target: Path) -> None:
    for warning in warnings():
        print(f"warning: {warning}", file=sys.stderr)
    for package in (SOURCES / PACKAGE).rglob("__init__.py"):
        _write(work / package.relative_to(SOURCES), "")
    os.chdir(work)
    for module in HOT:
        _write(path_of(module), lowered(module))
        _write(path_of(module, ".pxd"), declarations(module))
    _write(path_of(STORAGE, ".pxd"), storage_declarations())
    _write(path_of(STORAGE, ".pyx"), storage_source())
    jobs = min(os.cpu_count() or 1, 8)
    # `storage` goes first, so that a missing compiler shows before the long part.
    for stage in ({STORAGE: ".pyx", _SHARED: ".c"}, dict.fromkeys(HOT, ".py")):
        sources = [_extension(each, suffix) for each, suffix in stage.items()]
        in_c = cythonize(  # type: ignore[no-untyped-call]
            sources,
            compiler_directives=_DIRECTIVES,
            shared_utility_qualified_name=_SHARED,
            nthreads=jobs,
            quiet=True,
        )
        _build(in_c, target, jobs)


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
