"""The clauses that begin with who they are about: `draws`, `discards`, `declines` and `pays`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ..components.cards import UNKNOWN
from ..components.names import Asset, Faction
from ..engine.chance import roll
from ..engine.play import legal_moves
from ..errors import BrokenRule, Reason
from ..model.agenda import Job, Task
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb, move_of
from ..model.state import State
from ..rules import tracks
from ..rules.cards.piles import lacking
from .forms import Attempt, Clause, Note, Steps, node
from .patterns import ASSET, CARDS, FACTION, MAYBE_NUMBER, NUMBER, SUBJECT, Slot, one_of, pattern
from .words import FACTIONS, Words

#: The draws that name nothing: a card, and what a player who decides nothing takes or lays.
UNNAMED = (
    move_of(Verb.CARD, UNKNOWN),
    move_of(Verb.TAKE_FACTORY, UNKNOWN),
    move_of(Verb.TRAP, None),
)
_LOSS_OR_GAIN = one_of({"draws": Job.DRAW, "discards": Job.DISCARD}, "note")


def drawing(state: State, card: int) -> Move:
    """A card that is not named is known all the same where only one can come."""
    only = card == UNKNOWN and len(state._moves) == 1
    return state._moves[0] if only else move_of(Verb.CARD, card)


def _values(words: Words) -> tuple[int, ...]:
    """`3 5`, `cards 3 5` or `a 3 card`. `2 cards` and `a card` name none."""
    if words.word.isdigit() and words.ahead() == "cards":
        number, counted = words.card(), words.is_plural()
        words.advance()
        return (UNKNOWN,) * min(number, 99) if counted or number == 1 else (number,)
    return (UNKNOWN,) if words.accept("cards") and not words.word.isdigit() else CARDS.read(words)


@node
class NamedCards(Note):
    PATTERN = pattern(SUBJECT, Slot(_LOSS_OR_GAIN.read, "{}s".format), Slot(_values, CARDS.write))
    WORDS, PHASES = ("draws", "discards"), (Phase.DRAW,)
    faction: Faction | None
    job: Job
    cards: tuple[int, ...]

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        state, job = attempt.state, attempt.state.agenda[0]
        for index, note in attempt.find(cls, job.seat):
            if note.job is job.job:
                card, left = note._next(state, job), [*note.cards]
                if card in left:
                    left.remove(card)
                rest = left and cls(note.faction, note.job, tuple(left))
                attempt.heed((index, note), drawing(state, card), rest)
                return
        attempt.play(drawing(state, UNKNOWN))

    def _next(self, state: State, job: Task) -> int:
        """The order matters only around a reshuffle, and people do not write it."""
        named = self.cards
        if state.table.seed is not None and (due := roll(state, job)):
            if due.card in named:
                return due.card
            return UNKNOWN if len(named) < job.amount or UNKNOWN in named else named[0]
        if job.job is not Job.DRAW or not 0 < len(state.deck) < job.amount:
            return named[0]
        not_later = () if UNKNOWN in state.discards else lacking(state.discards, named)
        unnamed = (UNKNOWN,) * (len(named) < job.amount)
        possible = [move.card for move in legal_moves(state)]
        order = (*filter(None, not_later), *named, *unnamed) if named[0] else named
        return next((card for card in order if card in possible or card == UNKNOWN), named[0])

    def play(self, attempt: Attempt) -> None:
        raise BrokenRule(Reason("turn.draw/none"))

    @classmethod
    def in_all(cls, steps: Steps) -> list[Clause]:
        cards: dict[tuple[Faction, Job], list[int]] = {}
        for state, move in steps:
            if move.verb is Verb.CARD and (job := state.agenda[0]).job in (Job.DRAW, Job.DISCARD):
                cards.setdefault((state.players[job.seat].faction, job.job), []).append(move.card)
        return [cls(*whose, tuple(values)) for whose, values in cards.items() if any(values)]


@node
class Declining(Note):
    PATTERN = pattern(SUBJECT, "declines", MAYBE_NUMBER, "[from]", ASSET)
    PHASES = (Phase.GAIN,)
    faction: Faction | None
    #: None declines all of every offer.
    amount: int | None
    asset: Asset

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        take(attempt, attempt.state.agenda[0])

    def play(self, attempt: Attempt) -> None:
        if self.amount != 0 and attempt.clause not in attempt.heeded:
            raise BrokenRule(Reason("turn.benefit/decline", what=self.asset))

    @classmethod
    def in_all(cls, steps: Steps) -> list[Clause]:
        less: Counter[tuple[Faction, Asset]] = Counter()
        for state, move in steps:
            if state.phase is Phase.GAIN or move.verb is Verb.TAKE:
                offers = state.agenda[0].choices or state.agenda
                taken = 0 if move is PASS else move.amount
                offer = next(each for each in offers if move is PASS or each.asset is move.asset)
                assert offer.asset
                player = state.players[offer.seat]
                in_full = taken == tracks.attainable(state, player, offer.asset, offer.amount)
                less[player.faction, offer.asset] += 0 if in_full else offer.amount - taken
        return [cls(faction, amount, asset) for (faction, asset), amount in less.items() if amount]


def take(attempt: Attempt, offer: Task, amount: int | None = None) -> None:
    """Take a gain: in full, unless an amount is given or a note declines some of it."""
    assert offer.asset
    if amount is None or amount <= offer.amount:
        amount = offer.amount if amount is None else amount
        for index, note in attempt.find(Declining, offer.seat) if attempt.notes else ():
            if note.asset is offer.asset and note.amount is None:
                attempt.heeded.add(index)
                amount = 0
                break
            if note.asset is offer.asset and note.amount is not None:
                rest, amount = note.amount - amount, max(0, amount - note.amount)
                attempt.use((index, note), rest > 0 and Declining(note.faction, rest, note.asset))
        player = attempt.state.players[offer.seat]
        amount = tracks.attainable(attempt.state, player, offer.asset, amount)
    attempt.play(move_of(Verb.TAKE, amount, offer.asset) if amount else PASS)


@node
class Bribing(Clause):
    PATTERN = pattern(SUBJECT, "pays[paying]", FACTION, NUMBER)
    VERBS = (Verb.BRIBE, Verb.INVITE)
    giver: Faction | None
    taker: Faction
    coins: int

    @classmethod
    def parse(cls, words: Words) -> Clause:
        if not any(word in FACTIONS for word in words.words[words.index + 1 :][:6]):
            words.refuse(Reason("read/by-itself"))
        giver, before, taker = _BRIBE.read(words)
        coins = words.number() if before is None else before
        words.accept("coins")
        return cls(giver, taker, coins)

    def play(self, attempt: Attempt) -> None:
        invited = self.giver not in (None, attempt.player.faction)
        if invited:
            attempt.do(Verb.INVITE, self.giver)
        attempt.repeat(self.coins, Verb.BRIBE, self.taker)
        if invited:
            attempt.play(PASS)

    @classmethod
    def of_moves(cls, steps: Steps) -> Iterator[Clause]:
        paid = [(state.to_act, move.faction) for state, move in steps if move.verb is Verb.BRIBE]
        return (cls(*pair, len(list(coins))) for pair, coins in groupby(paid))


#: The number may also stand before the name.
_BRIBE = pattern(SUBJECT, "paying [coins]", MAYBE_NUMBER, "[coins] [to]", FACTION, "[coins]")
