"""Say what making a typed encounter consistent changed, other than filling in what it left out."""

from collections.abc import Iterator

from tracker.model.base import fold
from tracker.model.encounter import UNHURT, Combatant, Encounter


def repairs(given: Encounter, sound: Encounter) -> Iterator[str]:
    for before, after in zip(given.combatants, sound.combatants, strict=True):
        if before != after:
            yield from _of_combatant(before, after)
    ids = {each.id for each in sound.combatants}
    for field in ("order", "acted", "unplaced"):
        if missing := sorted(set(getattr(given, field)) - ids):
            yield f"{field}: no combatant has the id {missing[0]}, so it is left out."
    if given.active is not None and sound.active is None:
        yield f"active: {given.active} is not the id of a combatant in a fight that has started."
    for grab in sorted(set(given.grabs) - set(sound.grabs), key=repr):
        yield f"grabs: the hold of id {grab.holder} on id {grab.held} cannot be, so it ends."


def _of_combatant(before: Combatant, after: Combatant) -> Iterator[str]:
    name = after.name
    if before.name != name:
        yield f"Several combatants are called “{before.name}”, so one is now “{name}”."
    if before.id and before.id != after.id:
        yield f"{name}: another combatant has the id {before.id}, so this one has {after.id}."
    if before.hp not in (UNHURT, after.hp):
        yield f"{name}: hp {before.hp} is over the maximum, so it is {after.hp}."
    kept = set(map(fold, after.broken + after.crippled))
    for attack in before.broken + before.crippled:
        if fold(attack) not in kept:
            yield f"{name} has no attack “{attack}”, so it is not marked as broken or crippled."
    for ability in sorted(
        {*before.used, *before.ready_in_round} - {*after.used, *after.ready_in_round}
    ):
        yield f"{name} has no ability “{ability}”, so its uses and cooldown are left out."
    for old, new in zip(before.effects, after.effects, strict=True):
        if old.anchor != new.anchor:
            yield f"{name}: “{old.name}” was tied to nobody's turn, so it is tied to {name}'s."
