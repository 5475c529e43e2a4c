"""Stat blocks, and the encounter on one page, as HTML for a QTextDocument."""

from collections.abc import Iterable, Sequence

from msgspec.msgpack import encode
from msgspec.structs import replace

from tracker.exchange.escaping import html_text
from tracker.model.encounter import Combatant, Encounter, Wave
from tracker.model.events import total
from tracker.model.ruleset import Ruleset
from tracker.rules.consistency import fitted_to_sheet, renamed
from tracker.rules.initiative import initiative_terms
from tracker.rules.naming import distinct_names, split_number, unnumbered
from tracker.rules.preparation import title_of
from tracker.rules.profile import Profile, statuses
from tracker.rules.sheet import max_hp
from tracker.text.labels import SIDES, rank_in
from tracker.text.standing import defence_figure
from tracker.text.stat_block import BlockLine, stat_block
from tracker.text.sums import counted
from tracker.text.triggers import BOLT

_MOST_BOXES = 10
_RULED = "border-collapse:collapse;border-color:#999;border-style:solid"
_HEADINGS = {
    "Combatant": 20,
    "Defence": 14,
    "Attacks and abilities": 36,
    "Init": 5,
    "HP": 10,
    "Damage taken": 15,
}


def kind_of(each: Combatant) -> bytes:
    return encode((replace(unnumbered(each.creature), max_hp=None), each.side))


def kinds_among(combatants: Iterable[Combatant]) -> list[list[Combatant]]:
    """Like creatures together, each kind where its first stands."""
    kinds: dict[bytes, list[Combatant]] = {}
    for each in combatants:
        kinds.setdefault(kind_of(each), []).append(each)
    return list(kinds.values())


def waves_of(encounter: Encounter) -> list[tuple[Wave, list[Combatant]]]:
    """Each wave with its members as they will arrive: numbered, and at their full HP."""
    waves = []
    for wave in encounter.waves:
        names = distinct_names([each.name for each in wave.combatants])
        fitted = (fitted_to_sheet(each, encounter.rules) for each in wave.combatants)
        waves.append((wave, list(map(renamed, fitted, names))))
    return waves


def everyone_in(encounter: Encounter) -> list[Combatant]:
    return [*encounter.in_order(), *(each for _, come in waves_of(encounter) for each in come)]


def kinds_on_the_sheet(encounter: Encounter) -> list[tuple[list[Combatant], str]]:
    """Each with when it arrives, if it is in a wave."""
    return [(kind, "") for kind in kinds_among(encounter.in_order())] + [
        (kind, f"arrives in round {wave.round}" if wave.round else "waiting")
        for wave, members in waves_of(encounter)
        for kind in kinds_among(members)
    ]


def _name(kind: Sequence[Combatant]) -> str:
    return kind[0].name if len(kind) == 1 else f"{split_number(kind[0].name)[0]} ×{len(kind)}"


def _boxes(line: BlockLine) -> str:
    left, most = line.uses or (0, 0)
    return f" {left} of {most} uses" if most > _MOST_BOXES else " ☒" * (most - left) + " ☐" * left


def _hp(each: Combatant, rules: Ruleset) -> str:
    most = max_hp(each.creature, rules)
    return (f"{each.hp}/" if each.hp < most else "") + str(most)


def stat_block_html(kind: Sequence[Combatant], rules: Ruleset) -> str:
    """One block for like creatures, with a line for each one's HP. Its portrait is `face:0`."""
    block = stat_block(Profile(kind[0], rules))
    figures = [each for each in block.figures if each.name != "Max HP"]
    rows = [
        f"<b>{' · '.join(map(str, figures))}</b>",
        " · ".join(html_text(str(each)) for each in block.stats),
        *map(_line, block.traits),
    ]
    sections = {title: list(map(_line, lines)) for title, lines in block.sections.items()}
    for title, lines in (
        sections | ({"Notes": [html_text(block.notes)]} if block.notes else {})
    ).items():
        rows += [f"<small><b>{title.upper()}</b></small>", *lines]
    heading = (
        '<table cellspacing="0"><tr><td width="46">'
        '<img src="face:0" width="38" height="38"></td><td>'
        f'<span style="font-size:x-large;font-weight:600">{html_text(_name(kind))}</span><br>'
        f"<i>{html_text(block.about)}</i></td></tr></table>"
    )
    tracks = "".join(
        f'<tr><td width="45%">{html_text(each.name) if len(kind) > 1 else ""} '
        f"<b>HP {_hp(each, rules)}</b></td><td></td></tr>"
        for each in kind
        if not each.creature.event
    )
    text = "".join(f'<p style="margin:3px 0 0 0">{row}</p>' for row in rows if row)
    table = f'<table width="100%" cellpadding="4" style="margin-top:6px;{_RULED}" border="1">'
    return f"{heading}{text}{table}{tracks}</table>"


def _line(line: BlockLine) -> str:
    return (
        f"<b>{html_text(line.name)}</b> {html_text(line.numbers)}{_boxes(line)}"
        + "".join(f"<br>{BOLT} {html_text(each)}" for each in line.triggers)
        + (line.text and f"<br><i>{html_text(line.text)}</i>")
    )


def encounter_sheet(encounter: Encounter, length: int) -> str:
    """A text longer than `length` is cut, so that a crowded fight can be made to fit.

    The nth kind's portrait is `face:n`.
    """
    about = [html_text(encounter.rules.name), counted(len(encounter.combatants), "combatant")]
    about += [f"round {encounter.round}"] if encounter.round else []
    headings = "".join(
        f'<th align="left" width="{width}%" bgcolor="#e6e6e6">{name}</th>'
        for name, width in _HEADINGS.items()
    )
    rows = "".join(
        _rows(encounter, kind, arrival, place, length)
        for place, (kind, arrival) in enumerate(kinds_on_the_sheet(encounter))
    )
    title = _cut(title_of(encounter), 120)
    return (
        f'<p style="margin:0;font-size:xx-large;font-weight:600">{title}</p>'
        f'<p style="margin:2px 0 6px 0"><i>{" · ".join(about)}</i></p>'
        f'<table width="100%" cellpadding="3" border="1" style="{_RULED}">'
        f"<tr>{headings}</tr>{rows}</table>"
        + (f"<p>{_cut(encounter.notes, 8 * length)}</p>" if encounter.notes else "")
    )


def _cut(text: str, length: int) -> str:
    """The end stays, since that is where a combatant's number is."""
    return html_text(text if len(text) <= length else f"{text[: length - 5]}…{text[-4:]}")


def _rows(
    encounter: Encounter, kind: list[Combatant], arrival: str, place: int, length: int
) -> str:
    first = kind[0]
    profile = Profile(replace(first, effects=()) if kind[1:] else first, encounter.rules)
    block = stat_block(profile, encounter.round)
    guards = [f"{each.name} {each.numbers}" for each in block.traits]
    lines = (*block.sections.get("Attacks", ()), *block.sections.get("Abilities", ()))
    using = [
        f"<b>{_cut(each.name, length)}</b> {_cut(each.numbers, length)}{_boxes(each)}"
        + "".join(
            f" {BOLT}&nbsp;{_cut(text, 2 * length)}" for text in each.triggers[: length // 12]
        )
        for each in lines[: length // 4]
    ]
    rank = rank_in(first.creature, encounter.rules)
    about = ", ".join(filter(None, (SIDES[first.side], rank, arrival)))
    shared = [
        f'<table cellspacing="0"><tr><td width="26"><img src="face:{place}" width="22" height="22">'
        f"</td><td><b>{_cut(_name(kind), length)}</b><br><small>{about}</small></td></tr></table>",
        f"<b>{defence_figure(profile)}</b> <small>{_cut('; '.join(guards), length)}</small>",
        ("<br>" if length > 60 else "; ").join(using),
    ]
    rows = [
        "".join(f'<td rowspan="{len(kind)}">{cell}</td>' for cell in shared),
        *[""] * (len(kind) - 1),
    ]
    for at, each in enumerate(kind):
        count = (
            f"<small>{total(initiative_terms(profile)):+}</small>"
            if each.initiative is None
            else str(each.initiative)
        )
        which = f"<small>#{split_number(each.name)[1]}</small> " if len(kind) > 1 else ""
        marks = ", ".join([*(["hidden"] if each.hidden else []), *statuses(each, encounter.grabs)])
        cells = (
            count,
            f"{which}<b>{_hp(each, encounter.rules)}</b>" if not each.creature.event else "",
            f"<small>{_cut(marks, length)}</small>",
        )
        rows[at] += "".join(f"<td>{cell}</td>" for cell in cells)
    return "".join(f"<tr>{row}</tr>" for row in rows)
