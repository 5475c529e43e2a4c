"""Older versions, brought up to date by type, wherever in whichever file the type stands.

An effect's flat keys need no step: every version reads them (see `lenient/shorthand.py`).
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from tracker.bundled import RESOURCES
from tracker.errors import TrackerError
from tracker.limits import MAX_ITEMS
from tracker.model.base import find_named, fold
from tracker.model.character import Evolution
from tracker.model.effect import Effect
from tracker.model.encounter import Encounter
from tracker.model.events import Attacked, Injury, Term
from tracker.model.posting import LastPost
from tracker.model.ruleset import PRESETS, USUAL_RULES, Ruleset
from tracker.model.settings import Settings
from tracker.notation.spellings import spelt
from tracker.rules.consistency import made_consistent
from tracker.storage.formats.old_logs.events import OldLog
from tracker.storage.formats.old_logs.rewinding import entries_of, with_xp_given
from tracker.storage.lenient.shapes import Record, fields_of, holds, keys_of, shape_of
from tracker.storage.lenient.tolerance import read_as

Steps = Mapping[Any, Callable[[Any], Any]]
"""For each type that changed, what turns its old JSON into the new. Inner types go first."""


def upgraded(value: Any, annotation: Any, steps: Steps) -> Any:
    """What a step cannot make sense of is left for the reader to name."""
    if not holds(annotation, frozenset(steps)):
        return value
    shape = shape_of(annotation)
    if shape.origin is Struct and isinstance(value, dict):
        for kind in shape.arguments:
            config = kind.__struct_config__
            if config.tag is None or spelt(_get(value, config.tag_field)) == config.tag:
                known = fields_of(kind)
                annotation = next((base for base in kind.__mro__ if base in steps), kind)
                value = {
                    key: upgraded(item, field.type, steps)
                    if (field := known.get(spelt(key)))
                    else item
                    for key, item in value.items()
                }
    elif shape.origin is Record and isinstance(value, dict):
        kinds = keys_of(shape.arguments[0])
        value = {k: upgraded(v, kinds[k], steps) if k in kinds else v for k, v in value.items()}
    elif shape.origin is tuple and isinstance(value, list):
        value = [upgraded(item, shape.arguments[0], steps) for item in value]
    elif shape.origin is dict and isinstance(value, dict):
        value = {key: upgraded(item, shape.arguments[1], steps) for key, item in value.items()}
    return steps[annotation](value) if annotation in steps else value


def _get(fields: Any, name: str, remove: bool = False) -> Any:
    for key in fields if isinstance(fields, dict) else ():
        if spelt(key) == spelt(name):
            return fields.pop(key) if remove else fields[key]
    return None


# Version 1 kept a term's words, and looked an injury's name up in this chart.
_INJURIES = {
    "fleshwound": ("flesh wound", "none"),
    "tissueremoved": ("tissue removed", "none"),
    "weapondamaged": ("weapon damaged", "one"),
    "crippling": ("crippling injury", "all"),
}
_LABELS = re.compile(
    r"(?P<key>base|bonus|level|margin|grab|modifier|doubled|critical half|raised to 1|test bonus"
    r"|stated total|initiative bonus|current health|(?:physical|magical) defence)"
    r"|(?P<stat>strength|dexterity|constitution|intelligence|wisdom|charisma|speed|armour|health)"
    r"(?: ×(?P<times>2))?|(?P<injury>tissue removed|weapon damaged)|(?P<dice>-?\d+d[\dd+-]+)"
    r"|(?P<dice_at_maximum>\S+) at its maximum|resists (?P<resists>.+)|weak to (?P<weak_to>.+)"
    r"|(?P<deflection>.+) deflection|(?P<chemical_defence>poison|venom|acid|fire) defence"
)


def _term(old: Any) -> Any:
    label, value = (
        old if isinstance(old, list) and len(old) == 2 else (_get(old, "label"), _get(old, "value"))
    )
    if not isinstance(label, str):
        return old
    match = _LABELS.fullmatch(label)
    found = {key: text for key, text in match.groupdict().items() if text} if match else {}
    times = int(found.pop("times", 1))
    key, name = next(iter(found.items()), ("named", label))
    if key == "key":
        key, name = name.replace(" ", "_"), ""
    return {"key": key, "value": value, "name": name, "times": times}


def _injury(old: Any) -> Any:
    row = _INJURIES.get(spelt(_get(old, "kind")))
    return old | {"name": row[0], "breaks": row[1], "wounds": row[1] == "all"} if row else old


def _attack(old: Any) -> Any:
    against = _get(old, "defence_name", remove=True)
    return old | {"against": str(against).lower()} if against else old


def _log(old: Any) -> Any:
    """Version 1 marked an attack's further targets, and named the effect that followed a hit."""
    if not isinstance(old, list) or not all(isinstance(each, dict) for each in old):
        return old
    first, blow, effect = 0, None, None
    for place, entry in enumerate(old):
        kind, joins = spelt(_get(entry, "kind") or _get(entry, "event")), False
        if kind == "attack":
            joins = _get(entry, "same_action", remove=True) is True and blow is not None
            blow, effect = entry, _get(entry, "effect", remove=True)
            first = first if joins else place
        elif kind == "effectapplied":
            joins, effect = bool(effect) and _get(entry, "subject") == effect, None
        elif kind == "healing" and (cause := _get(entry, "cause")) and _get(entry, "actor"):
            joins = cause == _get(_get(blow, "choice"), "attack")
        if kind != "attack" and not joins and kind != "released":
            blow = effect = None
        entry.setdefault("action", place + 1)
        for each in old[first : place + 1] if joins else ():
            each["action"] = first + 1
    return old


def _rules(old: Any) -> Any:
    """Version 1 counted a player character's stat twice, and knew no critical dodge."""
    if not isinstance(old, dict):
        return old
    twice = {
        "player_defence": {"base": 10, "constitution": 2, "level": 1},
        "player_magical_defence": {"base": 10, "wisdom": 2, "level": 1},
    }
    return {
        "sheets": {"levelled": twice},
        "reaction_criticals": False,
        "borrows_conditions": True,
    } | old


def _with_rules(old: Any, rules: Any) -> Any:
    """For an encounter that leaves its rules out."""
    if (
        isinstance(old, dict)
        and not isinstance(_get(old, "rules"), dict)
        and not _get(old, "rules")
    ):
        _get(old, "rules", remove=True)
        return old | {"rules": rules}
    return old


def _encounter(old: Any) -> Any:
    if (log := _get(old, "log", remove=True)) is not None:
        old = old | {"log": upgraded(log, OldLog, _LOG_OF_VERSION_1)}
    return _with_rules(old, _rules({}))


def _settings(old: Any) -> Any:
    """The GM's own conditions and preset become the ruleset for new fights."""
    if not isinstance(old, dict):
        return old
    preset, own = _get(old, "preset", remove=True), _get(old, "conditions", remove=True)
    rules: dict[str, Any] = {"preset": preset}
    if own:
        own = own if isinstance(own, list) else [own]
        names = {fold(str(_get(each, "name"))) for each in own}
        starters = [each for each in USUAL_RULES.conditions if fold(each.name) not in names]
        rules |= {"name": "My rules", "conditions": [*to_builtins(starters), *own][-MAX_ITEMS:]}
    return old | {"ruleset": rules}


def _flat_unarmed(old: Any) -> Any:
    """Before version 3, Unarmed dealt 1 unless the rules gave another number."""
    if not isinstance(old, dict) or _get(old, "unarmed_damage") not in (None, ""):
        return old
    _get(old, "unarmed_damage", remove=True)
    return old | {"unarmed_damage": 1}


@cache
def _d20_conditions_as_released() -> tuple[Effect, ...]:
    data = (RESOURCES / "rulesets" / "d20-conditions-version-2.json").read_bytes()
    return json.decode(data, type=tuple[Effect, ...])


def _effect(old: Any) -> Any:
    """The d20 conditions gave wrong rolls, and a name alone was no condition."""
    try:
        effect = read_as(old, Effect)[0]
    except TrackerError:
        return old
    if not (effect.modifiers or effect.description):
        return old | {"is_label": True}
    was = find_named(_d20_conditions_as_released(), effect.name)
    now = find_named(PRESETS["d20"].conditions, effect.name)
    if was and now and (was.description, was.modifiers) == (effect.description, effect.modifiers):
        own = {"description": now.description, "modifiers": now.modifiers, "until": now.until}
        return json.decode(json.encode(replace(effect, **own)))
    return old


def _later_rules(old: Any) -> Any:
    """Under d20, grabs and Exhaustion are new."""
    old, preset = _flat_unarmed(old), PRESETS["d20"]
    if spelt(_get(old, "preset")) != "d20":
        return old
    if _get(old, "shows") == ["fixed", "custom"]:
        _get(old, "shows").append("grabs")
    listed = _get(old, "conditions")
    if isinstance(listed, list) and len(listed) < MAX_ITEMS:
        names = [fold(str(_get(each, "name"))) for each in listed]
        for place, each in enumerate(preset.conditions):
            if not (
                find_named(_d20_conditions_as_released(), each.name) or fold(each.name) in names
            ):
                listed.insert(place, json.decode(json.encode(each)))
    return old


class _OldFight(Encounter, frozen=True):
    log: OldLog = ()


def _fight(old: Any) -> Any:
    """The log's entries get their changes, which needs the fight as it stands."""
    old = _with_rules(old, _flat_unarmed({}))
    if _get(old, "began_from", remove=True):
        old = old | {"has_old_copies": True}
    if not _get(old, "log"):
        return old
    own = {key: value for key, value in old.items() if spelt(key) in fields_of(_OldFight)}
    fight = read_as(upgraded(own, _OldFight, {Effect: _effect}), _OldFight)[0]
    state = Encounter(**{name: getattr(fight, name) for name in Encounter.__struct_fields__})
    state = with_xp_given(made_consistent(state), fight.log)
    for typed, each in zip(_get(old, "combatants") or (), state.combatants, strict=False):
        if each.xp_given and isinstance(typed, dict):
            typed["xp_given"] = True
    _get(old, "log", remove=True)
    return old | {"log": list(entries_of(state, fight.log))}


def _last_post(old: Any) -> Any:
    _get(old, "check", remove=True)
    return old


def _evolution(old: Any) -> Any:
    """Version 2 kept what changed as a sentence."""
    words = _get(old, "what", remove=True)
    found: dict[str, Any] = {}
    for each in words.split("; ") if isinstance(words, str) else ():
        verb, _, rest = each.partition(" ")
        if verb == "was":
            found["was_called"] = rest
        elif verb == "level":
            found["levels"] = re.findall("[0-9]+", rest)
        elif verb in ("gained", "lost"):
            found[verb] = rest.split(", ")
        elif verb == "new":
            found["new_stats"] = True
    return old | found if found else old


def _chosen_game(old: Any) -> Any:
    """A GM who had only chosen a game gets its rules as they are now, for new fights."""
    try:
        rules = read_as(_get(old, "ruleset"), Ruleset)[0]
    except TrackerError:
        return old
    if replace(PRESETS[rules.preset], unarmed_damage=1) != rules:
        return old
    _get(old, "ruleset", remove=True)
    return old | {"ruleset": {"preset": rules.preset}}


def _later_settings(old: Any) -> Any:
    """Foes' defence showed unless the GM had said no, and now waits for a yes."""
    _get(old, "players_see_defence", remove=True)
    return _chosen_game(old)


_LOG_OF_VERSION_1: Steps = {Term: _term, Injury: _injury, Attacked: _attack, OldLog: _log}
MIGRATIONS: tuple[Steps, ...] = (
    {**_LOG_OF_VERSION_1, Ruleset: _rules, Encounter: _encounter, Settings: _settings},
    {
        Effect: _effect,
        Ruleset: _later_rules,
        Encounter: _fight,
        LastPost: _last_post,
        Evolution: _evolution,
        Settings: _later_settings,
    },
)
"""From version 1 to 2, and so on. Every format has the same version."""
VERSION = len(MIGRATIONS) + 1


def brought_up_to_date(value: Any, kind: Any, version: int) -> Any:
    for steps in MIGRATIONS[version - 1 :]:
        value = upgraded(value, kind, steps)
    return value
