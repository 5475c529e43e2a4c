"""A button for each thing that the actor could do."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.ui.turn.options import Option
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.flow import FlowLayout
from tracker.ui.widgets.text import menu_text, set_role, tooltip


class OptionBar(QWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        """Reused from turn to turn; those left over are hidden."""
        self._options: Sequence[Option] = ()
        self._flow = FlowLayout()
        self.setLayout(self._flow)

    def show_options(self, options: Sequence[Option], chosen: Option) -> None:
        if options != self._options:
            self._options = options
            self._relabel()
        for widget, option in zip(self.buttons, options, strict=False):
            widget.setChecked(option.key == chosen.key)

    def _relabel(self) -> None:
        while len(self.buttons) < len(self._options):
            widget = button("", partial(self._clicked, len(self.buttons)))
            widget.setCheckable(True)
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.buttons.append(widget)
            self._flow.addWidget(widget)
        for widget in self.buttons[len(self._options) :]:
            widget.hide()
        for widget, option in zip(self.buttons, self._options, strict=False):
            mark = "✕ " if option.unusable else ""
            widget.setText(f"{mark}{menu_text(option.name, 24)} {option.figure}".rstrip())
            widget.setAccessibleName(option.name)
            widget.setAccessibleDescription(option.unusable or option.explanation)
            widget.setToolTip(tooltip(option.unusable or f"{option.name}\n{option.explanation}"))
            set_role(widget, "unusable" if option.unusable else "")
            widget.show()

    def _clicked(self, index: int) -> None:
        self.picked.emit(self._options[index])
