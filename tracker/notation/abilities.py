"""Abilities: a heading such as Spit (Active - MA - Magic - 10 m): text, with details beneath."""

import re
from typing import Any

from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.model.ability import Ability, DamageStep
from tracker.model.base import fold
from tracker.model.validation import validated
from tracker.notation.effects import read_effect, write_effect
from tracker.notation.prose import damage_in, healing_in, roll_in
from tracker.notation.quoting import (
    DICE,
    QUOTED,
    cut_before,
    in_quotes,
    is_plain_line,
    parts_of,
    quoted,
    read_dice,
    shadow,
    split,
    tidy,
    unquoted,
    write_dice,
)

DETAIL = (
    r"(level \d{1,2}|uses|cooldown|damage|healing|heals|effect on|effect|passive|range) ?: ?(.*)"
)
_HEADING = r"([^:]{1,6000}?) ?\(([^():]*)\)(?: ?[:.] ?(.*))?"
_RUN_TOGETHER = re.compile(
    r"(?:Level|LEVEL) \d{1,2} ?:|(?:Cooldown|COOLDOWN|Uses|USES) ?:"
    r"|(?:(?<=\d Rounds)|(?<=\d Round))(?= ?[A-Z][^:(]{0,40}\()"
)
_MODES = {"c": "active", "active": "active", "p": "passive", "passive": "passive"} | dict.fromkeys(
    ("active and passive", "both", "a/p", "p/a", "c/p", "p/c"), "both"
)
_ACTIONS = {"a": "A", "m": "M", "ma": "MA", "am": "MA", "f": "F", "free": "F"}
_TESTS = {"magic": "magical", "magical": "magical", "melee": "melee", "ranged": "ranged"}


def ability_heading(ability: Ability) -> str:
    """What stands in brackets after its name."""
    traits = ["Active and passive" if ability.mode == "both" else ability.mode.title()]
    if ability.mode != "passive" or ability.action != "A":
        traits.append(ability.action)
    if ability.test != "none":
        traits.append(ability.test.title().replace("Magical", "Magic"))
    if distance := ability.range:
        traits.append(distance if re.fullmatch(r"\d+ ?[a-z]*\b", distance) else in_quotes(distance))
    return " - ".join(traits)


def ability_details(ability: Ability) -> list[str]:
    """Where the description names dice that the ability lacks, "none" says so."""
    damage = write_dice(ability.damage) if ability.damage else "none"
    healing = write_dice(ability.healing) if ability.healing else "none"
    kind = f" {quoted(ability.damage_type)}" if ability.damage_type else ""
    details = [
        (f"Damage: {damage}{kind}", ability.damage or kind or damage_in(ability.description)[0]),
        *((f"Level {step.level}: {write_dice(step.damage)}", 1) for step in ability.damage_steps),
        (f"Healing: {healing}", ability.healing or healing_in(ability.description)),
        ("Heals: user", ability.heals == "user"),
        (f"Effect: {ability.effect and write_effect(ability.effect)}", ability.effect),
        ("Effect on: user", ability.effect_on == "user"),
        (f"Passive: {ability.passive and write_effect(ability.passive)}", ability.passive),
        (f"Uses: {ability.uses} per combat", ability.uses),
        (f"Cooldown: {ability.cooldown} Round{'s' * (ability.cooldown != 1)}", ability.cooldown),
    ]
    return [line for line, applies in details if applies]


def write_ability(ability: Ability) -> list[str]:
    text = ability.description
    if not is_plain_line(text) or _RUN_TOGETHER.search(text) or re.search(r";.*\)", text):
        text = in_quotes(text)
    heading = f"{quoted(ability.name)} ({ability_heading(ability)})"
    return [f"{heading}: {text}" if text else heading, *ability_details(ability)]


def ability_texts(text: str) -> list[list[str]]:
    """The lines of each ability."""
    if "\n" not in text:
        text = "\n".join(split(text, r";(?=[^;:()]{1,60}\([^()]*\))" if "(" in text else ";"))
    groups: list[list[str]] = []
    for line in filter(None, map(tidy, text.split("\n"))):
        for piece in cut_before(line, _RUN_TOGETHER):
            if groups and not _starts_ability(piece, groups[-1][0]):
                groups[-1].append(piece)
            else:
                groups.append([piece])
    return groups


def _starts_ability(line: str, previous: str) -> bool:
    if parts_of(DETAIL, line):
        return False
    if found := parts_of(_HEADING, line):
        return (
            bool(found[2]) or _traits(found[1]).keys() > {"range"} or len(line) < 60 or '"' in line
        )
    is_bare_name = len(previous) < 40 and not re.search("[:(]", previous)
    return bool(re.match(r"[^:.]{1,60}:", shadow(line))) or (
        is_bare_name and re.fullmatch(r"\w+( \w+)?", line) is not None
    )


def read_ability(lines: list[str]) -> Ability:
    found = parts_of(_HEADING, lines[0]) or parts_of(r"([^:]+)():? ?(.*)", lines[0])
    if found is None:
        raise TrackerError(f"The ability “{lines[0][:60]}” has no name.")
    fields = _traits(found[1])
    prose = [unquoted(found[2])] + [line for line in lines[1:] if not _take(line, fields)]
    description = "\n".join(filter(None, prose))
    opening = re.split(r"\nlevel \d+ ?:", description, flags=re.IGNORECASE)[0]
    if "damage" not in fields:
        fields["damage"], fields["damage_type"] = damage_in(opening)
    fields.setdefault("healing", healing_in(opening))
    if fields["damage"]:
        fields["damage_steps"] = fields.get("damage_steps") or _steps_in(prose[1:])
    return validated(Ability(unquoted(found[0]), description, **fields))


def _steps_in(lines: list[str]) -> tuple[DamageStep, ...]:
    levels = filter(None, (parts_of(r"level (10|[1-9]) ?:(.*)", line) for line in lines))
    rolls = ((int(level), roll_in(text)) for level, text in levels if not healing_in(text))
    return tuple(DamageStep(level, dice) for level, dice in rolls if dice)


def _traits(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {"range": ""}
    for trait in split(text, r" ?- | -|(?<=[^\W\d])-|,"):
        for field, words in (("mode", _MODES), ("action", _ACTIONS), ("test", _TESTS)):
            if fold(trait) in words:
                fields[field] = words[fold(trait)]
                break
        else:
            fields["range"] = ", ".join(filter(None, (fields["range"], unquoted(trait))))
    return fields


def _take(line: str, fields: dict[str, Any]) -> bool:
    """False leaves the line in the description."""
    label, text = parts_of(DETAIL, line) or ("", "")
    field = fold(label).replace(" ", "_")
    dice = parts_of(rf"(none|{QUOTED}|{DICE})(?: (.+))?", text)
    if field in ("uses", "cooldown") and (count := parts_of(r"(\d+)(?: ?(\D*))", text)):
        is_plain = re.fullmatch(r"(rounds?|turns?|(per |/ ?)(combat|fight))?\.?", fold(count[1]))
        if is_plain:
            fields[field] = parse_integer(count[0])
        return bool(is_plain)
    if field in ("heals", "effect_on") and fold(text) in ("user", "targets"):
        fields[field] = fold(text)
    elif field == "range":
        fields[field] = unquoted(text)
    elif field in ("effect", "passive"):
        try:
            fields[field] = read_effect(text)
        except TrackerError:
            return False
    elif dice and (field == "damage" or (field == "healing" and not dice[1])):
        fields[field] = "" if fold(dice[0]) == "none" else read_dice(dice[0])
        if dice[1]:
            fields["damage_type"] = unquoted(dice[1])
    elif dice and field.startswith("level") and not dice[1] and fold(dice[0]) != "none":
        step = DamageStep(int(label.split()[1]), read_dice(dice[0]))
        fields["damage_steps"] = (*fields.get("damage_steps", ()), step)
    else:
        return False
    return True
