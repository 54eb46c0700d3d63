"""A combat from the attacker's choice of it to its outcome, and units that are driven off."""

from ...components.cards import COMBAT_DECK, UNKNOWN
from ...components.mats import MOST_DIAL
from ...components.memo import memo
from ...components.names import Asset, Chance, Space, Star
from ...components.spaces import spaces_in
from ...errors import Reason
from ...model import told
from ...model.agenda import Combat, Job, Rout, Task
from ...model.declarations import Action, PhaseRule, chore
from ...model.draft import Draft, fire, task
from ...model.machine import Phase
from ...model.moves import MOVES, Move, Verb, bags, moves_of
from ...model.state import DISCARDS, Player, State
from .. import bribes, tracks
from ..bounds import at_stake, other_seats, sides
from ..cards import combat_cards, unknown_cards
from ..cards.piles import lacking
from ..control import contested, occupant
from ..moving import snares
from ..pieces import CHARACTER, MECH, count_fighters, send_home, units_on
from .tactics import must_fight, the_combat

_BEFORE_THE_DIALS, _TO_DIAL = (Job.BEFORE_COMBAT, Job.STARS), Task(Job.TO_DIAL)
_DIALS = moves_of(Verb.DIAL, range(MOST_DIAL + 1))


def battle_options(state: State, player: Player) -> tuple[Move, ...]:
    return moves_of(Verb.FIGHT, spaces_in(contested(state))) + bribes.options(state)


def _must_pick_a_fight(state: State) -> Reason:
    return Reason("combat.required", space=spaces_in(contested(state))[0])


def begin(game: Draft, space: Space) -> None:
    defender = occupant(game, space)
    game.combat = Combat(space, defender)
    # combat.ability, star.timing
    tasks = [task(job, seat) for seat in (game.active, defender) for job in _BEFORE_THE_DIALS]
    game.agenda = (*tasks, _TO_DIAL, *game.agenda)
    if game.tell:
        game.tell(told.CombatBegan(game.on_turn, game.players[defender].faction, space))


def fight(game: Draft, space: Space) -> None:
    begin(game, space)
    fire(game, "fight")


def why_not_fight(state: State, player: Player, space: Space) -> Reason | None:
    return None if space.bit & contested(state) else Reason("combat.required/none")


def commitment(state: State, seat: int | None) -> tuple[int | None, tuple[int, ...] | None]:
    """A side's dial and cards, each None until it is committed."""
    now = the_combat(state)
    if seat == state.active:
        return now.attack_dial, now.attack_cards
    return now.defence_dial, now.defence_cards


def commit(game: Draft, seat: int | None, dial: int | None, cards: tuple[int, ...] | None) -> None:
    now = the_combat(game)
    if seat == game.active:
        game.combat = Combat(now.space, now.defender, dial, cards, *commitment(game, now.defender))
    else:
        game.combat = Combat(now.space, now.defender, *commitment(game, game.active), dial, cards)


def _next_side(game: Draft, job: Task) -> None:
    """The attacker first, but a side that decides nothing after one that does."""
    sides = (game.active, the_combat(game).defender)
    waiting = [seat for seat in sides if commitment(game, seat)[1] is None]
    deciding = [seat for seat in waiting if not game.players[seat]._traits.commits]
    if deciding:
        game.actor = deciding[0]
        fire(game, "take_dial")
    elif waiting:
        tasks = [task(each, waiting[0]) for each in game.players[waiting[0]]._traits.commits]
        game.agenda = (*tasks, _TO_DIAL, *game.agenda)
    else:
        resolve(game)


def dials(player: Player) -> tuple[Move, ...]:
    """combat.dial"""
    return _DIALS[: player.power + 1]


def dial_options(state: State, player: Player) -> tuple[Move, ...]:
    return dials(player) + bribes.options(state)


def dial(game: Draft, power: int) -> None:
    commit(game, game.actor, power, None)
    fire(game, "set_dial")


def why_not_dial(state: State, player: Player, power: int) -> Reason | None:
    most = len(dials(player)) - 1
    return None if 0 <= power <= most else Reason("combat.dial", faction=player.faction, most=most)


def card_limit(state: State, player: Player, space: Space) -> int:
    """combat.cards"""
    more = sum([count(state, player, space) for count in player._traits.extra_cards])
    return count_fighters(player, space) + more


def could_hold(hand: tuple[int, ...], cards: tuple[int, ...]) -> bool:
    return len(lacking(hand, cards)) <= hand.count(UNKNOWN)


@memo
def _plays(hand: tuple[int, ...], limit: int) -> tuple[Move, ...]:
    values = COMBAT_DECK if UNKNOWN in hand else sorted(set(hand))
    possible = [cards for cards in bags(values, range(limit + 1)) if could_hold(hand, cards)]
    return tuple([MOVES[Verb.PLAY][cards] for cards in possible if cards in MOVES[Verb.PLAY]])


def plays(state: State, player: Player) -> tuple[Move, ...]:
    """All the cards go in one decision, so that nobody learns their number from the phases."""
    for rule in player._traits.card_rules:
        return rule.plays(player)
    return _plays(player.hand, card_limit(state, player, the_combat(state).space))


def play(game: Draft, *cards: int) -> None:
    seat = game.actor
    assert seat is not None
    if game.table.chance is Chance.UNKNOWN:
        unknown_cards.show(game, seat, cards)
    commit(game, seat, commitment(game, seat)[0], cards)
    if game.tell:
        game.tell(told.Committed(game.players[seat].faction))
    game.agenda = (_TO_DIAL, *game.agenda)
    fire(game, "commit")


def why_not_play(state: State, player: Player, *cards: int) -> Reason | None:
    rules, limit = player._traits.card_rules, card_limit(state, player, the_combat(state).space)
    if rules and (reason := rules[0].refuse(player, cards)):
        return reason
    if not rules and len(cards) > limit:
        return Reason("combat.cards", faction=player.faction, most=limit)
    if not could_hold(player.hand, cards):
        return Reason("combat.hand", faction=player.faction, card=lacking(player.hand, cards)[-1])
    return None


def _after_defeat(game: Draft, rout: Rout) -> list[Task]:
    return [x for hook in game.players[rout.loser]._traits.on_defeat for x in hook(game, rout)]


def _after_victory(game: Draft, rout: Rout) -> list[Task]:
    return [x for hook in game.players[rout.winner]._traits.on_victory for x in hook(game, rout)]


def _reveal(game: Draft, seat: int, dial: int | None, cards: tuple[int, ...] | None) -> int:
    tracks.pay(game, seat, Asset.POWER, dial or 0)
    # A side that decides nothing plays its cards face up, so they are discarded already.
    for card in () if game.players[seat]._traits.commits else cards or ():
        combat_cards.transfer(game, seat, DISCARDS, card)
    return (dial or 0) + sum(cards or ())


def resolve(game: Draft) -> None:
    now = the_combat(game)
    attacker, defender, space = game.active, now.defender, now.space
    attack = _reveal(game, attacker, now.attack_dial, now.attack_cards)
    defence = _reveal(game, defender, now.defence_dial, now.defence_cards)
    won, beaten = attack >= defence, min(attack, defence)  # combat.winner
    winner, loser = (attacker, defender) if won else (defender, attacker)
    if game.tell:
        names = game.players[winner].faction, game.players[loser].faction
        game.tell(told.CombatWon(*names, space, game.on_turn, max(attack, defence), beaten))
    if won and (workers := game.players[loser].workers.count(space)):
        game.routed = True
        if not game.players[winner]._traits.spares_popularity:
            tracks.lose(game, winner, Asset.POPULARITY, workers)  # combat.popularity
    game.combat = Combat(space, defender)
    rout = Rout(winner, loser, space, len(units_on(game.players[loser], space)), fought=True)
    tasks = [*_after_defeat(game, rout), task(Job.ROUT, loser)]
    if beaten:
        tasks.append(task(Job.DRAW, loser, 1))  # combat.consolation
    tasks += [*_after_victory(game, rout), task(Job.STARS, winner, star=Star.COMBAT)]
    if won:
        leader = CHARACTER if game.players[winner].character is space else MECH
        tasks += snares.on_rest(game, leader, space)
    game.agenda = (*tasks, *(game.agenda or (task(Job.TO_AFTERMATH),)))


def _rout(game: Draft, job: Task) -> None:
    """combat.retreat"""
    space = the_combat(game).space
    send_home(game, job.seat, space, units_on(game.players[job.seat], space))
    game.combat = None


def _displace(game: Draft, job: Task) -> None:
    """move.displace"""
    space = job.space
    assert space
    workers = units_on(game.players[job.seat], space)
    send_home(game, job.seat, space, workers)
    tracks.lose(game, game.active, Asset.POPULARITY, len(workers))
    game.routed = True
    rout = Rout(game.active, job.seat, space, len(workers), fought=False)
    game.agenda = (*_after_defeat(game, rout), *_after_victory(game, rout), *game.agenda)


def _is_decided(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    return {Job.ROUT, Job.TO_DIAL}.isdisjoint([each.job for each in later])


def _are_unguarded(state: State, job: Task, later: tuple[Task, ...]) -> object:
    player = state.players[job.seat]
    return job.space and job.space.bit & player._workers & ~player._fighters


RULES = (
    PhaseRule(Phase.BATTLE, battle_options, _must_pick_a_fight),
    PhaseRule(Phase.DIAL, dial_options, must_fight),
    PhaseRule(Phase.CARDS, plays, must_fight),
    Action(Verb.FIGHT, (Phase.BATTLE,), fight, why_not_fight, "combat.required/none"),
    Action(Verb.DIAL, (Phase.DIAL,), dial, why_not_dial, "combat.required/none"),
    Action(Verb.PLAY, (Phase.CARDS,), play, why_not_play, "combat.required/none"),
    chore(Job.TO_DIAL, _next_side).within(seat=[0]),
    chore(Job.ROUT, _rout).within(_is_decided, seat=sides),
    chore(Job.DISPLACE, _displace).within(_are_unguarded, seat=other_seats, space=at_stake),
)
