"""Parsing a line of facts."""

from __future__ import annotations

from ...components.names import Faction
from ...notation.facts import is_board_fact as is_board_fact
from ...notation.facts import read_facts
from ...notation.words import Words
from ..syntax import Facts


def parse_facts(kind: str, faction: Faction | None, words: Words, *, about_a_player: bool) -> Facts:
    facts, spans = zip(*read_facts(kind, words, about_a_player=about_a_player), strict=True)
    return Facts(kind, faction, facts, spans, unnamed=about_a_player and not faction)
