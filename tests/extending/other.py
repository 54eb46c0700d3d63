"""A second made-up module, with a faction, a phase and moves of its own."""

from scythe_rules import extending as ex

HOWL, HOWLING, CALL = ex.Job.add("howl"), ex.new_phase("howling"), ex.new_verb("howl", "howl")
PACK = ex.AbilityRule(ex.Ability.add("pack"), "other.pack", ex.Traits(after_move=(HOWL,)))
FANGS = ex.AbilityRule(ex.Ability.add("fangs"), "other.fangs", ex.Traits(extra_steps=1))
MECHS = (FANGS.name, ex.Ability.RIVERWALK, ex.Ability.SCOUT, ex.Ability.DISARM)
ex.register(
    ex.Module(
        "other",
        abilities=(PACK, FANGS),
        factions=(ex.FactionMat(ex.Faction.add("wolves"), 3, 0, PACK.name, MECHS),),
        rules=(
            ex.question(HOWL, HOWLING, lambda state, task: ex.moves_of(CALL)),
            ex.Action(CALL, (HOWLING,), ex.answer),
        ),
        moves=(ex.family(CALL),),
        texts={"en": {"messages": {"phase-howling": "howl", "do-howl": "howl"}}},
    )
)
