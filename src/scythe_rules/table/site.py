"""The page's files: for the local server, or as a site where the library runs under Pyodide."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from string import Template

from ..languages import codes, language
from ..render.markup import asset
from ..render.page import digest
from ..render.symbols import shared_style

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
RUNTIME = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
#: Its presence shows that a folder holds an earlier site, which may be written over.
MARK = "offline.js"
_NOT_PORTABLE = (".pyc", ".so", ".pyd", ".pyi")


def page_files(pyodide: str = "") -> dict[str, bytes]:
    """With the address of Pyodide's folder, the library runs in the browser."""
    found = {each.name: each.read_bytes() for each in (files(__package__) / "web").iterdir()}
    # The page needs these before the library has started.
    keys = [key for key in language("en").messages if key.startswith("web-")]
    words = {x: {key.removeprefix("web-"): language(x).say(key) for key in keys} for x in codes()}
    settings = f"export const pyodide = {json.dumps(pyodide)}, words = {json.dumps(words)};"
    parts = {"shapes": asset("shapes.xml"), "replay": digest(asset("page.js"))}
    page = Template(found["index.html"].decode()).substitute(parts)
    made = {"settings.js": settings, "shared.css": shared_style(), "index.html": page}
    return found | {name: text.encode() for name, text in made.items()}


def _needed(name: str) -> Iterator[str]:
    """The installed packages that one needs on any platform, and those that they need."""
    for line in metadata.requires(name) or ():
        if ";" not in line:
            needed = re.split(r"[^\w.-]", line)[0]
            yield from (needed, *_needed(needed))


def _library() -> bytes:
    """This very library, with what it needs and their licences, as pure Python."""
    root = Path(__file__).parents[1]
    paths = {path.relative_to(root.parent).as_posix(): path for path in root.rglob("*")}
    for name in _needed("scythe-rules"):
        paths |= {x.as_posix(): Path(x.locate()) for x in metadata.files(name) or ()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(paths.items()):
            if path.is_file() and path.suffix not in _NOT_PORTABLE and not name.startswith(".."):
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def site_files(pyodide: Path | None) -> dict[str, bytes]:
    """With a folder that holds Pyodide, the site carries that copy."""
    found = page_files("./pyodide/" if pyodide else PYODIDE) | {"library.zip": _library()}
    if pyodide:
        found |= {f"pyodide/{name}": (pyodide / name).read_bytes() for name in RUNTIME}
    kept = ["./", *found, *(PYODIDE + name for name in RUNTIME if not pyodide)]
    # A new version of anything changes this file, and that makes browsers fetch it all again.
    version = hashlib.sha256(b"".join(found[name] for name in sorted(found))).hexdigest()[:16]
    head = f'const version = "{version}";\nconst kept = {json.dumps(sorted(kept))};\n'
    return found | {MARK: head.encode() + found[MARK]}
