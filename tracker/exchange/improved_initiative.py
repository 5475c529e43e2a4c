"""Improved Initiative's JSON. Its creatures become fixed sheets with custom attacks."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.exchange.builder import combatant_of, named_apart
from tracker.exchange.result import Imported, place_of
from tracker.limits import MAX_NAME, MAX_NESTING, MAX_TEXT
from tracker.model.attack import Attack
from tracker.model.creature import Creature, Defence
from tracker.model.encounter import Combatant
from tracker.model.stats import CHARACTERISTICS, Stats
from tracker.model.validation import validated
from tracker.notation.prose import attack_in
from tracker.notation.quoting import read_names, tidy
from tracker.notation.spellings import as_integer, as_text, as_truth, spelt
from tracker.storage.lenient.parsing import parse_json
from tracker.workers import reported

_BOOKKEEPING = ("id", "version", "path", "imageurl", "lastupdatems", "persistentcharacterid")
_COLLECTIONS = ("creatures", "playercharacters", "persistentcharacters", "savedencounters")
_ACTIONS = ("actions", "bonusactions", "reactions", "legendaryactions", "mythicactions")
Fields = dict[str, tuple[str, Any]]
"""By spelling: each key as it was written, and its value."""


def read_improved_initiative(document: Any, name: str) -> Imported:
    """`name` is for a stat block that has none."""
    result = Imported()
    result.advice = "The JSON is not an encounter, a pack or an Improved Initiative export."
    for where, holder, encounter in reported(list(_holders(document, result))):
        fields = _fields(holder)
        block = _fields(_take(fields, "statblock")) if "statblock" in fields else fields
        state = {} if block is fields else fields
        called = _take(state, "alias") or _take(block, "name") or _take(state, "name")
        place = place_of(where, str(called or ""))
        try:
            if not _is_block(block) and not (called and block):
                raise TrackerError("It is not a stat block.")
            creature = _creature(tidy(as_text(called or name)), block, result, place)
            result.add(_combatant(creature, state, result), encounter)
        except TrackerError as error:
            result.refuse(place, error)
            continue
        if not called:
            result.warnings.append(f"{where} has no name, so it is called “{name}”.")
    return result


def _fields(value: Any) -> Fields:
    items = value.items() if isinstance(value, dict) else ()
    return {spelt(key): (str(key), each) for key, each in items if each not in (None, "", [], {})}


def _take(fields: Fields, key: str) -> Any:
    return fields.pop(key, ("", None))[1]


def _is_block(fields: Fields) -> bool:
    return any(key in fields for key in ("hp", "ac", "abilities", "actions", "statblock"))


def _holders(document: Any, result: Imported) -> Iterator[tuple[str, Any, str]]:
    """Each stat block, or what wraps one, with its place and its saved encounter."""
    if isinstance(document, list):
        if any(_is_block(_fields(each)) for each in document):
            yield from ((f"Entry {n}", each, "") for n, each in enumerate(document, 1))
    elif _is_block(_fields(document)) or "combatants" in _fields(document):
        yield from _within("The stat block", document)
    elif isinstance(document, dict):
        for key, value in document.items():
            collection, _, id = str(key).removeprefix("ImprovedInitiative.").partition(".")
            if spelt(collection) not in _COLLECTIONS:
                result.record(collection, "dropped")
            elif id:
                try:
                    inner = parse_json(value.encode())[0] if isinstance(value, str) else value
                except TrackerError as error:
                    result.refuse(str(key)[:80], error)
                else:
                    yield from _within(str(key)[:80], inner)


def _within(where: str, value: Any) -> Iterator[tuple[str, Any, str]]:
    fields = _fields(value)
    combatants = _take(fields, "combatants")
    if isinstance(combatants, list):
        encounter = tidy(str(_take(fields, "name") or where))[:80]
        for number, each in enumerate(combatants, 1):
            yield f"{encounter}, combatant {number}", each, encounter
    elif not where.removeprefix("ImprovedInitiative.").startswith("SavedEncounters"):
        yield where, value, ""


def _number(label: str, value: Any) -> int:
    try:
        return as_integer(value)
    except TrackerError as error:
        raise TrackerError(f"{label}: {error}") from None


def _creature(name: str, block: Fields, result: Imported, place: str) -> Creature:
    sheet: dict[str, Any] = {}
    attacks: list[Attack] = []
    notes = []
    result.record("Name", "mapped", "Name")
    for key, (label, value) in block.items():
        into, rest = "", None
        if key in ("hp", "ac"):
            inner = _fields(value) if isinstance(value, dict) else {"value": ("", value)}
            if "value" in inner:
                sheet[key], into = _number(label, _take(inner, "value")), key.upper()
            rest = _take(inner, "notes")
        elif key == "abilities" and isinstance(value, dict):
            scores = {k: _number(*v) for k, v in _fields(value).items() if k in CHARACTERISTICS}
            sheet["stats"] = Stats(**{stat: (score - 10) // 2 for stat, score in scores.items()})
            into = "Stats, as modifiers"
        elif key == "initiativemodifier":
            sheet["initiative_bonus"], into = _number(label, value), "Extra initiative"
        elif key == "player":
            sheet["player"], into = spelt(value) in ("player", "true", "yes", "1"), "Player"
        elif key in ("damageresistances", "damagevulnerabilities"):
            field = "resistances" if key == "damageresistances" else "weaknesses"
            sheet[field], into = read_names(_written(value)), field.title()
        elif key in _BOOKKEEPING:
            result.record(label, "dropped")
        elif key != "name" or tidy(str(value)) != name:
            rest = value
            found = list(_attacks(value)) if key in _ACTIONS else []
            attacks, into = attacks + found, "Attacks" if found else ""
        if into:
            result.record(label, "mapped", into)
        if text := _written(rest):
            notes.append(f"{label}:" + ("\n" if "\n" in text or key in _ACTIONS else " ") + text)
            result.record(label, "kept in notes")
    hp, note = sheet.pop("hp", 0), "\n".join(notes)
    if hp < 1:
        result.warnings.append(f"{place}: It has no HP, so it has 1.")
    if len(note) > MAX_TEXT:
        result.warnings.append(f"{place}: Its notes were cut to {MAX_TEXT:,} characters.")
    sheet["defence"] = Defence("fixed", physical=sheet.pop("ac", 10))
    sheet |= {"max_hp": max(hp, 1), "attacks": named_apart(attacks), "notes": note[:MAX_TEXT]}
    return validated(Creature(name, **sheet))


def _attacks(actions: Any) -> Iterator[Attack]:
    for action in map(_fields, actions if isinstance(actions, list) else ()):
        name = tidy(_written(_take(action, "name"))).rstrip(".")[: MAX_NAME - 20] or "Attack"
        if attack := attack_in(name, _written(_take(action, "content"))):
            yield attack


def _written(value: Any, depth: int = 0) -> str:
    if depth > MAX_NESTING:
        raise TrackerError(f"It nests lists and objects more than {MAX_NESTING} deep.")
    if isinstance(value, list):
        separator = "\n" if any(isinstance(each, dict) for each in value) else ", "
        return separator.join(filter(None, (_written(each, depth + 1) for each in value)))
    if isinstance(value, dict):
        fields = _fields(value)
        name = _written(_take(fields, "name"), depth + 1)
        rest = _written([each for _, (_, each) in sorted(fields.items())], depth + 1)
        return ": ".join(filter(None, (name, rest)))
    return "" if value is None else str(value).strip()


def _combatant(creature: Creature, state: Fields, result: Imported) -> Combatant:
    changes: dict[str, Any] = {}
    numbers = {"currenthp": "hp", "temporaryhp": "temp_hp", "initiative": "initiative"}
    for key, (label, value) in state.items():
        if key in numbers:
            number = _number(label, value)
            changes[numbers[key]] = number if key == "initiative" else max(0, number)
        elif key == "hidden":
            changes[key] = as_truth(value)
        elif key == "notes":
            changes[key] = _written(value)
        else:
            if key != "name":
                result.record(label, "dropped")
            continue
        result.record(label, "mapped", "The combatant, in an encounter")
    return validated(replace(combatant_of(creature), **changes))
