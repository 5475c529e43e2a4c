"""What this feature adds to the window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from tracker.storage.formats.ruleset_file import EXTENSION
from tracker.ui.services import Services
from tracker.ui.shell.window import DropHandler, dropped_files

if TYPE_CHECKING:
    from tracker.ui.rules.dialog import RulesDialog


def _dropped(data: QMimeData) -> list[Path]:
    return [path for path in dropped_files(data) if path.suffix.lower() == EXTENSION]


def install(services: Services) -> None:
    shell = services.shell

    def edit(page: str = "") -> "RulesDialog":
        from tracker.ui.rules.dialog import RulesDialog

        dialog = RulesDialog.the(shell, services)
        dialog.turn_to(page)
        dialog.bring_up()
        return dialog

    shell.drop_handlers.insert(0, DropHandler(_dropped, lambda path: edit().take_file(path)))
    shell.table.section("Encounter", 80)("house_rules", "House rules…", edit, icon="rules")
    shell.table.section("Edit", 80)(
        "conditions", "Conditions…", partial(edit, "Conditions"), icon="effect"
    )
