"""Drawing from the Automa's deck (automa.deck)."""

from collections.abc import Callable

import attrs

from ...errors import Reason
from ...model.agenda import Job, Task
from ...model.declarations import JobRule, lot
from ...model.draft import Draft, keep
from ...model.events import Event
from ...model.machine import Stage, new_phase
from ...model.moves import new_verb
from ...model.parts import part_of
from ...model.state import Player, State
from ...rules.pieces import including
from .cards import CARDS
from .part import Automa, its_seat

#: Chance decides here, whatever the Automa draws.
DRAWING = new_phase("automa", Stage.AUTOMA, Stage.COMBAT)
CARD = new_verb("automa-card", "automa card {}", "card")
TURN_CARD, COMBAT_CARD = Job.add("automa-turn"), Job.add("automa-dial")


@attrs.frozen
class AutomaShuffled(Event):
    """Both of its discard piles are back in its deck."""


def pool(state: State, job: Task | None = None) -> tuple[int, ...]:
    return part_of(state, Automa).deck or tuple(CARDS)


def shuffle(game: Draft) -> None:
    keep(game, attrs.evolve(part_of(game, Automa), played=(), fought=()))
    game.report(AutomaShuffled(game.players[its_seat(game)].faction))


def draw(game: Draft, card: int) -> None:
    if not part_of(game, Automa).deck:
        shuffle(game)
    part = part_of(game, Automa)
    if game.agenda[0].job is TURN_CARD:
        keep(game, attrs.evolve(part, played=(*sorted(part.played), card)))
    else:
        keep(game, attrs.evolve(part, fought=including(part.fought, card)))


def why_not_card(state: State, player: Player, card: int) -> Reason | None:
    if state.agenda[0].job not in (TURN_CARD, COMBAT_CARD) or card in pool(state):
        return None
    return Reason("automa.deck" if card in CARDS else "automa.deck/none", card=card)


def drawing(job: Job, duty: Callable[[State], Reason]) -> JobRule:
    return lot(job, DRAWING, CARD, pool, duty=duty)
