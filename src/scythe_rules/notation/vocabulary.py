"""The words of the notation in every language, and how text is folded to match them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from ..errors import Reason
from ..languages import codes, language
from ..support.text import printable

#: The catalogue entry for words that carry no meaning, such as "the".
FILLER = "(filler)"
#: A joiner is kept where it shapes something: after an emoji, or a letter of another script.
_INVISIBLE = re.compile(
    "[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\xad\x1a]"
    "|(?<![\u0600-\u1dff\u2600-\U0001faff])[\u200c\u200d]"
)
_MARKDOWN = str.maketrans("*_`\t[]", "    ()")
_HAS_MARKDOWN = re.compile(r"[*_`\t\[\]]")
_LOOKALIKES = {
    **dict.fromkeys("\u2018\u2019\u02bc\xb4", "'"),
    **dict.fromkeys("\u201c\u201d\xab\xbb", '"'),
    **dict.fromkeys("\u2022\u25e6\u25aa\u2023\xb7\u2212", "-"),
    "\u2026": ".",
    "\xd7": "x",
    "\xf8": "o",
}
_WORD = re.compile("[a-z]+")


def tidy(line: str) -> str:
    """Without invisible characters, and with accents joined to their letters."""
    if line.isascii() and "\x1a" not in line:
        return line
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", line))


@lru_cache(maxsize=1024)
def _fold_one(character: str) -> str:
    lower = character.lower()[0]
    if lower in _LOOKALIKES:
        return _LOOKALIKES[lower]
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Pd" or ("RIGHT" in name and "ARROW" in name and "LEFT" not in name):
        return "-"
    plain = [c for c in unicodedata.normalize("NFKD", lower) if not unicodedata.combining(c)]
    return plain[0] if len(plain) == 1 else lower


def fold(text: str) -> str:
    """Plain lower case, character for character, so that positions in the text still hold."""
    lower = text.lower() if text.isascii() else "".join(map(_fold_one, text))
    return lower.translate(_MARKDOWN) if _HAS_MARKDOWN.search(lower) else lower


def parts_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


@cache
def phrases() -> dict[tuple[str, ...], str]:
    """The word of the notation for each phrase that a record may use."""
    table = {}
    for code in reversed(codes()):
        for word, others in language(code).words.items():
            own = [] if word.startswith("(") or word.isdigit() else [word]
            table.update({parts_of(phrase): word for phrase in (*own, *others)})
    return table


@lru_cache(maxsize=256)
def meaning(spelling: str) -> str:
    """The word of the notation for one way to write it."""
    return phrases().get(parts_of(spelling), spelling)


def spellings(word: str) -> str:
    """A pattern for every way to write a word, in folded text."""
    found = (" ".join(parts) for parts, meant in phrases().items() if meant == word)
    return "|".join(sorted(found, key=lambda each: (-len(each), each)))


@cache
def openings() -> frozenset[tuple[str, ...]]:
    """The first words of each phrase, short of the whole."""
    return frozenset(each[:size] for each in phrases() for size in range(1, len(each)))


@lru_cache(maxsize=64)
def _spellings_of(words: frozenset[str]) -> dict[str, str]:
    """By their folded text. Guessing at the little words would be noise."""
    return {
        " ".join(parts_of(phrase)): phrase
        for code in reversed(codes())
        for word, others in language(code).words.items()
        for phrase in (*others, word)
        if not word.startswith("(") and len(phrase) > 2 and (not words or word in words)
    }


def nearest(written: str, among: Iterable[str] = (), cutoff: float = 0.7) -> str | None:
    """The known spelling that is closest to a misspelt word, of these notation words or of all."""
    pool = _spellings_of(frozenset(among))
    close = get_close_matches(" ".join(parts_of(written[:40])), pool, n=1, cutoff=cutoff)
    return pool[close[0]] if close else None


@lru_cache(maxsize=256)
def resembles(written: str, words: tuple[str, ...]) -> bool:
    return len(written) > 3 and nearest(written, words, cutoff=0.8) is not None


def misspelt(written: str, among: Iterable[str] = ()) -> Reason:
    guess = nearest(written, among) or nearest(written, cutoff=0.8)
    if guess:
        return Reason("read/misspelt", word=quoted(written), guess=guess)
    return Reason("read/word", word=quoted(written))


def quoted(written: str, most: int = 40) -> str:
    """A user's word, fit to go in a message."""
    return printable(written if len(written) <= most else f"{written[:most]}...")
