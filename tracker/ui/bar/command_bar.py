"""The bar along the bottom of the window. The language loads when it is first typed in."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.limits import MAX_TEXT
from tracker.ui.shell import Shell
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import MARGIN, row
from tracker.ui.widgets.text import ElidedLabel

if TYPE_CHECKING:
    from tracker.ui.bar.conversation import Conversation

_OWN_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Up, Qt.Key.Key_Down)


class CommandField(TextField):
    pressed = Signal(int)
    """Enter, Esc, Up, Down, or Tab while there is something to complete."""
    left = Signal()
    moved = Signal()

    def __init__(self) -> None:
        keys = QKeySequence("Ctrl+K").toString(QKeySequence.SequenceFormat.NativeText)
        super().__init__("Command bar", f"Type a command ({keys}), or ? for the list")
        # Far past the longest line, so that one too long is refused and not quietly cut.
        self.setMaxLength(MAX_TEXT)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and not (
            event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            is_own = event.key() in _OWN_KEYS or (event.key() == Qt.Key.Key_Tab and self.text())
            if is_own and kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
                event.accept()
                if kind == QEvent.Type.KeyPress:
                    self.pressed.emit(event.key())
                return True
        elif kind == QEvent.Type.FocusOut:
            self.left.emit()
        elif kind == QEvent.Type.Resize:
            self.moved.emit()
        return super().event(event)


class CommandBar(QWidget):
    def __init__(self, shell: Shell, show_help: Callable[[], object]) -> None:
        super().__init__()
        self.shell, self.show_help = shell, show_help
        self.field = CommandField()
        self.preview = ElidedLabel()
        self.preview.setAccessibleName("What Enter will do")
        for each in (self.field, self.preview):
            # The bar keeps its proportions whatever they hold.
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        help_button = tool_button("List the commands", "keyboard", show_help)
        self.setLayout(row((self.field, 3), (self.preview, 5), help_button, gap=MARGIN))
        self.field.textEdited.connect(lambda: self.conversation.edited())
        self.field.pressed.connect(lambda key: self.conversation.pressed(key))

    @cached_property
    def conversation(self) -> "Conversation":
        from tracker.ui.bar.conversation import Conversation

        return Conversation(self)

    def take_focus(self) -> None:
        self.shell.activateWindow()
        self.field.setFocus()
        self.field.selectAll()
