"""What this feature adds to the window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from tracker.storage.formats.packs import EXTENSION
from tracker.ui.library import jobs, pack_jobs
from tracker.ui.services import Services
from tracker.ui.shell.window import DropHandler, dropped_files

if TYPE_CHECKING:
    from tracker.ui.library.pane import LibraryPane


def _dropped_packs(data: QMimeData) -> list[Path]:
    return [path for path in dropped_files(data) if path.suffix.lower() == EXTENSION]


def install(services: Services) -> None:
    shell, shared = services.shell, services.library

    def build() -> "LibraryPane":
        from tracker.ui.library.pane import LibraryPane

        return LibraryPane(services)

    pane = partial(shell.show_pane, shell.panes.add("library", "Library", build))
    shared.wanted.connect(lambda item: pane().point_at(item))
    shell.drop_handlers.insert(
        0, DropHandler(_dropped_packs, partial(pack_jobs.import_pack, shared))
    )
    section = shell.table.section
    add = section("Encounter", 10)
    add("search_library", "Add from the library…", lambda: pane().start_search(), "Ctrl+L")
    add = section("Combatant", 80, services.controller.has_selection)
    add("save_creature", "Save to the library", partial(jobs.save_creature, shared))
    add("refresh_copy", "Refresh from the library", partial(jobs.refresh_copy, shared))
    add = section("File/Library", 60)
    add("new_entry", "New library creature…", lambda: pane().create_entry())
    add("import_pack", "Import a pack…", partial(pack_jobs.import_pack, shared))
    add("export_pack", "Export your creatures as a pack…", partial(pack_jobs.export_pack, shared))
    restore = partial(jobs.restore_starters, shared)
    add("restore_starters", "Restore deleted starter creatures", restore)
