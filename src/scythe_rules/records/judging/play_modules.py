"""The decisions of the modules in a player's turn: Vesna's cards, and what their notes settle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from typing_extensions import assert_never

from ...components.cards import UNKNOWN
from ...components.names import Faction, Section, Space
from ...errors import Reason
from ...model.machine import Phase
from ...model.moves import PASS, Verb, move_of
from ...model.parts import part_of
from ...model.state import State
from ...modules import rivals, vesna
from ...modules.fenris import influence, mechs
from ...notation import syntax as s

if TYPE_CHECKING:
    from .attempt import Attempt


def _her_cards(attempt: Attempt) -> list[int]:
    """Those that a bare `factory` may mean: the ones that the record has named, if any."""
    held = (*part_of(attempt.state, vesna.Workshop).cards, attempt.player.factory_card)
    return [*filter(None, held)] or vesna.usable_cards(attempt.state, attempt.player)


def pick_factory_card(attempt: Attempt, verb: Verb, card: int | None) -> None:
    """`verb` is `TOP` or `SKIP`. Only Vesna's moves name the card."""
    player, numbered = attempt.player, vesna.USE_CARD if verb is Verb.TOP else vesna.SKIP_CARD
    if player.faction is not vesna.VESNA:
        if card and player.factory_card not in (card, None):
            attempt.refuse("factory.action/other-card", faction=player.faction, card=card)
        attempt.do(verb, Section.FACTORY)
    elif cards := [card] if card else _her_cards(attempt):
        attempt.do(numbered, attempt.choose(cards))
    else:
        attempt.refuse("factory.action/no-card", faction=player.faction)


def _influence(attempt: Attempt) -> None:
    here = attempt.player.character
    for entry in attempt.find(s.Influencing):
        index, note = entry
        if attempt.locate(note.first, here.bit) is not here:
            continue
        attempt.use(entry)
        attempt.clause, current = index, attempt.clause
        attempt.do(Verb.PLACE, here)
        if note.second:
            sites = sum([move.space.bit for move in attempt.offered(Verb.PLACE)])
            if attempt.state.phase is not influence.PLACING:
                attempt.refuse("influence.place/none-left", doubt="influence.place")
            attempt.do(Verb.PLACE, attempt.locate(note.second, sites))
        attempt.clause = current
        break
    if attempt.state.phase is influence.PLACING:
        attempt.play(PASS)


def _horrify(attempt: Attempt) -> None:
    """A number is spread over the retreats that one clause causes."""
    victim = attempt.state.players[attempt.state.agenda[0].rival].faction
    most = len(attempt.offered(mechs.HAND_OVER))
    for entry in attempt.find(s.Horrifying):
        index, note = entry
        wanted = most if note.amount is None else note.amount
        if wanted and (
            note.victim is victim or (not note.victim and attempt.choose((True, False)))
        ):
            attempt.use(entry, s.Horrifying(wanted - most, note.victim) if wanted > most else None)
            attempt.play_note(index, move_of(mechs.HAND_OVER, min(wanted, most)))
            return
    attempt.play(PASS)


def _reclaim(attempt: Attempt) -> None:
    for entry in attempt.find(s.Reclaiming):
        attempt.use(entry)
        attempt.play_note(entry[0], move_of(rivals.STAR_FROM, entry[1].rival))
        return
    offered = attempt.offered(Verb.PASS) or attempt.offered(rivals.STAR_FROM)
    attempt.play(attempt.choose(offered))


def _new_objective(attempt: Attempt) -> None:
    for entry in attempt.find(s.NamedObjective, attempt.state.agenda[0].seat):
        attempt.use(entry)
        if entry[1].card != UNKNOWN:
            attempt.play_note(entry[0], move_of(Verb.DEAL_OBJECTIVE, entry[1].card))
            return
    attempt.do(Verb.CARD, UNKNOWN)


BY_ITSELF = {
    influence.PLACING: _influence,
    mechs.HANDING_OVER: _horrify,
    rivals.RECLAIM: _reclaim,
    Phase.DEAL: _new_objective,
}


def _why_no_influence(attempt: Attempt, note: s.Influencing) -> Reason:
    state, player = attempt.state, attempt.player
    if player.faction is not influence.FENRIS:
        return Reason("influence.place/faction", faction=player.faction)
    space = note.first if type(note.first) is Space else player.character
    if space is not player.character:
        return Reason("influence.place", space=space, doubt="influence.place")
    if not influence.supply(state, state.active):
        return Reason("influence.place/none-left", doubt="influence.place")
    if not influence.free(state) & space.bit:
        return Reason("influence.free", space=space, doubt="influence.free")
    return Reason("influence.place/timing", doubt="influence.place")


def _stars_on(state: State, rival: Faction) -> int:
    return sum([each.count(rival) for each in part_of(state, rivals.Rivals).stars])


def why_unused(attempt: Attempt, note: s.ModuleNote) -> Reason | None:
    """For a note whose moment never came, unless what it says is true all the same."""
    match note:
        case s.Influencing():
            return _why_no_influence(attempt, note)
        case s.Horrifying(amount):
            given = sum([move.amount for move in attempt.moves if move.verb is mechs.HAND_OVER])
            reason = (
                Reason("fenris.horrify", most=given) if given else Reason("fenris.horrify/none")
            )
            return None if amount == 0 else reason
        case s.Reclaiming(rival):
            # From the loser's base it comes by itself.
            start, now = attempt.start, attempt.state
            came = "rivals" in now.modules and _stars_on(now, rival) < _stars_on(start, rival)
            return None if came else Reason("rivals.win/none")
        case s.NamedObjective():
            return Reason("turn.draw/none")
        case _:
            assert_never(note)
