"""Actions on the window itself: its layout, theme and text size."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tracker.model.settings import LEAST_ZOOM, MOST_ZOOM, Layout, Theme
from tracker.ui.services import Services


def use_layout(services: Services, layout: Layout) -> None:
    services.shell.use_layout(layout)


def reset_layout(services: Services) -> None:
    services.shell.reset_layout()


def set_theme(services: Services, theme: Theme) -> None:
    services.controller.change_settings(theme=theme)


def zoom(services: Services, step: int) -> None:
    controller = services.controller
    size = min(max(controller.settings.zoom + step, LEAST_ZOOM), MOST_ZOOM) if step else 100
    controller.change_settings(zoom=size)
    controller.say(f"Text size {size}%")


def pass_on(_: Services, keys: str) -> None:
    """On a Mac, ⌘V and its kin reach the system's file panels only through the Edit menu.

    The menu has then taken the keys, so whatever has the focus is given them.
    """
    chord = QKeySequence(keys)[0]  # type: ignore[index]
    event = QKeyEvent(QEvent.Type.KeyPress, chord.key(), chord.keyboardModifiers())
    widget = QApplication.focusWidget()
    while widget:
        event.accept()
        if (widget.event(event) and event.isAccepted()) or widget.isWindow():
            return
        widget = widget.parentWidget()
