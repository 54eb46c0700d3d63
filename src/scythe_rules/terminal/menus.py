"""The question that a decision asks, and its numbered answers. Made from a fair view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from .. import (
    Faction,
    Move,
    Observation,
    Phase,
    Section,
    State,
    Terrain,
    Verb,
    apply,
    components,
    legal_moves,
    queries,
)
from ..errors import Reason
from ..queries.wording import Wording
from .console import wrapped

#: These are typed as their own numbers. To type 3 and spend 2 power would be a nasty surprise.
_OWN_NUMBERS = ("dial", "play", "take-factory", "card", "encounter", "automa-card")


@attrs.frozen
class Entry:
    label: str
    #: What it plays, or else the further question that it leads to.
    moves: tuple[Move, ...] = ()
    further: Menu | None = None
    key: str = ""


def _numbered(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(attrs.evolve(entry, key=entry.key or str(n)) for n, entry in enumerate(entries, 1))


@attrs.frozen
class Menu:
    question: str
    entries: Sequence[Entry] = attrs.field(converter=_numbered)

    def text(self) -> str:
        lines = [wrapped(line, "", 2) for line in self.question.split("\n")]
        width = max(2, *(len(entry.key) for entry in self.entries)) + 2
        listed = (wrapped(x.label, f"{x.key:>{width}}  ") for x in self.entries if x.label)
        return "\n".join([*lines, *listed])

    def moves(self) -> Iterator[Move]:
        for entry in self.entries:
            yield from entry.further.moves() if entry.further else entry.moves


def worth_offering(view: Observation, *, everything: bool) -> Sequence[Move]:
    """`sensible_moves` keeps cargo and production in one order. A person may go in any."""
    legal, now = view.legal_moves, queries.decision(view.state)
    if everything or isinstance(now, queries.Step):
        return legal
    if isinstance(now, queries.Gain) and now.phase is Phase.PRODUCE:
        return _production(view, now.offers[0].amount)
    shares = [move.amount for move in legal if move.verb is Verb.PAY]
    if isinstance(now, queries.Payment) and len(shares) == len(legal) and sum(shares) == now.owed:
        return legal[:1]  # All of them have to pay, so the order is no choice.
    return view.sensible_moves


def _production(view: Observation, left: int) -> Sequence[Move]:
    """In full, but for villages. If every territory can produce, there is nothing to ask."""
    player, (*legal, passing) = view.state.player(view.faction), view.legal_moves
    fullest = {move.space: move for move in legal}
    villages = [move for move in legal if view.state.board.terrain(move.space) is Terrain.VILLAGE]
    if villages:
        return [*(move for move in legal if move in (*fullest.values(), *villages)), passing]
    free = None if player.section is Section.FACTORY else player.mill
    moves = list(fullest.values())
    return moves if len(fullest.keys() - {free}) > left else moves[:1]


def _side(state: State, faction: Faction, fight: queries.Combat) -> Reason:
    player, automa = state.player(faction), queries.automa(state)
    most = min(len(player.hand), queries.card_limit(state, faction, fight.space))
    unlimited = "death-ray" in player.abilities or (automa and automa.faction is faction)
    cards = (
        Reason("ask-holds", count=len(player.hand))
        if unlimited
        else Reason("ask-may-play", count=most)
    )
    key = "ask-attacker" if faction is fight.attacker else "ask-defender"
    return Reason(key, faction=faction, power=player.power, cards=cards)


def _question(words: Wording) -> Iterator[Reason]:
    state = words.state
    match now := queries.decision(state):
        case queries.SectionChoice():
            yield Reason("ask-section")
        case queries.Decision(phase=Phase.BOTTOM | Phase.END):
            yield Reason("ask-more")
        case queries.UnitChoice():
            yield Reason("ask-unit", count=now.units_left)
        case queries.Step():
            yield from [Reason("ask-cargo", cargo=words.counted(now.cargo))] * bool(now.cargo)
            yield (
                Reason("ask-step", unit=now.unit, space=now.space)
                if now.unit
                else Reason("ask-airlift")
            )
        case queries.Combat(phase=Phase.DIAL | Phase.ABILITY):
            yield Reason("ask-combat", site=words.site(now.space))
            yield from (_side(state, side, now) for side in (now.attacker, now.defender))
            yield Reason("ask-dial" if now.phase is Phase.DIAL else "ask-ability")
        case queries.Combat(phase=Phase.CARDS):
            yield Reason("ask-cards")
        case queries.Encounter(card=int(card)):
            yield Reason("ask-encounter", card=card, space=now.space)
            on_offer = [move.option for move in legal_moves(state) if move.verb is Verb.OPTION]
            for number, deal in enumerate(components.encounter(card).options, 1):
                yield from [Reason("ask-barred", deal=words.clause(deal))] * (
                    number not in on_offer
                )
            yield Reason("ask-option")
        case queries.Encounter():
            yield Reason("ask-encounter-card", space=now.space)
        case queries.Gain(phase=Phase.PRODUCE):
            yield Reason("ask-produce", count=now.offers[0].amount)
        case queries.Payment(kinds=(kind,)):
            yield Reason("ask-pay", goods=words.amount(kind, now.owed))
        case queries.AbilityChoice():
            yield Reason("ask-slots", slots=now.slots)
        case queries.RivalsChoice(phase="rivals"):
            yield Reason("ask-rivals", most=now.most)
        case queries.InfluenceChoice(victim=None):
            yield Reason("ask-second-token" if now.second else "ask-token", count=now.supply)
        case queries.AutomaDraw(what="turn" | "dial" | "play"):
            yield Reason(f"ask-automa-{now.what}")
        case _:
            task = Reason(f"phase-{now.phase}").text(words.lang)
            yield Reason("ask-task", task=task[0].upper() + task[1:])


def _whole_load(state: State) -> tuple[Move, ...]:
    loads: list[Move] = []
    while load := next((m for m in legal_moves(state) if m.verb is Verb.LOAD), None):
        loads.append(load)
        state = apply(state, load)
    return tuple(loads)


def _rivals(words: Wording, moves: Sequence[Move], so_far: tuple[Faction, ...] = ()) -> list[Entry]:
    """One star at a time: with seven players there are 210 ways to put four."""
    by_stars, entries = {move.factions: move for move in moves}, []
    for rival in (each.faction for each in words.state.players):
        if (more := tuple(sorted((*so_far, rival)))) in by_stars:
            label, rest = words.say("ask-rival", rival), _rivals(words, moves, more)
            further = Menu(words.say("ask-more-rivals"), rest)
            entries.append(
                Entry(label, further=further) if rest[1:] else Entry(label, rest[0].moves)
            )
    return [*entries, Entry(words.move(by_stars[so_far]), (by_stars[so_far],))]


def menu(state: State, moves: Sequence[Move], lang: str) -> Menu:
    words = Wording(state, lang)
    question = "\n".join(line.text(lang) for line in _question(words))
    if state.phase == "rivals":
        return Menu(question, _rivals(words, moves))
    entries: list[Entry] = []
    halves: dict[str, list[Entry]] = {}
    for move in moves:
        if parts := words.halves(move):
            halves.setdefault(parts[0], []).append(Entry(parts[1], (move,)))
            continue
        by_number = move.verb in _OWN_NUMBERS or state.phase is Phase.ENCOUNTER
        key = ("+".join(map(str, move.args)) or "0") if by_number else ""
        # A card that is drawn at the table is named, not picked from a list.
        label = "" if key and state.to_act is None else words.move(move)
        entries.append(Entry(label, (move,), key=key))
    if len(loads := _whole_load(state)) > 1:
        entries.append(
            Entry(words.say("ask-load-all", words.counted(x.item for x in loads)), loads)
        )
    pairs = [
        Entry(first, further=Menu(words.say("ask-and", first), rest))
        if rest[1:]
        else Entry(words.joined([first, rest[0].label]), rest[0].moves)
        for first, rest in halves.items()
    ]
    return Menu(question, pairs + entries)
