"""The library, parties and prepared encounters. None of it loads until it is first used."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData, QObject, Qt

from tracker.document import Step
from tracker.ui.actions import Action
from tracker.ui.shell import DropHandler, Shell, dropped_files

if TYPE_CHECKING:
    from tracker.ui.library.pane import LibraryPane
    from tracker.ui.library.shared import SharedLibrary

_OBJECT_NAME = "shared library"


def library_of(shell: Shell) -> "SharedLibrary":
    """The window's library: `.store` to read and change it, and `.changed` to listen to."""
    if shared := _loaded(shell):
        return shared
    from tracker.ui.library.shared import SharedLibrary

    shared = SharedLibrary(shell)
    shared.setObjectName(_OBJECT_NAME)
    return shared


def _loaded(shell: Shell) -> "SharedLibrary | None":
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    return cast("SharedLibrary | None", shell.findChild(QObject, _OBJECT_NAME, direct))


def _build(shell: Shell) -> "LibraryPane":
    from tracker.ui.library.pane import LibraryPane

    return LibraryPane(library_of(shell))


def _run(shell: Shell, job: str) -> None:
    from tracker.ui.library.jobs import JOBS

    JOBS[job](library_of(shell))


def _dropped_packs(data: QMimeData) -> list[Path]:
    from tracker.storage.formats.packs import EXTENSION

    return [path for path in dropped_files(data) if path.suffix.lower() == EXTENSION]


def _take_packs(shell: Shell, data: QMimeData) -> None:
    from tracker.ui.library.pack_jobs import import_pack

    for path in _dropped_packs(data):
        library_of(shell).attempt(partial(import_pack, library_of(shell), path))


def install(shell: Shell) -> None:
    controller = shell.controller
    shell.panes.add("library", "Library", partial(_build, shell))

    def action(
        id: str,
        text: str,
        menu: str,
        group: int,
        *keys: str,
        enabled: Callable[[], bool] | None = None,
    ) -> Action:
        return Action(id, text, menu, partial(_run, shell, id), group, keys, enabled=enabled)

    def anyone_selected() -> bool:
        return bool(controller.selection)

    def latest_change() -> str:
        shared = _loaded(shell)
        return shared.store.history[-1].name if shared and shared.store.history else ""

    def follow(step: Step | None) -> None:
        if _loaded(shell) or any(each.member for each in controller.encounter.combatants):
            shared = library_of(shell)
            shared.newer_changes = 0
            shared.keeper.follow(step)

    controller.changed.connect(follow)
    shell.drop_handlers.insert(
        0, DropHandler(lambda data: bool(_dropped_packs(data)), partial(_take_packs, shell))
    )
    library, party = "File/Library", "Encounter/Party"
    shell.table.add(
        action("search_library", "Add from the library…", "Encounter", 10, "Ctrl+L"),
        action("add_party", "Add the party", party, 10, "Ctrl+Shift+L"),
        action("save_party", "Save the party", party, 10),
        action("rest_party", "Rest the party", party, 10),
        action("treat_party", "Treat the party", party, 10),
        action("show_parties", "Show the parties", party, 10),
        action("save_to_list", "Save to the encounter list", "Encounter", 80, "Ctrl+Shift+K"),
        action("show_encounters", "Show the encounter list", "Encounter", 80),
        action("save_creature", "Save to the library", "Combatant", 80, enabled=anyone_selected),
        action(
            "refresh_copy", "Refresh from the library", "Combatant", 80, enabled=anyone_selected
        ),
        action("new_entry", "New library creature…", library, 60),
        action("import_pack", "Import a pack…", library, 60),
        action("export_pack", "Export everything as a pack…", library, 60),
        action("restore_starters", "Restore deleted starter creatures", library, 60),
        Action(
            "undo_library",
            "Undo in the library",
            "Edit",
            lambda: library_of(shell).undo(),
            20,
            enabled=lambda: bool(latest_change()),
            live_text=lambda: f"Undo in the library: {latest_change()}".removesuffix(": "),
        ),
    )
