"""What a player's tracks and pieces are worth, with the stars that they lead to."""

from typing import NamedTuple

from .. import Ability, Bottom, Box, Player, Star, State, Structure, queries
from ..components import RECRUIT_BONUS, player_mat
from ..components.mats import MOST_DIAL, MOST_MECHS, MOST_STARS, MOST_WORKERS
from .prices import Prices

_BOXES, STRUCTURES, ACTIONS = tuple(Box), tuple(Structure), tuple(Bottom)
PIECE_STARS = (Star.UPGRADES, Star.MECHS, Star.STRUCTURES, Star.RECRUITS)
#: Abilities that are priced as another is.
_ALIKE = {
    **dict.fromkeys(("burrow", "toka", "leap"), "riverwalk"),
    **dict.fromkeys(("underpass", "submerge", "suiton"), "township"),
}


def band(popularity: int) -> int:
    return (popularity >= 7) + (popularity >= 13)


class Bargain(NamedTuple):
    """One bottom action."""

    cost: int
    pay: float
    #: What its next piece is worth, and how many are left.
    piece: float
    left: int
    #: What its pieces and discounts so far are worth.
    worth: float


class Tariff:
    """It holds until the prices change, or the player places a star."""

    def __init__(self, state: State, me: Player, prices: Prices) -> None:
        self.prices, self.star, self.mat = prices, prices["star"], player_mat(me.mat)
        self.coerces = Ability.COERCION in queries.abilities(state, me.faction)
        self._pieces = _BOXES, queries.slots(state, me.faction), STRUCTURES, ACTIONS
        self._bargains: dict[object, Bargain] = {}
        # A star that lies on a rival's base is only for a combat.
        spare = len(me.stars) + len(queries.rivals(state, me.faction)) < MOST_STARS
        #: The goals that can still give a star, each with the count that it needs.
        self.needs: dict[str, int] = {
            star: goal.needed
            for star, goal in queries.star_progress(state, me.faction).items()
            if goal.open and (spare or star is Star.COMBAT)
        }
        self.workers = [self._workers(count) for count in range(MOST_WORKERS + 1)]

    def star_for(self, goal: str) -> float:
        return self.star + self.prices.get("star " + goal, 0.0)

    def towards(self, star: str, count: int) -> float:
        """The part of a star that lies in so high a count. The last steps are worth the most."""
        needed = self.needs.get(star)
        if not needed:
            return 0.0
        if count >= needed:
            return self.star
        return self.star * self.prices.get("near " + star, 1.0) * (count / needed) ** 2

    def coins(self, count: int) -> float:
        return count + self.prices["first coins"] * min(count, 2)

    def power(self, level: int) -> float:
        prices = self.prices
        use = prices["first power"] * min(level, 2) + prices["power"] * min(level, MOST_DIAL)
        return use + 0.1 * level + self.towards(Star.POWER, level)

    def popularity(self, level: int) -> float:
        prices, first = self.prices, min(level, 2)
        climb = prices["first popularity"] * first + prices["popularity"] * min(level, 13)
        climb += prices["band"] * band(level)
        return climb + 0.1 * level + self.towards(Star.POPULARITY, level)

    def cards(self, count: int) -> float:
        each = 0.2 + self.coerces * self.prices["coercion"]
        return self.prices["card"] * min(count, 3) + each * count + self.towards("cards", count)

    def _workers(self, count: int) -> float:
        """Five produce cheaply. More cost more to work, and eight may be a star."""
        crew = self.prices["worker"] * min(count, 5)
        crew -= self.prices["sixth worker"] * max(0, count - 5)
        return crew + self.towards(Star.WORKERS, count)

    def piece(self, action: Bottom, name: str) -> float:
        """The use of one upgrade, mech, structure or recruit, by its box, ability or kind."""
        return self.prices[action] + self.prices.get(action + " " + _ALIKE.get(name, name), 0.0)

    def discount(self, action: Bottom, left: int) -> float:
        return self.prices["cheaper " + action] * (left + self.mat.columns[action.number].coins / 2)

    def bargain(self, action: Bottom, placed: tuple[str, ...], me: Player) -> Bargain:
        facts = action, placed, me.discounts.count(action), action in me.recruits
        if facts not in self._bargains:
            self._bargains[facts] = self._bargain(*facts)
        return self._bargains[facts]

    def _bargain(self, action: Bottom, placed: tuple[str, ...], cubes: int, paid: bool) -> Bargain:
        column, star = self.mat.columns[action.number], PIECE_STARS[action.number]
        done = len(placed)
        left = (len(_BOXES) if action is Bottom.UPGRADE else MOST_MECHS) - done
        uses = [self.piece(action, x) for x in self._pieces[action.number] if x not in placed]
        progress = self.towards(star, done)
        piece = max(uses, default=0.0) + self.towards(star, done + 1) - progress
        worth = sum([self.piece(action, name) for name in placed]) + progress
        worth += cubes * self.discount(action, left)
        pay = column.coins + (paid and RECRUIT_BONUS[action] != "cards")
        return Bargain(column.cost - cubes, pay, piece if left else 0.0, left, worth)
