"""Inputs that have an accessible name, ignore the wheel until focused, and let Undo through."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from tracker.limits import MAX_NAME, MAX_NUMBER
from tracker.ui.widgets.text import elided, menu_text

if TYPE_CHECKING:
    from PySide6.QtWidgets import QStyleOptionComboBox

T = TypeVar("T")
_ARROW_AND_FRAME = 24
_OVERRIDE = QEvent.Type.ShortcutOverride
_UNDO_KEYS = ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")
# On Linux a text field would take these for a terminal's editing keys.
_SHELL_EDITING_KEYS = ("Ctrl+D", "Ctrl+E", "Ctrl+K", "Ctrl+U")


def _offered_keys(event: QEvent) -> str:
    """The keys that a field is being offered before the window's shortcuts are, if any."""
    if event.type() == _OVERRIDE and isinstance(event, QKeyEvent):
        return QKeySequence(event.keyCombination()).toString()
    return ""


def is_for_the_window(event: QEvent, holds_typing: bool = False) -> bool:
    """Whether a field should decline these keys, so that the window's shortcut gets them."""
    keys = _offered_keys(event)
    return keys in _SHELL_EDITING_KEYS or (keys in _UNDO_KEYS and not holds_typing)


class TextField(QLineEdit):
    """Keeps Ctrl+Z only while it holds typing that has not been used yet."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_NAME)

    def event(self, event: QEvent) -> bool:
        if event.type() == _OVERRIDE and is_for_the_window(
            event, self.isModified() and bool(self.text())
        ):
            event.ignore()
            return True
        return super().event(event)


class NotesField(QPlainTextEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)


class NumberField(QSpinBox):
    def __init__(
        self, name: str, value: int = 0, least: int = -MAX_NUMBER, most: int = MAX_NUMBER
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(56)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event):
            event.ignore()
            return True
        return super().event(event)


class ChoiceField(QComboBox, Generic[T]):
    """A drop-down list of Python values, which Qt's own item data would not give back intact."""

    def __init__(self, name: str, choices: Mapping[T, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)
        self._choices: list[tuple[T, str]] = []
        if choices:
            self.set_choices(choices.items())
        longest = max(map(len, choices.values())) if choices else 10
        self.setMinimumContentsLength(min(longest, 14))

    def set_choices(self, choices: Iterable[tuple[T, str]]) -> None:
        """Emits nothing, and keeps the current value if it is still offered."""
        choices = list(choices)
        if choices == self._choices:
            return
        kept = [self.value()] if self._choices else []
        self._choices = choices
        with QSignalBlocker(self):
            self.clear()
            self.addItems([text for _, text in choices])
        for value in kept:
            self.set_value(value)

    def value(self) -> T:
        return self._choices[self.currentIndex()][0]

    def set_value(self, value: T) -> None:
        """Emits nothing: listen to `activated` for what the user picks."""
        for index, (each, _) in enumerate(self._choices):
            if each == value:
                with QSignalBlocker(self):
                    self.setCurrentIndex(index)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing 5 picks Level 5; Qt itself looks only at how each choice begins."""
        typed = event.text()
        numbered = [at for at, (_, text) in enumerate(self._choices) if text.endswith(f" {typed}")]
        longer = self.currentText() + typed  # 1, and then 0.
        numbered = numbered or [at for at, (_, text) in enumerate(self._choices) if text == longer]
        if typed.isdigit() and len(numbered) == 1:
            self.setCurrentIndex(numbered[0])
            self.activated.emit(numbered[0])
        else:
            super().keyPressEvent(event)

    def initStyleOption(self, option: "QStyleOptionComboBox") -> None:
        """Qt would only clip a long choice, and Goblin 2 would lose its number."""
        super().initStyleOption(option)
        room = self.width() - _ARROW_AND_FRAME
        option.currentText = elided(option.currentText, self.fontMetrics(), room)

    def minimumSizeHint(self) -> QSize:
        """Qt would keep room for an icon, and for letters that no choice has."""
        texts = (text for _, text in self._choices)
        widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
        usual = super().minimumSizeHint()
        return QSize(min(usual.width(), widest + _ARROW_AND_FRAME + 4), usual.height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


def check_box(text: str, checked: bool = False) -> QCheckBox:
    box = QCheckBox(menu_text(text, 90))
    box.setAccessibleName(text)
    box.setChecked(checked)
    return box
