"""The File menu's entries for the open encounter."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from tracker.ui.actions import Action, Submenu
from tracker.ui.files.opening import Opening
from tracker.ui.files.saving import Saving
from tracker.ui.files.session import Session
from tracker.ui.widgets.buttons import add_item
from tracker.ui.widgets.text import shortened


def add_actions(session: Session, opening: Opening, saving: Saving) -> None:
    controller = session.controller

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

    def show_paused() -> None:
        from tracker.ui.files.kept_dialogs import PausedDialog

        PausedDialog(session, opening).show()

    def show_backups() -> None:
        from tracker.ui.files.kept_dialogs import RestoreDialog

        RestoreDialog(session, opening).show()

    session.shell.table.add(
        Action("new", "New encounter", "File", opening.new, 10, ("Ctrl+N",), "file"),
        Action("open", "Open…", "File", opening.choose_file, 10, ("Ctrl+O",), "folder"),
        Submenu("Open recent", "File", fill_recent, 10),
        Action("paused", "Paused encounters…", "File", show_paused, 10, ("Ctrl+Shift+O",)),
        Action("save", "Save", "File", saving.save, 20, ("Ctrl+S",), "save"),
        Action("save_as", "Save as…", "File", saving.save_as, 20, ("Ctrl+Shift+S",)),
        Action("restore", "Restore a backup…", "File", show_backups, 20, icon="clock"),
        Action("quit", "Quit", "File", session.shell.close, 99, ("Ctrl+Q",)),
    )
