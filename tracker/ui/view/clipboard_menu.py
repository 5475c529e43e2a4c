"""On a Mac, ⌘V and its kin reach the system's file panels only through the Edit menu."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tracker.ui.shell.action_table import ActionTable

# Qt knows them by these exact words.
_ENTRIES = {"Cut": "Ctrl+X", "Copy": "Ctrl+C", "Paste": "Ctrl+V", "Select All": "Ctrl+A"}


def add_clipboard_entries(table: ActionTable) -> None:
    add = table.section("Edit", 30)
    for text, keys in _ENTRIES.items():
        add(f"clipboard_{text.lower().replace(' ', '_')}", text, partial(_pass_on, keys), keys)


def _pass_on(keys: str) -> None:
    """The menu has taken the keys, so whatever has the focus is given them."""
    chord = QKeySequence(keys)[0]  # type: ignore[index]
    event = QKeyEvent(QEvent.Type.KeyPress, chord.key(), chord.keyboardModifiers())
    widget = QApplication.focusWidget()
    while widget:
        event.accept()
        if (widget.event(event) and event.isAccepted()) or widget.isWindow():
            return
        widget = widget.parentWidget()
