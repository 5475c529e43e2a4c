"""Everything that was ignored or put right in a file."""

from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import column
from tracker.ui.widgets.text import label, shortened


class WarningsDialog(Dialog):
    def __init__(self, parent: QWidget, file: Path, warnings: tuple[str, ...]) -> None:
        super().__init__(parent, f"Warnings for {shortened(file.name)}")
        text = QPlainTextEdit("\n\n".join(warnings), readOnly=True, tabChangesFocus=True)
        text.setAccessibleName("Warnings")
        advice = "The file has not been changed. If you save over it, a copy of it is kept."
        self.lay_out(column(label(advice, "muted", wrap=True), text))
        self.resize(640, 400)
