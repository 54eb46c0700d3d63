"""Albion's Flags and Togawa's Traps (token.place, togawa.trap, togawa.shinobi)."""

from __future__ import annotations

from ...components.board import TERRITORIES, SpaceSet, mask_of
from ...components.mats import INNATE, MOST_TOKENS, TRAP_PENALTY
from ...components.names import Ability, Asset, Chance, Faction, Space, Unit
from ...model.draft import Draft, PlayerDraft, answer, edit, task
from ...model.moves import PASS, Move, Verb, move_of, moves_of
from ...model.state import Job, Player, State, Task, Trap
from ...rules import tracks
from ...rules.pieces import CHARACTER, WORKER, including

#: The factions that have tokens, and the move that places one.
TOKEN_VERB: dict[Faction, Verb] = {
    faction: Verb.FLAG if ability is Ability.EXALT else Verb.TRAP
    for faction, ability in INNATE.items()
    if ability in (Ability.EXALT, Ability.MAIFUKU)
}


def offers(player: Player, unit: Unit, space: Space, seat: int) -> tuple[Task, ...]:
    """What may be done with tokens now that this unit has ended its move here."""
    if player.faction not in TOKEN_VERB or unit is WORKER:
        return ()
    if Ability.SHINOBI in player.abilities and any(t.space is space for t in player.traps):
        return (task(Job.ARM, seat, space=space),)
    return (task(Job.TOKEN, seat),) if unit is CHARACTER else ()


def marked(state: State) -> SpaceSet:
    """The territories that have a Flag or a Trap."""
    mask: SpaceSet = 0
    for player in state.players:
        if player.flags or player.traps:
            mask |= mask_of((*player.flags, *(trap.space for trap in player.traps)))
    return mask


def unseen_penalties(player: Player) -> tuple[Asset, ...]:
    known = [trap.penalty for trap in player.traps]
    return tuple(asset for asset in Asset if asset not in known)


def token_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    if player.faction not in TOKEN_VERB or len(player.flags + player.traps) == MOST_TOKENS:
        return ()
    # On an encounter token the offer comes again, once the encounter is settled.
    if not player.character.bit & TERRITORIES & ~state.tokens & ~marked(state):
        return ()
    if TOKEN_VERB[player.faction] is Verb.FLAG:
        return (move_of(Verb.FLAG), PASS)
    unnamed = (None,) if state.table.chance is Chance.UNKNOWN else ()
    return (*moves_of(Verb.TRAP, unnamed + unseen_penalties(player)), PASS)


def arm_options(state: State, job: Task) -> tuple[Move, ...]:
    assert job.space
    return () if state.players[job.seat]._armed & job.space.bit else (move_of(Verb.ARM), PASS)


def _set_trap(player: PlayerDraft, trap: Trap) -> None:
    others = [other for other in player.traps if other.space is not trap.space]
    player.traps = tuple(sorted([*others, trap], key=lambda each: each.space))
    player._armed = mask_of(each.space for each in player.traps if each.armed)


def _trap_at(state: State, space: Space | None) -> tuple[int, Trap]:
    return next(
        (seat, trap)
        for seat, player in enumerate(state.players)
        for trap in player.traps
        if trap.space is space
    )


def place_flag(game: Draft) -> None:
    player = edit(game, game.active)
    player.flags = including(player.flags, player.character)
    answer(game)


def place_trap(game: Draft, penalty: Asset | None) -> None:
    player = edit(game, game.active)
    _set_trap(player, Trap(player.character, penalty))
    answer(game)


def arm(game: Draft) -> None:
    seat, trap = _trap_at(game, game.agenda[0].space)
    _set_trap(edit(game, seat), Trap(trap.space, trap.penalty, armed=True, shown=trap.shown))
    answer(game)


def spring(game: Draft, space: Space, named: Asset | None = None) -> tuple[Task, ...]:
    """Disarm the Trap that the player on turn has stepped on, and return what remains to do."""
    owner, trap = _trap_at(game, space)
    penalty = trap.penalty or named
    _set_trap(edit(game, owner), Trap(space, penalty, armed=False, shown=True))
    if penalty is None:
        return (task(Job.SPRING, owner, space=space),)
    if penalty is Asset.CARDS:
        return (task(Job.DISCARD, game.active, TRAP_PENALTY[penalty]),)
    tracks.lose(game, game.active, penalty, TRAP_PENALTY[penalty])
    return ()


def penalty_pool(state: State, job: Task) -> tuple[Asset, ...]:
    return unseen_penalties(state.players[job.seat])


def name_penalty(game: Draft, penalty: Asset) -> None:
    space = game.agenda[0].space
    assert space
    answer(game, *spring(game, space, penalty))
