"""What exists in some box and is not built, for want of a source (setup.covered)."""

from ..errors import IllegalSetup, Reason

#: docs/limits.md says why.
NOT_COVERED = frozenset(
    """
    wind-gambit airship airships resolutions modular modular-board draft auction mats-in-order
    encounters encounters-expansion scythe-encounters rise-of-fenris campaign alliance alliances
    tesla mad-tesla desolation mods mech-mods infrastructure-mods
    armor entrenched feint foothold pontoons regroup reinforce stealth tactics
    assembly-line automachines cavalry construction machinery propaganda recruitment-office spy
    """.split()  # noqa: SIM905
)


def require_covered(name: str) -> str:
    """The name as a module or an ability spells it."""
    if not isinstance(name, str):
        return name
    plain = "-".join(name.lower().replace("_", " ").split())
    if plain.removeprefix("the-") in NOT_COVERED:
        raise IllegalSetup(Reason("setup.covered", name=plain))
    return plain
