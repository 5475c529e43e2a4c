"""A creature as a stat block. The text form imports again with nothing lost."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.exchange.escaping import bbcode_text, html_text, markdown_text
from tracker.exchange.fields import FIELDS, written_fields
from tracker.model.ability import Ability
from tracker.model.attack import Attack, CustomAttack
from tracker.model.creature import Creature
from tracker.model.events import total
from tracker.model.options import Options
from tracker.model.stats import CHARACTERISTICS, STAT_NAMES
from tracker.notation.abilities import ability_details, ability_heading, write_ability
from tracker.notation.attacks import write_attack
from tracker.notation.parts import write_part
from tracker.notation.quoting import in_quotes, quoted, readable
from tracker.notation.ratings import write_stats
from tracker.rules.defence import defence_name, defence_terms
from tracker.rules.initiative import initiative_terms
from tracker.rules.offence import best_terms
from tracker.rules.profile import Profile, fresh_profile
from tracker.rules.sheet import damage_dice
from tracker.text.labels import power_in_words
from tracker.text.sheet_lines import ability_line

Format = Literal["text", "markdown", "bbcode", "html"]
USUAL_RULES = Options()
_LISTS = ("deflections", "chemical_defences", "resistances", "weaknesses", "buffs", "tags")
_SECTIONS = ("attacks", "abilities", "parts", "notes")


class _Line(NamedTuple):
    label: str
    text: str
    prefix: str = ""


def stat_block(creature: Creature, format: Format = "text", rules: Options = USUAL_RULES) -> str:
    """The HTML is for a QTextDocument, and takes its colours from where it is shown."""
    profile = fresh_profile(creature, rules)
    if format == "html":
        return _as_html(profile)
    lines = _lines(profile)
    if format == "text":
        rows = (f"{p}{label}{': ' * bool(label)}{text}".rstrip() for label, text, p in lines)
        return "\n".join(rows) + "\n"
    escape, bold = (markdown_text, "**{}**") if format == "markdown" else (bbcode_text, "[b]{}[/b]")
    shown = [("### " if format == "markdown" else "") + bold.format(escape(creature.name))]
    for label, text, prefix in lines[1:]:
        lead = f"{bold.format(label + ':')} " if label else prefix.replace("| ", "")
        shown.append((lead + escape(readable(text))).rstrip())
    if format == "bbcode":
        return "\n".join(shown) + "\n"
    # A label after a list needs a blank line, or it would join the last item.
    return re.sub(r"(?m)^((?:- |  ).*\n)(?=\*\*)", r"\1\n", "  \n".join(shown)) + "\n"


def stat_blocks(
    creatures: Iterable[Creature], format: Format = "text", rules: Options = USUAL_RULES
) -> str:
    return "\n".join(stat_block(creature, format, rules) for creature in creatures)


def written_defence(profile: Profile) -> str:
    physical, magical = total(defence_terms(profile)), total(defence_terms(profile, "magical"))
    return f"{defence_name(profile)} {physical}" + f" (magical {magical})" * (magical != physical)


def attack_bonus(profile: Profile, attack: Attack) -> int:
    return total(best_terms(profile, attack))


def attack_numbers(profile: Profile, attack: Attack) -> str:
    dice = damage_dice(profile.sheet, attack)
    return f"{attack_bonus(profile, attack):+} to hit, {dice or 'margin'} damage"


def _vitals(profile: Profile) -> list[str]:
    initiative = total(initiative_terms(profile))
    return [f"HP {profile.max_hp}", written_defence(profile), f"initiative {initiative:+}"]


def _stat_groups(creature: Creature) -> list[list[tuple[str, str]]]:
    stats = {name: getattr(creature.stats, name) for name in STAT_NAMES}
    six = [(name[:3].upper(), f"{stats[name]:+}") for name in CHARACTERISTICS]
    three = [(name.title(), str(stats[name])) for name in STAT_NAMES[6:]]
    return [group for group in (six, three) if any(int(value) for _, value in group)]


def _attack_line(profile: Profile, attack: Attack) -> str:
    armed = next(each for each in profile.sheet.attacks if each.name == attack.name)
    numbers = "" if isinstance(attack, CustomAttack) else f" [{attack_numbers(profile, armed)}]"
    return write_attack(attack) + numbers


def _lines(profile: Profile) -> list[_Line]:
    creature, sheet = profile.combatant.creature, profile.sheet
    fields = {field: str(value) for field, value in written_fields(creature).items()}
    if re.search(":|STR", creature.name):
        fields["name"] = in_quotes(creature.name)
    lines = [_Line("Name", fields.pop("name")), _Line("In play", ", ".join(_vitals(profile)))]
    if creature.parts:
        grown = sheet.attacks[len(creature.attacks) :]
        weapons = [f"{quoted(each.name)} {attack_numbers(profile, each)}" for each in grown]
        totals = filter(None, [", ".join(write_stats(sheet.stats)), *weapons])
        lines.append(_Line("With parts", "; ".join(totals)))
    for field, label in FIELDS.items():
        if field == STAT_NAMES[0]:
            lines += [_Line("", "  ".join(map(" ".join, g))) for g in _stat_groups(creature)]
        elif field in fields and field not in (*STAT_NAMES, *_SECTIONS):
            lines.append(_Line(label, fields[field]))
    sections = {
        "attacks": [_Line("", _attack_line(profile, each), "- ") for each in creature.attacks],
        "abilities": [
            _Line("", text, "  " if index else "- ")
            for ability in creature.abilities
            for index, text in enumerate(write_ability(ability))
        ],
        "parts": [_Line("", write_part(part), "- ") for part in creature.parts],
        "notes": [_Line("", text, "| ") for text in fields.get("notes", "").splitlines()],
    }
    for field, items in sections.items():
        lines += [_Line(FIELDS[field], ""), *items] if items else []
    return lines


def _as_html(profile: Profile) -> str:
    """With body parts added in, since that is what the GM plays with."""
    sheet, parts = profile.sheet, profile.combatant.creature.parts
    fields = written_fields(sheet)
    kind = "player character" if sheet.player else power_in_words(sheet.power)
    about = [f"Level {sheet.level} {kind}", sheet.size]
    rows = [
        f'<p style="margin:0;font-size:x-large;font-weight:600">{html_text(sheet.name)}</p>',
        _paragraph(f"<i>{', '.join(filter(None, about))}</i>"),
        _paragraph(" · ".join(f"<b>{each[0].upper()}{each[1:]}</b>" for each in _vitals(profile))),
    ]
    for group in _stat_groups(sheet):
        cells = (f"<b>{name}</b>&nbsp;{value.replace('-', '−')}" for name, value in group)
        rows.append(_paragraph("&nbsp;&nbsp; ".join(cells)))
    rows += [_item(FIELDS[f], readable(str(fields[f]))) for f in _LISTS if f in fields]
    sections = {
        "Attacks": [_attack_item(profile, each) for each in sheet.attacks],
        "Abilities": [
            _item(each.name, f"({readable(ability_heading(each))}) {each.description}", "")
            + _as_it_plays(profile, each)
            + "".join(
                _paragraph(html_text(readable(line)), 14)
                for line in ability_details(each)
                if not line.endswith(": none")
            )
            for each in sheet.abilities
        ],
        "Body parts, counted above": [
            _item(part.name, readable(write_part(part)[len(quoted(part.name)) + 2 :]))
            for part in parts
        ],
        "Notes": [_paragraph(html_text(sheet.notes))] if sheet.notes else [],
    }
    for title, items in sections.items():
        heading = f'<p style="margin:7px 0 0 0;font-size:small"><b>{title.upper()}</b></p>'
        rows += [heading, *items] if items else []
    return "\n".join(rows)


def _as_it_plays(profile: Profile, ability: Ability) -> str:
    """Its bonus and dice at this level, which the written form leaves to the reader."""
    if ability.test == "none" and not ability.damage_steps:
        return ""
    line = f"At level {profile.sheet.level}: {ability_line(profile, ability)}"
    return _paragraph(f"<b>{html_text(line)}</b>", 14)


def _attack_item(profile: Profile, attack: Attack) -> str:
    notation = readable(write_attack(attack)[len(quoted(attack.name)) :].strip())
    numbers = "" if isinstance(attack, CustomAttack) else f" [{attack_numbers(profile, attack)}]"
    return _item(attack.name, notation + numbers, "")


def _item(name: str, text: str, colon: str = ":") -> str:
    return _paragraph(f"<b>{html_text(name)}{colon}</b> {html_text(text)}")


def _paragraph(html: str, indent: int = 0) -> str:
    return f'<p style="margin:2px 0 0 {indent}px">{html}</p>'
