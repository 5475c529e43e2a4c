"""What this feature adds to the window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from tracker.rules.injury import treated
from tracker.rules.party import rested
from tracker.storage.formats.packs import EXTENSION
from tracker.ui.library import jobs, pack_jobs, party_jobs
from tracker.ui.services import Services
from tracker.ui.shell.window import DropHandler, dropped_files

if TYPE_CHECKING:
    from tracker.ui.library.creatures_tab import CreaturesTab
    from tracker.ui.library.pane import LibraryPane


def _dropped_packs(data: QMimeData) -> list[Path]:
    return [path for path in dropped_files(data) if path.suffix.lower() == EXTENSION]


def install(services: Services) -> None:
    shell, shared = services.shell, services.library

    def build() -> "LibraryPane":
        from tracker.ui.library.pane import LibraryPane

        return LibraryPane(services)

    def creatures() -> "CreaturesTab":
        return pane().show_creatures()

    def latest_change() -> str:
        return shared.store.history[-1].name if shared.store.history else ""

    pane = partial(shell.show_pane, shell.panes.add("library", "Library", build))
    shared.wanted.connect(lambda item: pane().point_at(item))
    shell.drop_handlers.insert(
        0, DropHandler(_dropped_packs, partial(pack_jobs.import_pack, shared))
    )
    section = shell.table.section
    add = section("Encounter", 10)
    add("search_library", "Add from the library…", lambda: creatures().start_search(), "Ctrl+L")
    add = section("Encounter/Party", 10)
    add("add_party", "Add the party", partial(party_jobs.add_party, shared), "Ctrl+Shift+L")
    add("save_party", "Save the party", partial(party_jobs.save_party, shared))
    add("rest_party", "Rest the party", partial(party_jobs.tend, shared, "Rest", rested))
    add(
        "treat_party",
        "Treat the party",
        partial(party_jobs.tend, shared, "Treat", lambda each, _: treated(each)),
    )
    add = section("Encounter", 80)
    add(
        "save_to_list",
        "Keep as a prepared fight",
        partial(jobs.save_to_list, services),
        "Ctrl+Shift+K",
    )
    add = section("Combatant", 80, services.controller.has_selection)
    add("save_creature", "Save to the library", partial(jobs.save_creature, shared))
    add("refresh_copy", "Refresh from the library", partial(jobs.refresh_copy, shared))
    add = section("File/Library", 60)
    add("new_entry", "New library creature…", lambda: creatures().create_entry())
    add("import_pack", "Import a pack…", partial(pack_jobs.import_pack, shared))
    add("export_pack", "Export everything as a pack…", partial(pack_jobs.export_pack, shared))
    restore = partial(jobs.restore_starters, shared)
    add("restore_starters", "Restore deleted starter creatures", restore)
    add, undo = section("Edit", 20, lambda: bool(latest_change())), "Undo in the library"
    add("undo_library", undo, shared.undo, title=lambda: f"{undo}: {latest_change()}".rstrip(": "))
