"""Records with their expected verdicts, written from the rules and not from the code.

A case starts at `# case: title`. It is legal unless one of its lines ends in `# unreadable` or
`# unverified`, in
`# refused:` and the ids that may be named, or in `# faulted`, which allows both. `# says:` gives
the English message. In `rules/`, the title starts with the ids that the case is about, in brackets.
"""

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
_START = re.compile(r"^# case: (.*)$", re.MULTILINE)
_MARK = re.compile(r"# (?:refused: (.*)|(unreadable|unverified|faulted))$", re.MULTILINE)
_SAYS = re.compile(r"^# says: (.*)$", re.MULTILINE)


class Case(NamedTuple):
    path: Path
    title: str
    text: str
    first_line: int
    verdict: str
    #: Of the fault, counted from the top of the case.
    line: int | None
    rules: tuple[str, ...]
    message: str | None

    @property
    def name(self):
        return f"{self.path.relative_to(FOLDER).with_suffix('').as_posix()}: {self.title}"

    def fits(self, found):
        """Whether a verdict is the one that is written, apart from its line."""
        if self.verdict == "faulted":
            return found.verdict != "legal"
        return found.verdict == self.verdict and found.rule in (self.rules or (None,))

    @property
    def about(self):
        tagged = re.match(r"\[(.*?)\]", self.title)
        return tuple(tagged[1].split()) if tagged else ()


def cases_in(path):
    whole = path.read_text(encoding="utf-8")
    starts = list(_START.finditer(whole))
    ends = [each.start() for each in starts[1:]] + [len(whole)]
    for start, end in zip(starts, ends, strict=True):
        text = whole[start.start() : end]
        mark, says = _MARK.search(text), _SAYS.search(text)
        yield Case(
            path,
            start[1],
            text,
            first_line=whole.count("\n", 0, start.start()) + 1,
            verdict="legal" if not mark else "illegal" if mark[1] else mark[2],
            line=mark and text.count("\n", 0, mark.start()) + 1,
            rules=tuple((mark[1] or "").split()) if mark else (),
            message=says and says[1],
        )


PUBLISHED_FILES = sorted((FOLDER / "published").rglob("*.scythe"))
PUBLISHED = [case for path in PUBLISHED_FILES for case in cases_in(path)]
OWN = [case for path in sorted((FOLDER / "rules").glob("*.scythe")) for case in cases_in(path)]
