"""The roster: every character, whether in several parties or in none."""

import time
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tracker.commands.roster import edit_creature
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, Encounter
from tracker.model.library import Character, Evolution, Party
from tracker.model.log import Fight
from tracker.model.ruleset import Ruleset
from tracker.model.validation import validated
from tracker.rules.consistency import made_consistent
from tracker.rules.party import between_fights
from tracker.storage.ids import new_id
from tracker.storage.library.parties import all_members, enrolling
from tracker.storage.library.shelf import Patch
from tracker.storage.library.store import Library


def roster(library: Library) -> dict[str, Character]:
    """A party's member is on it even if the roster's file has never had anything to add."""
    held = library.characters.items()
    return {
        id: replace(held[id], state=each) if id in held else Character(id, each)
        for id, each in all_members(library).items()
    }


def enrol(library: Library, combatants: Sequence[Combatant]) -> dict[int, str]:
    """Gives the member id of each combatant that was not on the roster already."""
    known = all_members(library)
    new = {
        each.id: between_fights(replace(each, member=each.member or new_id()))
        for each in combatants
        if each.member not in known
    }
    if not new:
        raise TrackerError(f"{combatants[0].name} is on the roster already.")
    names = ", ".join(each.name for each in new.values())
    library.change(f"Put {names} on the roster", enrolling(library, new.values()))
    return {id: each.member for id, each in new.items()}


def alone(member: Combatant, rules: Ruleset) -> Encounter:
    """A fight of one, in which the usual rules and commands fit a character to its sheet."""
    return made_consistent(Encounter(rules=rules, combatants=(member,)))


def set_owner(library: Library, id: str, owner: str) -> None:
    new = validated(replace(_as_it_is(library, id), owner=" ".join(owner.split())))
    library.change(f"Set who plays {new.name}", (library.characters, lambda _: {id: new}))


def evolve(library: Library, id: str, sheet: Creature, rules: Ruleset) -> None:
    """The same character, with the same wounds, and a line in its history."""
    old = _as_it_is(library, id)
    if sheet == old.state.creature:
        return
    document = Document(Fight(alone(old.state, rules)))
    document.run(edit_creature(document.encounter.combatants[0].id, sheet))
    state = between_fights(document.encounter.combatants[0])
    step = _evolution(old.state.creature, sheet)
    new = replace(old, state=state, evolutions=(*old.evolutions, step))
    _put(library, f"Evolve {old.name}", {id: new})


def retire(library: Library, characters: Sequence[Character]) -> None:
    """Off the roster and out of every party. Fights keep their own copies."""
    name = f"Delete {', '.join(each.name for each in characters)}"
    _put(library, name, dict.fromkeys(each.id for each in characters))


def _as_it_is(library: Library, id: str) -> Character:
    library.refresh()
    if found := roster(library).get(id):
        return found
    raise TrackerError("That character is no longer on the roster.")


def _put(library: Library, name: str, patch: Patch[Character]) -> None:
    def kept(members: Iterable[Combatant]) -> Iterable[Combatant]:
        for each in members:
            if each.member not in patch:
                yield each
            elif new := patch[each.member]:
                yield new.state

    def plan(held: Mapping[str, Party]) -> Patch[Party]:
        return {id: replace(each, members=tuple(kept(each.members))) for id, each in held.items()}

    library.change(name, (library.parties, plan), (library.characters, lambda _: patch))


def _features(sheet: Creature) -> list[str]:
    return [*(each.name for each in sheet.attacks), *(each.name for each in sheet.abilities)]


def _evolution(old: Creature, new: Creature) -> Evolution:
    had, has = _features(old), _features(new)
    return Evolution(
        max(0, int(time.time())),
        old.name if old.name != new.name else "",
        (old.level, new.level) if old.level != new.level else (),
        tuple(name for name in has if name not in had),
        tuple(name for name in had if name not in has),
        old.stats != new.stats,
    )
