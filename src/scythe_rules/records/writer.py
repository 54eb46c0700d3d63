"""Writing the syntax tree in clean notation."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from typing_extensions import assert_never

from ..components.names import Ability, Faction, Mat, Section, Space, Unit
from ..model.moves import Verb
from ..notation.syntax import (
    HOME_BASE,
    Airlifting,
    AutomaCard,
    BottomAction,
    Bribing,
    Choice,
    Clause,
    Declining,
    Encountering,
    Fighting,
    Forgoing,
    Goods,
    Horrifying,
    Influencing,
    Journey,
    Leg,
    Load,
    Moving,
    NamedCards,
    NamedObjective,
    NewWorker,
    Payment,
    Place,
    Plain,
    Producing,
    Reclaiming,
    Retreating,
    Revealing,
    Side,
    Skipping,
    Sprung,
    Taking,
    TakingFactory,
    Token,
    TopAction,
)
from . import syntax as s
from .reading.plain_choices import PLAIN


def _join(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part is not None and part != "")


def _word(value: Any) -> str:
    if value is HOME_BASE:
        return "home"
    if isinstance(value, Faction | Mat):
        return value.title()
    if isinstance(value, Space) and value.endswith("-base"):
        return value.removesuffix("-base").title()
    return str(value)


def _at(place: Place | None) -> str:
    return f"at {_word(place)}" if place else ""


def _cards(cards: Iterable[int]) -> str:
    return " ".join(str(card or "?") for card in cards)


def _load(items: Load) -> str:
    return " ".join(
        str(item)
        if item is Unit.CHARACTER and count == 1
        else f"{count} {item}{'s' * (isinstance(item, Unit) and count != 1)}"
        for item, count in items
    )


def _leg(leg: Leg) -> str:
    path = "-".join(map(_word, leg.path))
    route = f"{_word(leg.start)}-{path}" if leg.start else f"to {path}"
    return f"{route} with {_load(leg.cargo)}" if leg.cargo else route


def _token(token: Token) -> str:
    penalty = (token.penalty or "?") if token.verb is Verb.TRAP else None
    return _join(token.verb, penalty, _at(token.place))


def _journey(journey: Journey) -> str:
    legs = " then ".join(map(_leg, journey.legs))
    return _join(journey.unit, legs, journey.token and write_clause(journey.token))


def write_choice(choice: Choice) -> str:
    match choice:
        case Goods(kinds, place):
            singles = all(count == 1 for _, count in kinds)
            return _join(*([kind for kind, _ in kinds] if singles else [_load(kinds)]), _at(place))
        case Taking(asset, amount):
            return _join(amount, asset)
        case Producing(territories):
            if territories is None:
                return "produce"
            named = [_word(p) if n is None else f"{_word(p)}={n}" for p, n in territories]
            return _join("produce", *named or ["nothing"])
        case Plain(verb, details, place):
            return _join(PLAIN[verb].text.format(*map(_word, details)), _at(place))
        case NewWorker(place):
            return _join("worker", _at(place))
        case Airlifting(cargo, place):
            return f"airlift {_load(cargo)} to {_word(place)}"
        case Forgoing(what):
            return f"no {what}" if what else "nothing"
        case _:
            assert_never(choice)


def _bracket(choices: tuple[Choice, ...]) -> str:
    return f"({', '.join(map(write_choice, choices))})" if choices else ""


def _payment(payment: Payment | None) -> str:
    if payment is None:
        return ""
    shares = [_join(x.count, x.kind, x.place and _word(x.place)) for x in payment.shares]
    return _join("paying", *shares, *(_join("card", card or None) for card in payment.cards))


def _top(clause: TopAction) -> str:
    if clause.section is Section.FACTORY:
        return _join("factory", clause.card, _bracket(clause.choices), _payment(clause.payment))
    text = " ".join(map(write_choice, reversed(clause.choices))) or "nothing"
    if clause.section is Section.MOVE:
        return "gain" if text == "coins" else f"gain {text}"
    return text if clause.section is Section.PRODUCE else f"{clause.section} {text}"


def _side(side: Side) -> str:
    abilities = [
        _join(each, side.stolen if each is Ability.SCOUT else None) for each in side.abilities
    ]
    numbers = _join(side.dial) + "".join(f"+{card}" for card in side.cards)
    drawn = side.automa_card and f"card {side.automa_card}"
    return _join(drawn, *abilities, "no ronin" * side.no_ronin, numbers)


def _retreat(unit: Unit | None, place: Place, workers: int) -> str:
    return _join(unit, _word(place), f"with {_load(((Unit.WORKER, workers),))}" * (workers > 0))


def write_clause(clause: Clause) -> str:
    match clause:
        case Moving(journeys):
            return f"move {', '.join(map(_journey, journeys)) or 'nothing'}"
        case TopAction():
            return _top(clause)
        case Skipping(section, card):
            return _join("skip", section, card)
        case BottomAction(action, choice, payment):
            return _join(write_choice(choice) if choice else f"{action} nothing", _payment(payment))
        case Fighting(place, attack, defence):
            return _join("combat", place and _word(place), _side(attack), "vs", _side(defence))
        case Retreating(fighters):
            return f"retreat {', '.join(_retreat(*fighter) for fighter in fighters)}"
        case Encountering(card, options):
            return _join("encounter", card, *(_join("option", n, _bracket(c)) for n, c in options))
        case TakingFactory(card):
            return f"take factory {card or '?'}"
        case Revealing(card):
            return f"objective {card}"
        case Sprung(penalty):
            return f"sprung {penalty}"
        case NamedCards(faction, job, cards):
            return _join(faction and _word(faction), f"{job}s", _cards(cards))
        case Declining(faction, asset, amount):
            return _join(faction and _word(faction), "declines", amount, asset)
        case Bribing(giver, taker, coins):
            return _join(giver and _word(giver), "pays", _word(taker), coins)
        case Token():
            return _token(clause)
        case AutomaCard(card):
            return f"card {card}"
        case Influencing(first, second):
            return _join("influence", first and _word(first), second and _word(second))
        case Horrifying(amount, victim):
            return _join("horrify", victim and _word(victim), amount)
        case Reclaiming(rival):
            return f"star from {_word(rival)}"
        case NamedObjective(faction, card):
            return _join(faction and _word(faction), "draws objective", card or "?")
        case _:
            assert_never(clause)


def _seats(players: s.Players) -> str:
    names = {faction: f"({name})" for faction, name in players.names}
    return ", ".join(_join(_word(f), _word(mat), names.get(f)) for f, mat in players.pairs)


def write_line(line: s.Line) -> str:
    if line.doubt or (line.number in line.ignored and isinstance(line.content, s.Header)):
        return line.source.strip()
    match line.content:
        case s.Turn(label, faction, clauses):
            head = _join(label and f"{label}.", faction and f"{_word(faction)}:")
            text = _join(head, "; ".join(map(write_clause, clauses)))
        case s.Facts(kind, faction, facts):
            text = f"{kind} {_word(faction or 'board')}: {', '.join(map(str, facts))}"
        case s.Players():
            text = f"players: {_seats(line.content)}"
        case s.Setting():
            text = str(line.content)
        case s.Header(name, words):
            return f"{name}: {words}".rstrip() + line.comment
        case s.Unreadable():
            return line.source
        case None:
            return line.comment
        case other:
            assert_never(other)
    return f"{text}  {line.comment}" if line.comment else text


def dumps(games: Iterable[s.Game] | s.Game) -> str:
    """The games as text in clean notation, with their comments and headers."""
    texts = []
    for game in [games] if isinstance(games, s.Game) else games:
        if not isinstance(game, s.Game):
            raise TypeError(f"expected a Game from loads or from_moves, not {type(game).__name__}")
        lines = list(map(write_line, game.lines))
        first = next((i for i, x in enumerate(game.lines) if isinstance(x.content, s.Turn)), 0)
        while first and game.lines[first - 1].content is None:
            first -= 1
        if first:
            lines.insert(first, "")
        texts.append("".join(f"{line}\n" for line in lines))
    return "\n".join(texts)
