"""The injury chart, and what injuries do to a combatant's attacks."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.source import DiceSource, Purpose, Request
from tracker.model.encounter import Combatant
from tracker.model.events import Harm, Injury, Term, Who, total
from tracker.model.ruleset import Chart, InjuryRow, Ruleset
from tracker.rules.sheet import assembled


class InjuryRules(Struct, frozen=True):
    """The part of a ruleset that a plan carries."""

    when: str
    threshold: int
    on_a_miss: bool
    chart: Chart


def injury_rules(rules: Ruleset) -> InjuryRules:
    return InjuryRules(
        rules.injuries, rules.injury_threshold, rules.nat20_miss_injures, rules.injury_chart
    )


def row_for(chart: Chart, face: int) -> InjuryRow:
    for row in chart:
        if face <= row.up_to:
            return row
    raise ValueError(f"The chart ends before {face}.")


def roll_injury(roller: Who, chart: Chart, source: DiceSource, extra: bool = False) -> Injury:
    die, bands = Dice(((1, chart[-1].up_to),)), tuple([row.up_to for row in chart])
    purpose: Purpose = "extra_injury" if extra else "injury"
    roll = source.roll(Request(die, purpose, roller.name, roller.side, bands=bands))
    row = row_for(chart, roll.total)
    return Injury(row.key, roll, extra, row.name, row.breaks, row.wounds)


def rows_of(injuries: Iterable[Injury], chart: Chart) -> list[InjuryRow]:
    return [row_for(chart, each.roll.total) for each in injuries]


def add_injury_damage(steps: list[Term], injuries: list[Injury], chart: Chart) -> None:
    """Every bonus comes before any multiplier."""
    rows = rows_of(injuries, chart)
    for row in rows:
        if row.damage:
            steps.append(Term("injury", row.damage, row.name))
    for row in rows:
        if row.times == 2:
            steps.append(Term("doubled", total(steps)))
        elif row.times > 2:
            steps.append(Term("injury", total(steps) * (row.times - 1), row.name, row.times))


def roll_lone_injury(target: Who, chart: Chart, source: DiceSource) -> Harm:
    """One that is rolled by hand. It has no base damage, like a natural 20 that missed."""
    injuries, steps = [roll_injury(target, chart, source)], list[Term]()
    add_injury_damage(steps, injuries, chart)
    return Harm(total(steps), tuple(steps), injuries=tuple(injuries))


def working_attacks(combatant: Combatant) -> list[str]:
    """The sheet's attacks that an injury could still break."""
    names = [attack.name for attack in assembled(combatant.creature).attacks]
    return [name for name in names if name not in combatant.broken + combatant.crippled]


def with_broken(target: Combatant, attack: str) -> Combatant:
    return replace(target, broken=(*target.broken, attack))


def repaired(target: Combatant, attack: str) -> Combatant:
    return replace(target, broken=tuple(name for name in target.broken if name != attack))


def with_injury(target: Combatant, kind: str) -> Combatant:
    return replace(target, injuries=target.injuries | {kind: target.injuries.get(kind, 0) + 1})


def crippled(target: Combatant) -> Combatant:
    everything = tuple(attack.name for attack in assembled(target.creature).attacks)
    return replace(target, broken=(), crippled=everything)


def treated(combatant: Combatant) -> Combatant:
    return replace(combatant, wounded=False, broken=(), crippled=())
