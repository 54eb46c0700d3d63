"""What the picture, the text board and the pages all say of a state."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from .. import Player, Score, Section, Star, State, Stock, Trap, components, queries, score
from ..components.mats import MOST_MECHS
from ..languages import Reason
from .scores import CHANGES, columns_of, remarks
from .words import Words, opening


def wrap(items: Iterable[str], width: int, say: Words) -> list[str]:
    """Breaks lines between items, and inside one only if it is longer than a line."""
    # A number stays with its word.
    glued = (re.sub(r"(?<=\w) (?=\d)" if len(x) >= width else " ", "\0", x) for x in items)
    lines = textwrap.wrap(say("and-then").join(glued), width, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def amounts(stock: Stock, say: Words) -> str:
    return " ".join(say(f"amount-{kind}", count=n) for kind, n in stock._asdict().items() if n)


def trap_name(trap: Trap, say: Words) -> str:
    kind = say("shape-trap" if trap.armed else "shape-disarmed")
    return f"{kind} ({say.name(trap.penalty)})" if trap.penalty else kind


def status(state: State, say: Words) -> str:
    key = "status-over" if state.is_over else "status-to-act" if state.to_act else "status-chance"
    return say(key, turns=state.turn, faction=state.to_act)


def bonus(state: State, say: Words) -> str:
    tile = say.name(state.bonus, "short").replace("-", " ")
    return say("status-bonus" if state.bonus else "status-no-bonus", tile=tile)


def goals(state: State, say: Words) -> str:
    progress = (queries.star_progress(state, player.faction) for player in state.players)
    needs = {star: goal.needed for each in progress for star, goal in each.items()}

    def goal(star: Star) -> str:
        # For a combat or an objective, what is needed is one, however many stars it can give.
        need = 1 if star in (Star.COMBAT, Star.OBJECTIVE) else needs.get(star, 1)
        return f"{say.name(star)} {need}" if need > 1 else say.name(star)

    places = Counter(" / ".join(map(goal, place)) for place in queries.goals(state))
    told = (f"{x} ({say('map-stars', count=n)})" if n > 1 else x for x, n in places.items())
    return say("status-goals", goals=", ".join(told))


def scoring(state: State, say: Words) -> list[str]:
    """What stands under a table of scores."""
    tile = components.tile(state.bonus).text(say.lang) if state.bonus else ""
    return [say("page-brackets"), f"{opening(bonus(state, say))}. {tile}", goals(state, say)]


def seated_scores(state: State) -> list[Score]:
    """In the order of the players."""
    scores = {each.faction: each for each in score(state)}
    return [scores[player.faction] for player in state.players]


def outcome(state: State, say: Words) -> list[str]:
    """If the game is over: who has won, why it ended, and what else decided the places."""
    if not state.is_over:
        return []
    scores, why = score(state), f"ending-{state.ending}"
    best = tuple(say.person(each.faction) for each in scores if each.place == 1)
    won = say("status-shared" if best[1:] else "status-won", winners=best, total=scores[0].total)
    ender = max(scores, key=lambda each: (each.resigned, each.stars)).faction
    reason = Reason(why, faction=ender) if say.knows(why) else state.ending
    return [f"{won}.", say("event-game-ended", why=reason), *remarks(scores, say)]


def notes(state: State, player: Player, result: Score, say: Words) -> Iterator[str]:
    """What only some players have: a Factory card, all that modules add, a bid."""
    faction, automa = player.faction, queries.automa(state)
    if automa and automa.faction is faction:
        yield say("note-marker", marker=automa.marker, scheme=automa.scheme)
        flags = {
            "note-landlocked": automa.landlocked,
            "note-off-board": player.character not in state.board.spaces,
            "note-unnamed-factory": automa.has_factory_card,
        }
        yield from (say(key) for key, holds in flags.items() if holds)
    if 0 < len(queries.slots(state, faction)) < MOST_MECHS:
        yield say("note-unknown-slots", count=MOST_MECHS - len(player.slots))
    home, cards = state.board.home(faction), queries.factory_cards(state, faction)
    lists = {
        "note-home": () if home.startswith(faction) else (home,),
        "note-slots": [each for each in player.slots if each not in player.abilities],
        "note-rivals": queries.rivals(state, faction),
        "note-section": (player.section,) if player.section is Section.FACTORY else (),
    }
    yield from (say(key, names=say.counted(terms)) for key, terms in lists.items() if terms)
    # The board shows which tokens are gone, but not who took them.
    met = queries.star_progress(state, faction).get(Star("encounters"))
    if met and met.count and not met.placed:
        yield say("note-encounters", count=met.count)
    if len(cards) > 1 or any(cards):
        numbers = tuple(card or "?" for card in cards)
        yield say("note-factories" if len(cards) > 1 else "note-factory", cards=numbers)
    elif cards or player.factory_card is not None:
        yield say("note-unnamed-factory")
    if held := queries.influence_held(state, faction):
        yield say("note-influence", count=held)
    cells = columns_of([result])
    if changes := [f"{say(f'column-{x}')} {cells[x][0]}" for x in CHANGES if x in cells]:
        yield say("note-score", names=tuple(changes))
    if result.resigned:
        yield say("note-resigned")
