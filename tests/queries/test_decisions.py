"""`decision` says what the legal moves, and what they lead to, bear out."""

import scythe_rules as sr
from scythe_rules import Verb
from scythe_rules import event_types as e
from scythe_rules import queries as q
from tests import secretive_games as sample


def details(state, name):
    return {getattr(move, name) for move in sr.legal_moves(state) if hasattr(move, name)}


def told(state, move, kind):
    return [event for event in sr.events(state, move, state.on_turn) if isinstance(event, kind)]


def check_gain(state, offers):
    by_name = {offer.what: offer for offer in offers}
    for move in sr.legal_moves(state):
        match move.verb:
            case Verb.TAKE:
                assert move.amount <= by_name[move.asset].amount
            case Verb.COLLECT:
                assert len(move.resources) <= by_name["resources"].amount
                assert details(state, "resources") >= {(x,) for x in by_name["resources"].kinds}
            case Verb.PLACE:
                (offer,) = offers
                gained = [x.what for x in told(state, move, e.Gained) for _ in range(x.amount)]
                assert gained[: offer.amount] == list(offer.kinds or ["worker"])
                assert offer.space in (None, move.space)
            case Verb.PRODUCE:
                assert move.space not in by_name["produce"].done
                assert by_name["produce"].amount or move.space is state.player(state.to_act).mill
            case Verb.DEPLOY | Verb.BUILD:
                assert by_name[move.verb].space in (None, move.space)
            case _:
                assert move.verb in (*by_name, Verb.PASS)


def check_payment(state, now):
    paid, kinds = 0, []
    assert (now.card_pays or not now.kinds) == bool(details(state, "card"))
    assert details(state, "resource") <= {*now.kinds}
    while state.phase == "pay":
        move = sr.legal_moves(state)[0]
        paid, state = paid + getattr(move, "amount", 1), sr.apply(state, move)
        kinds.append(getattr(move, "resource", None))
    assert paid == now.owed
    assert not now.different or len(set(kinds)) == len(kinds)


def check_automa(state, now):
    moves = sr.legal_moves(state)
    for plan, move in zip(now.plans, moves, strict=now.what == "turn"):
        assert (plan.card, plan.skipped) == (
            move.card,
            told(state, move, e.AutomaCardDrawn)[0].skipped,
        )
        chosen = [(x.unit, x.origin, x.target) for x in told(state, move, e.AutomaChose)[:1]]
        assert chosen == [(x.unit, x.origin, x.target) for x in [plan.jump] if x]
    for commitment, move in zip(now.commitments, moves, strict=now.what == "dial"):
        (event,) = told(state, move, e.AutomaCommitted)
        assert commitment == (event.card, event.dial, event.cards)


def check(state, move, after, now):
    me, verbs = state.player(state.to_act or state.on_turn), {x.verb for x in sr.legal_moves(state)}
    match now:
        case q.SectionChoice():
            assert now.barred not in details(state, "section")
        case q.BottomChoice(column=None):
            assert details(state, "section") == {"move"}
        case q.BottomChoice():
            assert details(state, "action") <= {now.column.bottom}
            assert now.column.section is me.section
        case q.UnitChoice():
            assert now.units_left > 0
            assert bool(now.moved) == (Verb.PASS in verbs)
        case q.Step():
            for event in told(state, move, e.Moved)[:1]:
                whole = [*now.cargo, *[now.unit] * bool(now.unit)]
                assert (event.origin, sorted([event.unit, *event.cargo])) == (
                    now.space,
                    sorted(whole),
                )
        case q.CombatChoice():
            assert set(now.spaces) == details(state, "space")
        case q.Combat():
            assert now.faction in (now.attacker, now.defender)
            assert (now.dial is None) == (state.phase != "cards")
            for won in told(state, move, e.CombatWon):
                assert (won.space, won.attacker) == (now.space, now.attacker)
                assert now.defender in (won.faction, won.loser)
                own = won.winner_sum if won.faction is now.faction else won.loser_sum
                assert own == now.dial + sum(move.cards)
        case q.Payment():
            check_payment(state, now)
        case q.Gain():
            check_gain(state, now.offers)
        case q.Encounter():
            assert (now.space, now.card) == (me.character, state.encounter_card)
            assert details(state, "option").isdisjoint(now.taken)
            assert bool(now.taken) == (Verb.PASS in verbs)
        case q.FactoryChoice():
            assert 0 in now.cards or set(now.cards) == details(state, "card")
        case q.Token():
            placed = told(state, move, e.FlagPlaced | e.TrapPlaced | e.TrapArmed | e.TrapSprung)
            assert {event.space for event in placed} <= {now.space}
        case q.Draw():
            (event, *_) = (x for x in sr.events(state, move) if x.kind != "cards-shuffled")
            assert now.player in (event.faction, None)
            if now.left > 1 and (again := q.decision(after)).phase is now.phase:
                assert (again.what, again.left) == (now.what, now.left - 1)
        case q.AutomaDraw():
            check_automa(state, now)
        case q.AbilityChoice():
            assert (set(now.tokens), now.slots) == (
                details(state, "ability"),
                q.slots(state, "vesna"),
            )
        case q.InfluenceChoice():
            assert now.supply == q.influence_held(state, "fenris")
            assert {x.victim for x in told(state, move, e.InfluenceGiven)} <= {now.victim}
        case q.RivalsChoice():
            assert max(map(len, details(state, "factions")), default=0) <= now.most
            assert details(state, "faction") == set(now.rivals)
        case _:
            assert (type(now), state.phase in ("end", "bribe")) == (q.Decision, True)


def test_the_decision_of_every_phase(effort):
    met, kinds = {}, set()
    for state, move, after in sample.varied(40 * effort):
        met[state.phase] = count = met.get(state.phase, 0) + 1
        if count < 40 * effort:
            now = q.decision(state)
            assert (now.phase, now.faction) == (state.phase, state.to_act)
            check(state, move, after, now)
            kinds.add(type(now))
            if state.to_act:
                assert q.decision(sr.observe(state, state.to_act).state) == now
    every = {x for name in q.__all__ if isinstance(x := getattr(q, name), type)}
    assert kinds == {x for x in every if issubclass(x, q.Decision)} - {q.GameOver}


def test_the_end():
    state = sr.new_game([("nordic", "industrial"), ("togawa", "patriotic")], seed=1)
    assert q.decision(sr.resign(state, "togawa")) == q.GameOver(
        "over", None, "resignation", ("nordic",)
    )


def test_the_decision_of_a_view_shows_no_secret_of_the_decider():
    for state in sample.situations():
        match q.decision(sr.observe(state, None).state):
            case q.Combat(dial=dial):
                assert dial is None or "automa" in state.modules
            case q.FactoryChoice(cards=cards):
                assert not any(cards)
