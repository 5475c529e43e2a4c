"""The File menu's entries for the open encounter, and for backing up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from tracker.ui.files.indicator import Indicator
from tracker.ui.files.system_events import SystemEvents
from tracker.ui.services import Services
from tracker.ui.session.places import dropped_encounters
from tracker.ui.shell.window import DropHandler
from tracker.ui.widgets.buttons import add_item
from tracker.ui.widgets.text import shortened


def install(services: Services) -> None:
    session, opening, saving = services.session, services.opening, services.saving
    controller = services.controller
    Indicator(session)
    SystemEvents(session, opening)
    services.shell.drop_handlers.append(DropHandler(dropped_encounters, opening.open_file))

    def fill_recent(menu: QMenu) -> None:
        files = list(map(Path, controller.settings.recent_files))
        for file in files:
            text = f"{shortened(file.name, 36)} — {shortened(file.parent.name, 20)}"
            add_item(menu, text, partial(opening.open_file, file))
        if files:
            menu.addSeparator()
            add_item(menu, "Clear this list", lambda: controller.change_settings(recent_files=()))
        else:
            menu.addAction("No recent files").setEnabled(False)

    def save(write: Callable[[], None]) -> None:
        controller.finish_typing()
        write()

    def show_backups() -> None:
        from tracker.ui.files.kept_dialogs import RestoreDialog

        RestoreDialog(session, opening).show()

    def back_up() -> None:
        from tracker.ui.files.everything import back_up_everything

        back_up_everything(services)

    def restore() -> None:
        from tracker.ui.files.everything import restore_everything

        restore_everything(services)

    add = services.shell.table.section("File", 10)
    add("new", "New encounter", services.fights.new_beside_this, "Ctrl+N", icon="file")
    add("open", "Open…", opening.choose_file, "Ctrl+O", icon="folder")
    add.submenu("Open recent", fill_recent)
    add = services.shell.table.section("File", 20)
    add("save", "Save", partial(save, saving.save), "Ctrl+S", icon="save")
    add("save_as", "Save as…", partial(save, saving.save_as), "Ctrl+Shift+S")
    add("restore", "Restore a backup…", show_backups, icon="clock")
    add = services.shell.table.section("File", 21)
    add("back_up_everything", "Back up everything…", back_up)
    add("restore_everything", "Restore everything…", restore)
    services.shell.table.section("File", 99)("quit", "Quit", services.shell.close, "Ctrl+Q")
