"""`combat` and `retreat`."""

from __future__ import annotations

from collections import defaultdict

import attrs

from ..components.cards import UNKNOWN
from ..components.names import Ability, Faction, Space, Unit
from ..errors import BrokenRule, Reason
from ..model.agenda import Combat, Job
from ..model.base_events import CombatWon
from ..model.machine import Phase
from ..model.moves import PASS, Verb, move_of
from ..rules.control import contested
from ..rules.pieces import count_units
from .asides import Bribing, drawing
from .forms import CLAUSES, Attempt, Clause, Note, Stands, Steps, Varying, inner_clause, node
from .moving import is_journey
from .patterns import FACTION, LOAD, join, pattern
from .payments import check_values
from .words import FACTIONS, HOME_BASE, PLACES, UNITS, Place, Words

_BEFORE_COMBAT = {
    word: Ability(word)
    for word in ("artillery", "scout", "ronin", "sword", "shield", "disarm", "death-ray")
}
#: What may stand between the parts of a side. "Plays" is a heading's word too.
_AND = ("+", ",", "and", "with", "paying", "(actions)", "(seat)")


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
    faction: Faction | None = None

    @classmethod
    def parse(cls, words: Words) -> Side:
        faction = words.maybe(FACTIONS)
        words.unbracket()
        if drawn := inner_clause(words, Stands.AS_A_DRAW):
            words.unbracket()
            return cls(words.maybe_number(), _played(words), drawn=drawn, faction=faction)
        abilities, stolen, no_ronin = [], None, False
        while not words.word.isdigit():
            if words.accept_any("dial", "power", "combat", *_AND):
                continue
            if words.accept("no"):
                words.require("ronin")
                no_ronin = True
                continue
            abilities.append(words.one_of(_BEFORE_COMBAT, "dial"))
            goes_on = words.ahead().isdigit() or words.ahead() in ("no", *_BEFORE_COMBAT)
            if abilities[-1] is Ability.SCOUT and words.word.isdigit() and goes_on:
                stolen = words.card()
        dial, cards = words.number(), _played(words)
        return cls(dial, cards, tuple(abilities), stolen, no_ronin, faction=faction)

    def __str__(self) -> str:
        abilities = [join(x, self.stolen if x is Ability.SCOUT else None) for x in self.abilities]
        numbers = join(self.dial) + "".join(f"+{card}" for card in self.cards)
        return join(self.faction, self.drawn, *abilities, "no ronin" * self.no_ronin, numbers)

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
    """After the dial: `+3+4`, `power and cards 3 4`, `with a 3 card` or `and no cards`."""
    cards: list[int] = []
    words.accept("power")
    while True:
        gap = 0
        while words.ahead(gap) in ("cards", *_AND):
            gap += 1
        word, named = words.ahead(gap), gap and words.ahead(gap - 1) == "cards"
        if word == "no" and words.ahead(gap + 1) == "cards":
            words.advance(gap + 2)
        elif (word.isdigit() or word == "?") and (gap or cards):
            words.advance(gap)
            cards.append(words.card())
            # "2 cards" is no value.
            if words.word == "cards" and not words.ahead().isdigit():
                if len(cards) == 1 and (words.is_plural() or cards == [1]):
                    words.refuse(Reason("read/card-values"))
                words.advance()
        elif named and word not in CLAUSES:
            words.refuse(Reason("read/card-values"))
        else:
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
    WORDS = ("combat",)
    VERBS, STANDS = (Verb.FIGHT,), Stands.AFTER_A_MOVE
    place: Place | None
    attack: Side
    defence: Side

    @classmethod
    def parse(cls, words: Words) -> Clause:
        words.advance()
        words.unbracket()
        named = words.maybe(FACTIONS) if words.ahead() == "at" else None  # "attack Nordic at D4"
        place = None if words.word in FACTIONS else words.maybe_at()
        if words.word in ("vs", "with") and words.ahead() in FACTIONS:
            words.advance()
            named = words.maybe(FACTIONS)
        words.accept_any(",", "-")
        words.unbracket()
        attack = Side.parse(words)
        if words.ahead(words.past_joiners()) not in FACTIONS:
            words.accept(",")
            words.require("vs")
        words.skip_joiners()
        defence = Side.parse(words)
        return cls(place, attack, attrs.evolve(defence, faction=defence.faction or named))

    def __str__(self) -> str:
        return join("combat", self.place, self.attack, "vs", self.defence)

    def play(self, attempt: Attempt) -> None:
        attack, defence, me = self.attack, self.defence, attempt.player.faction
        if attack.faction not in (me, None) or defence.faction is me:
            attack, defence = defence, attack
        begun, board = attempt.state.combat, attempt.state.board
        space = attempt.locate(self.place, contested(attempt.state), board._territories)
        # The attack of a player who decides nothing has begun by itself.
        has_begun = begun and begun == Combat(space, begun.defender)
        if not (has_begun and attempt.player._traits.plays_turn):
            attempt.do(Verb.FIGHT, space)
        used, state = _use_abilities(attempt, attack, defence), attempt.state
        if state.combat is None:
            # An ability has brought a sixth star. The clause may say where, but nobody has dialled.
            if any(side.dial or side.cards for side in (attack, defence)):
                attempt.refuse("end.sixth-star")
            return
        sides = {state.active: attack, state.combat.defender: defence}
        for seat, side in sides.items():
            if side.faction not in (None, state.players[seat].faction):
                attempt.refuse("combat.required/side", faction=side.faction, space=space)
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
        own = defaultdict(list)
        for at, move in steps:
            own[at.agenda[0].seat if at.actor is None else at.actor].append((at, move))
        sides = (side_of.of(state.players[x])(own[x]) for x in (state.active, combat.defender))
        fled = tuple((x.unit, x.space, x.workers) for _, x in steps if x.verb is Verb.RETREAT)
        return [
            *Bribing.of_moves(steps),
            cls(combat.space, *sides),
            *[Retreating(fled)] * bool(fled),
        ]


@node
class Winning(Note):
    """A claim about the combat before it."""

    PATTERN = pattern(FACTION, "wins[(winner)] [combat]")
    faction: Faction

    @classmethod
    def begins(cls, words: Words) -> bool:
        return words.word in FACTIONS

    def play(self, attempt: Attempt) -> None:
        if not (won := attempt.told(CombatWon)):
            attempt.refuse("combat.required/none")
        if won[-1].faction is not self.faction:
            raise BrokenRule(Reason("record.check/winner", faction=won[-1].faction))


def _fleeing(words: Words) -> tuple[Unit | None, Place, int]:
    unit, place = words.maybe(UNITS), words.maybe_at() or words.expected("place", PLACES)
    workers = words.counted({"worker": 0}, "cargo")[0] if unit and words.accept("with") else 0
    return unit, place, 1 if workers is None else workers


@node
class Retreating(Note):
    WORDS = ("retreat",)
    #: A fighter, its lake and its workers. No fighter means all that can.
    fighters: tuple[tuple[Unit | None, Place, int], ...]
    faction: Faction | None = None

    @classmethod
    def parse(cls, words: Words) -> Clause:
        faction = words.maybe(FACTIONS)
        words.advance()
        words.unbracket()
        goes_home = faction and not words.word
        return cls(
            ((None, HOME_BASE, 0),) if goes_home else words.series(_fleeing, is_journey), faction
        )

    def __str__(self) -> str:
        return join(self.faction, "retreat ") + ", ".join(
            join(unit, place, f"with {LOAD.write([(Unit.WORKER, workers)])}" * (workers > 0))
            for unit, place, workers in self.fighters
        )

    def play(self, attempt: Attempt) -> None:
        attempt.refuse("nordic.seaworthy")

    def leave(self, attempt: Attempt, space: Space) -> None:
        if self.faction and self.faction is not (won := attempt.told(CombatWon)[-1]).loser:
            raise BrokenRule(Reason("record.check/winner", faction=won.faction))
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
