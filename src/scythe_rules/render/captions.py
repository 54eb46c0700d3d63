"""What the picture, the text board and the replay page all say of a state."""

from collections import Counter
from collections.abc import Iterator

from .. import Score, components, queries, score
from ..components.mats import MOST_MECHS
from ..components.names import Faction, Section, Star
from ..errors import Reason
from ..languages import language
from ..model.state import Player, State, Stock, Trap
from .scores import CHANGES, Names, columns_of, player_of, remarks


def name(term: object, lang: str, form: str = "") -> str:
    return language(lang).format_field(term, form)


def opening(text: str) -> str:
    """As the start of a sentence."""
    return text[:1].upper() + text[1:]


def module_name(module: str, lang: str) -> str:
    """One from outside the package may come without words."""
    return language(lang).messages.get(f"module-{module}", module)


def initial(faction: Faction) -> str:
    """The letter that tells a faction's pieces apart without colour."""
    return faction[0].upper()


def amounts(stock: Stock, lang: str) -> str:
    say = language(lang).say
    return " ".join(say(f"amount-{kind}", count=n) for kind, n in stock._asdict().items() if n)


def trap_name(trap: Trap, lang: str) -> str:
    kind = language(lang).say("shape-trap" if trap.armed else "shape-disarmed")
    return f"{kind} ({name(trap.penalty, lang)})" if trap.penalty else kind


def status(state: State, lang: str) -> str:
    key = "status-over" if state.is_over else "status-to-act" if state.to_act else "status-chance"
    return language(lang).say(key, turns=state.turn, faction=state.to_act)


def bonus(state: State, lang: str) -> str:
    tile = name(state.bonus, lang, "short").replace("-", " ")
    return language(lang).say("status-bonus" if state.bonus else "status-no-bonus", tile=tile)


def counted(terms: tuple[object, ...], lang: str) -> str:
    """Such as "2 combat, mechs"."""
    counts = Counter(name(term, lang) for term in terms)
    return ", ".join(f"{n} {term}" if n > 1 else term for term, n in counts.items())


def goals(state: State, lang: str) -> str:
    say, progress = (
        language(lang).say,
        (queries.star_progress(state, p.faction) for p in state.players),
    )
    needs = {star: goal.needed for each in progress for star, goal in each.items()}

    def goal(star: Star) -> str:
        # For a combat or an objective, what is needed is one, however many stars it can give.
        need = 1 if star in (Star.COMBAT, Star.OBJECTIVE) else needs.get(star, 1)
        return f"{name(star, lang)} {need}" if need > 1 else name(star, lang)

    places = Counter(" / ".join(map(goal, place)) for place in queries.goals(state))
    told = (f"{x} ({say('map-stars', count=n)})" if n > 1 else x for x, n in places.items())
    return say("status-goals", goals=", ".join(told))


def scoring(state: State, lang: str) -> tuple[str, ...]:
    """What stands under a table of scores."""
    tile = components.tile(state.bonus).text(lang) if state.bonus else ""
    return (
        language(lang).say("page-brackets"),
        f"{opening(bonus(state, lang))}. {tile}",
        goals(state, lang),
    )


def seated_scores(state: State) -> list[Score]:
    """In the order of the players."""
    scores = {each.faction: each for each in score(state)}
    return [scores[player.faction] for player in state.players]


def winners(state: State, lang: str, names: Names = None) -> str:
    best = [each for each in score(state) if each.place == 1]
    key = "status-won" if len(best) == 1 else "status-shared"
    who = tuple(player_of(each, lang, names) for each in best)
    return language(lang).say(key, winners=who, total=best[0].total)


def outcome(state: State, lang: str, names: Names = None) -> list[str]:
    """Who has won a finished game, why it ended, and what else decided the places."""
    scores, why = score(state), f"ending-{state.ending}"
    ender = max(scores, key=lambda each: (each.resigned, each.stars)).faction
    # An ending from outside the package may come without words.
    reason = Reason(why, faction=ender) if why in language("en").messages else state.ending
    ended = language(lang).say("event-game-ended", why=reason)
    return [f"{winners(state, lang, names)}.", ended, *remarks(scores, lang, names)]


def _automa(state: State, player: Player, lang: str) -> Iterator[str]:
    say, automa = language(lang).say, queries.automa(state)
    if automa and automa.faction is player.faction:
        yield say("note-marker", marker=automa.marker, scheme=automa.scheme)
        if automa.landlocked:
            yield say("note-landlocked")
        if player.character not in state.board.spaces:
            yield say("note-off-board")
        if automa.has_factory_card:
            yield say("note-unnamed-factory")


def notes(state: State, player: Player, result: Score, lang: str) -> Iterator[str]:
    """What only some players have: a Factory card, all that modules add, a bid."""
    say, faction = language(lang).say, player.faction
    yield from _automa(state, player, lang)
    home, cards = state.board.home(faction), queries.factory_cards(state, faction)
    on_mat = len(queries.slots(state, faction))
    if 0 < on_mat < MOST_MECHS:
        yield say("note-unknown-slots", count=MOST_MECHS - len(player.slots))
    lists = {
        "note-home": () if home.startswith(faction) else (home,),
        "note-slots": tuple(each for each in player.slots if each not in player.abilities),
        "note-rivals": queries.rivals(state, faction),
    }
    yield from (say(key, names=counted(terms, lang)) for key, terms in lists.items() if terms)
    # The board shows which tokens are gone, but not who took them.
    met = queries.star_progress(state, faction).get(Star("encounters"))
    if met and met.count and not met.placed:
        yield say("note-encounters", count=met.count)
    if len(cards) > 1 or any(cards):
        numbers = tuple(card or "?" for card in cards)
        yield say("note-factories" if len(cards) > 1 else "note-factory", cards=numbers)
    elif cards or player.factory_card is not None:
        yield say("note-unnamed-factory")
    if player.section is Section.FACTORY:
        yield say("note-section", names=player.section)
    if held := queries.influence_held(state, faction):
        yield say("note-influence", count=held)
    cells = columns_of([result])
    if changes := [f"{say(f'column-{x}')} {cells[x][0]}" for x in CHANGES if x in cells]:
        yield say("note-score", names=tuple(changes))
    if result.resigned:
        yield say("note-resigned")
