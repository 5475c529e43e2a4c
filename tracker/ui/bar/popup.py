"""The list above the command bar: ways to go on, or the answers to "which one?"."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QWidget

from tracker.command_bar.completion import Suggestion
from tracker.ui.bar.choices import Choices
from tracker.ui.widgets.layouts import MARGIN, column, row
from tracker.ui.widgets.text import ElidedLabel, set_role

_MOST_SHOWN = 8
_CHARACTERS_WIDE = 64


class Popup(QFrame):
    """A child of the window rather than a window of its own, so it never takes the keyboard."""

    def __init__(self, field: QWidget, clicked: Callable[[], object]) -> None:
        super().__init__(field.window())
        self._field = field
        self.suggestions: Sequence[Suggestion] = ()
        self.is_question = False
        self.choices = Choices("Suggestions")
        self.choices.clicked.connect(lambda: clicked())
        self._hint = ElidedLabel("", "caption")
        footer = row(self._hint)
        footer.setContentsMargins(MARGIN, 2, MARGIN, 2)
        self.setLayout(column(self.choices, footer, margin=3, gap=2))
        set_role(self, "popup")
        self.hide()

    def offer(self, suggestions: Sequence[Suggestion], is_question: bool = False) -> None:
        self.suggestions, self.is_question = suggestions, is_question
        self.choices.fill([(each.text, each.detail) for each in suggestions], _MOST_SHOWN)
        if is_question:
            self.choices.setCurrentRow(0)
            self._hint.setText("Which one?  ↑ ↓ to choose  ·  Enter to run  ·  Esc to go back")
        else:
            self._hint.setText("Tab to complete  ·  ↑ ↓ to choose")
        self.setVisible(bool(suggestions))
        self.place()

    def place(self) -> None:
        window = self._field.window()
        corner = self._field.mapTo(window, QPoint(0, -2))
        width = self.fontMetrics().averageCharWidth() * _CHARACTERS_WIDE
        height = self.sizeHint().height()
        self.setGeometry(corner.x(), corner.y() - height, min(width, self._field.width()), height)
        self.raise_()

    @property
    def has_choice(self) -> bool:
        return self.choices.currentRow() >= 0

    @property
    def chosen(self) -> Suggestion:
        return self.suggestions[max(self.choices.currentRow(), 0)]
