"""A combat, from the attacker's choice of it until both sides have committed."""

from functools import cache, lru_cache

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import MOST_DIAL
from ...components.names import Chance, Space
from ...components.spaces import spaces_in
from ...errors import Reason
from ...model import told
from ...model.agenda import Combat, Job, Task
from ...model.declarations import Action, PhaseRule, chore
from ...model.draft import Draft, fire, task
from ...model.machine import Phase
from ...model.moves import MOVES, Move, Verb, moves_of
from ...model.state import Player, State
from .. import bribes
from ..cards import unknown_cards
from ..cards.piles import lacking
from ..control import contested, occupant
from ..pieces import count_fighters
from .outcome import resolve
from .tactics import must_fight, the_combat

_TO_DIAL = Task(Job.TO_DIAL)
_DIALS = moves_of(Verb.DIAL, range(MOST_DIAL + 1))


def battle_options(state: State) -> tuple[Move, ...]:
    return moves_of(Verb.FIGHT, spaces_in(contested(state))) + bribes.options(state)


def _must_pick_a_fight(state: State) -> Reason:
    return Reason("combat.required", space=spaces_in(contested(state))[0])


@cache
def _before_combat(seat: int) -> tuple[Task, ...]:
    """combat.ability, star.timing"""
    return Task(Job.BEFORE_COMBAT, seat), Task(Job.STARS, seat)


def begin(game: Draft, space: Space) -> None:
    defender = occupant(game, space)
    game.combat = Combat(space, defender)
    game.agenda = (*_before_combat(game.active), *_before_combat(defender), _TO_DIAL, *game.agenda)
    if game.tell:
        game.tell(told.CombatBegan(game.on_turn, game.players[defender].faction, space))


def fight(game: Draft, space: Space) -> None:
    begin(game, space)
    fire(game, "fight")


def why_not_fight(state: State, player: Player, space: Space) -> Reason | None:
    return None if space.bit & contested(state) else Reason("combat.required/none")


def commitment(state: State, seat: int | None) -> tuple[int | None, tuple[int, ...] | None]:
    """A side's dial and cards, each None until it is committed."""
    now = the_combat(state)
    if seat == state.active:
        return now.attack_dial, now.attack_cards
    return now.defence_dial, now.defence_cards


def commit(game: Draft, seat: int | None, dial: int | None, cards: tuple[int, ...] | None) -> None:
    if seat == game.active:
        game.combat = attrs.evolve(the_combat(game), attack_dial=dial, attack_cards=cards)
    else:
        game.combat = attrs.evolve(the_combat(game), defence_dial=dial, defence_cards=cards)


def _next_side(game: Draft, job: Task) -> None:
    """The attacker first, but a side that decides nothing after one that does."""
    sides = (game.active, the_combat(game).defender)
    waiting = [seat for seat in sides if commitment(game, seat)[1] is None]
    deciding = [seat for seat in waiting if not game.players[seat]._traits.commits]
    if deciding:
        game.actor = deciding[0]
        fire(game, "take_dial")
    elif waiting:
        tasks = [task(each, waiting[0]) for each in game.players[waiting[0]]._traits.commits]
        game.agenda = (*tasks, _TO_DIAL, *game.agenda)
    else:
        resolve(game)


def dials(player: Player) -> tuple[Move, ...]:
    """combat.dial"""
    return _DIALS[: player.power + 1]


def dial_options(state: State) -> tuple[Move, ...]:
    assert state.actor is not None
    return dials(state.players[state.actor]) + bribes.options(state)


def dial(game: Draft, power: int) -> None:
    commit(game, game.actor, power, None)
    fire(game, "set_dial")


def why_not_dial(state: State, player: Player, power: int) -> Reason | None:
    most = len(dials(player)) - 1
    return None if 0 <= power <= most else Reason("combat.dial", faction=player.faction, most=most)


def card_limit(state: State, player: Player, space: Space) -> int:
    """combat.cards"""
    more = sum([count(state, player, space) for count in player._traits.extra_cards])
    return count_fighters(player, space) + more


def could_hold(hand: tuple[int, ...], cards: tuple[int, ...]) -> bool:
    return len(lacking(hand, cards)) <= hand.count(UNKNOWN)


@cache
def _plays_of_at_most(limit: int) -> tuple[Move, ...]:
    return tuple([move for move in MOVES[Verb.PLAY].values() if len(move.args) <= limit])


@lru_cache(maxsize=1024)
def _plays(hand: tuple[int, ...], limit: int) -> tuple[Move, ...]:
    return tuple([move for move in _plays_of_at_most(limit) if could_hold(hand, move.args)])


def plays(state: State, player: Player) -> tuple[Move, ...]:
    """All the cards go in one decision, so that nobody learns their number from the phases."""
    for rule in player._traits.card_rules:
        return rule.plays(player)
    return _plays(player.hand, card_limit(state, player, the_combat(state).space))


def card_options(state: State) -> tuple[Move, ...]:
    assert state.actor is not None
    return plays(state, state.players[state.actor])


def play(game: Draft, *cards: int) -> None:
    seat = game.actor
    assert seat is not None
    if game.table.chance is Chance.UNKNOWN:
        unknown_cards.show(game, seat, cards)
    commit(game, seat, commitment(game, seat)[0], cards)
    if game.tell:
        game.tell(told.Committed(game.players[seat].faction))
    game.agenda = (_TO_DIAL, *game.agenda)
    fire(game, "commit")


def why_not_play(state: State, player: Player, *cards: int) -> Reason | None:
    rules, limit = player._traits.card_rules, card_limit(state, player, the_combat(state).space)
    if rules and (reason := rules[0].refuse(player, cards)):
        return reason
    if not rules and len(cards) > limit:
        return Reason("combat.cards", faction=player.faction, most=limit)
    if not could_hold(player.hand, cards):
        return Reason("combat.hand", faction=player.faction, card=lacking(player.hand, cards)[-1])
    return None


RULES = (
    PhaseRule(Phase.BATTLE, battle_options, _must_pick_a_fight),
    PhaseRule(Phase.DIAL, dial_options, must_fight),
    PhaseRule(Phase.CARDS, card_options, must_fight),
    Action(Verb.FIGHT, (Phase.BATTLE,), fight, why_not_fight, "combat.required/none"),
    Action(Verb.DIAL, (Phase.DIAL,), dial, why_not_dial, "combat.required/none"),
    Action(Verb.PLAY, (Phase.CARDS,), play, why_not_play, "combat.required/none"),
    chore(Job.TO_DIAL, _next_side).within(seat=[0]),
)
