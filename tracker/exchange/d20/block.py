"""What every container of fifth-edition creatures holds, and the typed sheet that it becomes."""

import re
from dataclasses import dataclass, field
from typing import Any

from tracker.errors import TrackerError
from tracker.exchange.d20.actions import Entry, Moves, Section
from tracker.exchange.fields import FIELDS
from tracker.exchange.result import Imported, Remarks, combatant_of, place_of
from tracker.exchange.values import size_called
from tracker.limits import MAX_TEXT
from tracker.model.creature import Creature, Defence
from tracker.model.stats import CHARACTERISTICS, Stats, stat_key
from tracker.model.validation import validated
from tracker.notation.d20.susceptibilities import types_in
from tracker.notation.quoting import is_blank, shadow, tidy
from tracker.notation.spellings import shown, spelt

_LABELS = {
    "physical": "ac, armor class",
    "max_hp": "hp, hit points",
    "initiative": "initiative",
    "initiative_bonus": "initiative modifier",
    "saves": "saves, save, saving throws",
    "resistances": "resistances, damage resistances, damage resistance, resist",
    "immunities": "immunities, damage immunities, damage immunity, immune",
    "weaknesses": "vulnerabilities, damage vulnerabilities, damage vulnerability, vulnerable",
    "size": "size",
    **{str(stat): stat for stat in CHARACTERISTICS},
}
_HEADINGS: dict[Section, str] = {
    "trait": "traits, trait, special abilities, special traits, spellcasting",
    "action": "actions, action",
    "bonus action": "bonus actions, bonus",
    "reaction": "reactions, reaction",
    "legendary": "legendary actions, legendary, mythic actions, mythic",
    "lair": "lair actions",
}
LABELS = {word: name for name, words in _LABELS.items() for word in words.split(", ")}
_FIELD_OF = {spelt(word): name for word, name in LABELS.items()}
SECTIONS = {spelt(word): name for name, words in _HEADINGS.items() for word in words.split(", ")}
_SAVE = re.compile(r"([A-Za-z]+)\W{0,3}?([+-]? ?\d{1,3})\b")


@dataclass
class Block:
    name: str
    source: str
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each label as the source has it, and its text."""
    entries: list[Entry] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def add_block(result: Imported, block: Block, where: str) -> None:
    """Add it to `result`, or say there why not."""
    place = place_of(where, block.name)
    try:
        combatant = combatant_of(creature_of(block, result))
        result.add(combatant, place, block.source, block.remarks, is_d20=True)
    except TrackerError as error:
        result.refuse(place, error)


def creature_of(block: Block, result: Imported) -> Creature:
    sheet = _Sheet(block.remarks)
    result.record("Name", "mapped", "Name")
    for label, text in block.lines:
        name, text = _FIELD_OF.get(spelt(label), ""), text.strip()
        if is_blank(text):
            continue
        if name:
            result.record(label, "mapped", FIELDS[name])
        if not (name and sheet.take(name, label, tidy(text))):
            sheet.notes.append(f"{label}: {text}" if label else text)
            result.record(label or "Text without a label", "kept in notes")
    moves = Moves(block.entries)
    if block.entries:
        result.record("Traits and actions", "mapped", "Attacks, routines and abilities")
    block.remarks.kept_as_text(moves.only_text, moves.partly_text)
    return sheet.creature(tidy(block.name), moves)


class _Sheet:
    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self.numbers: dict[str, int] = {}
        self.fields: dict[str, Any] = {"saves": {}, "damage_notes": {}}
        self.notes: list[str] = []

    def take(self, name: str, label: str, text: str) -> bool:
        """Whether the sheet now holds all that the text says."""
        if name == "size":
            self.fields[name] = size_called(text)
            return self.fields[name] is not None
        if name == "saves":
            return self._take_saves(label, text)
        if name in ("resistances", "immunities", "weaknesses"):
            return self._take_types(name, label, text)
        found = re.match(r"([+-]? ?\d{1,3}(?:,\d{3})+|[+-]? ?\d{1,9})(?!d?\d)(.*)", shadow(text))
        if found is None and name in ("physical", "max_hp"):
            raise TrackerError(f"{label}: {shown(text)} is not a whole number.")
        if found is None or name in self.numbers:
            self.remarks.warn(f"{label}: {shown(text)} is kept only as text.", text)
            return False
        self.numbers[name] = int(re.sub("[ ,]", "", found[1]))
        if name in CHARACTERISTICS and found[1][0] not in "+-":  # A modifier has its sign.
            self.numbers[name] = modifier_of(self.numbers[name])
        return not found[2] or name in (*CHARACTERISTICS, "initiative")

    def _take_saves(self, label: str, text: str) -> bool:
        saves = {stat_key(s): int(by.replace(" ", "")) for s, by in _SAVE.findall(shadow(text))}
        known = {stat: by for stat, by in saves.items() if stat in CHARACTERISTICS}
        self.fields["saves"] |= known
        if is_whole := known == saves and not re.search(r"\w", _SAVE.sub("", shadow(text))):
            return is_whole
        self.remarks.warn(f"{label}: part of {shown(text)} is kept only as text.", text)
        return False

    def _take_types(self, name: str, label: str, text: str) -> bool:
        listed = types_in(text)
        self.fields[name] = (*self.fields.get(name, ()), *listed.types)
        notes = {kind: note for kind, note in listed.types.items() if note}
        if listed.conditions:
            self.notes.append(f"Condition immunities: {', '.join(listed.conditions)}")
        if name != "weaknesses":
            self.fields["damage_notes"] |= notes
        unread = [*listed.unread, *(notes.values() if name == "weaknesses" else ())]
        for each in dict.fromkeys(unread):
            self.remarks.warn(f"{label}: {shown(each)} is kept only as text.", each)
        return not unread

    def creature(self, name: str, moves: Moves) -> Creature:
        numbers, warn = self.numbers, self.remarks.warn
        stats = {stat: numbers[stat] for stat in CHARACTERISTICS if stat in numbers}
        if missing := [stat for stat in CHARACTERISTICS if stat not in stats]:
            which = f"score for {', '.join(missing)}" if stats else "ability scores"
            warn(f"It has no {which}, so +0 is used.")
        if numbers.get("max_hp", 0) < 1:
            warn("It has no HP, so it has 1.")
        if "physical" not in numbers:
            warn("It has no AC, so it has 10.")
        bonus = numbers.get("initiative_bonus", 0)
        if "initiative" in numbers:
            bonus = numbers["initiative"] - stats.get("dexterity", 0)
        notes = "\n".join([*moves.notes, *self.notes])
        if len(notes) > MAX_TEXT:
            warn(f"Its notes were cut to {MAX_TEXT:,} characters.")
        saves = self.fields.pop("saves")
        return validated(
            Creature(
                name,
                stats=Stats(**stats),
                defence=Defence("fixed", physical=numbers.get("physical", 10)),
                max_hp=max(1, numbers.get("max_hp", 1)),
                initiative_bonus=bonus,
                saves={stat: by for stat, by in saves.items() if by != stats.get(stat, 0)},
                attacks=tuple(moves.attacks),
                abilities=tuple(moves.abilities),
                routines=tuple(moves.routines),
                counters=tuple(moves.counters),
                notes=notes[:MAX_TEXT],
                **self.fields,
            )
        )
