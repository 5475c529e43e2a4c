"""What this feature adds to the window. The readers and writers load when first used."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from tracker.model.creature import Creature
from tracker.ui.exchange import exports
from tracker.ui.services import Services
from tracker.ui.shell.window import DropHandler, dropped_files
from tracker.ui.widgets.keys import is_mac


def show_import(services: Services, given: Path | str | None, to_fight: bool = False) -> None:
    """With nothing given, it asks for a file."""
    from tracker.ui.exchange.import_dialog import ImportDialog, ask_for_file

    services.controller.about_to_leave.emit()
    if (given := ask_for_file(services.shell) if given is None else given) is not None:
        ImportDialog(services, given, to_fight).show()


def _dropped(data: QMimeData) -> Sequence[Path | str]:
    if data.hasUrls():
        return dropped_files(data)
    return [data.text()] if data.text().strip() else []


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller

    def selected() -> list[Creature]:
        return [each.creature for each in controller.chosen()]

    def paste(to_fight: bool = False) -> None:
        show_import(services, QGuiApplication.clipboard().text(), to_fight)

    def export_library() -> None:
        exports.export_library(services.library)

    def copy(format: exports.Format) -> None:
        exports.copy_stat_blocks(shell, selected(), format)

    def show_print() -> None:
        from tracker.ui.exchange.print_dialog import PrintDialog

        controller.about_to_leave.emit()
        PrintDialog(services).show()

    shell.drop_handlers.append(DropHandler(_dropped, partial(show_import, services)))
    section, anyone = shell.table.section, controller.has_selection
    add = section("File", 60)
    add("import", "Import creatures…", partial(show_import, services, None), "Ctrl+I")
    add("import_paste", "Import pasted text…", paste, "Ctrl+Shift+V")
    keys = () if is_mac() else ("Ctrl+V",)  # A Mac's Edit menu has it.
    section("Encounter", 10)("add_pasted", "Paste creatures…", lambda: paste(True), *keys)
    section("File/Export", 60)("export_table", "Library as a table…", export_library)
    add, save = section("File/Export", 60, anyone), exports.export_stat_blocks
    add("export_stat_blocks", "Selected stat blocks…", lambda: save(shell, selected()))
    section("File", 65)("print", "Print or save as PDF…", show_print, "Ctrl+P")
    add = section("Combatant/Copy stat block", 80, anyone)
    for format, name in exports.COPY_FORMATS.items():
        add(f"copy_block_{format}", f"Copy stat block as {name}", partial(copy, format))
