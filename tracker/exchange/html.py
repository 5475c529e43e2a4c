"""Stat blocks, and the encounter on one page, as HTML for a QTextDocument."""

from tracker.exchange.escaping import html_text
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import total
from tracker.model.options import Options
from tracker.rules.initiative import initiative_terms
from tracker.rules.profile import Profile, fresh_profile, statuses
from tracker.text.labels import PRESET_NAMES, SIDES
from tracker.text.standing import defence_figure
from tracker.text.stat_block import BlockLine, stat_block
from tracker.text.sums import counted

_HEADINGS = {
    "Init": 5,
    "Combatant": 19,
    "HP": 7,
    "Defence": 19,
    "Attacks and abilities": 34,
    "Damage taken": 16,
}


def stat_block_html(creature: Creature, rules: Options) -> str:
    """It takes its colours from where it is shown."""
    block = stat_block(fresh_profile(creature, rules))
    rows = [
        f"<i>{html_text(block.about)}</i>",
        f"<b>{' · '.join(map(str, block.figures))}</b>",
        *map(_line, block.traits),
    ]
    sections = {title: list(map(_line, lines)) for title, lines in block.sections.items()}
    for title, lines in (
        sections | ({"Notes": [html_text(block.notes)]} if block.notes else {})
    ).items():
        rows += [f"<small><br><b>{title.upper()}</b></small>", *lines]
    heading = f'<p style="margin:0;font-size:x-large;font-weight:600">{html_text(block.name)}</p>'
    return heading + "".join(f'<p style="margin:2px 0 0 0">{row}</p>' for row in rows)


def _line(line: BlockLine) -> str:
    return f"<b>{html_text(line.name)}</b> {html_text(line.numbers)}" + (
        line.text and f"<br><i>{html_text(line.text)}</i>"
    )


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
    sheet, block = profile.sheet, stat_block(profile)
    about = [SIDES[combatant.side], f"level {sheet.level}", *["hidden"] * combatant.hidden]
    about += statuses(combatant, encounter.grabs)
    guards = [f"{each.name} {each.numbers}" for each in block.traits if each.name != "Stats"]
    lines = (*block.sections.get("Attacks", ()), *block.sections.get("Abilities", ()))
    means = [f"{each.name[:length]} ({each.numbers})" for each in lines]
    hp = f"{combatant.hp}/" * (combatant.hp < profile.max_hp) + str(profile.max_hp)
    bonus = total(initiative_terms(profile))
    cells = [
        f"<small>{bonus:+}</small>" if combatant.initiative is None else str(combatant.initiative),
        f"<b>{_cut(sheet.name, length)}</b> <small>{_cut(', '.join(about), length)}</small>",
        f"<b>{hp}</b>",
        f"<b>{defence_figure(profile)}</b> <small>{_cut('; '.join(guards), length)}</small>",
        _cut("; ".join(means), 3 * length),
        "",
    ]
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
