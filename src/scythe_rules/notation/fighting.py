"""`combat` and `retreat`."""

from __future__ import annotations

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Ability, Space, Unit
from ..model.agenda import Combat, Job
from ..model.machine import Phase
from ..model.moves import PASS, Verb, move_of
from ..rules.control import contested
from ..rules.pieces import count_units
from .asides import Bribing, drawing
from .attempt import Attempt
from .facts import Doubt
from .forms import Clause, Note, Stands, Steps, Varying, inner_clause
from .moving import is_journey
from .nodes import node
from .patterns import LOAD, Slot, count_of, join, pattern
from .payments import check_values
from .words import HOME_BASE, PLACES, UNITS, Place, Words

_BEFORE_COMBAT = {
    word: Ability(word)
    for word in ("artillery", "scout", "ronin", "sword", "shield", "disarm", "death-ray")
}


@node
class Side:
    #: None where the draw is left to say it.
    dial: int | None = 0
    cards: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    stolen: int | None = None
    no_ronin: bool = False
    #: For a player who decides nothing, the clause that names its draw.
    drawn: Clause | None = None

    @classmethod
    def parse(cls, words: Words) -> Side:
        if drawn := inner_clause(words, Stands.AS_A_DRAW):
            words.unbracket()
            return cls(words.maybe_number(), _played(words), drawn=drawn)
        abilities, stolen, no_ronin = [], None, False
        while not words.word.isdigit():
            if words.accept("no"):
                words.require("ronin")
                no_ronin = True
                continue
            abilities.append(words.one_of(_BEFORE_COMBAT, "dial"))
            goes_on = words.ahead().isdigit() or words.ahead() in ("no", *_BEFORE_COMBAT)
            if abilities[-1] is Ability.SCOUT and words.word.isdigit() and goes_on:
                stolen = words.card()
        return cls(words.number(), _played(words), tuple(abilities), stolen, no_ronin)

    def __str__(self) -> str:
        abilities = [join(x, self.stolen if x is Ability.SCOUT else None) for x in self.abilities]
        numbers = join(self.dial) + "".join(f"+{card}" for card in self.cards)
        return join(self.drawn, *abilities, "no ronin" * self.no_ronin, numbers)

    def check_abilities(self, attempt: Attempt, seat: int, used: set[tuple[int, Ability]]) -> None:
        player = attempt.state.players[seat]
        for ability in self.abilities:
            if self.abilities.count(ability) > 1:
                attempt.refuse("combat.ability")
            if ability is Ability.ARTILLERY and ability in attempt.state.rules.mechs_of(player):
                if (seat, ability) not in used:
                    attempt.refuse("nordic.artillery")
            elif ability not in player.abilities:
                attempt.refuse("combat.ability/absent", faction=player.faction, ability=ability)
        if self.stolen and (seat, Ability.SCOUT) not in used:
            attempt.refuse("crimea.scout")


def _played(words: Words) -> tuple[int, ...]:
    cards = []
    while words.word == "+" and (words.ahead().isdigit() or words.ahead() == "?"):
        words.advance()
        cards.append(words.card())
    return tuple(cards)


@Varying
def commit(attempt: Attempt, seat: int, side: Side) -> None:
    if side.drawn:
        attempt.play(side.drawn.move())
    attempt.do(Verb.DIAL, side.dial)
    check_values(side.cards)
    attempt.do(Verb.PLAY, *sorted(side.cards))


@Varying
def side_of(steps: Steps) -> Side:
    """From one player's steps. A sixth star from an ability can end the game before any dial."""
    side, used = Side(), list[Ability]()
    for state, move in steps:
        if move.verb is Verb.CARD and state.agenda[0].job is Job.STEAL and move.card != UNKNOWN:
            side, used = attrs.evolve(side, stolen=move.card), [*used, Ability.SCOUT]
        elif move.verb is Verb.USE:
            used.append(move.ability)
        elif state.phase is Phase.ABILITY:
            side = attrs.evolve(side, no_ronin=move_of(Verb.USE, Ability.RONIN) in state._moves)
        elif move.verb is Verb.DIAL:
            side = attrs.evolve(side, dial=move.amount)
        elif move.verb is Verb.PLAY:
            side = attrs.evolve(side, cards=move.cards)
    # Ronin is written only where something came after it.
    return attrs.evolve(side, abilities=tuple(used[:-1] if used[-1:] == [Ability.RONIN] else used))


def _use_abilities(attempt: Attempt, attack: Side, defence: Side) -> set[tuple[int, Ability]]:
    """Play up to the dials, and return each seat's abilities that asked something and acted."""
    used = set()
    while attempt.state.phase in (Phase.ABILITY, Phase.DRAW):
        job = attempt.state.agenda[0]
        side = attack if job.seat == attempt.state.active else defence
        offered = [move.ability for move in attempt.offered(Verb.USE)]
        # In the order written. Ronin costs nothing, so it need not be written.
        written = side.abilities if side.no_ronin else (*side.abilities, Ability.RONIN)
        if job.job is Job.STEAL:
            attempt.play(drawing(attempt.state, side.stolen or UNKNOWN))
            used.add((job.seat, Ability.SCOUT))
        elif wanted := next((each for each in written if each in offered), None):
            attempt.do(Verb.USE, wanted)
            used.add((job.seat, wanted))
        else:
            attempt.play(PASS)
    return used


def end_before_combat(attempt: Attempt) -> None:
    """A combat needs no clause if an ability that acts by itself ends the game first."""
    final = []
    for move in attempt.offered(Verb.FIGHT):
        trial = Attempt(attempt.state)
        trial.play(move)
        _use_abilities(trial, Side(), Side())
        final += [move] if trial.state.is_over else []
    if final:
        attempt.play(attempt.choose(final))
        _use_abilities(attempt, Side(), Side())


@node
class Fighting(Clause):
    PATTERN = pattern(
        "combat ()", Slot(Words.maybe_at), "[,] ()", Slot(Side.parse), "vs", Slot(Side.parse)
    )
    VERBS, STANDS = (Verb.FIGHT,), Stands.AFTER_A_MOVE
    place: Place | None
    attack: Side
    defence: Side

    def play(self, attempt: Attempt) -> None:
        begun, board = attempt.state.combat, attempt.state.board
        space = attempt.locate(self.place, contested(attempt.state), board._territories)
        # The attack of a player who decides nothing has begun by itself.
        if not (
            begun and begun == Combat(space, begun.defender) and attempt.player._traits.plays_turn
        ):
            attempt.do(Verb.FIGHT, space)
        used, state = _use_abilities(attempt, self.attack, self.defence), attempt.state
        if state.combat is None:
            # An ability has brought a sixth star. The clause may say where, but nobody has dialled.
            if any(side.dial or side.cards for side in (self.attack, self.defence)):
                attempt.refuse("end.sixth-star")
            return
        sides = {state.active: self.attack, state.combat.defender: self.defence}
        for seat, side in sides.items():
            side.check_abilities(attempt, seat, used)
        # Such a player commits last, even when it attacks.
        for seat in sides if state.actor == state.active else reversed(sides):
            commit.of(state.players[seat])(attempt, seat, sides[seat])
        for entry in attempt.find(Retreating):
            attempt.use(entry)
            attempt.clause, current = entry[0], attempt.clause
            entry[1].leave(attempt, space)
            attempt.clause = current
        attempt.leave(Phase.RETREAT)
        attempt.settle()

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        state, move = steps[0]
        combat = state.combat or (steps[1][0].combat if steps[1:] else None)
        if not combat:
            return [cls(move.space, Side(), Side())]
        seats = [at.agenda[0].seat if at.actor is None else at.actor for at, _ in steps]
        attack, defence = (
            side_of.of(state.players[own])(
                [x for x, n in zip(steps, seats, strict=True) if n == own]
            )
            for own in (state.active, combat.defender)
        )
        fled = tuple((x.unit, x.space, x.workers) for _, x in steps if x.verb is Verb.RETREAT)
        fight = cls(combat.space, attack, defence)
        return [*Bribing.of_moves(steps), fight, *[Retreating(fled)] * bool(fled)]


@node
class Retreating(Note):
    WORDS, CHANGES = ("retreat",), Doubt.BOARD
    #: A fighter, its lake and its workers. No fighter means all that can.
    fighters: tuple[tuple[Unit | None, Place, int], ...]

    @classmethod
    def parse(cls, words: Words) -> Clause:
        words.advance()
        words.unbracket()
        fighters = []
        while True:
            unit, place = words.maybe(UNITS), words.maybe_at() or words.expected("place", PLACES)
            workers = 0
            if unit and words.accept("with"):
                workers = count_of(words)
                words.require("worker")
            fighters.append((unit, place, workers))
            if unit is None or not is_journey(words, words.past_joiners()):
                return cls(tuple(fighters))
            words.skip_joiners()

    def __str__(self) -> str:
        return "retreat " + ", ".join(
            join(unit, place, f"with {LOAD.write([(Unit.WORKER, workers)])}" * (workers > 0))
            for unit, place, workers in self.fighters
        )

    def play(self, attempt: Attempt) -> None:
        attempt.refuse("nordic.seaworthy")

    def leave(self, attempt: Attempt, space: Space) -> None:
        lakes = attempt.state.board.around(space.bit) & attempt.state.board._lakes
        for unit, place, workers in (each for each in self.fighters if each[1] is not HOME_BASE):
            lake = attempt.locate(place, lakes)
            if attempt.state.phase is not Phase.RETREAT:
                self.play(attempt)
            if unit:
                attempt.do(Verb.RETREAT, unit, workers, lake)
                continue
            loser = attempt.state.players[attempt.state.agenda[0].seat]
            for mech in range(count_units(loser, Unit.MECH, space)):
                attempt.do(Verb.RETREAT, Unit.MECH, 0 if mech else loser.workers.count(space), lake)
            if loser.character is space:
                attempt.do(Verb.RETREAT, Unit.CHARACTER, 0, lake)
