"""The question that a decision asks, and its numbered answers. Made from a fair view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from .. import Faction, Move, Phase, State, Verb, apply, components, legal_moves, queries
from ..errors import Reason
from ..languages import language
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
        width = max(2, *(len(entry.key) for entry in self.entries)) + 2
        listed = (wrapped(x.label, f"{x.key:>{width}}  ") for x in self.entries if x.label)
        return "\n".join([wrapped(self.question, "", 2), *listed])

    def moves(self) -> Iterator[Move]:
        for entry in self.entries:
            yield from entry.further.moves() if entry.further else entry.moves


def _side(state: State, faction: Faction, fight: queries.Combat) -> Reason:
    player, automa = state.player(faction), queries.automa(state)
    most = min(len(player.hand), queries.card_limit(state, faction, fight.space))
    cards = Reason("ask-may-play", count=most)
    if "death-ray" in player.abilities or (automa and automa.faction is faction):
        cards = Reason("ask-holds", count=len(player.hand))
    key = "ask-attacker" if faction is fight.attacker else "ask-defender"
    return Reason(key, faction=faction, power=player.power, cards=cards)


def _question(words: Wording) -> Iterator[Reason]:
    """What there is to know, and then the message that is named after the phase."""
    state, now = words.state, queries.decision(words.state)
    key, goods = f"ask-{now.phase}", None
    match now:
        case queries.Step() if now.cargo:
            yield Reason("ask-cargo", cargo=words.counted(now.cargo))
        case queries.Combat(phase=Phase.DIAL | Phase.ABILITY):
            yield Reason("ask-combat", site=words.site(now.space))
            yield from (_side(state, side, now) for side in (now.attacker, now.defender))
        case queries.Encounter(phase=Phase.ENCOUNTER, card=int(card)):
            yield Reason("ask-met", card=card, space=now.space)
            on_offer = [move.option for move in legal_moves(state) if move.verb is Verb.OPTION]
            for number, deal in enumerate(components.encounter(card).options, 1):
                if number not in on_offer:
                    yield Reason("ask-barred", deal=words.clause(deal))
        case queries.Payment(kinds=(kind,)):
            key, goods = "ask-pay-in-kind", words.amount(kind, now.owed)
        case queries.InfluenceChoice(second=True, victim=None):
            key = "ask-second-token"
        case queries.AutomaDraw():
            key = f"ask-automa-{now.what}"
    if key in language("en").messages:
        yield Reason(key, now=now, goods=goods)
    else:
        task = Reason(f"phase-{now.phase}").text(words.lang)
        yield Reason("ask-task", task=task[0].upper() + task[1:])


def _whole_load(state: State) -> tuple[Move, ...]:
    load = next((move for move in legal_moves(state) if move.verb is Verb.LOAD), None)
    return (load, *_whole_load(apply(state, load))) if load else ()


def _leading_on(label: str, question: str, rest: Sequence[Entry], whole: str) -> Entry:
    """A further question with one answer is not asked: the entry has the `whole` label then."""
    return Entry(label, further=Menu(question, rest)) if rest[1:] else Entry(whole, rest[0].moves)


def _rivals(words: Wording, moves: Sequence[Move], so_far: tuple[Faction, ...] = ()) -> list[Entry]:
    """One star at a time: with seven players there are 210 ways to put four."""
    by_stars, entries = {move.factions: move for move in moves}, []
    for rival in (each.faction for each in words.state.players):
        if (more := tuple(sorted((*so_far, rival)))) in by_stars:
            label, rest = words.say("ask-rival", rival), _rivals(words, moves, more)
            entries.append(_leading_on(label, words.say("ask-more-rivals"), rest, label))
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
        cargo = words.counted(move.item for move in loads)
        entries.append(Entry(words.say("ask-load-all", cargo), loads))
    pairs = [
        _leading_on(first, words.say("ask-and", first), rest, words.joined([first, rest[0].label]))
        for first, rest in halves.items()
    ]
    return Menu(question, pairs + entries)
