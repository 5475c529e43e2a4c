"""The encounter on one page, as HTML for a QTextDocument."""

from tracker.exchange.escaping import html_text
from tracker.exchange.stat_block import attack_bonus, written_defence
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import total
from tracker.rules.initiative import initiative_terms
from tracker.rules.profile import Profile, statuses
from tracker.rules.sheet import damage_dice
from tracker.text.labels import PRESET_NAMES, SIDES, written_ratings
from tracker.text.sheet_lines import ability_line
from tracker.text.sums import counted

_HEADINGS = {
    "Init": 5,
    "Combatant": 19,
    "HP": 7,
    "Defence": 19,
    "Attacks and abilities": 34,
    "Damage taken": 16,
}


def encounter_sheet(encounter: Encounter, length: int) -> str:
    """A text longer than `length` is cut, so that a crowded fight can be made to fit."""
    about = [PRESET_NAMES[encounter.rules.preset], counted(len(encounter.combatants), "combatant")]
    about += [f"round {encounter.round}"] if encounter.round else []
    headings = "".join(
        f'<th align="left" width="{width}%" bgcolor="#e6e6e6">{name}</th>'
        for name, width in _HEADINGS.items()
    )
    rows = "".join(_row(encounter, each, length) for each in encounter.in_order())
    title = _cut(encounter.name or "Encounter", 120)
    return (
        f'<p style="margin:0;font-size:xx-large;font-weight:600">{title}</p>'
        f'<p style="margin:2px 0 6px 0"><i>{" · ".join(about)}</i></p>'
        '<table width="100%" cellpadding="3" border="1" style="border-collapse:collapse;'
        f'border-color:#999;border-style:solid"><tr>{headings}</tr>{rows}</table>'
        + (f"<p>{_cut(encounter.notes, 8 * length)}</p>" if encounter.notes else "")
    )


def _cut(text: str, length: int) -> str:
    """The end stays, since that is where a combatant's number is."""
    return html_text(text if len(text) <= length else f"{text[: length - 5]}…{text[-4:]}")


def _row(encounter: Encounter, combatant: Combatant, length: int) -> str:
    profile = Profile(combatant, encounter.rules, encounter.grabs)
    sheet = profile.sheet
    about = [SIDES[combatant.side], f"level {sheet.level}", *["hidden"] * combatant.hidden]
    about += statuses(combatant, encounter.grabs)
    guards = [
        written_ratings(sheet.deflections),
        written_ratings(sheet.chemical_defences),
        *(f"resists {name}" for name in sheet.resistances),
        *(f"weak to {name}" for name in sheet.weaknesses),
    ]
    means = [
        f"{each.name[:length]} {attack_bonus(profile, each):+} "
        f"({damage_dice(sheet, each) or 'margin'})"
        + " broken" * (each.name in combatant.broken)
        + " crippled" * (each.name in combatant.crippled)
        for each in sheet.attacks
    ]
    means += [f"{each.name[:length]} ({ability_line(profile, each)})" for each in sheet.abilities]
    hp = f"{combatant.hp}/" * (combatant.hp < profile.max_hp) + str(profile.max_hp)
    bonus = total(initiative_terms(profile))
    cells = [
        f"<small>{bonus:+}</small>" if combatant.initiative is None else str(combatant.initiative),
        f"<b>{_cut(sheet.name, length)}</b> <small>{_cut(', '.join(about), length)}</small>",
        f"<b>{hp}</b>",
        f"<b>{written_defence(profile).removeprefix('defence ')}</b> "
        f"<small>{_cut(', '.join(filter(None, guards)), length)}</small>",
        _cut("; ".join(means), 3 * length),
        "",
    ]
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
