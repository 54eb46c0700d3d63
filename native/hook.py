"""The build hook: a wheel gets the compiled modules, or stays pure Python if they do not build."""

from __future__ import annotations

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SWITCH = "SCYTHE_RULES_BUILD"
CHOICES = ("auto", "compiled", "pure")


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get(SWITCH) or "auto"
        if wanted not in CHOICES:
            self.app.abort(f"{SWITCH} is {wanted!r}. It must be one of: {', '.join(CHOICES)}.")
        # In an editable install, compiled modules would hide every later edit of the source.
        if wanted == "pure" or version == "editable":
            return
        # Loading them would turn a free-threaded Python's lock back on, and their caches need it.
        if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
            if wanted == "compiled":
                self.app.abort(f"{SWITCH} is 'compiled', which needs CPython with the GIL.")
            return
        self._scratch = TemporaryDirectory()
        work, target = Path(self._scratch.name, "work"), Path(self._scratch.name, "modules")
        command = [sys.executable, "-m", "native", str(work), str(target)]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            if wanted == "compiled":
                self.app.abort(f"The modules did not compile, and {SWITCH} is 'compiled'.")
            # The compiled modules call each other, so a wheel takes all of them or none.
            self.app.display_warning("The modules did not compile. This build is pure Python.")
            return
        for path in target.rglob("*"):
            if path.is_file():
                build_data["force_include"][str(path)] = path.relative_to(target).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()
