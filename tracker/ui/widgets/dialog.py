"""A dialog that never blocks the fight."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import MARGIN, column, row
from tracker.ui.widgets.text import label


class Cancelled(TrackerError):
    """The GM backed out of a system dialog, so the one that opened it stays."""


class Dialog(QDialog):
    """Not modal, and deleted when closed. Call `lay_out`, then `show`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = label("", "danger", wrap=True)

    @classmethod
    def the(cls, parent: QWidget, *arguments: object) -> Self:
        """The one that is showing, or else a new one: two could overwrite each other's changes."""
        showing = (each for each in parent.findChildren(cls) if each.isVisible())
        make: Callable[..., Self] = cls
        return next(showing, None) or make(parent, *arguments)

    def lay_out(
        self,
        body: QWidget | QLayout,
        verb: str = "",
        confirm: Callable[[], object] | None = None,
        *extra: QWidget,
    ) -> None:
        """If `confirm` raises TrackerError, the reason shows and the dialog stays as it is."""
        buttons = [button("Cancel" if confirm else "Close", self.reject)]
        if confirm:
            self.confirm_button = button(verb, lambda: self.attempt(confirm), look="primary")
            self.confirm_button.setDefault(True)
            buttons.append(self.confirm_button)
            # In a field of several lines, Enter alone starts a new one.
            QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(
                self.confirm_button.click
            )
        footer = row(*extra, (self.problem, 1), *buttons)
        self.setLayout(column((body, 1), footer, margin=MARGIN + 4, gap=MARGIN))

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def attempt(self, confirm: Callable[[], object]) -> None:
        try:
            confirm()
        except TrackerError as error:
            self.problem.setText(str(error))
        else:
            self.accept()
