"""Make a creature from labelled text, whether that was a table's row or a stat block's lines."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.exchange.fields import DERIVED, DROP, FIELDS, KEEP
from tracker.exchange.result import Imported, place_of
from tracker.exchange.values import read_value
from tracker.limits import MAX_CELL
from tracker.model.attack import Attack
from tracker.model.base import find_named
from tracker.model.creature import MAX_ABILITIES, Creature, Defence
from tracker.model.encounter import Combatant
from tracker.model.events import total
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import CHARACTERISTICS, STAT_NAMES, Stats
from tracker.model.validation import validated
from tracker.notation.abilities import ability_texts, read_ability
from tracker.notation.attacks import attack_lines, read_attack
from tracker.notation.parts import read_part
from tracker.notation.quoting import is_blank, read_names, split, tidy, unquoted
from tracker.notation.ratings import read_buff, read_ratings, write_ratings
from tracker.rules.initiative import initiative_terms
from tracker.rules.profile import fresh_profile
from tracker.rules.sheet import assembled
from tracker.storage.library.merging import Names

_FEET = 15
"""From here up, a speed on another game's sheet is how far it walks, and no bonus."""
_LISTS = ("resistances", "weaknesses", "tags")
_RATINGS = ("deflections", "chemical_defences")


class Cell(NamedTuple):
    label: str
    field: str
    text: str


def add_creature(result: Imported, cells: Sequence[Cell], where: str) -> None:
    """Add it to `result`, or say there why not."""
    place = place_of(where, next((cell.text for cell in cells if cell.field == "name"), ""))
    builder = _Builder(result)
    try:
        for cell in cells:
            builder.take(cell)
        result.add(combatant_of(builder.creature()))
    except TrackerError as error:
        result.refuse(place, error)
    else:
        result.warnings += [f"{place}: {warning}" for warning in builder.warnings]


def combatant_of(creature: Creature) -> Combatant:
    return Combatant(creature, side=creature.usual_side)


def named_apart(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    names = Names()
    return tuple(replace(each, name=names.take(each.name)) for each in attacks)


class _Builder:
    def __init__(self, result: Imported) -> None:
        self.result = result
        self.values: dict[str, Any] = {}
        self.lists: dict[str, list[Any]] = {
            field: [] for field in (*_LISTS, *_RATINGS, "buffs", "attacks", "abilities", "parts")
        }
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.ability_sources: list[str] = []

    def take(self, cell: Cell) -> None:
        if len(cell.text) > MAX_CELL:
            raise TrackerError(f"{cell.label} has more than {MAX_CELL:,} characters.")
        text = tidy(cell.text)
        if not text or (is_blank(text) and cell.field not in ("name", "notes")):
            return
        if cell.field in (DROP, DERIVED):
            self.result.record(cell.label, "dropped", "worked out again" * (cell.field == DERIVED))
        elif cell.field == KEEP or cell.field in self.values:
            self._keep(cell.label, cell.text.strip())
        elif cell.field == "notes":
            self.notes.append(unquoted(cell.text.replace("\xa0", " ")))
            self.result.record(cell.label, "mapped", FIELDS["notes"])
        elif cell.field in self.lists:
            self._take_items(cell)
        else:
            try:
                values, is_whole = read_value(cell.field, text)
            except TrackerError as error:
                raise TrackerError(f"{cell.label}: {error}") from None
            self.values = values | self.values
            if values:
                self.result.record(cell.label, "mapped", FIELDS[cell.field])
            if not is_whole:
                self._keep(cell.label, text)

    def creature(self) -> Creature:
        values, lists = self.values, self.lists
        if "name" not in values:
            raise TrackerError("It has no name.")
        abilities = self._allowed_abilities()
        if "kind" not in values and self._kind() == "fixed" and values.get("speed", 0) >= _FEET:
            self._keep("Speed", str(values.pop("speed")), "Its speed looks like a distance.")
        plain = {field: values[field] for field in Creature.__struct_fields__ if field in values}
        plain |= {field: tuple(lists[field]) for field in (*_LISTS, "buffs", "parts")}
        creature = validated(
            Creature(
                **plain,
                stats=Stats(**{name: values[name] for name in STAT_NAMES if name in values}),
                defence=Defence(
                    **{"kind": self._kind()}
                    | {f: values[f] for f in Defence.__struct_fields__ if f in values}
                ),
                deflections=dict(lists["deflections"]),
                chemical_defences=dict(lists["chemical_defences"]),
                attacks=named_apart(lists["attacks"]),
                abilities=tuple(abilities),
                notes="\n".join(self.notes),
            )
        )
        if "kind" not in values:
            self._check_guesses(creature)
        if "initiative" in values and "initiative_bonus" not in values:
            # People write the whole bonus; the sheet holds what is added to the stat.
            own = total(initiative_terms(fresh_profile(creature, USUAL_RULES)))
            creature = validated(replace(creature, initiative_bonus=values["initiative"] - own))
        return creature

    def _kind(self) -> Any:
        given = self.values.get
        if given("base_hp"):
            return "levelled"
        if given("health") and (given("armour") or given("speed") or not given("physical")):
            return "dc"
        if given("physical") or (given("max_hp") and not given("armour")):
            return "fixed"
        return "dc"

    def _check_guesses(self, creature: Creature) -> None:
        if not (creature.max_hp or creature.defence.base_hp or assembled(creature).stats.health):
            self.warnings.append("It has no health, base HP or HP, so it has 1 HP.")
        if sum(self.values.get(name, 0) >= 8 for name in CHARACTERISTICS) >= 4:
            self.warnings.append("Its stats look like scores, but were read as modifiers.")

    def _keep(self, label: str, text: str, why: str = "") -> None:
        self.notes.append(f"{label}: {text}" if label else text)
        self.result.record(label or "Text without a label", "kept in notes")
        if why:
            self.warnings.append(f"{why} It is kept in the notes.")

    def _take_items(self, cell: Cell) -> None:
        cut, read = _READERS[cell.field]
        for text in cut(cell.text):
            try:
                items, is_whole = read(text)
                if cell.field in _RATINGS:  # One that is listed twice is refused.
                    read_ratings(", ".join([*write_ratings(dict(self.lists[cell.field])), text]))
            except TrackerError as error:
                self._keep(cell.label, text, f"{cell.label}, “{tidy(text)[:40]}”: {error}")
                continue
            self.lists[cell.field] += items
            self.result.record(cell.label, "mapped", FIELDS[cell.field])
            if cell.field == "abilities":
                self.ability_sources.append(text)
            if not is_whole:
                self._keep(cell.label, text)

    def _allowed_abilities(self) -> list[Any]:
        allowed: list[Any] = []
        for ability, text in zip(self.lists["abilities"], self.ability_sources, strict=True):
            if find_named(allowed, ability.name):
                self._keep("Ability", text, f"A second ability is called {ability.name}.")
            elif len(allowed) == MAX_ABILITIES and not self.values.get("player"):
                why = f"A creature has at most four abilities, so {ability.name} is not one."
                self._keep("Ability", text, why)
            else:
                allowed.append(ability)
        return allowed


def _attack(text: str) -> tuple[list[Any], bool]:
    attack, is_whole = read_attack(re.sub("^[-•*] ", "", text))
    return [attack], is_whole


def _part(text: str) -> tuple[list[Any], bool]:
    if (found := read_part(text)) is None:
        raise TrackerError("Write a body part like Shell: armour 2, health 1.")
    return [validated(found[0])], not found[1]


def _part_lines(text: str) -> list[str]:
    return split(text, "\n|;(?=[^;:]*:)")


def _abilities(text: str) -> list[str]:
    return ["\n".join(lines) for lines in ability_texts(text)]


_READERS: dict[str, tuple[Callable[[str], list[str]], Callable[[str], tuple[list[Any], bool]]]] = {
    **dict.fromkeys(_LISTS, (split, lambda text: (list(read_names(text)), True))),
    **dict.fromkeys(_RATINGS, (split, lambda text: (list(read_ratings(text).items()), True))),
    "buffs": (split, lambda text: ([read_buff(text)], True)),
    "attacks": (attack_lines, _attack),
    "abilities": (_abilities, lambda text: ([read_ability(text.split("\n"))], True)),
    "parts": (_part_lines, _part),
}
