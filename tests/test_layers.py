"""What `import scythe_rules` loads. import-linter holds the layers themselves."""

import subprocess
import sys


def test_importing_the_library_loads_only_the_engine():
    code = "import sys, scythe_rules; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    heavy = (
        "numpy",
        "pettingzoo",
        "pyspiel",
        "distributed",
        "hypothesis",
        "click",
        "cattrs",
        "tqdm",
    )
    assert "scythe_rules.engine.play" in loaded
    assert not {*heavy, "scythe_rules.records", "scythe_rules.render"} & set(loaded)
