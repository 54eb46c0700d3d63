"""The headers of the base game that the rules read. `players:` is none of them."""

from typing import Any

from ..components.names import Chance, Ending, Faction, Option, Tile
from ..engine.setup import new_game
from ..errors import Reason
from ..model.moves import parse_move
from ..model.not_covered import NOT_COVERED
from ..model.position import PlayerPosition, Position
from ..model.ruleset import MODULES
from ..model.state import State
from .entries import FORMS, HeaderForm, Setting, declare_headers
from .faults import UnreadableRecord
from .patterns import (
    CARDS,
    FACTION,
    NUMBER,
    Slot,
    join,
    listed,
    one_of,
    or_none,
    pattern,
    single,
    spaced,
)
from .vocabulary import parts_of
from .words import END, FACTIONS, MATS, Words, by_word, table

RESIGNS = "resigns"
_LESS_A_BID = pattern(
    "- [coins]", NUMBER, "[coins] = [coins] [-] [coins]", Slot(Words.signed), "[coins|(points)]"
)


def foundations(state: State) -> list[Setting]:
    """The headers of a game that its other lines build on."""
    found = ((form.name, form.truth(state)) for form in FORMS.values() if form.truth)
    return [Setting(name, each[x], x) for name, each in found for x in each if each[x]]


def or_not_covered(names: dict[str, Any], what: str) -> Slot:
    """One of these names, or that of something that is not built, for `new_game` to refuse."""

    def read(words: Words) -> Any:
        if words.word in names or words.word in NOT_COVERED:
            return words.maybe({words.word: words.word} | names)
        spans = words.spans[words.index :][:4]
        for count in range(len(spans), 0, -1):
            name = "-".join(parts_of(words.text[spans[0][0] : spans[count - 1][1]]))
            if name in NOT_COVERED:
                words.advance(count)
                return name
        return words.expected(what, names)

    return Slot(read)


def _winners(words: Words) -> tuple[Faction, ...]:
    """A person and their faction, as in `Jo (Saxony)`, are one."""
    found: dict[Faction, None] = {}
    while not found or words.word != END:
        found[words.one_of(FACTIONS, "faction")] = None
        words.skip_separators()
    return tuple(found)


def _modules_to_name(state: State) -> tuple[str, ...]:
    """Those that the seats, the abilities and the tile do not bring by themselves."""
    if not state.modules:
        return ()
    slots = {each.faction: PlayerPosition(slots=each.slots) for each in state.players if each.slots}
    implied = new_game(
        [(each.faction, each.mat) for each in state.players],
        options=state.options,
        chance=Chance.UNKNOWN,
        position=Position(players=slots, bonus=state.bonus),
    )
    return tuple(name for name in state.modules if name not in implied.modules)


def _decisions(words: Words) -> tuple[Any, ...]:
    try:
        moves = tuple(parse_move(text) for text in words.text.split(";"))
    except ValueError:
        raise UnreadableRecord(Reason("read/decisions")) from None
    words.advance(len(words.words))
    return moves


def _totals(words: Words) -> tuple[tuple[Any, ...], ...]:
    """Each is a faction and a number, which may be worked out as in `25 - 20 = 5`."""
    found: list[tuple[Any, ...]] = []
    while not found or words.word != END:
        words.skip_separators()
        if words.word.isdigit() and words.word <= str(len(found) + 1) and len(words.word) == 1:
            words.advance()  # The place.
            words.skip_separators()
        words.maybe(MATS)
        words.skip_separators()
        faction = words.one_of(FACTIONS, "faction")
        words.skip_separators()
        while words.word in MATS or words.word in (faction, "coins", "bids"):
            words.advance()
            words.skip_separators()
        found.append((faction, words.signed()))
        words.accept_any("coins", "(points)")
        ahead = [word for word in words.words[words.index :][:4] if word != "coins"]
        if ahead[:3:2] == ["-", "="] and ahead[1].isdigit():
            bid, net = _LESS_A_BID.read(words)
            found[-1] += ("-", bid, "=", net)
        words.skip_separators()
    return tuple(found)


def _change(words: Words) -> int:
    sign = -1 if words.word == "-" else 1
    words.accept_any("-", "+")
    words.accept("coins")
    return sign * words.number()


def _ending(words: Words) -> tuple[str, ...]:
    """`time`, or a faction and `resigns`."""
    words.accept_any("at", "for", "(seat)")  # "on time", "by resignation"
    if words.accept("time"):
        return (Ending.TIME,)
    said = words.accept(RESIGNS)
    while said and words.accept_any("from", "(seat)", "(", ",", "-", ":"):
        pass
    if not said and words.word not in FACTIONS:
        words.expected("ending", {"time": 0, RESIGNS: 0, **FACTIONS})
    faction = words.one_of(FACTIONS, "faction")
    words.accept(")")
    if not said:
        words.require(RESIGNS)
    return faction, RESIGNS


_OPTIONS = listed(one_of(by_word(Option), "option"))
_TOTALS = Slot(_totals, lambda totals: ", ".join(join(*each) for each in totals))
#: A mat that plays by itself stands for its module.
_MODULES = table(
    lambda: {str(x): n for n, m in MODULES.items() for x in (n, *m.automata) if n != "base"}
)
declare_headers(
    HeaderForm(
        "bonus",
        single("[structure]", one_of(table(lambda: by_word(Tile)), "tile")),
        "bonus",
        reserved=True,
    ),
    HeaderForm("factory", CARDS, "factory_offer", reserved=True),
    HeaderForm(
        "options",
        or_none(Slot(lambda words: _OPTIONS.read(words) if words.word else (), _OPTIONS.write)),
        word="option",
        reserved=True,
        truth=lambda state: {None: state.options},
    ),
    HeaderForm("next", single(FACTION), "to_act", reserved=True),
    HeaderForm(
        "result",
        _TOTALS,
        sets_up=False,
        reserved=True,
        headings=("score", "(result)", "(summary)", "(points)"),
    ),
    HeaderForm("winner", Slot(_winners, listed(FACTION).write), word="(winner)", sets_up=False),
    HeaderForm(
        "unfinished-turn",
        Slot(_decisions, lambda moves: "; ".join(map(str, moves))),
        sets_up=False,
        reserved=True,
    ),
    HeaderForm("bids", _TOTALS, example="bids: Saxony 20"),
    HeaderForm(
        "adjust",
        single("[coins]", Slot(_change, "{:+}".format), "[coins|(points)]"),
        sets_up=False,
        of_a_faction=True,
        repeats=True,
        example="adjust Saxony: -2",
    ),
    HeaderForm(
        "ended",
        Slot(_ending, spaced),
        sets_up=False,
        headings=("(heading)", "(result)", "over"),
        example="ended: time",
    ),
    HeaderForm(
        "modules",
        listed(or_not_covered(_MODULES, "module")),
        example="modules: war-track, rivals",
        truth=lambda state: {None: _modules_to_name(state)},
    ),
)
