"""What is being decided, as a typed value for each phase."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from ..components.mats import Column
from ..components.names import Asset, Ending, Faction, Resource, Section, Space, Unit
from ..components.spaces import spaces_in
from ..model.agenda import Job, Task
from ..model.declarations import Decision
from ..model.machine import Phase
from ..model.state import State, require_state
from ..rules import payment
from ..rules.bottom_actions import bottom_cost, column_of
from ..rules.control import contested
from ..rules.fighting import combat
from ..rules.fighting.tactics import the_combat
from ..rules.moving.steps import the_mover
from ..rules.scoring import score
from ..rules.top_actions import barred_section
from .position import step_limit


@attrs.frozen
class SectionChoice(Decision):
    """Which section, other than the `barred` one."""

    barred: Section | None


@attrs.frozen
class BottomChoice(Decision):
    """Whether to take the bottom action of `column` for `cost`. None is a Factory card's move."""

    column: Column | None
    cost: int


@attrs.frozen
class UnitChoice(Decision):
    """Which unit moves next, of `units_left` more. Those that have `moved` are listed by space."""

    units_left: int
    moved: tuple[tuple[Unit, Space], ...]


@attrs.frozen
class Step(Decision):
    """What `unit` on `space` takes along, and where to. An airlift has no unit."""

    unit: Unit | None
    space: Space
    steps_left: int
    cargo: tuple[Unit | Resource, ...]


@attrs.frozen
class CombatChoice(Decision):
    """Which of the combats on `spaces` is next."""

    spaces: tuple[Space, ...]


@attrs.frozen
class Combat(Decision):
    """An ability, a dial, cards or a retreat. `dial` is the decider's own, once it is set."""

    space: Space
    attacker: Faction
    defender: Faction
    dial: int | None


@attrs.frozen
class Payment(Decision):
    """What is still `owed`: so many of the resources `kinds`, or with none, combat cards.

    Attributes:
        different: Whether each must be of another kind.
        card_pays: Whether a combat card may stand for one of them.
    """

    owed: int
    kinds: tuple[Resource, ...]
    different: bool
    card_pays: bool


@attrs.frozen
class Offer:
    """One gain.

    Attributes:
        what: An asset, or `"resources"`, `"place"` (for resources already chosen), `"worker"`,
            `"produce"`, `"upgrade"`, `"deploy"`, `"build"`, `"enlist"` or `"look"`.
        amount: At most so many. For Produce, the territories left, besides the Mill's.
        kinds: The resources to choose from, or to place.
        space: Where it arrives. None leaves that to the player.
        done: For Produce, the territories that have produced.
    """

    what: Asset | str
    amount: int
    kinds: tuple[Resource, ...]
    space: Space | None
    done: tuple[Space, ...]


@attrs.frozen
class Gain(Decision):
    """How much to take of one of the `offers`."""

    offers: tuple[Offer, ...]


@attrs.frozen
class Encounter(Decision):
    """The encounter on `space`: its `card`, None until it is drawn, and the options `taken`."""

    space: Space
    card: int | None
    taken: tuple[int, ...]


@attrs.frozen
class FactoryChoice(Decision):
    """Which of the `cards` on offer. 0 is an unknown one."""

    cards: tuple[int, ...]


@attrs.frozen
class Token(Decision):
    """Whether to place a token on `space` or arm it again, or what the Trap there hides."""

    space: Space


@attrs.frozen
class Draw(Decision):
    """Chance brings a card or a tile.

    Attributes:
        what: `"draw"`, `"steal"` or `"discard"` for a combat card, or what is dealt, such as
            `"deal-objective"`.
        player: Who draws, steals, discards or is dealt to. None for the table.
        left: How many such cards are still to come, with this one.
    """

    what: str
    player: Faction | None
    left: int


@attrs.frozen
class GameOver(Decision):
    """Nothing: the game has ended for the reason `ending`."""

    ending: Ending
    winners: tuple[Faction, ...]


def _section(state: State) -> Decision:
    return SectionChoice(state.phase, state.to_act, barred_section(state.players[state.active]))


def _bottom(state: State) -> Decision:
    player = state.players[state.active]
    column = column_of(state, player, player.section)
    return BottomChoice(
        state.phase, state.to_act, column, bottom_cost(player, column) if column else 0
    )


def _moving(state: State) -> Decision:
    now, head = state.movement, (state.phase, state.to_act)
    assert now
    if state.phase is Phase.MOVE:
        return UnitChoice(*head, now.units_left, now.spent)
    if state.phase is Phase.AIRLIFT:
        return Step(*head, None, state.players[state.active].character, 1, now.cargo)
    mover = the_mover(state)
    left = step_limit(state, state.on_turn, mover.unit) - mover.steps
    return Step(*head, mover.unit, mover.at, left, now.cargo)


def _combat(state: State) -> Decision:
    now, (dial, _) = the_combat(state), combat.commitment(state, state.actor)
    defender = state.players[now.defender].faction
    return Combat(state.phase, state.to_act, now.space, state.on_turn, defender, dial)


def _payment(state: State) -> Decision:
    job = state.agenda[0]
    if job.job is Job.PAY_CARD:
        return Payment(state.phase, state.to_act, state.agenda.count(job), (), False, False)
    by_card = payment.card_ability(state, state.players[job.seat]) is not None
    different = job.job is Job.PAY_DIFFERENT
    return Payment(state.phase, state.to_act, job.amount, job.kinds, different, by_card)


def _offer(job: Task) -> Offer:
    amount = job.amount if job.job is Job.PRODUCE else job.amount or len(job.kinds) or 1
    return Offer(job.asset or str(job.job), amount, job.kinds, job.space, spaces_in(job.done))


def _gain(state: State) -> Decision:
    offers = state.agenda[0].choices or state.agenda[:1]
    return Gain(state.phase, state.to_act, tuple(map(_offer, offers)))


def _encounter(state: State) -> Decision:
    taken = tuple(n for n in (1, 2, 3) if state.agenda[0].done & 1 << n)
    space = state.players[state.active].character
    return Encounter(state.phase, state.to_act, space, state.encounter_card, taken)


def _token(state: State) -> Decision:
    space = state.agenda[0].space or state.players[state.active].character
    return Token(state.phase, state.to_act, space)


def _draw(state: State) -> Decision:
    job = state.agenda[0]
    for_all = job.job in (Job.DEAL_TILE, Job.DEAL_FACTORY)
    player = None if for_all else state.players[job.seat].faction
    return Draw(state.phase, None, str(job.job), player, job.amount or state.agenda.count(job))


def _over(state: State) -> Decision:
    assert state.ending
    winners = tuple(Faction(each.faction) for each in score(state) if each.place == 1)
    return GameOver(state.phase, None, state.ending, winners)


_GAINS = "choice gain resources place produce upgrade deploy build enlist look"
_BY_PHASE: dict[Phase, Callable[[State], Decision]] = {
    Phase.SECTION: _section,
    Phase.BOTTOM: _bottom,
    **dict.fromkeys((Phase.MOVE, Phase.STEP, Phase.AIRLIFT), _moving),
    Phase.BATTLE: lambda state: CombatChoice(
        state.phase, state.to_act, spaces_in(contested(state))
    ),
    **dict.fromkeys((Phase.ABILITY, Phase.DIAL, Phase.CARDS, Phase.RETREAT), _combat),
    Phase.PAY: _payment,
    **dict.fromkeys(map(Phase, _GAINS.split()), _gain),
    **dict.fromkeys((Phase.REVEAL, Phase.ENCOUNTER), _encounter),
    Phase.FACTORY: lambda state: FactoryChoice(state.phase, state.to_act, state.factory_offer),
    **dict.fromkeys((Phase.TOKEN, Phase.SPRING), _token),
    **dict.fromkeys((Phase.DEAL, Phase.DRAW), _draw),
    Phase.OVER: _over,
}


def decision(state: State) -> Decision:
    """What is being decided, and by whom. For a player's eyes, ask it of that player's view."""
    require_state(state)
    describe = _BY_PHASE.get(state.phase)
    for module in () if describe else state.rules.modules:
        describe = module.decisions.get(state.phase, describe)
    return describe(state) if describe else Decision(state.phase, state.to_act)
