"""Stars (star.goal, star.timing)."""

from ..components.mats import MOST_MECHS, MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_WORKERS
from ..components.names import Ending, Star
from ..model import told
from ..model.agenda import LAST_STARS, Job, Task
from ..model.declarations import Goal, Track, chore
from ..model.draft import Draft, edit
from ..model.state import Player, State
from ..support.storage import size_of
from .bounds import any_seat
from .ending import close_turn, end_game
from .pieces import including


def _upgrades(state: State, player: Player) -> int:
    return len(player.upgrades)


def _mechs(state: State, player: Player) -> int:
    return len(player.mechs)


def _structures(state: State, player: Player) -> int:
    return size_of(player._built)


def _recruits(state: State, player: Player) -> int:
    return len(player.recruits)


def _workers(state: State, player: Player) -> int:
    return len(player.workers)


def _popularity(state: State, player: Player) -> int:
    return player.popularity


def _power(state: State, player: Player) -> int:
    return player.power


POPULAR = Goal(Star.POPULARITY, MOST_POPULARITY, _popularity)
GOALS = (
    Goal(Star.UPGRADES, 6, _upgrades, lasting=True),
    Goal(Star.MECHS, MOST_MECHS, _mechs, lasting=True),
    Goal(Star.STRUCTURES, 4, _structures, lasting=True),
    Goal(Star.RECRUITS, 4, _recruits, lasting=True),
    Goal(Star.WORKERS, MOST_WORKERS, _workers, lasting=True),
    POPULAR,
    Goal(Star.POWER, MOST_POWER, _power),
)
TRACK = Track(tuple(zip((*Star, Star.COMBAT))))


def most_of(state: State, player: Player, star: Star) -> int:
    """How many stars of one kind the player can place."""
    for limited, most in player._traits.star_limits:
        if limited is star:
            return most
    room = state.rules.room
    return room[star.number][0] if star.number < len(room) else 0


def open_places(state: State, player: Player, star: Star) -> int:
    """How many more. Some places take either of two stars."""
    left = most_of(state, player, star) - player.stars.count(star)
    if left > 0:
        for rival in state.rules.room[star.number][1]:
            left -= player.stars.count(rival) if rival is not star else 0
    return left


def supply(state: State, seat: int) -> int:
    """The stars that the player could still place."""
    player = state.players[seat]
    away = sum([count(state, seat) for count in player._traits.stars_away])
    return MOST_STARS - len(player.stars) - away


def is_due(state: State, player: Player, goal: Goal) -> bool:
    """Whether a goal is met, and has a place but not yet its star."""
    return (
        goal.count(state, player) >= goal.need
        and goal.star not in player.stars
        and open_places(state, player, goal.star) > 0
    )


def _place(game: Draft, seat: int, star: Star) -> None:
    if supply(game, seat) > 0:
        player = edit(game, seat)
        player.stars = including(player.stars, star)
        if game.tell:
            game.tell(told.StarPlaced(player.faction, star, len(player.stars)))
        if len(player.stars) == MOST_STARS:
            close_turn(game)
            end_game(game, Ending.SIXTH_STAR, seat)


def place_stars(game: Draft, job: Task) -> None:
    seat = job.seat
    player = game.players[seat]
    if job.star and open_places(game, player, job.star) > 0:
        _place(game, seat, job.star)
    for goal in game.rules.last_goals if job.job is LAST_STARS else game.rules.goals:
        # The count first and inline, since nearly always that settles it.
        if goal.count(game, player) >= goal.need and is_due(game, game.players[seat], goal):
            # Before a combat's result, the Move that gathered this is not settled.
            if goal.shifting and game.combat is not None and job.star is None:
                continue
            _place(game, seat, goal.star)


def _deeds(state: State, job: Task) -> list[Star | None]:
    """The stars that no count earns."""
    counted = [goal.star for goal in state.rules.goals + state.rules.last_goals]
    player = state.players[job.seat]
    own = [x for x in Star.every() if x not in counted and most_of(state, player, x)]
    return [None, *dict.fromkeys([Star.COMBAT, Star.OBJECTIVE, *own])]


RULES = (
    chore(Job.STARS, place_stars).within(seat=any_seat, star=_deeds),
    chore(LAST_STARS, place_stars).within(),
)
