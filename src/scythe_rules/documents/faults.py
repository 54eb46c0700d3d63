"""What is wrong with one field of a document."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..errors import Reason, ScytheError
from ..notation.faults import unreadable
from ..notation.vocabulary import quoted


class WrongField(ScytheError):
    """`path` goes on from that of the value which is being read or checked."""

    def __init__(self, reason: Reason, path: str = "") -> None:
        super().__init__(reason, path)
        self.path = path


def wrong(problem: str, path: str = "", /, **facts: object) -> WrongField:
    return WrongField(Reason(f"json-{problem}", **facts), path)


def require(holds: object, path: str, problem: str = "turn", /, **facts: object) -> None:
    if not holds:
        raise wrong(problem, path, **facts)


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value))}]"
    return str(value) if isinstance(value, str) else str(value).replace("None", "null").lower()


def expect(value: object, allowed: Collection[object], path: str = "") -> None:
    if value in allowed:
        return
    if isinstance(allowed, range) and len(allowed) > 1:
        raise wrong("range", path, least=allowed[0], most=allowed[-1])
    problem = "one-of" if len(allowed) > 1 else "exactly" if allowed else "turn"
    raise wrong(problem, path, values=tuple(map(_shown, allowed)))


@contextmanager
def within(path: str) -> Iterator[None]:
    """Put this before the path of any fault. From the root, `$`, that makes it the user's error."""
    try:
        yield
    except WrongField as fault:
        whole = path + fault.path
        if whole.startswith("$"):
            raise unreadable("json-field", path=quoted(whole, 120), problem=fault.reason) from None
        raise WrongField(fault.reason, whole) from None
