"""Parsing one line as it stands. Its head says whether it is notation, a remark or unread."""

import re
from functools import cache, lru_cache

import attrs

from ...components.names import Faction
from ...errors import Reason
from ...notation import limits
from ...notation.entries import FORMS, SETTINGS, HeaderForm, Setting
from ...notation.facts import is_board_fact, read_facts
from ...notation.faults import UnreadableRecord
from ...notation.turns import ACTIONS, parse_clauses
from ...notation.vocabulary import fold, misspelt, phrases, quoted, resembles, spellings, tidy
from ...notation.words import FACTIONS, FIRST_FACTIONS, LEVELS, MATS, Words, scan
from ..syntax import Content, Facts, Header, Line, Title, Turn, Unread, Unreadable
from .people import NOBODY, People
from .seats import parse_players, spelt_out, word_for

FACT_LINES = ("position", "check", "deal", "correct")
#: The names that are never those of free headers.
KEYWORDS = ("players", *(word for word in SETTINGS if SETTINGS[word].reserved), *FACT_LINES)
#: The headers that give people's names. In the singular, one may as well name the game.
NAMES, NAME = ("names", "noms"), ("name", "nom")
FORFEIT = "forfeit"
#: The head of a turn as `dumps` writes it, `3. Nordic:`.
CLEAN_TURN = re.compile(r"([0-9]{1,9})\. ([A-Z][a-z]+):")
#: A rule such as `=====`, or a fence of code.
_DECORATION = re.compile(r"[\s\-=~+|:.>,;*_`\u2010-\u2015\u2022]*|\s*(?:```|~~~)[\w-]*\s*")
#: Where people are named, the `#` of `Jo#1234` or `(#1 fan)` starts no comment.
_UP_TO_A_COMMENT = re.compile(r"(?:\([^()]*\)|(?<=\S)#(?=[^\s]|$)|[^#])*")
#: Beside a faction, as in `Nordic (Alice):`.
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
#: What follows `draws:` in the record of a game played by API.
_HOW_IT_DRAWS = re.compile(r"seed -?[0-9]+|explicit")
#: Words that may stand in a heading beside the one that names the header.
_BESIDE = frozenset({"(heading)", "(result)", "(points)", "from", "cards", "structure", "build"})


@cache
def _marker() -> re.Pattern[str]:
    """Bullets, and a round number in any of its forms: `3.`, `3)`, `Turn 3:`, `T3`."""
    number = rf"\(?(?:(?:{spellings('round')}) *)?([0-9]+)(?![0-9/]|:[0-9][0-9])[\s.):,>-]*"
    return re.compile(rf"[\s>+-]*(?:{number}){{0,2}}")


def split(body: str) -> tuple[str, int, int]:
    """The round number, where the line proper starts, and where its first colon is (or -1)."""
    folded = fold(body)
    marker = _marker().match(folded)
    assert marker
    return marker[1] or "", marker.end(), folded.find(":", marker.end())


@lru_cache(maxsize=256)
def head_of(head: str) -> tuple[str, ...]:
    words = scan(_ASIDE.sub(" ", tidy(head)).replace("(", " "))
    return tuple([word for word, _ in words if word not in ("-", ".")])


def head_before_colon(body: str) -> tuple[str, ...]:
    _, start, colon = split(body)
    return head_of(body[start:colon]) if colon >= 0 else ()


def begins_an_action(text: str) -> bool:
    return any(word in ACTIONS for word in head_of(text[:60])[:1])


@cache
def _like_players() -> re.Pattern[str]:
    ways = (phrase[0] for phrase, word in phrases().items() if word == "players")
    return re.compile("|".join(sorted({part for each in ways for part in (each[:3], each[-4:])})))


def may_begin_game(source: str) -> bool:
    """A quick first test, since every line of a file is asked."""
    if CLEAN_TURN.match(source):
        return False
    return _like_players().search(fold(tidy(source.lstrip()[:120]))) is not None


def begins_game(source: str) -> bool:
    """Whether a line is meant as a `players:` header, so that a slip spares the game above."""
    if not may_begin_game(source):
        return False
    body = tidy(source).lstrip()[:200].partition("#")[0]
    _, start, colon = split(body)
    text = body[colon + 1 :]
    if colon >= 0 and begins_an_action(text) and MATS.keys().isdisjoint(dict(scan(text))):
        return False  # Somebody may be called "Player".
    if colon >= 0 and head_of(body[start:colon]) == ("players",):
        return True
    first, _, rest = body[start:].replace(":", " ", 1).strip().partition(" ")
    is_numbered = rest[:1].isdigit() and colon > start + len(first) + 1
    is_like = not MATS.keys().isdisjoint(head_of(rest)) and resembles(first, ("players",))
    return is_like and not is_numbered


def is_declared(source: str) -> bool:
    """Whether a line begins as no release has let a header or a title begin: `3. Nordic:`."""
    body = tidy(source.partition("#")[0])
    _, start, colon = split(body)
    name = fold(body[start : max(colon, 0)]).split()
    is_known = bool(name) and word_for(name[0]) in {*FIRST_FACTIONS, *KEYWORDS} - {"correct"}
    is_whole = not name[1:] or (len(name) == 2 and word_for(name[0]) in FACT_LINES)
    if body.rstrip().endswith(":") or "(edited)" in dict(scan(body)):
        return False
    return begins_game(body) or (is_known and is_whole)


def parse_line(number: int, source: str, people: People = NOBODY) -> Line:
    """A seated person's name stands for their faction, and outranks any other meaning."""
    if len(source) > limits.LINE_LENGTH:
        reason = Reason("read/line-length", most=limits.LINE_LENGTH)
        return Line(Unreadable(reason, turn=True), "", number, source[:80])
    plain, text = _parsed(number, source, tidy(source)), tidy(source)
    if not any(people.found_in(text)):
        return plain
    speaker = next((x for x in people.found_in(text, heading=True) if _heads(x)), None)
    if not speaker and not isinstance(plain.content, Unread | Unreadable | Turn | Setting):
        return plain
    texts = [people.marked(text, speaker)] if speaker else []
    if not (speaker and begins_an_action(text[speaker.end() :].partition(":")[2])):
        texts.append(text)  # Somebody may bear the name of a header.
    readings = dict.fromkeys(each for text in texts for each in people.readings(text))
    return max((_parsed(number, source, each) for each in readings), key=_merit)


def _merit(line: Line) -> tuple[int, int]:
    """A header is best with every name in it marked. Of two slips, the later one counts."""
    if isinstance(line.content, Unread | Unreadable):
        return 0, (line.content.span or (0, 0))[0]
    return 1, len(getattr(line.content, "values", ()))


def _heads(name: re.Match[str]) -> bool:
    """Whether a name before a colon is the head of its line, or that of `check Jo:`."""
    before = name.string[: name.start()]
    word = word_for(rest := before[split(before)[1] :])
    takes_a_name = word in FACT_LINES or (word in SETTINGS and SETTINGS[word].of_a_faction)
    return takes_a_name or not rest.strip()


def _parsed(number: int, source: str, marked: str) -> Line:
    """`marked` is the tidied source, in which names may have given way to their factions."""
    text, body = tidy(source), marked.partition("#")[0]
    _, start, colon = split(body)
    head = body[start : max(colon, 0)]
    names_people = head_of(head)[:1] == ("players",) or fold(head).strip() in (*NAMES, FORFEIT)
    if names_people and (whole := _UP_TO_A_COMMENT.match(marked)):
        body = whole[0]
    content: Content
    try:
        content = _content(body)
    except UnreadableRecord as fault:
        is_a_header = any(word in (*KEYWORDS, *SETTINGS) for word in head_of(head)[:1])
        content = Unreadable(fault.reason, fault.span, turn=not is_a_header)
    written = "#".join(source.split("#")[: text.count("#", 0, len(body)) + 1])
    comment = source[len(written) :].rstrip()
    if isinstance(content, Header | Unread) and head.strip():
        # It is written back unchanged, with the space before its comment.
        header = Header(text[start:colon].strip(" \t*_`"), _header_text(written))
        content = attrs.evolve(content, header=header) if isinstance(content, Unread) else header
        space = written[len(written.rstrip()) :] if comment else ""
        return Line(content, space + comment, number, source)
    if isinstance(content, Turn) and content.faction and _ASIDE.search(head):
        comment = f"# {text[start:colon].strip()}  {comment}".rstrip()
    elif isinstance(content, Setting) and content.name == "result" and _unknown_in(body[colon:]):
        comment = f"# {text[colon + 1 : len(body)].strip(' *')}  {comment}".rstrip()
    return Line(content, comment, number, text)


def turn_of(label: str, faction: Faction | None, body: str, start: int) -> Turn:
    if (label or start) and {*body[start:].strip()} == {"?"}:
        return Turn(label, faction, ())
    clauses, spans = parse_clauses(body[start:], start)
    if not clauses:
        raise UnreadableRecord(Reason("read/empty-turn"))
    return Turn(label, faction, clauses, spans)


@lru_cache(maxsize=64)  # A header is looked at several times.
def _content(body: str) -> Content:
    """Raises `UnreadableRecord` for a line that begins as notation, and cannot be read."""
    if _DECORATION.fullmatch(body):
        return None
    label, start, colon = split(body)
    if colon < 0:
        return _headless(label, body, start)
    name, text = body[start:colon], body[colon + 1 :]
    head = head_of(name)
    if faction := _whose(name):
        return turn_of(label, faction, body, colon + 1)
    if len(head) == 1 and head[0] in LEVELS and (text.strip() == "?" or _reads_as_turn(text)):
        return turn_of(label, None, body, colon + 1)
    if head == ("players",):
        return parse_players(text, colon + 1)
    if head and head[0] in FACT_LINES and (len(head) < 3 or head[-1] in FACTIONS):
        try:
            return _facts(head[0], body, start, colon)
        except UnreadableRecord as fault:
            if head != ("correct",):  # A stored record may say `correction: typo fixed`.
                raise
            return Unread(fault.reason, fault.span, "never")
    if known := _setting(head, body, colon):
        return known
    if head and head[0] in ACTIONS and _reads_as_turn(body[start:]):
        return turn_of(label, None, body, start)
    is_free = head in (("(note)",), ("(occasion)",)) or numbers_a_seat(name)
    if not label and (is_free or (head == ("draws",) and _HOW_IT_DRAWS.fullmatch(text.strip()))):
        return Header("", "")
    return _under_another_head(label, name, text, (start, max(colon, start + 1)))


def numbers_a_seat(name: str) -> bool:
    """As "Player 2" does."""
    head = head_of(name)
    return len(head) == 2 and head[0] == "players" and head[1].isdigit()


def _whose(name: str) -> Faction | None:
    """The faction of a head. Beside it may stand a person's name, but no action."""
    head, aside = head_of(name), "".join(_ASIDE.findall(name))
    own = FACTIONS.get(head[0]) if len(head) == 1 else None
    if own and ACTIONS & {*head_of(aside)} and len(head_of(aside)) > 1:
        return None
    if head and head[0] in ("(note)", "(occasion)", *SETTINGS, *KEYWORDS):
        return None
    return spelt_out(_ASIDE.sub("", name)) or spelt_out(aside) or own


def _facts(kind: str, body: str, start: int, colon: int) -> Content:
    words, subject = Words(body[colon + 1 :], colon + 1), Words(body[start:colon], start)
    subject.advance()
    subject.skip_joiners()
    # Facts that name nobody are the only player's, which is settled with the whole game.
    is_named, of_cards = bool(subject.word), kind == "deal"
    on_board = not of_cards and (subject.accept("board") if is_named else is_board_fact(words))
    faction = subject.one_of(FACTIONS, "subject") if is_named and not on_board else None
    subject.finish()
    facts, spans = zip(*read_facts(kind, words, about_a_player=not on_board), strict=True)
    return Facts(kind, faction, facts, spans, unnamed=not (on_board or faction))


def _unknown_in(text: str) -> list[tuple[int, int]]:
    return [span for word, span in scan(text) if word[0] == "!" and word[1:].isalpha()]


@lru_cache(maxsize=256)
def _forms_of(head: tuple[str, ...]) -> list[HeaderForm]:
    """The headers that these words can name, as "Structure bonus tile" names `bonus`."""
    found = []
    for word, form in SETTINGS.items():
        own = {word, *form.headings}
        rest = [each for each in head if each not in own and each not in _BESIDE]
        if own & {*head} and [each in FACTIONS for each in rest] == [True] * form.of_a_faction:
            found.append(form)
    return found


def _setting(head: tuple[str, ...], body: str, colon: int) -> Setting | Unread | None:
    """A header that the rules read. Stored records use all but the oldest names for free text."""
    faults, whose = [], next((FACTIONS[word] for word in head if word in FACTIONS), None)
    for form in _forms_of(head):
        texts = [text := body[colon + 1 :]]
        if form.name == "result":  # Beside a faction's total may stand anybody's name.
            for start, end in _unknown_in(text):
                text = text[:start] + " " * (end - start) + text[end:]
            texts.append(text)
        for text in texts:
            try:
                values = form.values.read(words := Words(text, colon + 1))
                words.finish()
                return Setting(form.name, values, whose)
            except UnreadableRecord as fault:
                faults.append((form, fault))
    if not faults:
        return None
    form, error = next((x for x in faults if SETTINGS.get(head[0]) is x[0]), faults[0])
    if SETTINGS.get(head[0]) is not form:
        return Unread(error.reason, error.span, "touching")
    is_near = error.reason.key in ("read/misspelt", "read/missing") and body[colon + 1 :].strip()
    if form.reserved or form.of_a_faction or (is_near and len(_unknown_in(body[colon:])) < 2):
        raise error
    return Unread(error.reason, error.span, "never")


def _under_another_head(label: str, name: str, text: str, span: tuple[int, int]) -> Unread:
    """It is not read. The reason says what it may have been meant as."""
    first, *others = name.strip(" \t*_`").split() or [""]
    is_short = len(others) < 2 and all(word_for(each) in (*FACTIONS, "board") for each in others)
    meant = (*FACTIONS, *KEYWORDS, *FORMS) if is_short else ()
    form = SETTINGS.get(word_for(first))
    if form and form.example and len(others) < 2:
        return Unread(Reason("read/form", example=form.example), span, "never")
    if word_for(first) in KEYWORDS and not FACTIONS.keys().isdisjoint(head_of(name)):
        return Unread(Reason("read/colon"), span, "touching")
    if meant and resembles(first, meant):
        reason = misspelt(first, meant)
    elif _reads_as_turn(text):
        reason = Reason("read/not-a-faction", word=quoted(name.strip()))
    else:
        return Unread()
    if (label or resembles(first, (*FACTIONS,))) and begins_an_action(text):
        raise UnreadableRecord(reason, span=span)
    return Unread(reason, span, "never")


def _headless(label: str, body: str, start: int) -> Content:
    """A turn without its colon or its faction, or a round's number alone."""
    if label and re.fullmatch(r"\D*\d+[^\w?]*", body):
        return None
    found = scan(body[start : start + 80])
    first, second, third = [*(word for word, _ in found), "", "", ""][:3]
    verb = third if second in ("-", ",") else second
    faction = FACTIONS.get(first) if verb in ACTIONS or verb == "cards" else None
    try:
        return turn_of(label, faction, body, start + (found[0][1][1] if faction else 0))
    except UnreadableRecord as fault:
        is_a_turn = bool(faction) or first in ACTIONS
        if (is_a_turn or first in FACTIONS) and re.fullmatch(r"\W*\d+[.)]\W*", body[:start]):
            raise
        if is_a_turn or (fault.reason.key == "read/misspelt" and not second.startswith("!")):
            title: Title = "touching" if is_a_turn or second else "apart"
            return Unread(fault.reason, fault.span, title=title, turn=is_a_turn)
    if first in (*KEYWORDS, *SETTINGS) and (second in FACTIONS or len(found) == 2):
        return Unread(Reason("read/colon"), title="never" if second[0] != "!" else "apart")
    return Unread()


def _reads_as_turn(text: str) -> bool:
    try:
        return bool(parse_clauses(text)[0])
    except UnreadableRecord:
        return False


def _header_text(body: str) -> str:
    colon = split(body)[2]
    text = body[colon + 1 :].strip()
    return text.removeprefix("**").strip() if body[:colon].count("*") % 4 > 1 else text  # **date:**
