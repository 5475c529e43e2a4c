"""Inputs that have an accessible name, ignore the wheel until focused, and let Undo through."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from tracker.limits import MAX_NAME, MAX_NUMBER
from tracker.ui.widgets.text import menu_text

T = TypeVar("T")


def is_undo_key(event: QEvent) -> bool:
    """Whether a field is being offered Ctrl+Z or Ctrl+Y before the window's shortcuts are."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (
            event.matches(QKeySequence.StandardKey.Undo)
            or event.matches(QKeySequence.StandardKey.Redo)
            or QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+Y")
        )
    )


class TextField(QLineEdit):
    """Keeps Ctrl+Z only while it holds typing that has not been used yet."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_NAME)

    def event(self, event: QEvent) -> bool:
        if is_undo_key(event) and not (self.isModified() and self.text()):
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
        if is_undo_key(event):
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
        was_blocked = self.blockSignals(True)
        self.clear()
        self.addItems([text for _, text in choices])
        self.blockSignals(was_blocked)
        for value in kept:
            self.set_value(value)

    def value(self) -> T:
        return self._choices[self.currentIndex()][0]

    def set_value(self, value: T) -> None:
        """Emits nothing: listen to `activated` for what the user picks."""
        for index, (each, _) in enumerate(self._choices):
            if each == value:
                was_blocked = self.blockSignals(True)
                self.setCurrentIndex(index)
                self.blockSignals(was_blocked)
                return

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
