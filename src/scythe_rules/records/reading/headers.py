"""Which header a heading names."""

from __future__ import annotations

import re

from ...errors import Reason
from ...notation.headers import FORMS as FORMS
from ...notation.headers import SETTINGS as SETTINGS
from ...notation.headers import HeaderForm as Form
from ...notation.headers import Setting
from ...notation.vocabulary import resembles
from ...notation.words import FACTIONS, JOINERS, Words, scan

#: Among the `cues` of a form, this stands for any number.
_NUMBER = "0"


#: Words that may stand in a heading beside the one that names the header.
_BESIDE = frozenset({"(heading)", "(result)", "(points)", "from", "cards", "structure", "build"})


def forms_of(head: tuple[str, ...]) -> list[Form]:
    """The headers that these words can name, as "Structure bonus tile" names `bonus`."""
    found = []
    for word, form in SETTINGS.items():
        own = {word, *form.headings}
        rest = [each for each in head if each not in own and each not in _BESIDE]
        if own & {*head} and [each in FACTIONS for each in rest] == [True] * form.of_a_faction:
            found.append(form)
    return found


def form_of(head: tuple[str, ...]) -> Form | None:
    """The header that these words name, whatever text follows them."""
    return next((x for x in forms_of(head) if x.reserved or x.of_a_faction), None)


def is_like(form: Form, text: str) -> bool:
    """Whether at least half of a text's words are the form's own, or slips for them."""
    words = [word for word, _ in scan(text[:200]) if word not in JOINERS and word not in "():"]
    cues = [
        word
        for word in words
        if (_NUMBER if word.isdigit() else word) in form.cues
        or (word[0] == "!" and (word[1:] in form.cues or resembles(word[1:], (*form.cues,))))
    ]
    # A name of several words is not known by its parts.
    items = re.split("[,;]", text[:200])
    return 2 * len(cues) >= len(words) > 0 or any(
        resembles(x.strip(), (*form.cues,)) for x in items
    )


def near_miss(head: tuple[str, ...], text: str) -> Reason | None:
    """For a line that is a header but for a slip before its colon."""
    for word, form in SETTINGS.items():
        if form.cues and 0 < len(head) < 3 and form not in forms_of(head):
            named = head[0] == word or (head[0][0] == "!" and resembles(head[0][1:], (word,)))
            if named and is_like(form, text):
                return Reason("read/form", example=form.example)
    return None


def parse_setting(form: Form, head: tuple[str, ...], words: Words) -> Setting:
    values = form.values.read(words)
    words.finish()
    return Setting(form.name, values, next((FACTIONS[x] for x in head if x in FACTIONS), None))
