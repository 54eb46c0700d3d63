"""Which header a heading names."""

from ...notation.entries import SETTINGS, HeaderForm, Setting
from ...notation.words import FACTIONS, Words

#: Words that may stand in a heading beside the one that names the header.
_BESIDE = frozenset({"(heading)", "(result)", "(points)", "from", "cards", "structure", "build"})


def forms_of(head: tuple[str, ...]) -> list[HeaderForm]:
    """The headers that these words can name, as "Structure bonus tile" names `bonus`."""
    found = []
    for word, form in SETTINGS.items():
        own = {word, *form.headings}
        rest = [each for each in head if each not in own and each not in _BESIDE]
        if own & {*head} and [each in FACTIONS for each in rest] == [True] * form.of_a_faction:
            found.append(form)
    return found


def parse_setting(form: HeaderForm, head: tuple[str, ...], words: Words) -> Setting:
    values = form.values.read(words)
    words.finish()
    return Setting(form.name, values, next((FACTIONS[x] for x in head if x in FACTIONS), None))
