"""The player window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from tracker.ui.actions import Action
from tracker.ui.shell import Shell

if TYPE_CHECKING:
    from tracker.ui.players.window import PlayerWindow

SHORTCUT = "Ctrl+Shift+W"


def install(shell: Shell) -> None:
    window: PlayerWindow | None = None

    def is_open() -> bool:
        return window is not None and window.isVisible()

    def toggle() -> None:
        nonlocal window
        from tracker.ui.players.window import PlayerWindow

        window = window or PlayerWindow(shell, SHORTCUT)
        if is_open():
            window.close()
        else:
            window.open()

    def reopen_after_a_crash() -> None:
        toggle()
        shell.activateWindow()

    if shell.controller.settings.player_window:
        QTimer.singleShot(0, shell, reopen_after_a_crash)
    shell.table.add(
        Action(
            "players", "Player window", "View", toggle, 30, (SHORTCUT,), "screen", checked=is_open
        )
    )
