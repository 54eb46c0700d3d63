"""Random positions that are rich in what games from the start seldom reach."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_WORKERS
from ..components.names import Ability, Asset, Bottom, Box, Chance, Section, Space, Star, Structure
from ..components.spaces import mask_of, spaces_in
from ..model.moves import Verb
from ..model.position import PlayerPosition, Position
from ..model.state import Player, State, Stock, Trap
from ..modules.invaders.tokens import MOST_TOKENS, verb_of
from ..modules.star_tracks import FACTORY
from ..rules.cards import objectives
from ..rules.stars import most_of

_T = TypeVar("_T")

#: For each stage: how far a player may have come (1 is all the way), and their likely stars.
PROGRESS = {"early": (0.35, (0,)), "mid": (0.8, (0, 1, 2, 3)), "late": (1.0, (3, 4, 5, 5, 5))}


class Builder:
    """Hands out the spaces and cards of one game, so that none goes to two players."""

    def __init__(self, rng: Random, start: State, stage: str, chance: Chance) -> None:
        self.rng, self.start, self.chance = rng, start, chance
        self.rules, self.board = start.rules, start.board
        self.progress, self.star_counts = PROGRESS[stage]
        self.occupied = self.built = self.marked = self.armed = self.manned = 0
        self.objectives = self.shuffled(self.rules.deck("objectives", start.options))
        self.factory_cards = self.shuffled(self.rules.deck("factory_cards", start.options))
        self.deck = self.shuffled([v for v, copies in COMBAT_DECK.items() for _ in range(copies)])
        # Now and then the hands hold nearly every card, so that the deck runs out.
        hoarding = rng.random() < 0.15 * self.progress
        self.hoard = (len(self.deck) - rng.randint(0, 2)) // len(start.players) if hoarding else 0
        # Pieces gather around one territory, so that the players meet.
        centre = rng.choice(
            [self.board.factory, *spaces_in(self.board._lakes), *spaces_in(self.board._tunnels)]
        )
        self.arena = centre.bit | self.board.around(centre.bit)

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        result = list(items)
        self.rng.shuffle(result)
        return result

    def count(self, most: int, least: int = 0) -> int:
        return self.rng.randint(least, max(least, round(most * self.progress)))

    def site(self, allowed: int, own: int = 0) -> Space:
        """One of the allowed spaces: often one of the player's `own`, or one in the arena."""
        beside = self.board.around(self.occupied & self.board._territories)
        liked = self.rng.choice([own, own, self.arena, self.arena, beside, self.board._lakes, 0])
        return self.rng.choice(spaces_in(allowed & liked or allowed))

    def hidden(self, cards: Sequence[int]) -> tuple[int, ...]:
        """Some of the cards are left for chance to deal, or unknown."""
        share = self.rng.choice((0, 0.5, 1) if self.chance is Chance.UNKNOWN else (0, 0, 0.2))
        return tuple(UNKNOWN if self.rng.random() < share else card for card in cards)

    def position(self) -> Position:
        rng = self.rng
        players: dict[str, PlayerPosition] = {
            player.faction: self.player(player) for player in self.shuffled(self.start.players)
        }
        stocked = self.occupied & (~self.board._lakes | self.manned) | self.built
        resources: dict[str, Stock] = {}
        for space in spaces_in(stocked | self.site(self.board._land).bit):
            if rng.random() < 0.6:
                most = rng.choice((2, 3, 5))
                resources[space] = Stock(*(rng.choice((0, self.count(most))) for _ in range(4)))
        tokens = spaces_in(self.board._encounters & ~self.marked)
        return Position(
            players=players,
            resources=resources,
            encounters=tuple(space for space in tokens if rng.random() > self.progress / 3),
            bonus=rng.choice([None, *self.rules.tiles]),
            to_act=rng.choice(list(players)),
        )

    def player(self, player: Player) -> PlayerPosition:
        rng, mat = self.rng, self.rules.mats[player.mat]
        stars = self.stars(player)
        needs = {goal.star: goal.need for goal in self.rules.goals}

        def is_open(star: Star) -> bool:
            return star in self.rules.room[star.number][1] and not self.filled(stars, star)

        def toward(star: Star, most: int, least: int = 0) -> int:
            if star in stars:
                return most
            # Where there is no star to be had, nothing holds the count below the goal.
            goal = needs[star] if is_open(star) else most + 1
            on_the_brink = rng.random() < self.progress - 0.7
            return goal - 1 if on_the_brink else self.count(goal - 1, least)

        def track(star: Star, top: int) -> int:
            return rng.choice((rng.randint(0, 2), toward(star, top), toward(star, top)))

        abilities = rng.sample(self.rules.mechs_of(player), toward(Star.MECHS, 4))
        boxes = rng.sample(list(Box), toward(Star.UPGRADES, len(Box)))
        slots = [action for action in Bottom for _ in range(mat.column(action).slots)]
        recruits = rng.sample(list(Bottom), toward(Star.RECRUITS, len(Bottom)))
        character, mechs, workers = self.units(
            player, abilities, toward(Star.WORKERS, MOST_WORKERS, 2)
        )
        if character is self.board.factory and is_open(FACTORY):
            character = self.board.home(player.faction)
        own = mask_of((character, *mechs, *workers))
        structures: dict[str, str] = {}
        for structure in rng.sample(list(Structure), toward(Star.STRUCTURES, len(Structure))):
            structures[structure] = site = self.site(self.board._land & ~self.built, own)
            self.built |= site.bit
        flags, traps = self.tokens(verb_of(self.start, player), own)
        self.occupied |= own
        has_card = character is self.board.factory or rng.random() < self.progress / 2
        if most_of(self.start, player, FACTORY):
            has_card = FACTORY in stars
        size = self.hand_size()
        revealed = stars.count(Star.OBJECTIVE)
        held = objectives.dealt(player) - (0 if player._traits.after_objective else revealed)
        return PlayerPosition(
            power=track(Star.POWER, MOST_POWER),
            popularity=track(Star.POPULARITY, MOST_POPULARITY),
            coins=rng.choice((rng.randint(0, 4), self.count(25))),
            hand=self.hidden([self.deck.pop() for _ in range(size)]),
            objectives=self.hidden([self.objectives.pop() for _ in range(held)]),
            character=character,
            workers=workers,
            mechs=mechs,
            abilities=tuple(abilities),
            structures=structures,
            upgrades=tuple(zip(boxes, self.shuffled(slots), strict=False)),
            recruits=tuple(zip(recruits, self.shuffled(Asset), strict=False)),
            stars=stars,
            factory_card=self.factory_cards.pop() if has_card else None,
            section=rng.choice([s for s in Section if has_card or s is not Section.FACTORY]),
            flags=flags,
            traps=traps,
            slots=player.slots or None,
        )

    def stars(self, player: Player) -> tuple[Star, ...]:
        places = [star for star in Star.every() for _ in range(most_of(self.start, player, star))]
        stars: list[Star] = []
        for star in self.rng.sample(places, self.rng.choice(self.star_counts)):
            if star in stars or not self.filled(stars, star):
                stars.append(star)
        return tuple(stars)

    def filled(self, stars: Sequence[Star], star: Star) -> bool:
        """Whether one of the stars is on that star's place. Some places take either of two."""
        return any(each in stars for each in self.rules.room[star.number][1])

    def hand_size(self) -> int:
        return self.hoard or self.count(min(9, len(self.deck)))

    def units(
        self, player: Player, abilities: Sequence[Ability], workers: int
    ) -> tuple[Space, tuple[Space, ...], tuple[Space, ...]]:
        """Where the character, the mechs and the workers stand."""
        free = (
            self.board._territories & ~self.occupied & ~self.armed
            | self.board.home(player.faction).bit
        )
        afloat = any(self.rules.abilities[each].traits.enters_lakes for each in abilities)
        placed: list[Space] = []
        for _ in range(1 + len(abilities)):
            placed.append(self.site(free if afloat else free & ~self.board._lakes, mask_of(placed)))
        character, *mechs = placed
        self.manned |= mask_of(placed)
        for _ in range(workers):
            placed.append(self.site(free & ~self.board._lakes | mask_of(mechs), mask_of(placed)))
        return character, tuple(mechs), tuple(placed[-workers:])

    def tokens(self, verb: Verb | None, own: int) -> tuple[tuple[Space, ...], tuple[Trap, ...]]:
        """The Flags, and the Traps."""
        sites = []
        for _ in range(self.count(MOST_TOKENS) if verb else 0):
            sites.append(self.site(self.board._territories & ~self.marked, own))
            self.marked |= sites[-1].bit
        if verb is not Verb.TRAP:
            return tuple(sites), ()
        traps = []
        for site, penalty in zip(sites, self.shuffled(Asset), strict=False):
            armed = not site.bit & self.occupied and self.rng.random() < 0.7
            unnamed = armed and self.chance is Chance.UNKNOWN and self.rng.random() < 0.6
            traps.append(Trap(site, None if unnamed else penalty, armed))
            self.armed |= site.bit if armed else 0
        return (), tuple(traps)
