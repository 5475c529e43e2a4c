"""Starting the program again brings up the window that is already running."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt
from PySide6.QtWidgets import QApplication

from tracker import APP_NAME
from tracker.storage.instance import Instance
from tracker.ui.services import Services


def listen(services: Services, instance: Instance) -> None:
    shell = services.shell

    def answer() -> None:
        for file in instance.take_requests():
            _come_forward(services, file)

    watcher = QFileSystemWatcher([str(instance.inbox)], shell)
    watcher.directoryChanged.connect(answer)
    # A window that is closing must leave the request to the copy that made it.
    shell.closing.connect(lambda: watcher.blockSignals(True))
    answer()


def _come_forward(services: Services, file: Path | None) -> None:
    shell = services.shell
    shell.setWindowState(shell.windowState() & ~Qt.WindowState.WindowMinimized)
    shell.raise_()
    shell.activateWindow()
    QApplication.alert(shell)
    if file:
        shell.open_anything(file)
    else:
        shell.controller.say(f"{APP_NAME} was running already, so here it is.")
