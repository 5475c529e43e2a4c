"""The bar across the top: the way to all fights, layout, whose turn it is, and undo."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolButton, QWidget

from tracker.rules.initiative import next_up
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.layouts import STRETCH, row
from tracker.ui.widgets.text import SteadyLabel, elided, label, menu_text, set_role, tooltip


class TurnBar(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.name, self.title = SteadyLabel("strong"), label("", "heading")
        self.name.setAccessibleName("Name of the fight")
        self.title.setAccessibleName("Round")
        self.previous, self.next = (
            self._button("previous"),
            self._button("next", "Next"),
        )
        set_role(self.next, "primary")
        self.next.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.undo, self.redo = self._button("undo"), self._button("redo")
        self._prep, self._play = self._button("prep", "Prep"), self._button("play", "Play")
        extras = map(self._button, ("balance", "house_rules", "players", "palette"))
        self.fights = self._button("fights", "Fights ›")
        place = row(self.fights, (self.name, 1), gap=2)
        turn = row(STRETCH, self.previous, self.title, self.next, STRETCH, gap=10)
        tools = row(STRETCH, self._prep, self._play, self.undo, self.redo, *extras, gap=2)
        self.setLayout(row((place, 33), (turn, 34), (tools, 33)))
        shell.controller.changed.connect(self._refresh)
        shell.controller.settings_changed.connect(self._refresh)
        shell.controller.undo_changed.connect(self._refresh)
        shell.restyled.connect(self._fit_next)
        self._fit_next()
        self._refresh()

    def _fit_next(self) -> None:
        """Its text changes every turn, and nothing should be laid out again when it does."""
        self.next.ensurePolished()  # Or its font is not bold yet.
        width = 26 * QFontMetrics(QApplication.font()).horizontalAdvance("0")
        self.next.setFixedSize(width, self.next.sizeHint().height())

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
        encounter = controller.encounter
        self.name.setText(encounter.name)
        self.title.setText(f"Round {encounter.round}" if encounter.round else "")
        following = next(iter(next_up(encounter)), None) if encounter.round else None
        text = (
            f"Next: {following.name}"
            if following
            else "Next"
            if encounter.round
            else "Start the fight"
        )
        room = self.next.width() - 28
        self.next.setText(menu_text(elided(text, self.next.fontMetrics(), room)))
        self.next.setVisible(bool(encounter.order) and not encounter.finished)
        self.previous.setVisible(encounter.round > 0)

        for id, widget, name in (
            ("undo", self.undo, controller.undo_name),
            ("redo", self.redo, controller.redo_name),
        ):
            widget.setEnabled(name is not None)
            widget.setToolTip(tooltip(table.hint(id)))
        (self._prep if controller.settings.layout == "prep" else self._play).setChecked(True)
