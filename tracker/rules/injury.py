"""The injury chart, and what injuries do to a combatant's attacks."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.encounter import Combatant, InjuryKind
from tracker.model.events import Aftermath, Breaks, Injury, Term, total
from tracker.rules.sheet import assembled


class Band(Struct, frozen=True):
    highest: int
    kind: InjuryKind
    name: str
    bonus: int = 0
    breaks: Breaks = "none"


CHART = (
    Band(49, "flesh_wound", "flesh wound"),
    Band(89, "tissue_removed", "tissue removed", 2),
    Band(99, "weapon_damaged", "weapon damaged", 4, "one"),
    Band(100, "crippling", "crippling injury", breaks="all"),
)
BANDS = {band.kind: band for band in CHART}


def injury_for(d100: int) -> InjuryKind:
    for band in CHART:
        if d100 <= band.highest:
            break
    return band.kind


def add_injury_damage(steps: list[Term], injuries: list[Injury]) -> None:
    """Every bonus comes before any doubling."""
    for injury in injuries:
        if (band := BANDS[injury.kind]).bonus:
            steps.append(Term("injury", band.bonus, band.name))
    for injury in injuries:
        if injury.kind == "crippling":
            steps.append(Term("doubled", total(steps)))


def working_attacks(combatant: Combatant) -> list[str]:
    """The sheet's attacks that an injury could still break."""
    names = [attack.name for attack in assembled(combatant.creature).attacks]
    return [name for name in names if name not in combatant.broken + combatant.crippled]


def suffer(
    target: Combatant, kinds: Iterable[InjuryKind], pick: Callable[[int], int]
) -> tuple[Combatant, Aftermath]:
    """Apply injuries, apart from their damage. `pick` draws which attack breaks."""
    before = target
    for kind in kinds:
        target = replace(
            target, injuries={**target.injuries, kind: target.injuries.get(kind, 0) + 1}
        )
        if kind == "weapon_damaged" and (working := working_attacks(target)):
            target = replace(target, broken=(*target.broken, working[pick(len(working))]))
        elif kind == "crippling":
            everything = tuple(attack.name for attack in assembled(target.creature).attacks)
            target = replace(target, broken=(), crippled=everything, wounded=True)
    return target, Aftermath(
        broke=tuple(name for name in target.broken if name not in before.broken),
        crippled=tuple(name for name in target.crippled if name not in before.crippled),
        was_broken=tuple(name for name in before.broken if name not in target.broken),
        newly_wounded=target.wounded and not before.wounded,
    )


def treated(combatant: Combatant) -> Combatant:
    return replace(combatant, wounded=False, broken=(), crippled=())
