"""Turn a stat block's named paragraphs into attacks, routines and abilities."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.limits import MAX_ITEMS, MAX_NAME, MAX_TEXT
from tracker.model.ability import Ability
from tracker.model.attack import Cost, CustomAttack, Routine
from tracker.model.creature import Counter
from tracker.notation.d20.attacks import attacks_in
from tracker.notation.d20.damage import rule_text
from tracker.notation.d20.routines import routines_in
from tracker.notation.d20.saves import save_in
from tracker.notation.quoting import shadow, tidy
from tracker.storage.library.merging import Names

Section = Literal["trait", "action", "bonus action", "reaction", "legendary", "lair"]
_PLAYING_ORDER = ("action", "bonus action", "reaction", "legendary", "lair", "trait")
"""What is used each turn comes first, so that a long stat block needs no scrolling for it."""
LEGENDARY = "Legendary actions"
_USUAL_LEGENDARY = 3
_LIMIT = re.compile(
    r" ?\((?:recharge ?(?P<recharge>[1-6])(?: ?- ?6)?|(?P<rest>recharges? after)"
    r"|(?P<uses>[1-9]\d?) ?/ ?day|costs? (?P<cost>[1-9]) actions?)(?P<more>[^()]*)\)",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    section: Section
    name: str
    """Empty for the words that introduce a section."""
    text: str


class Moves:
    def __init__(self, entries: Sequence[Entry]) -> None:
        if len(entries) > MAX_ITEMS or any(len(each.text) > MAX_TEXT for each in entries):
            raise TrackerError(
                f"It has more than {MAX_ITEMS} traits and actions, or an endless one."
            )
        self.attacks: list[CustomAttack] = []
        self.abilities: list[Ability] = []
        self.routines: list[Routine] = []
        self.counters: list[Counter] = []
        self.notes: list[str] = []
        self.only_text: list[str] = []
        self.partly_text: list[str] = []
        self._attack_names, self._ability_names = Names(), Names()
        named = list(_with_options([each for each in entries if each.name]))
        self.notes += [each.text for each in entries if not each.name]
        multiattacks = [each for each in named if re.match("(?i)multi-? ?attack", each.name)]
        for entry in sorted(named, key=lambda each: _PLAYING_ORDER.index(each.section)):
            if entry not in multiattacks:
                self._take(entry)
        self._take_routines(multiattacks)
        if any(each.section == "legendary" for each in named):
            intro = " ".join(e.text for e in entries if e.section == "legendary" and not e.name)
            stated = re.search(r"(?i)(?:uses ?: ?|can take |^)([1-9])\b", intro)
            count = int(stated[1]) if stated else _USUAL_LEGENDARY
            self.counters.append(Counter(LEGENDARY, count, count, refills=True))

    def _take(self, entry: Entry) -> None:
        name, limits, is_whole = _limits(entry)
        text, ability = entry.text, None
        is_used = entry.section != "trait" or bool(limits)
        if is_used and (read := attacks_in(name, text)):
            attacks = [replace(e, name=self._attack_names.take(e.name)) for e in read.attacks]
            self.attacks += attacks
            if limits:
                ability = Ability(name, text, adds_to=attacks[0].name)
            elif not read.is_whole:
                self.notes.append(f"{entry.name}: {text}")
            if rider := save_in(f"{name} (save)", read.rider):
                self._add(replace(rider[0], description=f"After a hit with {name}.", action="F"))
            is_whole &= read.is_whole
        elif saved := save_in(name, text):
            ability, is_whole = saved[0], is_whole and saved[1]
            if not is_used:  # A trait's save is set off by something, and costs no action.
                ability, is_whole = replace(ability, action="F"), False
        elif entry.section == "legendary" and (attack := self._one_attack(text)):
            ability = Ability(name, text, adds_to=attack)
            is_whole &= not re.search(r"\b(?:and|or|if)\b|\. ", text)
        else:
            self._add(Ability(name, text, "active" if is_used else "passive"), entry, limits)
            self.only_text.append(entry.name)
            return
        if ability:
            self._add(ability, entry, limits)
        if not is_whole:
            self.partly_text.append(entry.name)

    def _one_attack(self, text: str) -> str:
        if not re.search(r"(?i)\bmakes (?:one|an?) [^.]{0,60}attack", text):
            return ""
        ways = routines_in(text, self.attacks)[0]
        return ways[0][0] if ways and len(ways[0]) == 1 else ""

    def _add(
        self, ability: Ability, entry: Entry | None = None, limits: dict[str, Any] | None = None
    ) -> None:
        if entry and entry.section != "action" and ability.mode == "active":
            ability = replace(ability, action="F")
        if (limit := _LIMIT.search(shadow(ability.name))) and limit.start() and limits:
            # A limit that says more than its fields hold opens the text, and the name stays short.
            words = ability.name[limit.start() : limit.end()].strip(" ()")
            ability = replace(
                ability,
                name=ability.name[: limit.start()] + ability.name[limit.end() :],
                description=f"{words}. {ability.description}",
            )
        if entry and entry.section in ("bonus action", "reaction", "lair"):
            lead = entry.section.replace("lair", "lair action").capitalize()
            ability = replace(ability, description=f"{lead}. {ability.description}")
        name = self._ability_names.take(ability.name)
        self.abilities.append(replace(ability, name=name, **limits or {}))

    def _take_routines(self, entries: list[Entry]) -> None:
        names = Names()
        usable = [each.name for each in self.abilities if each.save and each.action == "A"]
        for entry in entries:
            ways, is_whole = routines_in(entry.text, self.attacks, usable)
            self.routines += [Routine(names.take(entry.name), steps) for steps in ways]
            if not (ways and is_whole):
                self.notes.insert(0, f"{entry.name}: {entry.text}")
                (self.partly_text if ways else self.only_text).append(entry.name)


def _limits(entry: Entry) -> tuple[str, dict[str, Any], bool]:
    """The name without its recharge, uses or cost; those as fields; and whether that is all."""
    name, fields = entry.name, dict[str, Any]()
    found = _LIMIT.search(shadow(name))
    if entry.section == "legendary":
        fields = {"after_turn": True, "cost": Cost(LEGENDARY, int((found and found["cost"]) or 1))}
    if found is None:
        return name, fields, True
    if found["recharge"]:
        fields["recharge"] = int(found["recharge"])
    elif not found["cost"]:
        fields["uses"] = int(found["uses"] or 1)
    if found["more"] and not found["rest"]:
        return name, fields, False
    return name[: found.start()] + name[found.end() :] or name, fields, True


def _with_options(entries: list[Entry]) -> Iterator[Entry]:
    """Each of "the following breath weapons" stands alone, with the recharge that they share."""
    shared = ""
    for section, name, text in entries:
        name = tidy(name).rstrip(".: ")[: MAX_NAME - 40] or "Action"
        limit = _LIMIT.search(shadow(name))
        if shared and name.lower().endswith("breath") and not limit:
            yield Entry(section, name + shared, text)
            continue
        shared = ""
        if not (limit and "following breath" in rule_text(text[:200])):
            yield Entry(section, name, text)
            continue
        shared = name[limit.start() : limit.end()]
        options = re.split(r"(?:^|(?<=[.:])\s+)[*_]*((?:[A-Z]\w+ ){1,2}Breath)[*_]*\.[*_]*\s", text)
        yield Entry("trait", name.replace(shared, ""), f"{options[0]} They share one recharge.")
        for option, words in zip(options[1::2], options[2::2], strict=True):
            yield Entry(section, option + shared, words.strip())
