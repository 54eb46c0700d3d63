"""The Automa, the solo opponent. It decides nothing: its card is chance, and the rest follows."""

from ...components.cards import UNKNOWN
from ...components.mats import MOST_STARS, PlayerMat
from ...components.names import Asset, Faction, Star
from ...model import released
from ...model.declarations import Action
from ...model.draft import Draft
from ...model.module import Module
from ...model.moves import Verb, family
from ...model.parts import part_of
from ...model.state import Player, State
from ...model.traits import Doubt, Holdings, Traits, combined
from ..invaders import FLAGS, traps
from . import deck, fights, foresight, jumps, turn
from .cards import CARDS, HARDEST, START, TRACKERS
from .part import TRACKER_STAR, Automa, is_in_order, its_seat


def _play(game: Draft, card: int) -> None:
    deck.draw(game, card)
    (turn.play_card if game.agenda[0].job is deck.TURN_CARD else fights.commit)(game, card)


def _score(state: State, player: Player, has: Holdings) -> None:
    """automa.score"""
    has.scores_resources = False


def _is_hardest(state: State, player: Player, facts: object) -> bool:
    return state.players[its_seat(state)].mat is HARDEST


def _may_have_sprung_a_trap(state: State, player: Player, facts: object) -> bool:
    laid = (trap for each in state.players if each is not player for trap in each.traps)
    return any(trap.shown and trap.penalty is Asset.POPULARITY for trap in laid)


#: What a record may say of the Automa that follows from where its units stand.
_SCORE, _RESULT = ("territories", "score"), ("record.result",)
_MOVES = ("automa.moves", "automa.moves/worker")
_DOUBTS = (
    Doubt("automa.enemy-reach", ("automa.moves/worker",), ("workers", *_SCORE)),
    Doubt("automa.distance", _MOVES, ("workers", "character", "mechs", *_SCORE)),
    Doubt("automa.gain-fighter", claims=("character", "mechs")),
    Doubt("automa.traps", claims=("popularity",), applies=_may_have_sprung_a_trap),
    Doubt("automa.tokens", ("automa.tokens",), ("flags", "trap")),
    Doubt(
        "automa.ultimaszyna",
        (*_MOVES, "automa.gain"),
        ("workers", "character", "mechs", "power", "coins", *_SCORE),
        applies=_is_hardest,
    ),
)
#: What bears on the human too: who starts, the spoils on the board, and the result.
_SHARED_DOUBTS = (
    Doubt("automa.setup", ("turn.order",), applies=lambda state, *_: state.turn == 0),
    Doubt("automa.enemy-reach", _RESULT),
    Doubt("automa.distance", _RESULT),
    Doubt("automa.spoils", _RESULT, claims=released.FERTILE),
    Doubt("automa.ultimaszyna", _RESULT, applies=_is_hardest),
)
#: automa.nature, automa.stars, automa.end
_NATURE = Traits(
    plays_turn=(deck.TURN_CARD,),
    commits=(deck.COMBAT_CARD,),
    on_victory=(fights.wins,),
    on_defeat=(fights.loses,),
    immune=(Asset.POPULARITY,),
    extra_objectives=-2,
    past_factory=(lambda state, player: part_of(state, Automa).past_factory,),
    star_limits=(
        (TRACKER_STAR, MOST_STARS),
        *((star, 0) for star in Star if star not in (Star.COMBAT, Star.POWER)),
    ),
    scores=(_score,),
    doubts=_DOUBTS,
)
_TOKENS = {Faction.ALBION: FLAGS, Faction.TOGAWA: traps.TRAPS}


def _traits(faction: Faction) -> Traits:
    return combined([_NATURE, _TOKENS.get(faction, Traits())])


_NOT_WITH = ("war-track", "peace-track", "triumph-tiles", "rivals", "fenris", "vesna")
MODULE = Module(
    "automa",
    # No number is higher, so the human starts.
    mats=tuple(PlayerMat(level, "~", columns=(), **START) for level in TRACKERS),
    automata=dict.fromkeys(TRACKERS, _traits),
    traits=Traits(doubts=_SHARED_DOUBTS),
    rules=(
        *turn.RULES,
        *fights.RULES,
        Action(deck.CARD, (deck.DRAWING,), _play, deck.why_not_card, "automa.turn/none"),
    ),
    moves=(family(deck.CARD, CARDS), family(Verb.TAKE_FACTORY, [UNKNOWN])),
    part=Automa,
    decisions={deck.DRAWING: foresight.decision},
    kinds=(*turn.EVENTS, *fights.EVENTS, deck.AutomaShuffled, foresight.AutomaDraw),
    invariants=(is_in_order,),
    conflicts=dict.fromkeys(_NOT_WITH, "setup.covered/together"),
)
LONG_REACH = Module(jumps.LONG_REACH, requires=("automa",))
