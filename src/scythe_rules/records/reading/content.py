"""Telling game content from other text, by the kinds of its words and their order.

This decides what may be passed over. It reads nothing: a line that it finds play in is a fault.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from ...components.names import Terrain, Tile
from ...notation.turns import ACTIONS
from ...notation.vocabulary import resembles
from ...notation.words import ABILITIES, ASSETS, FACTIONS, MATS, RESOURCES, STRUCTURES, UNITS, scan

#: A letter for each kind of word. Besides: N a number, T a territory, P a player's own name,
#: `!` a word that is unknown and `?` any other word.
_KINDS: dict[str, Iterable[str]] = {
    "A": ACTIONS - {"factory", "take"},
    "V": ("bolster", "produce", "deploy", "enlist"),  # Actions that small talk seldom uses.
    "F": FACTIONS,
    "M": MATS,
    "U": UNITS,
    "G": (*RESOURCES, *ASSETS, "territories"),
    "S": (*STRUCTURES, *ABILITIES),
    "L": (*Terrain, "home"),
    "f": ("factory",),
    "B": Tile.every(),
    "K": ("check", "position", "deal", "next", "option"),
    "R": ("result", "score", "(result)", "(summary)", "(points)"),
    "W": ("(winner)",),
    "b": ("bonus",),
    "*": ("stars", "hand"),
    "r": ("round",),
    "j": ("at", "to", "from", "for", "with", "and", "then", "vs"),
    "-": ("-", "="),
    ",": (",", ".", "+", "/", "&", ";", "!|"),
    **{each: (each,) for each in ":()"},
    "P": ("!\0",),
}
_TERRITORY = re.compile("!?[a-h][1-9]")
#: A time or a date, as chats and forms write them.
WHEN = (
    r"(?<![\w:])(?:\d{1,4}[/.-] ?\d{1,2}[/.-] ?\d{2,4}(?:\W{1,2}\d\d\.\d\d(?:\.\d\d)?|T[\d:.]+Z?)?"
    r"|\d{1,2}(?::\d\d(?::\d\d)?|h\d\d)(?:\s?[aApP]\.?\s?[mM]\b\.?)?)(?!\d)"
)

_WHO = r"F(?:\([^()]*\))?"
_TOTAL = r"[FP][FPM()!:,j-]{0,5}G?N"
#: What cannot be anything but play.
_PLAIN = (
    rf"{_WHO}:.?[AV]",  # Nordic: gain
    rf"{_WHO}[,-]?[AV](?:[j(-]*[NTUGS]|,?$)",  # Nordic trades 2 oil
    r"[FPAVU].*T[j-]T",  # worker C6-B6
    r"(?:U|V|NG)[j(-]*T|TNG",  # 2 oil at C6
    r"(?:K.?F|F.?K)[:,]?[GS*U].?[NT]|K:[G*]N",  # Nordic check: coins 9
    rf"{_TOTAL}.{{0,8}}{_TOTAL}",  # Nordic 61, Rusviet 48
    r"^(?=(?:.*,)?F(?:,|$))(?:.*,)?[AV]",  # gain,3,Nordic
    r"b.*B|Bb",  # bonus near-lakes
)
#: What is play unless the line's name says that it is about something else.
_LIKELY = (
    rf"(?:^|[:N,]){_WHO}:.",  # Rusviet: anything
    r"^[rN,:)-]*N[,:)-]*(?:F|[AV](?!!))|(?:^|:)T[j-]T",  # 3. Rusviet
    r"[AV][jN(-]*[TUGS]|V[j(-]*L|[AV][j(-]*[AV]j[AVG]|[:FP]!{0,2}V,?$",  # Jo builds a mill
    r"[AV].*(?:[UGS].*[UGSLT]|[LT].*[UGS])",  # Jo picks Move and sends a mech to the farm
    r"U.{0,6}j.{0,2}[LfT]|F.*NU|[AV]N(?:[,(]N|\)?$|K)",  # Rusviet walks a worker to the village
    r"^A:N[,jK]*N",  # encounter: 7, option 1
    r"^K[F:]|KF|FK",  # check Nordic
    r"[FP].{0,3}(?:NG|[G*][:j?-]?N|A:N)|[G*]:[FP].?N|(?:^|:)G:?N(?:$|,G)",  # Nordic has 9 coins
    rf"R.*{_TOTAL}|[FP].?R.{{0,2}}N|[FP].{{0,3}}NR|(?:^|:){_TOTAL}[GR),]*$",  # Nordic total: 61
    r"R[^:]*:(?:.*N[GR]?[,-].*N|G?N[GR]?$)",  # scores: Jo 61, Kim 48
    r"W.?:.*[FP]|[FP]\)?W(?:.*N|,?$)",  # winner: Nordic
    r"(?:^|:)B,?$|b[^:]*:.*L|(?:^|:)[Aj?]*b[Aj?b]*:.",  # structure bonus tile: anything
    r"(?:fG|Gf).{0,3}:N",  # Factory cards drawn: 3 7
)
_SURELY = re.compile("|".join(_PLAIN))
_PROBABLY = re.compile("|".join(_PLAIN + _LIKELY))
_TURN = re.compile(rf"(?:{_WHO}[:,-]?[AV]|^[r,:-]*N[,:)-]*[AV]|^[AVU][^!]*T)[^!]*$")
_CLAIM = re.compile(r"(?:KF:|R:.?F|b:B)[^!]*$")


@cache
def _letters() -> dict[str, str]:
    return {str(word): letter for letter, words in _KINDS.items() for word in words}


def _letter(word: str, written: str) -> str:
    if word.isdigit():
        return "N" if len(word) < 4 else "?"
    if word == Tile.IN_A_ROW and "-" not in written:
        return "?"  # "Three wins in a row", and French for "online".
    if _TERRITORY.fullmatch(word):
        return "T"
    return _letters().get(word, "!" if word[0] == "!" else "?")


def shape(text: str, people: Iterable[str] = ()) -> str:
    """A letter for each word, with times and dates left out."""
    text = re.sub(WHEN, " ", text.replace("\0", " ").replace("\t", ","))
    for name in people:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "\0", text, flags=re.IGNORECASE)
    return "".join([_letter(word, text[start:end]) for word, (start, end) in scan(text)])


def looks_like_actions(text: str) -> bool:
    """Whether a text is a turn, or would be but for one misspelt word."""
    found = [(word, text[start:end]) for word, (start, end) in scan(text)]
    if not found or not (found[0][0] in ACTIONS or resembles(found[0][1], (*ACTIONS,))):
        return False
    if any(word.startswith("(") and len(word) > 1 for word, _ in found):
        return False  # Words such as "opening" are known only as the names of headers.
    unknown = [written for word, written in found if word.startswith("!")]
    return not unknown or (len(unknown) == 1 and resembles(unknown[0], ()))


def holds_play(text: str, people: Iterable[str] = (), *, surely: bool = False) -> bool:
    """Whether a text has a turn, a claim, totals or a tile in it, however it is worded."""
    letters = shape(text, people)
    # In overlapping parts, so that the time grows no faster than the text.
    parts = [letters[start : start + 80] for start in range(0, max(1, len(letters) - 40), 40)]
    if any(map((_SURELY if surely else _PROBABLY).search, parts)):
        return True
    return not surely and looks_like_actions(text.rpartition(":")[2])


def reads_like(comment: str) -> str | None:
    """`"turn"` or `"claim"`, for a comment that ends as such a line would."""
    shapes = [shape(part[:300]) for part in comment.split("#", 4) if part]
    if any(map(_TURN.search, shapes)):
        return "turn"
    return "claim" if any(map(_CLAIM.search, shapes)) else None
