"""The page's own files, the same for the local server and for a static site."""

import json
from importlib.resources import files
from string import Template

from ..languages import codes, language
from ..render.page import script_digest
from ..render.symbols import definitions, swatches

_PREFIX = "web-"


def page_files(pyodide: str = "") -> dict[str, bytes]:
    """With the address of Pyodide's folder, the library runs in the browser."""
    found = {each.name: each.read_bytes() for each in (files(__package__) / "web").iterdir()}
    # The page needs these before the library has started.
    keys = [key for key in language("en").messages if key.startswith(_PREFIX)]
    words = {
        code: {key.removeprefix(_PREFIX): language(code).say(key) for key in keys}
        for code in codes()
    }
    settings = f"export const pyodide = {json.dumps(pyodide)}, words = {json.dumps(words)};"
    found["settings.js"] = settings.encode()
    found["table.css"] += swatches().encode()
    page = Template(found["index.html"].decode())
    found["index.html"] = page.substitute(symbols=definitions(), replay=script_digest()).encode()
    return found
