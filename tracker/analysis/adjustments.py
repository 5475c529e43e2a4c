"""Changes to the foes that make a fight easier or harder."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.analysis.simulation import room_left
from tracker.analysis.simulator.forms import likeness
from tracker.commands import roster
from tracker.commands.draft import Command, together
from tracker.model.creature import Creature, Power
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import Ruleset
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

    def command(self) -> Command:
        """One undo step."""
        steps = [roster.edit_creature(id, creature) for id, creature in self.edited]
        if self.removed:
            steps.append(roster.remove(self.removed))
        if self.added:
            steps.append(roster.add_combatants([Combatant(each) for each in self.added]))
        return together(self.text, *steps)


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
    rules = encounter.rules
    if len(groups) > 1:
        yield _by_level(rules, foes, "every foe")
    for group in groups[:_MOST_GROUPS]:
        yield _by_level(rules, group, _name(group))
        yield [_recounted(group, change) for change in _count_changes(group, foes, room)]
        yield _by_power(rules, group)
    # One level or one foe is often too big a step. Moving only some, or trading, is finer.
    crowd = max(groups, key=len)
    if len(crowd) > 1:
        yield [_partly_shifted(rules, crowd, count) for count in range(1 - len(crowd), len(crowd))]
    for shift in (-1, 1):
        levels = _shifted(rules, foes, shift, "every foe" if len(groups) > 1 else _name(foes))
        if levels.edited:
            yield [_both(levels, crowd, change) for change in _count_changes(crowd, foes, room)]


def _name(group: Group) -> str:
    return group[0].name if len(group) == 1 else f"every {split_number(group[0].name)[0]}"


def _shifted(rules: Ruleset, foes: Group, shift: int, name: str) -> Adjustment:
    levels = [min(max(each.creature.level + shift, 1), 10) for each in foes]
    edited = tuple(
        (each.id, rescaled(each.creature, level, each.creature.power, rules))
        for each, level in zip(foes, levels, strict=True)
        if level != each.creature.level
    )
    if not edited:
        return Adjustment()
    amount = (
        f"to level {levels[0]}" if len(set(levels)) == 1 else f"by {counted(abs(shift), 'level')}"
    )
    return Adjustment(f"{'Raise' if shift > 0 else 'Lower'} {name} {amount}", edited)


def _partly_shifted(rules: Ruleset, group: Group, count: int) -> Adjustment:
    """Raise `count` of them by a level, or lower that many if it is negative."""
    some = group[: abs(count)]
    name = group[0].name if len(some) == 1 else f"{len(some)} × {split_number(group[0].name)[0]}"
    return _shifted(rules, some, 1 if count > 0 else -1, name)


def _by_level(rules: Ruleset, foes: Group, name: str) -> list[Adjustment]:
    levels = [each.creature.level for each in foes]
    return [
        _shifted(rules, foes, shift, name) for shift in range(1 - max(levels), 11 - min(levels))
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
    return Adjustment(text, levels.edited, count.removed, count.added)
