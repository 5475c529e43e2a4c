"""The bar across the top: layout, whose turn it is, and undo."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from tracker.ui.icons import set_icon
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.layouts import STRETCH, row
from tracker.ui.widgets.text import SteadyLabel, set_role, shortened, tooltip


class TurnBar(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.title = SteadyLabel("heading")
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.title.setAccessibleName("Whose turn it is")
        self.previous, self.next = (
            self._button("previous", "Previous"),
            self._button("next", "Next"),
        )
        set_role(self.next, "primary")
        set_icon(self.next, "next", "on_accent")
        self.next.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.undo, self.redo = self._button("undo"), self._button("redo")
        self._prep, self._play = self._button("prep", "Prep"), self._button("play", "Play")
        extras = map(self._button, ("balance", "house_rules", "players", "palette"))
        layouts = row(self._prep, self._play, STRETCH, gap=2)
        turn = row(self.previous, (self.title, 1), self.next)
        tools = row(STRETCH, self.undo, self.redo, *extras, gap=2)
        self.setLayout(row((layouts, 29), (turn, 43), (tools, 28)))
        shell.controller.changed.connect(self._refresh)
        shell.controller.settings_changed.connect(self._refresh)
        self._refresh()

    def _button(self, id: str, text: str = "") -> QToolButton:
        table = self._shell.table
        widget = tool_button(
            table.hint(id), table.entry(id).icon, partial(table.trigger, id), text=text
        )
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setCheckable(table.entry(id).checked is not None)
        widget.setAutoExclusive(widget.isCheckable())
        return widget

    def _refresh(self) -> None:
        controller, table = self._shell.controller, self._shell.table
        encounter, document = controller.encounter, controller.document
        active = encounter.get(encounter.active)
        if encounter.round:
            self.title.setText(
                f"Round {encounter.round}" + (f" · {shortened(active.name, 24)}" if active else "")
            )
        else:
            self.title.setText(
                encounter.name or ("Between fights" if document.log else "New encounter")
            )
        self.next.setText("Next" if encounter.round else "Start")
        self.previous.setEnabled(encounter.round > 0)
        for id, widget, name in (
            ("undo", self.undo, document.undo_name),
            ("redo", self.redo, document.redo_name),
        ):
            widget.setEnabled(name is not None)
            widget.setToolTip(tooltip(table.hint(id)))
        (self._prep if controller.settings.layout == "prep" else self._play).setChecked(True)
