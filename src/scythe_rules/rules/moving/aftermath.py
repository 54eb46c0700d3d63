"""What follows a Move, in order: the combats, the encounter, the choice of a Factory card."""

from ...components.names import Section
from ...model.agenda import Job
from ...model.declarations import resumption
from ...model.draft import Draft, fire, task
from ..cards import encounters, factory
from ..control import contested

_FACTORY_CARD = Section.FACTORY


def follow_up(game: Draft) -> None:
    player = game.players[game.active]
    assert game.movement
    if game.movement.attacks and contested(game):
        fire(game, "meet_enemy")
    elif player.character.bit & game.encounter_tokens:
        encounters.begin(game)
    elif factory.is_due(game, player):
        fire(game, "enter_factory")
    elif player._traits.after_move:
        game.movement = None
        last = task(Job.TO_END if player.section is _FACTORY_CARD else Job.TO_BOTTOM)
        game.agenda = (*[task(job, game.active) for job in player._traits.after_move], last)
        fire(game, "settle_up")
    else:
        game.movement = None
        fire(game, "to_end" if player.section is _FACTORY_CARD else "to_bottom")


RULES = (resumption(Job.TO_AFTERMATH, "follow_up"),)
