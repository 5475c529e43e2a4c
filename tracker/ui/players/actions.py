"""What this feature adds to the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.players.window import PlayerWindow

SHORTCUT = "Ctrl+Shift+W"


def install(services: Services) -> None:
    shell = services.shell
    window: PlayerWindow | None = None

    def is_open() -> bool:
        return window is not None and window.isVisible()

    def toggle() -> None:
        from tracker.ui.players.window import PlayerWindow

        nonlocal window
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
    add = shell.table.section("View", 30)
    add("players", "Player window", toggle, SHORTCUT, icon="screen", checked=is_open)

    def sees_defence() -> bool:
        return shell.controller.settings.screen_shows_defence

    def toggle_defence() -> None:
        shell.controller.change_settings(screen_shows_defence=not sees_defence())

    add(
        "players_defence", "Player window shows foes' defence", toggle_defence, checked=sees_defence
    )
