"""Creatures from a table's rows: find the header, map the columns, read one creature a row."""

import re
from collections.abc import Mapping

from tracker.errors import TrackerError
from tracker.exchange.builder import Cell, add_creature
from tracker.exchange.fields import DERIVED, DROP, KEEP, field_called
from tracker.exchange.result import Column, Imported, place_of
from tracker.exchange.table_files import HEADER_WITHIN, MAX_COLUMNS, Row, known_fields
from tracker.model.base import fold
from tracker.notation.quoting import tidy
from tracker.storage.library.merging import Names
from tracker.workers import reported

GUARDED = re.compile(r"'+[=+\-@]")
"""A cell whose first apostrophe only keeps a spreadsheet from running it."""
_SUMMARY = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average):?", re.IGNORECASE)


def read_tables(sheets: Mapping[str, list[Row]], mapping: Mapping[str, str]) -> Imported:
    """`mapping` overrides which field a heading means."""
    result = Imported(advice="The table needs a header row with a “name” column.")
    headed = {title: (_header(rows), rows) for title, rows in sheets.items() if rows}
    named = [t for t, (at, rows) in headed.items() if "name" in known_fields(rows[at].cells)]
    for title, (at, rows) in headed.items():
        if title not in (named or list(headed)[:1]):
            result.warnings.append(f"The sheet “{title}” has no “name” column and was left out.")
            continue
        if at:
            result.record("Rows above the header", "dropped")
        columns = _columns(rows[at], rows[at + 1 :], mapping)
        listed = {column.heading for column in result.columns}
        result.columns += [each for each in columns if each.heading not in listed]
        if any(column.field == "name" for column in columns):
            result.advice = "The table has no rows below its header."
            where = f"Sheet “{title}”, row" if len(named) > 1 else "Row"
            for row in reported(rows[at + 1 :]):
                _read_row(result, row, rows[at], columns, f"{where} {row.number}")
    return result


def _header(rows: list[Row]) -> int:
    if any(len(row.cells) > MAX_COLUMNS and any(row.cells[MAX_COLUMNS:]) for row in rows):
        raise TrackerError(f"A table can have at most {MAX_COLUMNS} columns.")

    def score(index: int) -> tuple[int, bool]:
        cells = rows[index].cells
        return len(known_fields(cells)), sum(map(bool, cells)) > 1

    return max(range(min(len(rows), HEADER_WITHIN)), key=score)


def _columns(header: Row, rows: list[Row], mapping: Mapping[str, str]) -> list[Column]:
    columns, names = [], Names()
    headings = [tidy(cell) for cell in header.cells[:MAX_COLUMNS]]
    # "Name" itself wins over "Creature" or "Species", wherever it stands.
    has_name = "name" in map(fold, headings)
    for index, heading in enumerate(headings):
        field = field_called(heading) or KEEP
        if field == "name" and has_name and fold(heading) != "name":
            field = KEEP
        heading = names.take(heading or f"Column {index + 1}")
        examples = (tidy(row.cells[index]) for row in rows[:100] if index < len(row.cells))
        field = mapping.get(heading, DROP if field == DERIVED else field)
        columns.append(Column(heading, field, next(filter(None, examples), "")[:80]))
    return columns


def _read_row(result: Imported, row: Row, header: Row, columns: list[Column], where: str) -> None:
    if row.cells == header.cells:
        return
    texts = [text[1:] if GUARDED.match(text) else text for text in row.cells]
    cells = [Cell(c.heading, c.field, text) for c, text in zip(columns, texts, strict=False)]
    name = next((cell.text for cell in cells if cell.field == "name"), "")
    problem = row.problem
    if any(map(str.strip, texts[len(columns) :])):
        problem = "It has more cells than the header. Put quotes around text with a separator."
    elif len(columns) > 2 and sum(bool(text.strip()) for text in texts) == 1 and name.strip():
        problem = "It has nothing but a name."
    elif _SUMMARY.fullmatch(tidy(name)) and not any(c.field == "kind" and c.text for c in cells):
        problem = "It looks like a total, not a creature."
    if problem:
        result.refuse(place_of(where, name), TrackerError(problem))
    else:
        add_creature(result, cells, where)
