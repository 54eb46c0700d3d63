"""What the tests read from docs/rules.md."""

import re
from pathlib import Path

_TEXT, *_MODULES = (
    (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text("utf-8")
    for page in ("rules", "modules", "automa")
)

RULE_IDS = frozenset(re.findall(r"^\| ([a-z]+\.[a-z-]+) \|", "".join([_TEXT, *_MODULES]), re.M))
#: The objectives that are revealed last in a turn.
END_OBJECTIVES = frozenset(
    int(card)
    for cards in re.findall(r"^\| ([\d, ]+) \| end \|", _TEXT, re.MULTILINE)
    for card in cards.split(",")
)
INVARIANTS = re.findall(r"^\d+\. (.+)", _TEXT.partition("## Invariants")[2], re.MULTILINE)
