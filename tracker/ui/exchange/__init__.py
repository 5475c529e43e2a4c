"""Import, export and printing. None of it loads until it is first used."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from tracker.model.creature import Creature
from tracker.ui.actions import Action
from tracker.ui.library import library_of
from tracker.ui.shell import DropHandler, Shell, dropped_files

COPY_FORMATS: dict[Literal["text", "markdown", "bbcode"], str] = {
    "text": "text",
    "markdown": "Markdown",
    "bbcode": "BBCode",
}
_MOST_DROPPED = 10


def show_import(shell: Shell, given: Path | str) -> None:
    from tracker.ui.exchange.import_dialog import ImportDialog

    shell.controller.about_to_leave.emit()
    ImportDialog(shell, given).show()


def _import_file(shell: Shell) -> None:
    from tracker.ui.exchange.import_dialog import ask_for_file

    if path := ask_for_file(shell):
        show_import(shell, path)


def _dropped(data: QMimeData) -> list[Path] | list[str]:
    if data.hasUrls():
        return dropped_files(data)
    return [data.text()] if data.text().strip() else []


def _take_drop(shell: Shell, data: QMimeData) -> None:
    dropped = _dropped(data)
    for each in dropped[:_MOST_DROPPED]:
        show_import(shell, each)
    if len(dropped) > _MOST_DROPPED:
        shell.controller.say(f"Only the first {_MOST_DROPPED} files were opened.", "warning")


def _selected(shell: Shell) -> list[Creature]:
    controller = shell.controller
    controller.about_to_leave.emit()
    return [controller.encounter[id].creature for id in controller.selection]


def _copy(shell: Shell, format: Literal["text", "markdown", "bbcode"]) -> None:
    from tracker.ui.exchange.exports import copy_stat_blocks

    copy_stat_blocks(shell, _selected(shell), format)


def _export_selection(shell: Shell) -> None:
    from tracker.ui.exchange.exports import export_stat_blocks

    export_stat_blocks(shell, _selected(shell))


def _export_library(shell: Shell) -> None:
    from tracker.ui.exchange.exports import export_table

    export_table(shell, [entry.creature for entry in library_of(shell).store.entries()])


def _print(shell: Shell) -> None:
    from tracker.ui.exchange.print_dialog import PrintDialog

    shell.controller.about_to_leave.emit()
    PrintDialog(shell).show()


def install(shell: Shell) -> None:
    def anyone_selected() -> bool:
        return bool(shell.controller.selection)

    def paste() -> None:
        show_import(shell, QGuiApplication.clipboard().text())

    shell.drop_handlers.append(
        DropHandler(lambda data: bool(_dropped(data)), partial(_take_drop, shell))
    )
    add, export = shell.table.add, "File/Export"
    add(
        Action(
            "import", "Import creatures…", "File", partial(_import_file, shell), 60, ("Ctrl+I",)
        ),
        Action("import_paste", "Import pasted text…", "File", paste, 60, ("Ctrl+Shift+V",)),
        Action("export_table", "Library as a table…", export, partial(_export_library, shell), 60),
        Action(
            "export_stat_blocks",
            "Selected stat blocks…",
            export,
            partial(_export_selection, shell),
            60,
            enabled=anyone_selected,
        ),
        Action("print", "Print or save as PDF…", "File", partial(_print, shell), 65, ("Ctrl+P",)),
    )
    for format, name in COPY_FORMATS.items():
        copy, menu = partial(_copy, shell, format), "Combatant/Copy stat block"
        text = f"Copy stat block as {name}"
        add(Action(f"copy_block_{format}", text, menu, copy, 80, enabled=anyone_selected))
