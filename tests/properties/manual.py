"""What the tests read from the manual's three pages of rules."""

import re
from pathlib import Path

_TEXT, *_MODULES = (
    (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text("utf-8")
    for page in ("rules", "modules", "automa")
)

_AN_ID = re.compile(r"^\| ([a-z]+\.[a-z-]+) \|", re.MULTILINE)
LISTED = _AN_ID.findall("".join([_TEXT, *_MODULES]))
RULE_IDS, BASE_IDS = frozenset(LISTED), frozenset(_AN_ID.findall(_TEXT))
#: The objectives that are revealed last in a turn.
END_OBJECTIVES = frozenset(
    int(card)
    for cards in re.findall(r"^\| ([\d, ]+) \| \*End:", _TEXT, re.MULTILINE)
    for card in cards.split(",")
)
INVARIANTS = [
    each
    for page in (_TEXT, *_MODULES)
    for each in re.findall(r"^\d+\. (.+)", page.partition("## Invariants")[2], re.MULTILINE)
]
