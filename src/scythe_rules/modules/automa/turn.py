"""The Automa's turn: a card, its move, its gains, the recruit bonus, the tracker (automa.turn)."""

from collections import Counter

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import MOST_MECHS, MOST_WORKERS, RECRUIT_BONUS
from ...components.names import Asset, Chance, Space, Unit
from ...errors import Reason
from ...model.agenda import Attack, Job, Movement, Task
from ...model.base_events import FactoryCardTaken, Gained
from ...model.declarations import Action, chore, lot
from ...model.draft import Draft, answer, edit, fire, keep, task
from ...model.events import Event
from ...model.moves import Move, Verb, moves_of
from ...model.parts import part_of
from ...model.state import Player, State
from ...rules import tracks
from ...rules.bounds import at_stake, once
from ...rules.cards import encounters, factory
from ...rules.fighting import combat
from ...rules.moving import snares
from ...rules.pieces import CHARACTER, MECH, add_workers, including, set_fighters, travel, without
from ..invaders import tokens, traps
from . import deck
from .cards import CARDS, EASIEST, HARDEST, Half
from .jumps import ARMING, Jump, first_jump
from .part import OFF_BOARD, TRACKER_STAR, Automa, its_seat, scheme, tracker_of

_MOVE, _FIGHT, _FACTORY, _TOKEN, _TRAP, _GAIN, _TRACKER = (
    Job.add(f"automa-{name}")
    for name in ("move", "fight", "factory", "token", "trap", "gain", "tracker")
)


@attrs.frozen
class AutomaCardDrawn(Event):
    """The card for its turn, of which the half for `scheme` counts, unless it is `skipped`."""

    card: int
    scheme: int
    skipped: bool


@attrs.frozen
class AutomaChose(Event):
    """Which unit goes where, and why. The fields are those of `queries.Jump`."""

    rule: str
    unit: Unit
    origin: Space
    target: Space
    qualifying: tuple[Space, ...]
    best: tuple[Space, ...]

    def _facts(self) -> dict[str, object]:
        tie = "first" if self.rule == ARMING else "tie"
        how = "only" if len(self.qualifying) == 1 else "best" if len(self.best) == 1 else tie
        liked = Reason(f"likes-{self.rule.removeprefix('automa.')}")
        why = Reason(f"why-{how}", qualifying=self.qualifying, best=self.best, liked=liked)
        return {"why": why}

    def _variant(self) -> str | None:
        return "/stays" if self.origin is self.target else None


@attrs.frozen
class AutomaStood(Event):
    """None of the card's moves can be made."""


@attrs.frozen
class MarkerAdvanced(Event):
    """The marker's new place on the star tracker."""

    place: int


def is_skipped(state: State, card: int) -> bool:
    """automa.skip"""
    return CARDS[card].easy_skips and state.players[its_seat(state)].mat is EASIEST


def half_of(state: State, card: int) -> Half:
    return CARDS[card].halves[scheme(state) - 1]


def play_card(game: Draft, card: int) -> None:
    skipped = is_skipped(game, card)
    game.report(AutomaCardDrawn(game.on_turn, card, scheme(game), skipped))
    jobs = () if skipped else (_MOVE, _GAIN, _TRACKER)
    answer(game, tuple([task(job, game.active, card=card) for job in jobs]))


def _finish_move(game: Draft) -> None:
    if game.movement and game.movement.attacks:
        fire(game, "finish_combat")
    game.movement = None


def _move(game: Draft, job: Task) -> None:
    """`job.amount` is the number of the card's moves that have been tried."""
    _finish_move(game)
    found = first_jump(game, half_of(game, job.card).orders[job.amount :])
    if found is None:
        if not job.amount:
            game.report(AutomaStood(game.on_turn))
        return
    place, jump = found
    game.report(AutomaChose(game.on_turn, *attrs.astuple(jump, recurse=False)))
    # automa.ultimaszyna
    goes_on = game.players[job.seat].mat is HARDEST
    later = [task(_MOVE, job.seat, job.amount + place + 1, card=job.card)] * goes_on
    tasks = _land(game, job.seat, jump)
    game.agenda = (*tasks, *later, *game.agenda)


def _land(game: Draft, seat: int, jump: Jump) -> tuple[Task, ...]:
    """Make the jump, and return what it leads to."""
    target = jump.target
    if target is not jump.origin:
        travel(game, seat, jump.unit, jump.origin, target, ())
    tasks = snares.spring(game, seat, target)  # automa.traps
    if jump.rule == "automa.attack":
        game.movement = Movement(0, attacks=(Attack(jump.unit, jump.origin, target, ()),))
        fire(game, "meet_enemy")
        return (*tasks, task(_FIGHT, seat, space=target))
    if jump.rule == "automa.attack-worker":
        game.movement = Movement(0)
        return (*tasks, task(Job.DISPLACE, 1 - seat, space=target))
    if jump.rule == ARMING:
        traps.rearm(game, target)
    elif jump.unit is CHARACTER:
        # automa.arrive
        if target.bit & game.encounter_tokens:
            encounters.remove_token(game, target)
        if factory.is_due(game, game.players[seat]):
            tasks += (task(_FACTORY, seat),)
    return (*tasks, task(_TOKEN, seat)) if jump.rule == "automa.encounter" else tasks


def _fight(game: Draft, job: Task) -> None:
    assert job.space
    combat.begin(game, job.space)


def _factory_options(state: State, job: Task) -> tuple[Move, ...]:
    unseen = [UNKNOWN] * (state.table.chance is Chance.UNKNOWN)
    return moves_of(Verb.TAKE_FACTORY, [*unseen, *filter(None, state.factory_offer)])


def take_factory_card(game: Draft, card: int) -> None:
    """Nobody ever sees it, so it joins those that were never on offer."""
    cards = game.cards
    # Of an offer that is known, a card that is not named could be any: they all stay possible.
    if card in cards.factory_offer:
        unseen = including(cards.factory_deck, card) if card else cards.factory_deck
        offer = without(cards.factory_offer, card)
        game.cards = attrs.evolve(cards, factory_offer=offer, factory_deck=unseen)
    keep(game, attrs.evolve(part_of(game, Automa), past_factory=True))
    game.report(FactoryCardTaken(game.on_turn, None))
    answer(game)


def why_not_factory_card(state: State, player: Player, card: int) -> Reason | None:
    absent = state.agenda[0].job is _FACTORY and card not in state.factory_offer
    return Reason("factory.take/offer", card=card or "?") if absent else None


def _token(game: Draft, job: Task) -> None:
    """automa.tokens"""
    player = game.players[job.seat]
    verb = tokens.verb_of(game, player) if tokens.can_place(game, player) else None
    if verb is Verb.FLAG:
        tokens.lay_flag(game)
    elif verb is Verb.TRAP:
        game.agenda = (task(_TRAP, job.seat), *game.agenda)


def _why_not_trap(state: State, player: Player, penalty: Asset | None) -> Reason | None:
    return tokens.why_not_penalty(state, player, penalty) if state.agenda[0].job is _TRAP else None


def gains_of(state: State, card: int) -> Counter[str]:
    """automa.gain, automa.ultimaszyna"""
    me, half = state.players[its_seat(state)], half_of(state, card)
    gains = Counter(half.gain) + Counter(half.faction_gain.get(me.faction, {}))
    return gains + Counter(name for name in ("coins", "power") if me.mat is HARDEST and gains[name])


def _bring_fighter(game: Draft, seat: int, home: Space) -> None:
    """automa.gain-fighter"""
    me = edit(game, seat)
    if me.character is OFF_BOARD:
        unit = CHARACTER
        set_fighters(me, home, me.mechs)
    elif len(me.mechs) < MOST_MECHS:
        unit = MECH
        set_fighters(me, me.character, including(me.mechs, home))
    else:
        return
    game.report(Gained(me.faction, unit, 1, home))


def _gain(game: Draft, job: Task) -> None:
    _finish_move(game)
    seat, gains, home = job.seat, gains_of(game, job.card), game.board.home(game.on_turn)
    for asset in (Asset.POWER, Asset.COINS):
        tracks.gain(game, seat, asset, gains[asset])
    if workers := min(gains["workers"], MOST_WORKERS - len(game.players[seat].workers)):
        add_workers(game, seat, home, workers)
    for _ in range(gains["fighters"]):
        _bring_fighter(game, seat, home)
    tasks = [task(Job.DRAW, seat, gains["cards"])] if gains["cards"] else []
    tasks.append(task(Job.STARS, seat))
    # automa.recruit
    bonus, human = half_of(game, job.card).recruit, 1 - seat
    if bonus in [RECRUIT_BONUS[action] for action in game.players[human].recruits]:
        tasks += task(Job.GAIN, human, 1, bonus), task(Job.STARS, human)
    game.agenda = (*tasks, *game.agenda)


def _tracker(game: Draft, job: Task) -> None:
    """automa.tracker, automa.scheme"""
    if CARDS[job.card].advance:
        part, stars = part_of(game, Automa), tracker_of(game).stars
        place = part.marker + 1
        keep(game, attrs.evolve(part, marker=place))
        game.report(MarkerAdvanced(game.on_turn, place))
        if place == stars[0]:
            deck.shuffle(game)
        if place in stars:
            game.agenda = (task(Job.STARS, job.seat, star=TRACKER_STAR), *game.agenda)


def _its_turn(state: State, job: Task) -> list[int]:
    return [state.active] if state.active == its_seat(state) else []


def _can_trap(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return once(state, job, later) and tokens.can_place(state, state.players[job.seat])


_TURN = deck.drawing(deck.TURN_CARD, lambda state: Reason("automa.turn", faction=state.on_turn))
_TAKING = lot(
    _FACTORY, deck.DRAWING, Verb.TAKE_FACTORY, lambda x, _: x.factory_offer, offer=_factory_options
)
_TRAPPING = lot(_TRAP, deck.DRAWING, Verb.TRAP, traps.penalty_pool, offer=tokens.trap_options)
EVENTS = (AutomaCardDrawn, AutomaChose, AutomaStood, MarkerAdvanced)
RULES = (
    _TURN.within(seat=_its_turn),
    _TAKING.within(seat=_its_turn),
    _TRAPPING.within(_can_trap, seat=_its_turn),
    chore(_MOVE, _move).within(seat=_its_turn, card=CARDS, amount=range(8)),
    chore(_FIGHT, _fight).within(once, seat=_its_turn, space=at_stake),
    chore(_TOKEN, _token).within(seat=_its_turn),
    chore(_GAIN, _gain).within(seat=_its_turn, card=CARDS),
    chore(_TRACKER, _tracker).within(seat=_its_turn, card=CARDS),
    Action(Verb.TAKE_FACTORY, (deck.DRAWING,), take_factory_card, why_not_factory_card),
    Action(Verb.TRAP, (deck.DRAWING,), tokens.place_trap, _why_not_trap),
)
