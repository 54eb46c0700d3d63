"""What has happened, told to one player or to the whole table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from ..components.names import Asset, Faction
from ..errors import Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from ..printed import ENCOUNTER_CARDS, FACTORY_CARDS, HOME, ONE_TIME_BONUS, TRAP_PENALTY
from ..records import describe
from ..render.words import title
from . import labels, phrases
from .console import wrapped
from .history import Step

_Item = tuple[Faction, str]
#: Moves that all see as they are made, and that need no other words. A verb that is neither here
#: nor in `_decision` is never told.
_PLAIN = frozenset(
    {
        *(Verb.TOP, Verb.GAIN, Verb.BOTTOM, Verb.PLACE, Verb.PAY, Verb.PAY_CARD, Verb.UPGRADE),
        *(Verb.DEPLOY, Verb.BUILD, Verb.FIGHT, Verb.USE, Verb.RETREAT, Verb.LOOK, Verb.FLAG),
        *(Verb.ARM, Verb.BRIBE, Verb.INVITE),
    }
)


def _decision(state: State, move: Move, viewer: Faction | None) -> str | None:
    args, now = move.args, state.movement
    match move.verb:
        case Verb.SKIP:
            return f"skip {title(args[0])}"
        case Verb.STEP if now:
            target, cargo = phrases.place(args[0]), phrases.counted(now.cargo)
            if state.phase is Phase.AIRLIFT or now.mover is None:
                return f"airlift {cargo} to {target}"
            step = f"{now.mover.unit} from {phrases.place(now.mover.at)} to {target}"
            return f"{step} with {cargo}" if now.cargo else step
        case Verb.TAKE:
            return f"take {phrases.amount(args[1], args[0])}"
        case Verb.COLLECT:
            return f"take {phrases.counted(args)}"
        case Verb.PRODUCE:
            return f"{labels.produced(move)} on {args[1]}"
        case Verb.ENLIST:
            return f"the {title(args[0])} recruit, for {phrases.amount(args[1], ONE_TIME_BONUS)}"
        case Verb.OPTION if card := state.encounter_card:
            return f"encounter {card}, {phrases.deal(ENCOUNTER_CARDS[card][args[0] - 1])}"
        case Verb.TAKE_FACTORY:
            return f"take Factory card {args[0]} ({phrases.deal(FACTORY_CARDS[args[0]])})"
        case Verb.OBJECTIVE:
            return f"reveal objective {args[0]} ({Reason(f'objective-{args[0]}').text()})"
        case Verb.TRAP:
            return describe(move) if viewer is state.to_act else "place a Trap"
    return describe(move) if move.verb in _PLAIN else None


def _card(state: State, value: int, viewer: Faction | None) -> _Item:
    job = state.agenda[0]
    faction = state.players[job.seat].faction
    if job.job is Job.DISCARD:
        return faction, f"discard a {value}"
    knowing = [faction]
    if job.job is Job.STEAL and state.combat:
        knowing = [state.on_turn, state.players[state.combat.defender].faction]
    card = f"a {value}" if viewer in knowing else "a card"
    return faction, f"steal {card} by Scout" if job.job is Job.STEAL else f"draw {card}"


def _showdown(before: State, move: Move, after: State) -> Iterator[_Item]:
    """Both sides' choices are told together, once the defender's cards are played."""
    fight = before.combat
    assert fight
    sides = {
        before.active: (fight.attack_dial or 0, *(fight.attack_cards or ())),
        fight.defender: (fight.defence_dial or 0, *move.args),
    }
    for seat, (dial, *cards) in sides.items():
        shown = " + ".join([f"{dial} power", *(f"card {card}" for card in cards)])
        yield before.players[seat].faction, f"show {shown} = {dial + sum(cards)}"
    # The loser is whoever now has a retreat to decide on, or has already left.
    if after.phase is Phase.RETREAT:
        lost = after.actor == before.active
    else:
        lost = not after.players[before.active]._fighters & fight.space.bit
    winner = before.players[fight.defender if lost else before.active]
    yield winner.faction, f"win the combat on {fight.space}"


def _consequences(before: State, after: State) -> Iterator[_Item]:
    """What follows with nobody deciding."""
    for old, new in zip(before.players, after.players, strict=True):
        for trap in new.traps:
            if not trap.armed and trap.penalty and old._armed & trap.space.bit:
                cost = phrases.amount(trap.penalty, TRAP_PENALTY[trap.penalty])
                yield before.on_turn, f"spring the Trap on {trap.space}, which costs {cost}"
        home = HOME[new.faction]
        if (sent := new.workers.count(home) - old.workers.count(home)) > 0:
            yield new.faction, f"{phrases.amount('workers', sent)} back to the base"
        if after.combat or before.combat or before.phase is Phase.STEP:
            yield from _tracks(before, after, new.faction)
        for star in dict.fromkeys(new.stars):
            if new.stars.count(star) > old.stars.count(star):
                yield new.faction, f"STAR for {star} ({len(new.stars)} placed)"


def _tracks(before: State, after: State, faction: Faction) -> Iterator[_Item]:
    for asset in (Asset.POWER, Asset.POPULARITY):
        first, last = (getattr(each.player(faction), asset) for each in (before, after))
        if first != last and not (asset is Asset.POWER and before.phase is Phase.CARDS):
            yield faction, f"{asset} from {first} to {last}"


def _items(step: Step, viewer: Faction | None) -> Iterator[_Item]:
    before, move, after = step
    if move.verb is Verb.CARD:
        yield _card(before, move.args[0], viewer)
    elif move.verb is Verb.PLAY and before.actor != before.active:
        yield from _showdown(before, move, after)
    elif before.to_act and (text := _decision(before, move, viewer)):
        yield before.to_act, text
    yield from _consequences(before, after)


def news(steps: Iterable[Step], viewer: Faction | None) -> list[str]:
    """A line for each run of deeds by one faction. With no viewer, only what all may know."""
    items = [(step[0].turn, *item) for step in steps for item in _items(step, viewer)]
    return [
        wrapped("; ".join(text for *_, text in run), f"  {title(faction)}: ", 4)
        for (_, faction), run in groupby(items, key=lambda item: item[:2])
    ]
