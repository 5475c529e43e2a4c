"""Beside the die field: whether a side rolls real dice."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tracker.dice.source import DiceMode
from tracker.model.base import Side
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import add_item, menu_button
from tracker.ui.widgets.layouts import STRETCH, column
from tracker.ui.widgets.text import label, set_role

_CAPTIONS: dict[Side, str] = {
    "party": "Party's dice",
    "foes": "Foes' dice",
    "neutral": "Others' dice",
}
_MODES: dict[DiceMode, str] = {
    "roll": "Rolled for me ▾",
    "d20": "I roll the d20 ▾",
    "all": "I roll them all ▾",
    "total": "I type totals ▾",
}


class DiceButton(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._controller, self._table = shell.controller, shell.table
        self._side: Side = "party"
        self.caption = label("", "caption")
        self.button = menu_button("Real dice, or rolled for you", "dice", self._fill)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_role(self.button, "quiet")
        self.caption.setContentsMargins(0, 0, 3, 0)
        lines = column(STRETCH, self.caption, self.button, STRETCH, gap=0)
        for each in (self.caption, self.button):
            lines.setAlignment(each, Qt.AlignmentFlag.AlignRight)
        self.setLayout(lines)

    def show_side(self, side: Side) -> None:
        self._side = side
        self.caption.setText(_CAPTIONS[side])
        self.button.setText(_MODES[self._mode_of(side)])

    def _mode_of(self, side: Side) -> DiceMode:
        return self._controller.settings.dice_modes.get(side, "roll")

    def _fill(self, menu: QMenu) -> None:
        """The party's can be set on anyone's turn."""
        sides: tuple[Side, Side] = "party", "neutral" if self._side == "neutral" else "foes"
        for side in sides:
            menu.addSeparator()
            for mode in _MODES:
                action = self._table.entry(f"dice_{side}_{mode}")
                choose = partial(self._table.trigger, action.id)
                add_item(menu, action.text, choose, mode == self._mode_of(side))
