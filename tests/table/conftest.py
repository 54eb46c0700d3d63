import os

from tests.browsers import browser  # noqa: F401

#: Whole games in a browser take minutes. They run when this names a folder that holds Pyodide.
collect_ignore = [] if os.environ.get("SCYTHE_PYODIDE") else ["test_whole_games.py"]
