"""Writing a file so that nothing is lost if the writing fails."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write UTF-8 text beside `path`, and put it in its place only once it is whole."""
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, is written to and never replaced.
        with path.open("w", encoding="utf-8") as stream:
            yield stream
        return
    target = path.resolve()
    try:
        folder = tempfile.TemporaryDirectory(prefix=".scythe-", dir=target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    with folder:
        draft = Path(folder.name, target.name)
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
