"""Copy and export given creatures. The menus and the Library pane both call these."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tracker.model.creature import Creature
from tracker.storage.writing import write_safely
from tracker.text.sums import capitalised, counted
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.file_dialogs import ask_where

Format = Literal["text", "markdown", "bbcode"]
COPY_FORMATS: dict[Format, str] = {"text": "text", "markdown": "Markdown", "bbcode": "BBCode"}
_SUFFIXES: dict[str, Format] = {".txt": "text", ".md": "markdown", ".bbcode": "bbcode"}


def _written(shell: Shell, creatures: Sequence[Creature], format: Format) -> str:
    from tracker.exchange.sheet_export import written_sheets

    return written_sheets(creatures, format, shell.controller.encounter.rules)


def copy_stat_blocks(shell: Shell, creatures: Sequence[Creature], format: Format) -> None:
    QGuiApplication.clipboard().setText(_written(shell, creatures, format))
    shell.controller.say(f"Copied {counted(len(creatures), 'stat block')}.")


def export_stat_blocks(shell: Shell, creatures: Sequence[Creature]) -> None:
    name = creatures[0].name if len(creatures) == 1 else "Stat blocks"
    kinds = {suffix: capitalised(COPY_FORMATS[each]) for suffix, each in _SUFFIXES.items()}
    if path := ask_where(shell, "Export stat blocks", name, kinds):
        write_safely(path, _written(shell, creatures, _SUFFIXES[path.suffix.lower()]).encode())
        shell.controller.say(f"Exported {counted(len(creatures), 'stat block')} to {path}")


def export_table(shell: Shell, creatures: Sequence[Creature]) -> None:
    from tracker.exchange.table_export import write_table

    kinds = {".xlsx": "Excel workbook", ".csv": "CSV table"}
    if path := ask_where(shell, "Export as a table", "Creatures", kinds):
        with wait_cursor():
            write_table(path, creatures)
        shell.controller.say(f"Exported {counted(len(creatures), 'creature')} to {path}")


@contextmanager
def wait_cursor() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()
