"""Turning the clauses about units into decisions: `move`, `combat` and `retreat`."""

from __future__ import annotations

from ...components.cards import COMBAT_DECK, UNKNOWN
from ...components.names import Ability, Section, Space, Unit
from ...components.spaces import SpaceSet, mask_of
from ...errors import BrokenRule, Reason
from ...model.agenda import Combat, Job
from ...model.machine import Phase
from ...model.moves import PASS, Verb
from ...model.state import Player
from ...notation import syntax as s
from ...rules.control import contested
from ...rules.moving import steps as movement
from ...rules.moving.links import destinations
from ...rules.pieces import count_units
from . import play_automa
from .attempt import Attempt, draw_named

_MOVE, _STEP = Phase.MOVE, Phase.STEP
_SILENT = s.Side(0)
_PICK, _LOAD, _STEP_TO = Verb.PICK, Verb.LOAD, Verb.STEP


def _spaces_of(player: Player, unit: Unit) -> SpaceSet:
    if unit is Unit.WORKER:
        return player._workers
    return mask_of(player.mechs) if unit is Unit.MECH else player.character.bit


def moving(attempt: Attempt, clause: s.Moving) -> None:
    if not clause.journeys:
        if attempt.state.phase is not Phase.BOTTOM or attempt.player.section is not Section.FACTORY:
            attempt.do(Verb.SKIP, Section.MOVE)
        return
    attempt.do(Verb.TOP, Section.MOVE)
    for moved, journey in enumerate(clause.journeys):
        if attempt.state.phase is not _MOVE:
            if attempt.player.section is Section.FACTORY:
                attempt.refuse("factory.move")
            attempt.refuse("move.count", faction=attempt.player.faction, most=moved)
        _journey(attempt, journey)
    if attempt.state.phase is _MOVE:
        attempt.play(PASS)


def _journey(attempt: Attempt, journey: s.Journey) -> None:
    unit, here = journey.unit, journey.legs[0].start
    if type(here) is not Space:
        owned = _spaces_of(attempt.player, unit)
        if not owned:
            attempt.refuse("move.unit/none", faction=attempt.player.faction, unit=unit)
        here = attempt.locate(here, owned)
    attempt.do(_PICK, unit, here)
    steps = 0
    for leg in journey.legs:
        if steps and leg.start and (start := attempt.locate(leg.start, here.bit)) is not here:
            attempt.refuse("move.unit/elsewhere", unit=unit, space=here, start=start)
        for place in leg.path:
            if attempt.state.phase is not _STEP:
                most = movement.range_of(
                    attempt.player, unit, attempt.player.section is Section.FACTORY
                )
                attempt.refuse(
                    "move.stop" if steps < most else "move.range", unit=unit, space=here, most=most
                )
            here = _step(attempt, unit, here, place, leg.cargo)
            steps += 1
    if attempt.state.phase is _STEP:
        attempt.play(PASS)
    token = journey.token
    if type(token) is s.Token:
        if token.verb is not Verb.ARM and unit is not Unit.CHARACTER:
            attempt.refuse("token.place")
        token = s.Token(token.verb, token.penalty, token.place or here)
    if token:
        attempt.notes.insert(0, (attempt.clause, token))
    attempt.settle()


def _step(attempt: Attempt, unit: Unit, here: Space, place: s.Place, cargo: s.Load) -> Space:
    if type(place) is not Space:
        reach = destinations(attempt.state, attempt.player, unit, here)
        place = attempt.locate(place, reach, attempt.state.board.around(here.bit))
    load(attempt, cargo)
    attempt.do(_STEP_TO, place)
    return place


def load(attempt: Attempt, cargo: s.Load) -> None:
    for item, count in cargo:
        attempt.repeat(count, _LOAD, item)


def fighting(attempt: Attempt, clause: s.Fighting) -> None:
    begun, board = attempt.state.combat, attempt.state.board
    space = attempt.locate(clause.place, contested(attempt.state), board._territories)
    # The Automa's attack has begun by itself.
    if not (begun and begun == Combat(space, begun.defender) and attempt.player._traits.plays_turn):
        attempt.do(Verb.FIGHT, space)
    used = _use_abilities(attempt, clause.attack, clause.defence)
    if attempt.state.combat is None:
        # An ability has brought a sixth star. The clause may say where, but nobody has dialled.
        if [side for side in (clause.attack, clause.defence) if side.dial or side.cards]:
            attempt.refuse("end.sixth-star")
        return
    sides = {attempt.state.active: clause.attack, attempt.state.combat.defender: clause.defence}
    for seat, side in sides.items():
        _check_abilities(attempt, seat, side, used)
    # The Automa commits last, even when it attacks.
    for seat in sides if attempt.state.actor == attempt.state.active else reversed(sides):
        _commit(attempt, seat, sides[seat])
    _retreat(attempt, space)
    attempt.settle()


def _commit(attempt: Attempt, seat: int, side: s.Side) -> None:
    if attempt.state.players[seat]._traits.commits:
        check_values(side.cards)
        play_automa.commit(attempt, seat, side)
    elif side.automa_card:
        attempt.refuse("automa.turn/none")
    else:
        attempt.do(Verb.DIAL, side.dial)
        check_values(side.cards)
        attempt.do(Verb.PLAY, *sorted(side.cards))


def check_values(cards: tuple[int, ...]) -> None:
    for card in cards:
        if card != UNKNOWN and card not in COMBAT_DECK:
            raise BrokenRule(Reason("setup.cards/value", card=card))


def end_before_combat(attempt: Attempt) -> None:
    """A combat needs no clause if an ability that acts by itself ends the game first."""
    final = []
    for move in attempt.offered(Verb.FIGHT):
        trial = Attempt(attempt.state)
        trial.play(move)
        _use_abilities(trial, _SILENT, _SILENT)
        final += [move] if trial.state.is_over else []
    if final:
        attempt.play(attempt.choose(final))
        _use_abilities(attempt, _SILENT, _SILENT)


def _use_abilities(attempt: Attempt, attack: s.Side, defence: s.Side) -> set[tuple[int, Ability]]:
    """Play up to the dials, and return each seat's abilities that asked something and acted."""
    used = set()
    while attempt.state.phase in (Phase.ABILITY, Phase.DRAW):
        job = attempt.state.agenda[0]
        side = attack if job.seat == attempt.state.active else defence
        offered = [move.ability for move in attempt.offered(Verb.USE)]
        # In the order written. Ronin costs nothing, so it need not be written.
        wanted = [
            x for x in (*side.abilities, *[Ability.RONIN] * (not side.no_ronin)) if x in offered
        ]
        if job.job is Job.STEAL:
            draw_named(attempt, side.stolen or UNKNOWN, attempt.clause)
            used.add((job.seat, Ability.SCOUT))
        elif wanted:
            attempt.do(Verb.USE, wanted[0])
            used.add((job.seat, wanted[0]))
        else:
            attempt.play(PASS)
    return used


def _check_abilities(
    attempt: Attempt, seat: int, side: s.Side, used: set[tuple[int, Ability]]
) -> None:
    player = attempt.state.players[seat]
    for ability in side.abilities:
        if side.abilities.count(ability) > 1:
            attempt.refuse("combat.ability")
        if ability is Ability.ARTILLERY and ability in attempt.state.rules.mechs_of(player):
            if (seat, ability) not in used:
                attempt.refuse("nordic.artillery")
        elif ability not in player.abilities:
            attempt.refuse("combat.ability/absent", faction=player.faction, ability=ability)
    if side.stolen and (seat, Ability.SCOUT) not in used:
        attempt.refuse("crimea.scout")


def _retreat(attempt: Attempt, space: Space) -> None:
    for entry in attempt.find(s.Retreating):
        lakes = attempt.state.board.around(space.bit) & attempt.state.board._lakes
        attempt.use(entry)
        attempt.clause, combat = entry[0], attempt.clause
        for unit, place, workers in entry[1].fighters:
            if place is not s.HOME_BASE:
                _to_lake(attempt, space, unit, attempt.locate(place, lakes), workers)
        attempt.clause = combat
    if attempt.state.phase is Phase.RETREAT:
        attempt.play(PASS)


def _to_lake(attempt: Attempt, space: Space, unit: Unit | None, lake: Space, workers: int) -> None:
    if attempt.state.phase is not Phase.RETREAT:
        attempt.refuse("nordic.seaworthy")
    if unit:
        attempt.do(Verb.RETREAT, unit, workers, lake)
        return
    loser = attempt.state.players[attempt.state.agenda[0].seat]
    for mech in range(count_units(loser, Unit.MECH, space)):
        attempt.do(Verb.RETREAT, Unit.MECH, 0 if mech else loser.workers.count(space), lake)
    if loser.character is space:
        attempt.do(Verb.RETREAT, Unit.CHARACTER, 0, lake)
