"""A short way to set up a game with modules."""

import attrs

import scythe_rules as sr

_FIELDS = attrs.fields_dict(sr.PlayerPosition)
_USUAL = {
    "fenris": {"base": "togawa"},
    "vesna": {"base": "albion", "slots": ["riverwalk", "speed", "sword", "scout"]},
}


def game(*modules, chance="explicit", board=None, **factions):
    """The first faction has the turn and the Industrial mat, and all is dealt.

    Each is given its `mat`, the fields of its position and its modules' facts. Those who name
    `abilities` and no `mechs` have the mechs with their character.
    """
    pairs, players = [], {}
    for (faction, given), mat in zip(
        factions.items(), ("industrial", "agricultural", "mechanical"), strict=False
    ):
        given = _USUAL.get(faction, {}) | ({"rivals": []} if "rivals" in modules else {}) | given
        pairs.append((faction, given.pop("mat", mat)))
        given.setdefault(
            "mechs", [given.get("character", "home")] * len(given.get("abilities", ()))
        )
        facts = {x.replace("_", "-"): given.pop(x) for x in list(given) if x not in _FIELDS}
        facts = {name: value for name, value in facts.items() if value is not None}
        players[faction] = sr.PlayerPosition(**given, facts=facts)
    position = sr.Position(players=players, **{"to_act": pairs[0][0]} | (board or {}))
    state = sr.new_game(pairs, seed=1, chance=chance, modules=modules, position=position)
    while state.phase in ("deal", "draw"):
        state = sr.apply(state, sr.legal_moves(state)[-1])
    return state


def borrowing(*abilities):
    """The fields for a mat on which these are deployed."""
    spare = [x for x in ("camaraderie", "township", "underpass", "burrow") if x not in abilities]
    return {"slots": [*abilities, *spare][:4], "abilities": abilities}
