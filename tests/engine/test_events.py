"""Events tell all that changes, and nothing that their viewer may not know."""

import re
from collections import Counter
from functools import cache

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Verb, queries
from scythe_rules import event_types as e
from scythe_rules.languages import codes
from tests import secretive_games as sample


def facts_of(state):
    """All that lies on the table of a view, as counts."""
    automa = queries.automa(state)
    facts = Counter(("token", space) for space in state.encounters)
    facts.update(("discard", card) for card in state.discards)
    facts.update(("encounter", card) for card in state.cards.encounter_deck)
    facts.update(("influence", space) for space in queries.influence(state))
    facts.update(deck=len(state.deck), offer=len(state.factory_offer), over=state.is_over)
    facts.update({("tile", state.bonus): 1, ("on turn", state.on_turn): 1})
    for space, stock in state.resources.items():
        facts.update({(kind, space): count for kind, count in stock._asdict().items()})
    if automa:
        facts.update(("drawn", card) for card in state.parts[0].played + state.parts[0].fought)
        facts.update(marker=automa.marker)
    for p in state.players:
        mine = {
            "character": [p.character] * (p.character != "off-board"),
            "mech": p.mechs,
            "worker": p.workers,
            "structure": p.structures.items(),
            "trap": [(trap.space, trap.armed) for trap in p.traps],
            "penalty": [(trap.space, trap.penalty) for trap in p.traps if trap.penalty],
            "section": [p.section],
            "factory card": queries.factory_cards(state, p.faction),
            "slot": queries.slots(state, p.faction),
            "rival": queries.rivals(state, p.faction),
            **{name: getattr(p, name) for name in ("abilities", "upgrades", "discounts", "flags")},
            **{name: getattr(p, name) for name in ("recruits", "bonuses", "stars")},
        }
        facts.update((p.faction, name, each) for name, held in mine.items() for each in held)
        counts = {"cards": len(p.hand), "objectives": len(p.objectives), "coins": p.coins}
        counts |= {"power": p.power, "popularity": p.popularity}
        counts["influence"] = queries.influence_held(state, p.faction)
        facts.update({(p.faction, name): count for name, count in counts.items()})
    return facts


def without(facts, *start):
    return {key: -n for key, n in facts.items() if key[: len(start)] == start}


def carried(who, items, origin, target):
    change = Counter()
    for item in items:
        owner = (who,) if isinstance(item, sr.Unit) else ()
        change.update({(*owner, item, target): 1})
        change.subtract({(*owner, item, origin): 1})
    return change


def change_by(event, facts, factions):
    """What one event does to the facts, by its fields alone."""
    who = event.faction
    match event:
        case e.Gained(_, what, n, at) | e.Paid(_, what, n, at) | e.Lost(_, what, n, at):
            owner = () if isinstance(what, sr.Resource) else (who,)
            return {(*owner, what, *[at] * bool(at)): n if isinstance(event, e.Gained) else -n}
        case e.ResourcesRemoved(_, what, amount, space):
            return {(what, space): -amount}
        case e.Moved(_, unit, origin, target, cargo):
            return carried(who, (unit, *cargo), origin, target)
        case e.SentHome(_, units, origin, target):
            return carried(who, units, origin, target)
        case e.SectionPicked(_, section):
            return without(facts, who, "section") | {
                (who, "section", section): 1 - facts[who, "section", section]
            }
        case e.TurnEnded():
            following = factions[(factions.index(who) + 1) % len(factions)]
            return {("on turn", who): -1, ("on turn", following): 1} if following != who else {}
        case e.CardsShuffled():
            discards = without(facts, "discard")
            return discards | {"deck": -sum(discards.values())}
        case e.CardDrawn():
            return {"deck": -1, (who, "cards"): 1}
        case e.CardDiscarded(_, card):
            return {(who, "cards"): -1, ("discard", card or 0): 1}
        case e.CardStolen(_, victim):
            return {(who, "cards"): 1, (victim, "cards"): -1}
        case e.Upgraded(_, box, action):
            return {(who, "upgrades", box): 1, (who, "discounts", action): 1}
        case e.Deployed(_, ability, space):
            return {(who, "abilities", ability): 1, (who, "mech", space): 1}
        case e.Built(_, structure, space):
            return {(who, "structure", (structure, space)): 1}
        case e.Enlisted(_, action, bonus):
            return {(who, "recruits", action): 1, (who, "bonuses", bonus): 1}
        case e.EncounterBegan(_, space):
            return {("token", space): -1}
        case e.EncounterDrawn(_, card):
            return {("encounter", card): -1}
        case e.FactoryCardDealt():
            return {"offer": 1}
        case e.FactoryCardTaken(_, card):
            return {"offer": -1} | ({(who, "factory card", card): 1} if card else {})
        case e.FactoryCardDrawn(_, card):
            return {(who, "factory card", card): 1}
        case e.FactoryCardSpent(_, card):
            return {(who, "factory card", card * (facts[who, "factory card", card] > 0)): -1}
        case e.ObjectiveDrawn():
            return {(who, "objectives"): 1}
        case e.ObjectiveRevealed() | e.ObjectiveShelved():
            return {(who, "objectives"): -1}
        case e.TileDealt(_, tile):
            return {("tile", None): -1, ("tile", tile): 1}
        case e.StarPlaced(_, star, count):
            assert count == 1 - sum(without(facts, who, "stars").values())
            return {(who, "stars", star): 1}
        case e.GameEnded():
            return {"over": 1}
        case e.FlagPlaced(_, space):
            return {(who, "flags", space): 1}
        case e.TrapPlaced(_, space, penalty):
            return {
                (who, "trap", (space, True)): 1,
                (who, "penalty", (space, penalty)): bool(penalty),
            }
        case e.TrapSprung(_, space, penalty):
            armed, known = (
                facts["togawa", "trap", (space, True)],
                ("togawa", "penalty", (space, penalty)),
            )
            return {
                ("togawa", "trap", (space, True)): -armed,
                ("togawa", "trap", (space, False)): armed,
                known: bool(penalty) - facts[known],
            }
        case e.TrapArmed(_, space):
            return {(who, "trap", (space, True)): 1, (who, "trap", (space, False)): -1}
        case e.InfluencePlaced(_, space):
            return {("influence", space): 1, (who, "influence"): -1}
        case e.InfluenceTaken(_, space):
            return {("influence", space): -1, (who, "influence"): 1}
        case e.InfluenceGiven(_, victim, amount):
            return {(who, "influence"): -amount, (victim, "influence"): amount}
        case e.RivalsDeclared(_, rivals):
            change = Counter(without(facts, who, "rival"))
            change.update((who, "rival", rival) for rival in rivals)
            return change
        case e.StarReclaimed(_, rival):
            return {(who, "rival", rival): -1}
        case e.AbilityChosen(_, ability, replaced):
            covered = {(who, "slot", replaced): -1} if replaced else {}
            return covered | {(who, "slot", ability): 1}
        case e.AutomaCardDrawn(_, card) | e.AutomaCommitted(_, card):
            return {("drawn", card): 1}
        case e.AutomaShuffled():
            return without(facts, "drawn")
        case e.MarkerAdvanced(_, place):
            return {"marker": place - facts["marker"]}
    return {}


def told_of(state, viewer):
    """A Trap is told to have sprung only when its penalty is known."""
    facts = facts_of(sr.observe(state, viewer).state)
    if state.phase == "spring":
        space = state.agenda[0].space
        facts.update({("togawa", "trap", (space, True)): 1, ("togawa", "trap", (space, False)): -1})
    return facts


def test_the_events_alone_lead_from_one_view_to_the_next(effort):
    for before, move, after in sample.varied(40 * effort):
        # A declaration of rivals stays a secret until the last, so its own player is left out.
        viewer = None if before.phase == "rivals" or before.turn % 2 else before.on_turn
        events, facts = sr.events(before, move, viewer), told_of(before, viewer)
        for event in events:
            facts.update(change_by(event, facts, [each.faction for each in before.players]))
            assert min(facts.values()) >= 0, event
        assert +facts == +told_of(after, viewer), (move, events)


def test_a_player_can_follow_their_own_cards_by_their_events():
    steps = [step for step in sample.varied() if queries.draws(step[0]) != "unknown"]
    for before, move, after in steps:
        changed = (x for x, y in zip(before.players, after.players, strict=True) if x != y)
        for player in changed:
            who, hand, held = player.faction, Counter(player.hand), Counter(player.objectives)
            for event in sr.events(before, move, who):
                own = event.faction is who
                if isinstance(event, e.CardDrawn | e.CardStolen | e.CardDiscarded):
                    gained = own and not isinstance(event, e.CardDiscarded)
                    lost = who is getattr(event, "victim", None) or (own and not gained)
                    hand[event.card] += gained - lost
                elif own and event.kind.startswith("objective"):
                    held[event.card] += 1 if isinstance(event, e.ObjectiveDrawn) else -1
            assert hand == Counter(after.player(who).hand)
            assert held == Counter(after.player(who).objectives)


def viewers(state, but):
    return [None, *(each.faction for seat, each in enumerate(state.players) if seat not in but)]


#: For each secret, the events that show it to a viewer who did not know it.
SHOWN_BY = {
    "hand": (e.HandSeen,),
    "trap": (e.TrapSprung,),
    "rivals": (e.RivalsDeclared,),
    **dict.fromkeys(("attack dial", "attack cards", "defence dial"), (e.CombatWon,)),
}


def test_no_secret_shows_in_the_events_or_views_of_those_who_do_not_know_it(effort):
    tried = set()
    for number, (state, move, _) in enumerate(sample.varied(40 * effort)):
        rare = state.combat or state.phase in ("rivals", "look") or state.cards.glimpses
        if queries.draws(state) == "unknown" or number % (3 if rare else 20):
            continue
        # Each draw a move of its own, so that the twin draws the same.
        table = attrs.evolve(state.table, chance=sr.Chance.EXPLICIT, seed=None)
        before = attrs.evolve(state, table=table)
        for secret, knowers, twin in sample.twins(before):
            if secret in ("seed", "shown trap") or move not in sr.legal_moves(twin):
                continue
            for viewer in viewers(before, but=knowers)[:3]:
                assert sr.observe(twin, viewer) == sr.observe(before, viewer), secret
                events = sr.events(before, move, viewer)
                if not any(isinstance(event, SHOWN_BY.get(secret, ())) for event in events):
                    assert sr.events(twin, move, viewer) == events, (secret, move)
                    tried.add(secret)
    assert tried >= {*SHOWN_BY, "objective", "factory", "glimpse"} - {"defence dial"}


def test_a_move_that_is_a_secret_looks_like_any_other_to_the_rest():
    secret = (Verb.DIAL, Verb.PLAY, Verb.TRAP, Verb.CARD, Verb.DEAL_OBJECTIVE, Verb.DEAL_FACTORY)
    tried = set()
    for state, move, after in sample.varied():
        others = [x for x in sr.legal_moves(state) if x.verb is move.verb and x is not move]
        if move.verb not in (*secret, "rivals") or not others or "automa" in state.modules:
            continue
        told = {type(event) for event in sr.events(state, move)}
        if told & {e.CombatWon, e.CardDiscarded, e.RivalsDeclared}:
            continue
        knowers = {state.agenda[0].seat if state.actor is None else state.actor}
        knowers |= {state.active, state.combat.defender} if e.CardStolen in told else set()
        # Whoever has been to the Factory knows the offer.
        for viewer in viewers(state, but=knowers)[: 1 if move.verb is Verb.DEAL_FACTORY else 3]:
            assert sr.events(state, others[0], viewer) == sr.events(state, move, viewer)
            assert sr.observe(sr.apply(state, others[0]), viewer) == sr.observe(after, viewer)
        tried.add(move.verb)
    assert tried == {*secret, "rivals"}


@cache
def every_event():
    steps = sample.varied()
    return {x for s, move, _ in steps for who in (None, s.on_turn) for x in sr.events(s, move, who)}


def test_the_sample_holds_every_kind_of_event():
    assert {type(event).__name__ for event in every_event()} == set(e.__all__) - {"Event"}


@pytest.mark.parametrize("lang", codes())
def test_every_event_is_a_sentence_with_no_raw_name_in_it(lang):
    names = (*sr.Tile.every(), *sr.Ability.every(), *sr.Faction.every(), *sr.Space)
    raw = {name for name in names if name.islower()} - {"influence"}
    for event in every_event():
        sentence = event.text(lang)
        assert re.fullmatch(r"[A-Z][^{}_]*\.", sentence)
        assert not re.search(r"None|  |\ben la\b|\bde le\b|\bà le\b", sentence)
        assert raw.isdisjoint(re.findall(r"[\w-]+", sentence)), sentence


def test_some_sentences():
    mech, base = sr.Unit.MECH, sr.Space.NORDIC_BASE
    nordic, cargo = sr.Faction.NORDIC, (sr.Resource.OIL, sr.Unit.WORKER, sr.Unit.WORKER)
    moved = e.Moved(nordic, mech, base, sr.Space.A4, cargo)
    assert str(moved) == "Nordic moves a mech from the Nordic base to A4, with 1 oil, 2 workers."
    assert (
        e.Gained(nordic, mech, 1, base).text("fr") == "Nordique gagne 1 mécha sur la base Nordique."
    )
    assert str(e.StarPlaced(nordic, sr.Star.COMBAT, 2)) == "Nordic places star 2, for a combat."


def test_asking_for_events_changes_nothing():
    for before, move, after in sample.varied()[::7]:
        stored = sr.records.to_json(before)
        assert sr.events(before, move) == sr.events(before, move)
        assert sr.records.to_json(before) == stored
        assert sr.apply(before, move) == after
        assert before.tell is after.tell is None


def test_wrong_arguments():
    state = sr.new_game([("nordic", "industrial")], seed=1)
    with pytest.raises(sr.IllegalMove):
        sr.events(state, sr.parse_move("dial 3"))
    with pytest.raises(TypeError, match="use parse_move"):
        sr.events(state, "trade")
    with pytest.raises(ValueError, match="albion is not in this game"):
        sr.events(state, sr.parse_move("trade"), "albion")
