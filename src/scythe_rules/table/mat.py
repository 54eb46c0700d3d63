"""The player's mat with its present costs. An action that is not lit says why when tapped."""

from collections.abc import Iterator, Sequence

from .. import Box, Move, Phase, Section, State, components, queries
from .words import Json, Words, button, tap

_GAINS = {
    Section.MOVE: [("worker", Box.MOVE)],
    Section.BOLSTER: [("power", Box.POWER), ("cards", Box.CARDS)],
    Section.TRADE: [("popularity", Box.POPULARITY)],
    Section.PRODUCE: [("territory", Box.PRODUCE)],
}


def mat(view: State, worth: Sequence[Move], say: Words) -> Iterator[Json]:
    """A column for each section, with its buttons from top to bottom."""
    player, lit = view.player(view.on_turn), {*map(str, worth)}
    costs, boxes = queries.costs(view, player.faction), queries.boxes(view, player.faction)

    def action(term: str, chips: list[tuple[str, str]], *moves: str, **looks: object) -> Json:
        paid = [(kind, f"\N{MINUS SIGN}{count}") for kind, count in costs.get(term, {}).items()]
        label = say.name(term, "short")
        return button(label, tap(*moves), chips=paid + chips, lit=moves[0] in lit, **looks)

    for column in components.player_mat(player.mat).columns if _is_in_use(view) else ():
        section, bottom = column.section, column.bottom
        gains = [("goods", "2")] * (section is Section.TRADE)
        gains += [(shape, str(boxes[box])) for shape, box in _GAINS[section]]
        top = [action(section, [*gains[:-1], *[("", "/")] * len(gains[1:]), gains[-1]], section)]
        if section is Section.MOVE:
            top.append(action(Box.GAIN, [("coins", f"+{boxes[Box.GAIN]}")], "gain"))
        coins = [("coins", f"+{column.coins}")] * bool(column.coins)
        coins += [("recruit", "")] * (bottom in player.recruits)
        moves = [f"skip {section}"] * (view.phase is Phase.SECTION) + [bottom]
        yield {
            "top": top if view.phase is Phase.SECTION else [],
            "bottom": action(bottom, coins, *moves),
            "pawn": player.section is section,
        }


def _is_in_use(view: State) -> bool:
    by_card = view.player(view.on_turn).section is Section.FACTORY
    return view.phase is Phase.SECTION or (view.phase is Phase.BOTTOM and not by_card)


def is_on_mat(move: Move, view: State) -> bool:
    on_mat = move.verb in ("top", "gain", "skip", "bottom") and Section.FACTORY not in move.args
    return on_mat and _is_in_use(view)
