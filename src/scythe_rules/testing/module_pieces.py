"""What the modules add to a random position."""

from collections.abc import Iterable
from typing import Any

import attrs

from ..components.mats import MOST_MECHS, MOST_POWER, MOST_STARS, MOST_WORKERS
from ..components.names import Chance, Space, Star
from ..components.spaces import mask_of, spaces_in
from ..model.position import PlayerPosition, Position
from ..model.state import NO_STOCK, Player
from ..modules.automa import cards
from ..modules.automa.part import OFF_BOARD, TRACKER_STAR
from ..modules.fenris import influence
from ..modules.invaders.tokens import verb_of
from ..modules.star_tracks import CARDS, ENCOUNTERS, RESOURCES
from ..modules.vesna import VESNA
from .builder import Builder


def _mask(names: Iterable[str] | None) -> int:
    return mask_of(map(Space, names or ()))


def _with(given: PlayerPosition, facts: dict[str, Any], **fields: Any) -> PlayerPosition:
    return attrs.evolve(given, facts={**given.facts, **facts}, **fields)


class ModuleBuilder(Builder):
    """Without modules it adds nothing, and draws nothing from the generator."""

    def has_place(self, star: Star) -> bool:
        return any(star in place for place in self.rules.track.places)

    def hand_size(self) -> int:
        nearly = self.has_place(CARDS) and not self.hoard and self.rng.random() < 0.4
        return min(7, len(self.deck)) if nearly else super().hand_size()

    def player(self, player: Player) -> PlayerPosition:
        if player._traits.plays_turn:
            return self.automa(player)
        given = super().player(player)
        if player.faction is VESNA:
            given = self.vesna(given)
        if self.has_place(ENCOUNTERS):
            taken = 3 if ENCOUNTERS in given.stars else self.rng.choice((0, self.count(2), 2))
            given = _with(given, {"encounters": taken})
        if "rivals" in self.start.modules:
            given = _with(given, {"rivals": self.rivals(player, len([*given.stars]))})
        return given

    def position(self) -> Position:
        position = super().position()
        if self.rules.automata and self.chance is Chance.SEEDED:
            # The Automa would play its turn at once, and might end the game.
            position = attrs.evolve(position, to_act=self.start.players[0].faction)
        if self.has_place(RESOURCES):
            position = self.nearly_rich(position)
        if influence.FENRIS in position.players:
            position = self.influence(position)
        return position

    def nearly_rich(self, position: Position) -> Position:
        """Some nearly meet goal.resources, and nobody meets it without its star."""
        resources = dict(position.resources.items())
        for given in position.players.values():
            fields = spaces_in(_mask(given.workers) & self.board._land)
            own = sorted({given.character, *given.mechs, *fields, *given.structures.values()})
            piles = [space for space in own if space in resources]
            while sum(sum(resources[x]) for x in piles) > 15 and RESOURCES not in given.stars:
                del resources[piles.pop()]
            if fields and self.rng.random() < 0.5:
                short = self.rng.choice((14, 15)) - sum(sum(resources[x]) for x in piles)
                stock = resources.get(fields[0], NO_STOCK)
                resources[fields[0]] = stock._replace(oil=stock.oil + max(0, short))
        return attrs.evolve(position, resources=resources)

    def rivals(self, player: Player, placed: int) -> list[str]:
        others = [each.faction for each in self.start.players if each is not player]
        most = min(4 if "war-track" in self.start.modules else 2, MOST_STARS - placed)
        return self.rng.choices(others, k=self.rng.randint(0, most)) if others else []

    def vesna(self, given: PlayerPosition) -> PlayerPosition:
        left = [self.factory_cards.pop() for _ in range(3 - self.count(3))]
        if given.factory_card and self.rng.random() < 0.5:
            return _with(given, {"factory-cards": left, "past-factory": 1}, factory_card=None)
        return _with(given, {"factory-cards": left})

    def influence(self, position: Position) -> Position:
        players: dict[Any, PlayerPosition] = dict(position.players.items())
        fenris = players.pop(influence.FENRIS)
        own = _mask([fenris.character, *fenris.mechs]) | _mask(fenris.workers)
        barred = self.occupied & ~own | self.marked | _mask(position.encounters)
        free, lying = self.board._territories & ~barred, list[Space]()
        for _ in range(min(self.count(8), free.bit_count())):
            lying.append(self.site(free & ~mask_of(lying), own))
        supply = influence.TOKENS - len(lying)
        for faction, given in players.items():
            # Now and then the supply is all but empty.
            held = min(supply, self.rng.choice((0, self.count(3), self.count(supply))))
            players[faction], supply = _with(given, {"influence": held}), supply - held
        players[influence.FENRIS] = _with(fenris, {"influence": supply, "influence-at": lying})
        return attrs.evolve(position, players=players)

    def automa(self, player: Player) -> PlayerPosition:
        rng, home, tracker = self.rng, self.board.home(player.faction), cards.TRACKERS[player.mat]
        earned = [Star.COMBAT, Star.COMBAT, Star.POWER, *[TRACKER_STAR] * 5]
        stars = rng.sample(earned, rng.choice(self.star_counts))
        # Anywhere up to the next star place, and often just before it.
        after, before = (0, *tracker.stars)[stars.count(TRACKER_STAR) :][:2]
        marker = rng.choice(
            (rng.randrange(after, before), rng.randrange(after, before), before - 1)
        )

        ground = self.board._land if marker in tracker.water else self.board._territories

        def spread(size: int) -> list[Space]:
            """No two on one territory."""
            placed: list[Space] = []
            for _ in range(size):
                free = ground & ~self.occupied & ~self.armed & ~mask_of(placed)
                placed.append(home if rng.random() < 0.2 else self.site(free))
            return placed

        character, *mechs = spread(1 + self.count(MOST_MECHS))
        workers = spread(self.count(MOST_WORKERS, 2))
        own = mask_of((character, *mechs, *workers))
        flags, traps = self.tokens(verb_of(self.start, player), own)
        self.occupied |= own
        drawn = self.shuffled(cards.CARDS)[: rng.choice((self.count(19), self.count(19), 18, 19))]
        fought = rng.randint(0, min(3, len(drawn)))
        return PlayerPosition(
            power=rng.choice((rng.randint(0, MOST_POWER - 1), self.count(MOST_POWER - 1))),
            coins=5 + self.count(15),
            hand=self.hidden([self.deck.pop() for _ in range(self.hand_size())]),
            character=OFF_BOARD if rng.random() < self.progress / 5 else character,
            workers=tuple(workers),
            mechs=tuple(mechs),
            stars=tuple(stars),
            flags=flags,
            traps=traps,
            facts={
                "marker": marker,
                "played": drawn[fought:],
                "fought": drawn[:fought],
                "past-factory": int(rng.random() < self.progress / 2),
            },
        )
