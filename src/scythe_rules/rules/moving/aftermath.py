"""What follows a Move, in order: the combats, the encounter, the choice of a Factory card."""

from __future__ import annotations

from ...components.names import Section
from ...model.draft import Draft, fire
from ..cards import encounters, factory
from ..control import contested

_FACTORY_CARD = Section.FACTORY


def follow_up(game: Draft) -> None:
    player = game.players[game.active]
    assert game.movement
    if game.movement.attacks and contested(game):
        fire(game, "meet_enemy")
    elif player.character.bit & game.tokens:
        encounters.begin(game)
    elif factory.is_due(player):
        fire(game, "enter_factory")
    else:
        game.movement = None
        fire(game, "finish_bottom" if player.section is _FACTORY_CARD else "finish_top")
