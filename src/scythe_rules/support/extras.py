"""Optional dependencies: import one, or say how to install it."""

from importlib import import_module
from types import ModuleType

#: What each extra of pyproject.toml installs.
PACKAGES = {
    "numpy": ("numpy",),
    "gymnasium": ("numpy", "gymnasium"),
    "pettingzoo": ("numpy", "pettingzoo"),
    "openspiel": ("numpy", "open_spiel"),
    "dask": ("distributed",),
    "workbooks": ("python_calamine",),
    "testing": ("hypothesis",),
}


def require(module: str, *, extra: str) -> ModuleType:
    """Import a module that an extra provides.

    Raises:
        ImportError: If it is not installed, with the command that installs it.
    """
    packages = " ".join(PACKAGES[extra])
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs the extra '{extra}' of scythe-rules, and {error.name or module} is not "
            f"installed. Install it with: python -m pip install {packages}",
            name=error.name,
        ) from None
