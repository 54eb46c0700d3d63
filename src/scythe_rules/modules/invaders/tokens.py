"""Placing a Flag or a Trap (token.place)."""

from collections.abc import Iterator

import attrs

from ...components.names import Ability, Asset, Space, Unit
from ...components.spaces import spaces_in
from ...errors import Reason
from ...model.agenda import Job, Task
from ...model.declarations import Action, question
from ...model.draft import Draft, answer, edit, task
from ...model.events import Event
from ...model.machine import BETWEEN_ACTIONS, Phase
from ...model.moves import PASS, Move, Verb, move_of, moves_of
from ...model.state import Player, State, Trap
from ...model.traits import Traits
from ...rules.cards.combat_cards import may_go_unnamed
from ...rules.control import opponents
from ...rules.moving import snares
from ...rules.pieces import CHARACTER, including
from . import traps

MOST_TOKENS = 4
_VERBS = {Ability.EXALT: Verb.FLAG, Ability.MAIFUKU: Verb.TRAP}


@attrs.frozen
class FlagPlaced(Event):
    """One of Albion's Flags."""

    space: Space


@attrs.frozen
class TrapPlaced(Event):
    """One of Togawa's Traps. Only a player who chose its penalty knows that."""

    space: Space
    penalty: Asset | None
    _SECRET = "penalty"


def verb_of(state: State, player: Player) -> Verb | None:
    """The move that places one of the player's tokens, if the faction has any."""
    return _VERBS.get(state.rules.factions[player.faction].ability)


def _offer(state: State, unit: Unit, space: Space) -> tuple[Task, ...]:
    if unit is not CHARACTER or traps.can_be_armed(state, space):
        return ()
    return (task(Job.TOKEN, state.active),)


def placing(traits: Traits) -> Traits:
    return attrs.evolve(traits, on_rest=(_offer,))


def _any_left(player: Player) -> bool:
    return len(player.flags) + len(player.traps) < MOST_TOKENS


def can_place(state: State, player: Player) -> bool:
    # On an encounter token the offer comes again, once the encounter is settled.
    free = state.board._territories & ~state.encounter_tokens & ~snares.marked(state)
    return _any_left(player) and player.character.bit & free != 0


def trap_options(state: State, job: Task) -> tuple[Move, ...]:
    unnamed = (None,) if may_go_unnamed(state, job.seat) else ()
    return moves_of(Verb.TRAP, unnamed + traps.unseen_penalties(state.players[job.seat]))


def options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    verb = verb_of(state, player)
    if verb is None or not can_place(state, player):
        return ()
    return (*(trap_options(state, job) if verb is Verb.TRAP else (move_of(verb),)), PASS)


def lay_flag(game: Draft) -> None:
    player = edit(game, game.active)
    player.flags = including(player.flags, player.character)
    game.report(FlagPlaced(player.faction, player.character))


def place_flag(game: Draft) -> None:
    lay_flag(game)
    answer(game)


def place_trap(game: Draft, penalty: Asset | None) -> None:
    player = game.players[game.active]
    traps.set_trap(game, game.active, Trap(player.character, penalty))
    game.report(TrapPlaced(player.faction, player.character, penalty))
    answer(game)


def _why_not(state: State, verb: Verb) -> Reason | None:
    player = state.players[state.active]
    if verb_of(state, player) is not verb:
        return Reason("token.place/faction", faction=player.faction)
    if not _any_left(player):
        return Reason("token.place/none-left", faction=player.faction)
    due = state.agenda and state.agenda[0].job is Job.TOKEN
    return None if due else Reason("token.place")


def why_not_penalty(state: State, player: Player, penalty: Asset | None) -> Reason | None:
    if penalty is None:
        return None if may_go_unnamed(state, state.active) else Reason("token.place/unnamed")
    twice = penalty not in traps.unseen_penalties(state.players[state.active])
    return Reason("token.place/twice", what=penalty) if twice else None


def why_not_trap(state: State, player: Player, penalty: Asset | None) -> Reason | None:
    reason = _why_not(state, Verb.TRAP)
    if reason and (reason.key != "token.place" or not penalty):
        return reason
    return why_not_penalty(state, player, penalty) or reason


def are_in_place(state: State) -> Iterator[Reason]:
    marked = 0
    for player in state.players:
        for space in (*player.flags, *(trap.space for trap in player.traps)):
            if not space.bit & state.board._territories & ~marked:
                yield Reason("setup.position/token", space=space)
            marked |= space.bit
        known = [trap.penalty for trap in player.traps if trap.penalty]
        for verb, placed in ((Verb.FLAG, player.flags), (Verb.TRAP, player.traps)):
            most = MOST_TOKENS if verb_of(state, player) is verb else 0
            if len(placed) > most or len(set(known)) < len(known):
                yield Reason("setup.position/tokens", faction=player.faction)
        for space in spaces_in(player._armed & opponents(state, player)):
            yield Reason("setup.position/trapped", space=space)


_ASKED_IN = (*BETWEEN_ACTIONS, Phase.MOVE, Phase.TOKEN)
RULES = (
    question(Job.TOKEN, Phase.TOKEN, options).within(),
    Action(Verb.FLAG, _ASKED_IN, place_flag, lambda state, _: _why_not(state, Verb.FLAG)),
    Action(Verb.TRAP, _ASKED_IN, place_trap, why_not_trap),
)
