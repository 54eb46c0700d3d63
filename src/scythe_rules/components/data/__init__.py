"""The component files. All of them are model-transcribed; see docs/limits.md."""

import json
import pkgutil
from typing import Any


def load(name: str) -> Any:
    return json.loads(pkgutil.get_data(__name__, f"{name}.json") or b"")
