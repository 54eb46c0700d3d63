"""The classes of the values that `events` gives, for `match` and `isinstance`."""

# ruff: noqa: F405
from .model.base_events import *  # noqa: F403
from .model.events import Event
from .modules.automa.deck import AutomaShuffled
from .modules.automa.fights import AutomaCommitted, ResourcesRemoved
from .modules.automa.turn import AutomaCardDrawn, AutomaChose, AutomaStood, MarkerAdvanced
from .modules.fenris.influence import InfluencePlaced, InfluenceTaken
from .modules.fenris.mechs import InfluenceGiven
from .modules.invaders.tokens import FlagPlaced, TrapPlaced
from .modules.invaders.traps import TrapArmed, TrapSprung
from .modules.rivals import RivalsDeclared, StarReclaimed
from .modules.vesna import AbilityChosen, FactoryCardSpent, TokenDrawn

__all__ = [
    "AbilityChosen",
    "AbilityUsed",
    "AutomaCardDrawn",
    "AutomaChose",
    "AutomaCommitted",
    "AutomaShuffled",
    "AutomaStood",
    "BottomTaken",
    "Built",
    "CardDiscarded",
    "CardDrawn",
    "CardStolen",
    "CardsShuffled",
    "CombatBegan",
    "CombatWon",
    "Committed",
    "Deployed",
    "EncounterBegan",
    "EncounterDrawn",
    "Enlisted",
    "Event",
    "FactoryCardDealt",
    "FactoryCardDrawn",
    "FactoryCardSpent",
    "FactoryCardTaken",
    "FlagPlaced",
    "Gained",
    "GameEnded",
    "HandSeen",
    "InfluenceGiven",
    "InfluencePlaced",
    "InfluenceTaken",
    "Lost",
    "MarkerAdvanced",
    "Moved",
    "ObjectiveDrawn",
    "ObjectiveRevealed",
    "ObjectiveShelved",
    "OptionChosen",
    "Paid",
    "ResourcesRemoved",
    "RivalsDeclared",
    "SectionPicked",
    "SentHome",
    "StarPlaced",
    "StarReclaimed",
    "TileDealt",
    "TokenDrawn",
    "TrapArmed",
    "TrapPlaced",
    "TrapSprung",
    "TurnEnded",
    "Upgraded",
]
