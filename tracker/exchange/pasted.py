"""Stat blocks as they are copied from a web page, a forum post or our own text export."""

import re

from tracker.errors import TrackerError
from tracker.exchange.builder import Cell, add_creature, look_like_scores
from tracker.exchange.fields import DERIVED, FIELDS, KEEP, RIDER, field_called
from tracker.exchange.loose import usual_lines, vote_of
from tracker.exchange.markup import is_our_export, without_markup
from tracker.exchange.result import Choices, Imported
from tracker.model.stats import STAT_NAMES
from tracker.notation.ability_details import DETAIL
from tracker.notation.attacks import read_attack
from tracker.notation.parts import read_part
from tracker.notation.quoting import NUMBER, cut_before, parts_of, shadow, tidy
from tracker.workers import reported

_SECTIONS = ("attacks", "abilities", "parts", "buffs", "actions", "notes")
_PROSE = ("notes", "abilities", "actions")
_NUMBERS = (*STAT_NAMES, "level", "base_hp", "max_hp", "physical", "magical", "initiative")
_LABELS = "|".join(
    form.replace(" ", " ?")
    for label in (*FIELDS.values(), "Base Hp", "Resistance", "Weakness", "Armor")
    for form in (label, label.upper())
)
_RUN_TOGETHER = re.compile(
    rf"(?<!Max )(?<!Damage )(?<!DAMAGE )(?<![A-Z])(?:{_LABELS}) ?:|STR ?:? ?[+-]\d"
)
_PAIR = re.compile(rf"([A-Za-z][A-Za-z ]{{1,20}}?) ?[:=]? ?({NUMBER})(?: ?(\([^()]*\)))?[ ,;|/·]*")
_BULLET = re.compile(r"(?:[-•*·–◦]|\d{1,2}[.)]) ")


def read_pasted(text: str, choices: Choices) -> Imported:
    result = Imported()
    result.advice = (
        "A stat block has lines such as “Name: Bog Imp”, “Shell: armour 2” or “Armor Class 14”."
    )
    raw = text.split("\n")
    lines = [(number, line) for number, line in enumerate(raw, 1) if tidy(line)]
    if not is_our_export(text):
        lines = [(n, line if line.startswith("|") else without_markup(line)) for n, line in lines]
        result.has_votes = {True, False} <= {vote_of(line) for _, line in lines}
        if result.has_votes and choices.only_ticked:
            lines = [(n, "" if vote_of(line) is False else line) for n, line in lines]
        lines = [(n, each) for n, line in lines if tidy(line) for each in usual_lines(line)]
    blocks = _blocks(lines)
    sheets = [
        [Cell(label, field, "\n".join(texts)) for label, field, texts in block.entries]
        for block in blocks
    ]
    scores = result.take_scores(look_like_scores(sheets), choices)
    ends = [*(block.line - 1 for block in blocks[1:]), len(raw)]
    for block, cells, end in reported(list(zip(blocks, sheets, ends, strict=True))):
        if not block.has_fields:
            if cells:
                result.record("Text outside any stat block", "dropped")
            if any(re.search(r"\d", cell.text) for cell in cells):
                result.warnings.append(
                    f"The text at line {block.line} is in no stat block, and was left out."
                )
            continue
        if "name" not in block.seen:
            cells.append(Cell("Name", "name", "Unnamed creature"))
            result.warnings.append(f"The stat block at line {block.line} has no name.")
        source = "\n".join(raw[block.line - 1 : max(end, block.line)]).strip()
        add_creature(result, cells, f"Line {block.line}", source, scores)
    return result


class _Block:
    def __init__(self, line: int) -> None:
        self.line = line
        self.entries: list[tuple[str, str, list[str]]] = []
        self.seen: set[str] = set()
        self.has_fields = False
        self.section = ""
        self.bullets_are_items = False

    def put(self, label: str, field: str, text: str) -> None:
        self.entries.append((label, field, [text] if text else []))
        self.seen.add(field)
        self.has_fields |= field not in (KEEP, "notes")
        self.section = field if field in _SECTIONS else ""

    def extend(self, text: str) -> None:
        self.entries[-1][2].append(text)

    @property
    def awaits_value(self) -> bool:
        return bool(self.entries) and not self.entries[-1][2]


def _blocks(lines: list[tuple[int, str]]) -> list[_Block]:
    filled = _stat_tables_joined(lines)
    blocks, previous = [_Block(filled[0][0] if filled else 1)], 0
    for index, (number, raw) in enumerate(filled):
        ahead = (tidy(line) for _, line in filled[index + 1 : index + 5])
        following = next((line for line in ahead if not _is_sentence(line)), "")
        block, line, after_gap = blocks[-1], tidy(raw), number > previous + 1
        previous = number
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        if line.startswith(RIDER) and not bullet:
            continue
        if block.section == "notes" and raw.lstrip().startswith("|"):
            block.extend(raw.strip()[2:])
        elif (bullet and block.section and block.bullets_are_items) or (
            block.section == "abilities" and parts_of(DETAIL, line)
        ):
            block.extend(line)
        elif _is_title(block, line, re.sub(f"^{_BULLET.pattern}", "", following), after_gap):
            blocks.append(_Block(number))
            blocks[-1].put("Title", "name", line.rstrip(" :"))
            blocks[-1].has_fields = False
        else:
            for piece in _pieces(block, line):
                _place(blocks, number, piece, bool(bullet))
    return blocks


def _stat_tables_joined(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A row of stats' names above a row of numbers becomes one line of pairs."""
    joined: list[tuple[int, str]] = []
    for number, line in lines:
        is_numbers = joined and len(line) < 100 and re.fullmatch(r"[\s\d+-]+", shadow(line))
        names = joined[-1][1].split() if is_numbers else []
        if len(names) == len(line.split()) and all(field_called(n) in STAT_NAMES for n in names):
            pairs = map(" ".join, zip(names, line.split(), strict=True))
            joined[-1] = (joined[-1][0], " ".join(pairs))
        else:
            joined.append((number, line))
    return joined


def _is_sentence(line: str) -> bool:
    return line.endswith((".", "!", "?")) and ":" not in line


def _pieces(block: _Block, line: str) -> list[str]:
    field = _labelled(line)[1]
    is_prose = field in (*_PROSE, DERIVED) or (field is None and block.section in _PROSE)
    if is_prose or _pairs(line) or (field is None and read_part(line)):
        return [line]
    pieces = cut_before(line, _RUN_TOGETHER)
    prose = (i for i, each in enumerate(pieces) if _labelled(each)[1] in _PROSE)
    last = next(prose, len(pieces) - 1)
    return [*pieces[:last], " ".join(pieces[last:])]


def _place(blocks: list[_Block], number: int, text: str, bulleted: bool) -> None:
    block = blocks[-1]
    label, field, value = _labelled(text)
    if field == "name" and ("name" in block.seen or not block.has_fields):
        blocks.append(block := _Block(number))
    if pairs := _pairs(text):
        for pair in pairs:
            block.put(*pair)
    elif field and not (field in (*_NUMBERS, "parts") and ":" not in value and read_part(text)):
        block.put(label, field, value)
        block.bullets_are_items = not bulleted and not value
        if field == "parts" and value:
            block.section = ""
    elif block.section in ("attacks", *_PROSE) or block.awaits_value:
        block.extend(text)
    elif read_part(text):
        block.put(FIELDS["parts"], "parts", text)
        block.section = ""
    elif block.section:
        block.extend(text)
    elif _is_attack(text):
        block.put(FIELDS["attacks"], "attacks", text)
        block.section = ""
    else:
        block.put(*((label, KEEP, value) if label and value else ("", KEEP, text)))


def _labelled(text: str) -> tuple[str, str | None, str]:
    """The label, the field that it names if any, and what follows."""
    if found := parts_of(r"([^:]{1,40}?) ?: ?(.*)", text):
        return found[0], field_called(found[0]), found[1]
    field = field_called(text) if len(text) < 20 and "(" not in text else None
    return (text, field, "") if field in (*_SECTIONS, *_NUMBERS) else ("", None, text)


def _pairs(text: str) -> list[Cell]:
    """A line that is nothing but numbers with their labels, such as STR -1 DEX +3."""
    text = re.sub(r"(?i)^(?:stats|characteristics) ?: ?", "", text)
    blanked, cells, position = shadow(text), [], 0
    while position < len(text):
        found = _PAIR.match(blanked, position)
        if found is None or (field := field_called(found[1])) not in _NUMBERS:
            return []
        cells.append(Cell(found[1].strip(), field, f"{found[2]} {found[3] or ''}"))
        position = found.end()
    return cells


def _is_attack(text: str) -> bool:
    try:
        read_attack(text)
    except TrackerError:
        return False
    return True


def _is_title(block: _Block, line: str, following: str, after_gap: bool) -> bool:
    """A short line with no label, just above the numbers of a new creature."""
    name = line.rstrip(" :")
    if len(name) > 80 or ":" in name or _is_sentence(name) or field_called(name):
        return False
    if block.awaits_value or _pairs(line) or read_part(line) or _is_attack(line):
        return False
    field = next((cell.field for cell in _pairs(following)), _labelled(following)[1])
    field = field or ("parts" if read_part(following) else None)
    if field in (None, "name", "notes"):
        return False
    if not block.has_fields:
        return True
    if field == "parts":
        return after_gap and bool(block.seen & {"parts", "attacks", "abilities", "base_hp"})
    return field in block.seen or (after_gap and field == DERIVED)
