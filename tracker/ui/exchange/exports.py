"""Copy and export given creatures. The menus and the Library pane both call these."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtGui import QGuiApplication

from tracker.model.creature import Creature
from tracker.storage.writing import write_safely
from tracker.text.sums import capitalised, counted
from tracker.ui.session.library import SharedLibrary
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.file_dialogs import ask_where

Format = Literal["text", "markdown", "bbcode"]
COPY_FORMATS: dict[Format, str] = {"text": "text", "markdown": "Markdown", "bbcode": "BBCode"}
_SUFFIXES: dict[str, Format] = {".txt": "text", ".md": "markdown", ".bbcode": "bbcode"}


def _write_blocks(
    shell: Shell,
    verb: str,
    creatures: Sequence[Creature],
    format: Format,
    deliver: Callable[[str], object],
) -> None:
    from tracker.exchange.sheet_export import written_sheets
    from tracker.ui.exchange.waiting import write_out

    encode = partial(written_sheets, format=format, rules=shell.controller.encounter.rules)
    title = f"{verb} {counted(len(creatures), 'stat block')}"
    write_out(shell, title, encode, creatures, deliver)


def copy_stat_blocks(shell: Shell, creatures: Sequence[Creature], format: Format) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        shell.controller.say(f"Copied {counted(len(creatures), 'stat block')}.")

    _write_blocks(shell, "Copying", creatures, format, copy)


def export_stat_blocks(shell: Shell, creatures: Sequence[Creature]) -> None:
    def save(path: Path, text: str) -> None:
        write_safely(path, text.encode())
        shell.controller.say(f"Exported {counted(len(creatures), 'stat block')} to {path}")

    name = creatures[0].name if len(creatures) == 1 else "Stat blocks"
    kinds = {suffix: capitalised(COPY_FORMATS[each]) for suffix, each in _SUFFIXES.items()}
    if path := ask_where(shell, "Export stat blocks", name, kinds):
        format = _SUFFIXES[path.suffix.lower()]
        _write_blocks(shell, "Exporting", creatures, format, partial(save, path))


def export_table(shell: Shell, creatures: Sequence[Creature]) -> None:
    from tracker.exchange.table_export import table_for
    from tracker.ui.exchange.waiting import write_out

    def save(path: Path, data: bytes) -> None:
        write_safely(path, data)
        shell.controller.say(f"Exported {many} to {path}")

    many = counted(len(creatures), "creature")
    kinds = {".xlsx": "Excel workbook", ".csv": "CSV table"}
    if path := ask_where(shell, "Export as a table", "Creatures", kinds):
        encode = partial(table_for, path)
        write_out(shell, f"Exporting {many}", encode, creatures, partial(save, path))


def export_library(library: SharedLibrary) -> None:
    export_table(library.shell, [entry.creature for entry in library.store.entries()])
