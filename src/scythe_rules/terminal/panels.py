"""What a player is shown besides the board: the mats, their cards, and what has happened."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from .. import Box, Event, Faction, Section, State, components, queries
from ..errors import Reason
from ..queries.wording import Wording
from .console import wrapped


def _lines(lang: str, messages: Iterable[Reason], start: str = "") -> str:
    return "\n".join(wrapped(each.text(lang), start, len(start) + 2) for each in messages)


def _sections(words: Wording) -> Iterator[str]:
    state, faction = words.state, words.faction
    rows = [(column.section, words.top(column.section)) for column in words.columns]
    for card in filter(None, queries.factory_cards(state, faction)):
        deal = words.clause(components.factory_card(card).top)
        rows.append((Section.FACTORY, words.say("mat-card", card, deal)))
    names = [words.say("does-name", section) for section, _ in rows]
    width = max(map(len, names), default=0) + 2
    for name, (section, top) in zip(names, rows, strict=True):
        if section is Section.MOVE:
            top = words.say("mat-or-gain", top, words.box(Box.GAIN))
        # Each of Vesna's cards is a section of its own.
        is_new = section is Section.FACTORY and faction == "vesna"
        if section is queries.barred_section(state, faction) and not is_new:
            top = words.say("mat-barred", top)
        yield wrapped(top, f"  {name:{width}}")
        yield wrapped(words.say("mat-then", words.bottom(section)), " " * (width + 4))


def _standing(words: Wording) -> Iterator[Reason]:
    state, faction = words.state, words.faction
    if (automa := queries.automa(state)) and automa.faction is faction:
        facts = {"marker": automa.marker, "stars": automa.star_places, "scheme": automa.scheme}
        yield Reason("mat-automa", cards=len(automa.deck), **facts)
        return
    goals = queries.star_progress(state, faction).items()
    ahead = [Reason("mat-goal", star=star, goal=goal) for star, goal in goals if goal.open]
    yield Reason("mat-goals", goals=tuple(ahead))


def mat(state: State, faction: Faction, lang: str) -> str:
    """Only what is public."""
    words = Wording(state, lang, faction)
    player, stock = words.player, queries.spendable(state, faction)._asdict()
    held = [(name, getattr(player, name)) for name in ("coins", "power", "popularity")]
    goods = [words.amount(*pair) for pair in (*held, *(x for x in stock.items() if x[1]))]
    head = Reason("mat-head", player=player, stars=len(player.stars), goods=tuple(goods))
    abilities = (wrapped(words.ability(x), "  ", 4) for x in queries.abilities(state, faction))
    rest = _lines(lang, _standing(words), "  ")
    return "\n".join([_lines(lang, [head]), *_sections(words), *abilities, rest])


def _secrets(words: Wording) -> Iterator[Reason]:
    player = words.player
    yield Reason("mat-hand", cards=player.hand)
    for card in player.objectives:
        yield Reason("mat-objective", card=card, text=words.clause(components.objective(card)))
    for trap in player.traps:
        if trap.penalty and trap.armed:
            yield Reason("mat-trap", space=trap.space, cost=words.trap(trap.penalty))
    for other in words.state.players:
        if other is not player and (seen := tuple(filter(None, other.hand))):
            yield Reason("mat-seen", faction=other.faction, cards=seen)


def secrets(view: State, faction: Faction, lang: str) -> str:
    return _lines(lang, _secrets(Wording(view, lang, faction)))


def bonus(state: State, lang: str) -> Iterator[Reason]:
    """What the bonus tile pays, once it is known."""
    if state.bonus:
        yield Reason("mat-bonus", text=components.tile(state.bonus).text(lang))


def news(events: Iterable[Event], state: State, lang: str) -> list[str]:
    """A paragraph for each run of deeds by one faction. The Automa's are orders, one to a line."""
    automa, words, lines = queries.automa(state), Wording(state, lang), []
    for faction, run in groupby(events, key=lambda event: event.faction):
        is_automa = automa and automa.faction is faction
        # The end is told with the scores, and the Automa's choice has said where its unit goes.
        untold = {"turn-ended", "game-ended", "moved" if is_automa else None}
        texts = [event.text(lang) for event in run if event.kind not in untold]
        if texts and not is_automa:
            name = words.say("does-name", faction) + " "
            first, *rest = (text.removesuffix(".") for text in texts)
            texts = [words.joined([first, *(text.removeprefix(name) for text in rest)]) + "."]
        lines += [wrapped(text, "  ", 4) for text in texts]
    return lines
