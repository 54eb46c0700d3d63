"""Setting facts right between two turns (record.correction)."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Space, Structure, Tile
from ..errors import BrokenRule, Reason
from ..model.agenda import Job
from ..model.draft import Draft, freeze, take_over, task
from ..model.position import PlayerPosition, Position, Unsaid, Whole, is_between_turns, players_of
from ..model.state import State
from ..model.values import of_kind
from ..rules.cards.piles import lacking
from ..rules.ending import why_over
from .invariants import check_invariants, check_pieces
from .play import run_on
from .setup import FULL_DECK, factory_cards_left, is_past_factory, lay_out

_Facts = TypeVar("_Facts", Position, PlayerPosition)
_KEYS: dict[str, Callable[[Any], Any]] = {"resources": Space, "structures": Structure, "facts": str}
_FIXED = ("goals", "base")


def require_between_turns(state: State) -> None:
    if not is_between_turns(state):
        raise BrokenRule(Reason("record.correction"))


def correct(state: State, position: Position) -> State:
    """The state in which the facts that a position gives hold, and all else is as it was.

    A list replaces the whole list, while `resources`, `structures` and `facts` go key by key.
    Stars that the facts earn are placed, and may end the game. A game that has ended stays so.

    Raises:
        ValueError: If the state is in the middle of a turn, or a name is unknown.
        IllegalSetup: If no game can have the position that results.
    """
    require_between_turns(state)
    before = Position.from_state(state)
    players = players_of(before)
    for name, change in players_of(of_kind(position, Position, "position")).items():
        faction = state.player(name).faction
        held, players[faction] = players[faction].factory_card, _changed(players[faction], change)
        if isinstance(change.structures, Whole):
            # A whole position also says that there is no such card or section.
            said: Any = {"factory_card": change.factory_card, "section": change.section}
            players[faction] = attrs.evolve(players[faction], **said)
        if change.factory_card in (None, held) and is_past_factory(change):
            players[faction] = attrs.evolve(players[faction], factory_card=None)
    position = attrs.evolve(position, players=players, turn=position.turn or state.turn)
    after = _changed(before, position)
    if isinstance(position.discards, Unsaid):
        after = attrs.evolve(after, discards=_discards_left(state, [*players.values()]))
    if position.factory_offer is None:
        after = attrs.evolve(after, **_factory_left(state, [*players.values()]))
    table = attrs.evolve(state.table, bonus=Tile(after.bonus) if after.bonus else None)
    game = lay_out(tuple((each.faction, each.mat) for each in state.players), table, after)
    take_over(game, state, "correct")
    _keep_what_is_known(game, state)
    check_pieces(game)
    # The turn before would have ended the game.
    ending = next((rule.ending for rule in game.rules.endings if rule.reached(game)), None)
    if ending and game.agenda[-1].job is not Job.TO_OVER:
        game.table, game.agenda = attrs.evolve(table, ending=ending), (task(Job.TO_OVER),)
    run_on(game)
    if state.is_over and not game.is_over:
        raise BrokenRule(why_over(state))
    check_invariants(corrected := freeze(game))
    return corrected


def _changed(facts: _Facts, change: _Facts) -> _Facts:
    said: dict[str, Any] = {}
    for name, value in attrs.asdict(change, recurse=False).items():
        old = getattr(facts, name)
        if name in _KEYS and isinstance(value, Mapping) and not isinstance(value, Whole):
            said[name] = old | {_KEYS[name](key): each for key, each in value.items()}
        elif value is not None and not isinstance(value, Unsaid):
            if (name in _FIXED and value != old) or (name == "slots" and not old):
                raise ValueError(f"{name} is settled at the setup, and cannot be corrected")
            said[name] = value
    return attrs.evolve(facts, **said)


def _discards_left(state: State, players: list[PlayerPosition]) -> tuple[int, ...]:
    """The discards, less those that the hands now need: a reshuffle must have been missed."""
    held = tuple(card for each in players for card in each.hand or ())
    needed = lacking((UNKNOWN,) * len(state.discards) + lacking(held, FULL_DECK), state.discards)
    return lacking(needed, state.discards)[: max(0, len(FULL_DECK) - len(held))]


def _factory_left(state: State, players: list[PlayerPosition]) -> dict[str, Any]:
    """A card that is now held came from the offer, and one that was wrongly held goes back."""
    held = tuple(each.factory_card for each in players if each.factory_card)
    pairs = zip(state.players, players, strict=True)
    were = (then.factory_card for then, now in pairs if not is_past_factory(now))
    back, size = lacking(held, tuple(filter(None, were))), factory_cards_left(players)
    offer = lacking(held, state.factory_offer)
    offer = lacking((UNKNOWN,) * (len(offer) - size), offer) + back[: max(0, size - len(offer))]
    return {"factory_offer": offer, "factory_deck": state.cards.factory_deck + back}


def _keep_what_is_known(game: Draft, state: State) -> None:
    """A position does not say who has seen which combat cards, or what the unknown ones can be."""
    same = [now.hand == then.hand for now, then in zip(game.players, state.players, strict=True)]
    glimpses = tuple(each for each in state.cards.glimpses if same[each.holder])
    game.cards = attrs.evolve(game.cards, glimpses=glimpses)
    if all(same) and game.discards == state.discards:
        game.deck, game.cards = state.deck, attrs.evolve(game.cards, ledger=state.cards.ledger)
