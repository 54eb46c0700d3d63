"""What is being decided, as a typed value for each phase."""

import attrs

from ..components.mats import Column
from ..components.names import Asset, Bottom, Ending, Faction, Resource, Section, Space, Unit
from ..components.spaces import spaces_in
from ..model.agenda import Job, Task
from ..model.declarations import Decision
from ..model.machine import Phase
from ..model.state import State, require_state
from ..rules import payment
from ..rules.bottom_actions import bottom_cost, column_of
from ..rules.control import contested
from ..rules.fighting import combat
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


def _offer(job: Task) -> Offer:
    amount = job.amount if job.job is Job.PRODUCE else job.amount or len(job.kinds) or 1
    return Offer(job.asset or str(job.job), amount, job.kinds, job.space, spaces_in(job.done))


_GAINS = ("choice", "gain", "resources", "place", "produce", "look", *Bottom)


def decision(state: State) -> Decision:
    """What is being decided, and by whom. For a player's eyes, ask it of that player's view."""
    require_state(state)
    head, player, moving = (state.phase, state.to_act), state.players[state.active], state.movement
    job = state.agenda[0] if state.agenda else Task(Job.TO_END)
    match state.phase:
        case Phase.SECTION:
            return SectionChoice(*head, barred_section(player))
        case Phase.BOTTOM:
            column = column_of(state, player, player.section)
            return BottomChoice(*head, column, bottom_cost(player, column) if column else 0)
        case Phase.MOVE if moving:
            return UnitChoice(*head, moving.units_left, moving.spent)
        case Phase.STEP if moving and (mover := moving.mover):
            left = step_limit(state, state.on_turn, mover.unit) - mover.steps
            return Step(*head, mover.unit, mover.at, left, moving.cargo)
        case Phase.AIRLIFT if moving:
            return Step(*head, None, player.character, 1, moving.cargo)
        case Phase.BATTLE:
            return CombatChoice(*head, spaces_in(contested(state)))
        case Phase.ABILITY | Phase.DIAL | Phase.CARDS | Phase.RETREAT if state.combat:
            dial, _ = combat.commitment(state, state.actor)
            defender = state.players[state.combat.defender].faction
            return Combat(*head, state.combat.space, state.on_turn, defender, dial)
        case Phase.PAY if job.job is Job.PAY_CARD:
            return Payment(*head, state.agenda.count(job), (), False, False)
        case Phase.PAY:
            by_card = payment.card_ability(state, state.players[job.seat]) is not None
            return Payment(*head, job.amount, job.kinds, job.job is Job.PAY_DIFFERENT, by_card)
        case phase if phase in _GAINS:
            return Gain(*head, tuple(map(_offer, job.choices or (job,))))
        case Phase.REVEAL | Phase.ENCOUNTER:
            taken = tuple(n for n in (1, 2, 3) if job.done & 1 << n)
            return Encounter(*head, player.character, state.encounter_card, taken)
        case Phase.FACTORY:
            return FactoryChoice(*head, state.factory_offer)
        case Phase.TOKEN | Phase.SPRING:
            return Token(*head, job.space or player.character)
        case Phase.DEAL | Phase.DRAW:
            for_all = job.job in (Job.DEAL_TILE, Job.DEAL_FACTORY)
            whose = None if for_all else state.players[job.seat].faction
            return Draw(*head, str(job.job), whose, job.amount or state.agenda.count(job))
        case Phase.OVER if state.ending:
            winners = tuple(Faction(each.faction) for each in score(state) if each.place == 1)
            return GameOver(*head, state.ending, winners)
    for module in reversed(state.rules.modules):
        if state.phase in module.decisions:
            return module.decisions[state.phase](state)
    return Decision(*head)
