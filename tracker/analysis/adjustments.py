"""Changes to the foes that make a fight easier or harder."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.simulation import room_left
from tracker.analysis.simulator.forms import likeness
from tracker.commands import roster
from tracker.commands.draft import Command, together
from tracker.commands.waves import set_wave
from tracker.model.base import fold
from tracker.model.creature import Creature, Power
from tracker.model.encounter import Combatant, Encounter, Wave
from tracker.model.ruleset import Ruleset
from tracker.model.step_name import named
from tracker.rules.naming import split_number
from tracker.rules.rescale import rescaled
from tracker.text.labels import power_in_words
from tracker.text.sums import counted

_MOST_GROUPS = 3
_POWERS: tuple[Power, ...] = ("standard", "mini_boss", "mini_boss_hp", "boss")
Group = Sequence[Combatant]


class Adjustment(Struct, frozen=True):
    text: str = ""
    """Empty for the fight as it is."""
    edited: tuple[tuple[int, Creature], ...] = ()
    removed: tuple[int, ...] = ()
    added: tuple[Creature, ...] = ()
    waves: tuple[Wave, ...] = ()

    def command(self) -> Command:
        """One undo step."""
        steps = [roster.edit_creature(id, creature) for id, creature in self.edited]
        if self.removed:
            steps.append(roster.remove(self.removed))
        if self.added:
            steps.append(roster.add_combatants([Combatant(each) for each in self.added]))
        return together(named("tune"), *steps, *map(set_wave, self.waves))


def ladders(encounter: Encounter) -> Iterator[list[Adjustment]]:
    """Each is one kind of change in steps, from the easiest fight to the hardest."""
    foes = [each for each in encounter.combatants if each.side == "foes" and not each.down]
    if not foes:
        return
    alike: dict[bytes, list[Combatant]] = {}
    for foe in foes:
        alike.setdefault(likeness(foe.creature), []).append(foe)
    groups = sorted(alike.values(), key=lambda group: -sum(each.hp for each in group))
    room = room_left(encounter)
    if len(groups) > 1:
        yield _by_level(encounter, foes, None)
    for group in groups[:_MOST_GROUPS]:
        yield _by_level(encounter, group, _name(group))
        yield [_recounted(group, change) for change in _count_changes(group, foes, room)]
        yield _by_power(encounter.rules, group)
    # One level or one foe is often too big a step. Moving only some, or trading, is finer.
    crowd = max(groups, key=len)
    if len(crowd) > 1:
        yield [_partly_shifted(encounter, crowd, n) for n in range(1 - len(crowd), len(crowd))]
    for shift in (-1, 1):
        levels = _shifted(encounter, foes, shift, None if len(groups) > 1 else _name(foes))
        if levels.edited:
            yield [_both(levels, crowd, change) for change in _count_changes(crowd, foes, room)]


def _name(group: Group) -> str:
    return group[0].name if len(group) == 1 else f"every {split_number(group[0].name)[0]}"


def _moved(creature: Creature, shift: int, rules: Ruleset) -> Creature:
    return rescaled(creature, min(max(creature.level + shift, 1), 10), creature.power, rules)


def _shifted(encounter: Encounter, foes: Group, shift: int, name: str | None) -> Adjustment:
    """The summoned go with their summoner. Without a name it is every foe, the waiting ones too."""
    rules = encounter.rules
    sheets = [_moved(each.creature, shift, rules) for each in foes]
    edited = tuple((c.id, new) for c, new in zip(foes, sheets, strict=True) if new != c.creature)
    if not edited:
        return Adjustment()
    summoned = {fold(a.summons.wave) for c in foes for a in c.creature.all_abilities if a.summons}
    waves = tuple(
        replace(
            wave,
            combatants=tuple(
                replace(c, creature=_moved(c.creature, shift, rules)) if c.side == "foes" else c
                for c in wave.combatants
            ),
        )
        for wave in encounter.waves
        if name is None or fold(wave.name) in summoned
    )
    levels = {each.level for each in sheets}
    amount = f"by {counted(abs(shift), 'level')}" if len(levels) > 1 else f"to level {min(levels)}"
    text = f"{'Raise' if shift > 0 else 'Lower'} {name or 'every foe'} {amount}"
    return Adjustment(text, edited, waves=waves)


def _partly_shifted(encounter: Encounter, group: Group, count: int) -> Adjustment:
    """Raise `count` of them by a level, or lower that many if it is negative."""
    some = group[: abs(count)]
    name = group[0].name if len(some) == 1 else f"{len(some)} × {split_number(group[0].name)[0]}"
    return _shifted(encounter, some, 1 if count > 0 else -1, name)


def _by_level(encounter: Encounter, foes: Group, name: str | None) -> list[Adjustment]:
    levels = [each.creature.level for each in foes]
    return [
        _shifted(encounter, foes, shift, name) for shift in range(1 - max(levels), 11 - min(levels))
    ]


def _by_power(rules: Ruleset, group: Group) -> list[Adjustment]:
    def made(power: Power) -> Adjustment:
        if power == group[0].creature.power:
            return Adjustment()
        edited = tuple((c.id, rescaled(c.creature, c.creature.level, power, rules)) for c in group)
        noun = "standard foe" if power == "standard" else power_in_words(power)
        return Adjustment(f"Make {_name(group)} a {noun}", edited)

    return [made(power) for power in _POWERS]


def _count_changes(group: Group, foes: Group, room: int) -> range:
    """Some foe always remains."""
    return range(-min(len(group), len(foes) - 1), min(max(12, 2 * len(group)), room) + 1)


def _recounted(group: Group, change: int, sheet: Creature | None = None) -> Adjustment:
    name = split_number(group[0].name)[0]
    if change > 0:
        return Adjustment(f"Add {change} × {name}", added=(sheet or group[0].creature,) * change)
    if change == 0:
        return Adjustment()
    text = f"Remove {group[-1].name}" if change == -1 else f"Remove {-change} × {name}"
    return Adjustment(text, removed=tuple(each.id for each in group[change:]))


def _both(levels: Adjustment, group: Group, change: int) -> Adjustment:
    if not change:
        return levels
    count = _recounted(group, change, dict(levels.edited).get(group[0].id))
    text = f"{levels.text} and {count.text[0].lower()}{count.text[1:]}"
    return Adjustment(text, levels.edited, count.removed, count.added, levels.waves)
