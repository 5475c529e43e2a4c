"""The bar along the bottom of the window. The language loads when it first has the focus."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.ui.bar.field import CommandField
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.layouts import MARGIN, row
from tracker.ui.widgets.text import ElidedLabel

if TYPE_CHECKING:
    from tracker.ui.bar.conversation import Conversation

_SETTLING_MS = 300
"""An empty window opens with the focus here, and its first paint must not wait."""


class CommandBar(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, show_help = services, partial(services.shell.table.trigger, "commands")
        self.field = CommandField()
        self.preview = ElidedLabel()
        self.preview.setAccessibleName("What Enter will do")
        for each in (self.field, self.preview):
            # The bar keeps its proportions whatever they hold.
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        help_button = tool_button("List the commands", "keyboard", show_help)
        status = services.shell.status
        status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row((self.field, 7), help_button, (self.preview, 20), (status, 20), gap=2))
        self.setContentsMargins(MARGIN - 4, 2, 0, 2)
        self.preview.hide()
        self.field.textChanged.connect(lambda text: self.preview.setVisible(bool(text)))
        self.field.textChanged.connect(lambda text: status.setHidden(bool(text)))
        self.field.entered.connect(lambda: QTimer.singleShot(_SETTLING_MS, self, self._get_ready))
        self.field.textEdited.connect(lambda: self.conversation.edited())
        self.field.pressed.connect(lambda key: self.conversation.pressed(key))

    @cached_property
    def conversation(self) -> "Conversation":
        made: Conversation = self._services.shell.table.call("bar:converse")
        return made

    def _get_ready(self) -> None:
        if self.window().focusWidget() is self.field:
            self.conversation.get_ready()

    def begin_with(self, words: str) -> None:
        self.take_focus()
        self.field.is_borrowed = True
        self.field.setText(words)

    def take_focus(self) -> None:
        self.field.is_borrowed = False
        self._services.shell.activateWindow()
        self.field.setFocus()
        self.field.selectAll()
        QTimer.singleShot(0, self, self._get_ready)
