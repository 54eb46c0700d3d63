"""Moves in a player's words. This is the one place where they are made."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .. import components, queries
from ..components.names import Ability, Bottom, Box, Faction, Section, Space, Structure, Terrain
from ..languages import language
from ..model.machine import Phase
from ..model.moves import Move, details_of
from ..model.state import State, require_state

_Amounts = Iterable[tuple[str, int]]


def describe(move: Move, lang: str = "en", *, state: State | None = None) -> str:
    """A move in a player's words, for a menu or a message.

    Args:
        move: Any move.
        lang: The code of a language, such as `"fr"`.
        state: With one, the words also say what the move costs and gives there. They name no card
            or Trap that is face down, unless the move itself does.
    """
    if state is not None:
        require_state(state)
        return Wording(state, lang).move(move)
    details = details_of(move).items()
    shown = [value or "?" if name in ("card", "penalty") else value for name, value in details]
    shown = [each.text(lang) if isinstance(each, components.Deal) else each for each in shown]
    return language(lang).say(f"do-{move.verb}", **dict(zip("abc", shown, strict=False)))


class Wording:
    """Actions, moves and places as they stand for one player: by default, the one who decides."""

    def __init__(self, state: State, lang: str, faction: Faction | None = None) -> None:
        self.state, self.lang = state, lang
        self.faction = faction or state.to_act or state.on_turn
        self.player = state.player(self.faction)
        self.columns = components.player_mat(self.player.mat).columns

    def say(self, key: str, /, *facts: Any) -> str:
        return language(self.lang).say(key, **dict(zip("abc", facts, strict=False)))

    def joined(self, parts: Iterable[str]) -> str:
        return self.say("does-semicolon").join(parts)

    def amount(self, name: str, count: int) -> str:
        return language(self.lang).say(f"amount-{name}", count=count)

    def amounts(self, pairs: _Amounts) -> str:
        named = [self.amount(*pair) for pair in pairs if pair[1]]
        *first, last = named or [self.say("does-nothing")]
        return self.say("does-and", tuple(first), last) if first else last

    def counted(self, items: Iterable[str]) -> str:
        return self.amounts(Counter(items).items())

    def clause(self, component: Any) -> str:
        """A component's text, to stand inside a sentence."""
        text: str = component.text(self.lang)
        return text[0].lower() + text[1:].removesuffix(".")

    def ability(self, name: Ability) -> str:
        mat = components.faction_mat(self.faction)
        if name is Ability.RIVERWALK and mat.riverwalk:
            return self.say("does-riverwalk", name, tuple(dict.fromkeys(mat.riverwalk)))
        if name is Ability.RIVERWALK and mat.ability == "technophile":
            return self.say("does-riverwalk/structures", name)
        return self.say("does", name, self.clause(components.ability(name)))

    def site(self, space: Space) -> str:
        """A space with what all can see on it."""
        state, board = self.state, self.state.board
        if (terrain := board.terrain(space)) is Terrain.BASE:
            return self.say("does-name", space)
        notes = [self.say("does-site-tunnel" if space in board.tunnels else "does-name", terrain)]
        notes += [self.say("does-site-encounter")] * (space in state.encounters)
        notes += [self.say("does-site-influence")] * (space in queries.influence(state))
        for each in state.players:
            sites = {"character": [each.character], "mech": each.mechs, "worker": each.workers}
            pieces = [self.amount(x, at.count(space)) for x, at in sites.items() if space in at]
            pieces += [kind for kind, at in each.structures.items() if at is space]
            pieces += [self.say("does-site-flag")] * (space in each.flags)
            for trap in each.traps:
                key = "does-site-trap" if trap.armed else "does-site-disarmed"
                pieces += [self.say(key)] * (trap.space is space)
            notes += [self.say("does", each.faction, tuple(pieces))] if pieces else []
        if stock := state.resources.get(space):
            notes.append(self.amounts(stock._asdict().items()))
        return self.say("does-site", space, self.joined(notes))

    def box(self, name: Box, more: int = 0) -> str:
        count = queries.boxes(self.state, self.faction)[name] + more
        if name in (Box.MOVE, Box.PRODUCE):
            return self.say(f"does-box-{name}", count)
        return self.amount("coins" if name is Box.GAIN else name, count)

    def top(self, section: Section) -> str:
        """What a top action of the mat costs and gives."""
        built = self.player.structures
        if section is Section.MOVE:
            return self.box(Box.MOVE)
        cost = queries.costs(self.state, self.faction)[section].items()
        if section is Section.PRODUCE:
            gain = self.box(Box.PRODUCE)
            gain = self.say("does-mill-too", gain) if Structure.MILL in built else gain
            return self.say("does-pay-to", self.amounts(cost), gain) if cost else gain
        if section is Section.BOLSTER:
            gain = self.say("does-or", self.box(Box.POWER), self.box(Box.CARDS))
            structure, bonus = Structure.MONUMENT, "popularity"
        else:
            gain = self.say("does-or", self.amount("any_resources", 2), self.box(Box.POPULARITY))
            structure, bonus = Structure.ARMORY, "power"
        gain = self.say("does-plus", gain, self.amount(bonus, 1)) if structure in built else gain
        return self.say("does-pay-for", self.amounts(cost), gain)

    def bottom(self, action: Bottom | Section) -> str:
        """A bottom action, or the one under a section, with what it costs and gives."""
        if action is Section.FACTORY:
            return self.say("does-factory-move")
        player, column = self.player, components.player_mat(self.player.mat).column(action)
        left = {
            Bottom.UPGRADE: len(Box) - len(player.upgrades),
            Bottom.DEPLOY: len(queries.slots(self.state, self.faction)) - len(player.abilities),
            Bottom.BUILD: len(Structure) - len(player.structures),
            Bottom.ENLIST: len(Bottom) - len(player.recruits),
        }[column.bottom]
        gains = Counter({str(column.bottom): min(1, left), "coins": column.coins})
        gains[components.RECRUIT_BONUS[column.bottom]] += column.bottom in player.recruits
        cost = self.amounts(queries.costs(self.state, self.faction)[column.bottom].items())
        deal = self.say("does-pay-for", cost, self.amounts(gains.items()))
        return self.say("does", column.bottom, deal)

    def trap(self, penalty: str) -> str:
        return self.amount(penalty, queries.trap_cost(penalty))

    def halves(self, move: Move) -> tuple[str, str] | None:
        """Of a move with two details, the words for each. A menu asks for one at a time."""
        say = self.say
        match move.verb:
            case "upgrade" if self.columns:
                better = self.box(move.box, 1), queries.boxes(self.state, self.faction)[move.box]
                ((kind, cost),) = queries.costs(self.state, self.faction)[move.action].items()
                cheaper = self.amount(kind, cost - 1), cost
                top = say("does-upgrade", move.box, *better)
                return top, say("does-cheaper", move.action, *cheaper)
            case "enlist":
                each_time = self.amount(components.RECRUIT_BONUS[move.action], 1)
                now = dict(components.faction_mat(self.faction).bonuses)[move.asset]
                once = say("does-bonus", self.amount(move.asset, now))
                return say("does-enlist", move.action, each_time), once
            case "deploy":
                what = say("does-deploy", self.ability(move.ability))
            case "build":
                what = say("does-build", move.structure, say(f"does-{move.structure}"))
            case _:
                return None
        return what, say("does-on", self.site(move.space))

    def move(self, move: Move) -> str:
        """Where the state has nothing to add, or no place for the move, its plain words."""
        if halves := self.halves(move):
            return self.joined(halves)
        plain = describe(move, self.lang)
        if about := self._about(move):
            return self.say("does", plain, about)
        return self._reworded(move) or self._in_its_decision(move) or plain

    def _about(self, move: Move) -> str | None:
        """What follows the plain words, after a colon."""
        state, card = self.state, getattr(move, "card", None)
        is_by_card = state.phase is Phase.BOTTOM and self.player.section is Section.FACTORY
        match move.verb:
            case "pass" if f"does-pass-{state.phase}" in language("en").messages:
                return self.say(f"does-pass-{state.phase}")
            case "top" if move.section is Section.FACTORY:
                held = self.player.factory_card
                return self.clause(components.factory_card(held).top) if held else None
            case "top" if move.section is Section.MOVE and is_by_card:
                return self.bottom(Section.FACTORY)
            case "top" if self.columns:
                return self.top(move.section)
            case "gain" if self.columns:
                return self.say("do-collect", self.box(Box.GAIN))
            case "option" if state.encounter_card:
                options = components.encounter(state.encounter_card).options
                return self.clause(options[move.option - 1])
            case "encounter":
                return components.encounter(move.card).text(self.lang)
            case "take-factory" | "use-factory" | "deal-factory" | "deal-own-factory" if card:
                return self.clause(components.factory_card(card).top)
            case "skip-factory":
                return self.bottom(Section.FACTORY)
            case "objective" | "deal-objective":
                return self.clause(components.objective(move.card))
            case "deal-tile":
                return self.clause(components.tile(move.tile))
            case "use" | "choose" | "swap" | "deal-token":
                return self.clause(components.ability(move.ability))
            case "horrify":
                return self.say("does-horrify")
            case "automa-card" if isinstance(now := queries.decision(state), queries.AutomaDraw):
                return self._automa_card(move.card, now)
        return None

    def _reworded(self, move: Move) -> str | None:
        """What stands in place of the plain words."""
        say = self.say
        match move.verb:
            case "skip" if self.columns:
                return say("does-skip", move.section, self.bottom(move.section))
            case "bottom" if self.columns:
                return self.bottom(move.action)
            case "pick" | "step" | "fight":
                return say(f"does-{move.verb}", *move.args[:-1], self.site(move.space))
            case "retreat" if not move.workers:
                return say("does-retreat", move.unit, move.space)
            case "take":
                return say("do-collect", self.amount(move.asset, move.amount))
            case "collect":
                return say("do-collect", self.counted(move.resources))
            case "produce":
                goods = components.YIELDS.get(self.state.board.terrain(move.space), "workers")
                return say("do-produce", self.amount(goods, move.amount), move.space)
            case "trap" | "sprung" if move.penalty:
                return say(f"does-{move.verb}", self.trap(move.penalty))
            case "rivals" if not move.factions:
                return say("does-no-rivals")
        return None

    def _in_its_decision(self, move: Move) -> str | None:
        """The same, for a move whose words need the facts of the decision."""
        say = self.say
        match move.verb, queries.decision(self.state):
            case "place", queries.Gain(offers=(offer, *_)):
                goods = self.counted(offer.kinds or ["worker"])
                return say("does-place", goods, self.site(move.space))
            case "place", queries.InfluenceChoice():
                return say("does-place", say("does-site-influence"), self.site(move.space))
            case "dial", queries.Combat() if move.amount <= self.player.power:
                return say("does-dial", move.amount, self.player.power - move.amount)
            case "play", queries.Combat(dial=int(dial)):
                cards = " + ".join(map(str, move.cards)) or say("does-no-cards")
                return say("does-play", cards, dial + sum(move.cards))
            case "flag" | "arm", queries.Token(space=space):
                return say(f"does-{move.verb}", space)
        return None

    def _automa_card(self, card: int, now: queries.AutomaDraw) -> str | None:
        for number, power, cards in now.commitments:
            if number == card:
                return self.amounts([("power", power), ("cards", cards)])
        for plan in now.plans:
            if plan.card == card and plan.skipped:
                return self.say("does-automa-skipped")
            if plan.card == card:
                key = "does-jump" if plan.jump else "does-no-jump"
                return self.say("does-automa", self.say(key, plan.jump), self.amounts(plan.gains))
        return None
