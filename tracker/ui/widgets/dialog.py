"""A dialog that never blocks the fight."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QLayout, QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import MARGIN, column, frame, row, scrolling
from tracker.ui.widgets.text import label

_FRAME = QSize(16, 48)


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
        dismiss: str = "Close",
    ) -> None:
        """If `confirm` raises TrackerError, the reason shows and the dialog stays as it is."""
        buttons = [button("Cancel" if confirm else dismiss, self.reject)]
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

    def showEvent(self, event: QShowEvent) -> None:
        """On a small screen all but the buttons scrolls, so that they stay within reach."""
        room, box = self.screen().availableSize() - _FRAME, self.layout()
        if isinstance(box, QBoxLayout) and room.expandedTo(self.minimumSizeHint()) != room:
            item = box.takeAt(0)
            if item and (inner := item.layout()):
                inner.setParent(None)
                box.insertWidget(0, scrolling(frame(inner)), 1)
            elif item and (widget := item.widget()):
                box.insertWidget(0, scrolling(widget), 1)
            box.activate()
        if room.expandedTo(self.size()) != room:
            self.resize(self.size().boundedTo(room))
            self.move(self.screen().availableGeometry().topLeft())
        super().showEvent(event)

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
