"""A small form inside a pane, in place of a dialog."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QPushButton, QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.buttons import button, tool_button
from tracker.ui.widgets.layouts import STRETCH, column, row
from tracker.ui.widgets.text import ElidedLabel, label, set_role


class Card(QFrame):
    """Enter confirms and Esc closes. If confirming raises TrackerError, the reason shows."""

    closed = Signal()

    def lay_out(
        self, title: str, body: QLayout, verb: str, confirm: Callable[[], object], *extra: QWidget
    ) -> None:
        set_role(self, "card")
        self._confirm = confirm
        self.title = ElidedLabel(title, "strong")
        self.problem = label("", "danger", wrap=True)
        self.problem.hide()
        self.confirm_button = button(verb, self.confirm, look="primary")
        heading = row((self.title, 1), tool_button("Close", "close", self.dismiss))
        footer = row(*extra, STRETCH, self.confirm_button)
        self.setLayout(column(heading, body, self.problem, footer, margin=8, gap=4))
        for field in self.findChildren(QLineEdit):
            field.textEdited.connect(self.problem.hide)

    def confirm(self) -> None:
        if self.isHidden():
            return
        self.problem.clear()
        try:
            self._confirm()
        except TrackerError as error:
            self.problem.setText(str(error))
        self.problem.setVisible(bool(self.problem.text()))

    def dismiss(self) -> None:
        self.hide()
        self.problem.hide()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()
        else:
            self.confirm()
