"""Copy, export and print given creatures. The menus and the Library pane both call these."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tracker.errors import TrackerError
from tracker.exchange.stat_block import Format, stat_blocks
from tracker.model.creature import Creature
from tracker.storage.writing import write_safely
from tracker.text.sums import counted
from tracker.ui.shell import Shell

_TEXT_FILES: dict[str, tuple[str, Format]] = {
    ".txt": ("Text", "text"),
    ".md": ("Markdown", "markdown"),
    ".bbcode": ("BBCode", "bbcode"),
}


def copy_stat_blocks(shell: Shell, creatures: Sequence[Creature], format: Format) -> None:
    _require_some(creatures)
    rules = shell.controller.encounter.rules
    QGuiApplication.clipboard().setText(stat_blocks(creatures, format, rules))
    shell.controller.say(f"Copied {counted(len(creatures), 'stat block')}.")


def export_stat_blocks(shell: Shell, creatures: Sequence[Creature]) -> None:
    _require_some(creatures)
    name = creatures[0].name if len(creatures) == 1 else "Stat blocks"
    kinds = {suffix: kind for suffix, (kind, _) in _TEXT_FILES.items()}
    if path := ask_where(shell, "Export stat blocks", name, kinds):
        format, rules = _TEXT_FILES[path.suffix.lower()][1], shell.controller.encounter.rules
        write_safely(path, stat_blocks(creatures, format, rules).encode())
        shell.controller.say(f"Exported {counted(len(creatures), 'stat block')} to {path}")


def export_table(shell: Shell, creatures: Sequence[Creature]) -> None:
    from tracker.exchange.table_export import write_table

    _require_some(creatures)
    kinds = {".xlsx": "Excel workbook", ".csv": "CSV table"}
    if path := ask_where(shell, "Export as a table", "Creatures", kinds):
        with wait_cursor():
            write_table(path, creatures)
        shell.controller.say(f"Exported {counted(len(creatures), 'creature')} to {path}")


def print_creatures(shell: Shell, creatures: Sequence[Creature]) -> None:
    """Offers a printer or a PDF."""
    from tracker.ui.exchange.print_dialog import PrintDialog

    _require_some(creatures)
    PrintDialog(shell, creatures).show()


@contextmanager
def wait_cursor() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def ask_where(shell: Shell, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """A path that ends in one of `kinds`, which names each suffix."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    stem = " ".join(re.sub(r"[^\w ()'-]", " ", name).split())[:60] or "Untitled"
    chosen, kind = QFileDialog.getSaveFileName(shell, title, stem, ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
    if path.exists():
        # The dialog asked about the name without its suffix, so nobody agreed to replace this.
        raise TrackerError(f"{path.name} already exists. To replace it, choose it by name.")
    return path


def _require_some(creatures: Sequence[Creature]) -> None:
    if not creatures:
        raise TrackerError("Choose at least one creature first.")
