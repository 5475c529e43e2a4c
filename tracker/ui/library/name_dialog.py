"""Ask for a new name."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import form


class NameDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, name: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(parent, title)
        self.field = TextField("Name")
        self.field.setText(name)
        self.field.selectAll()

        def confirm() -> None:
            if not (typed := " ".join(self.field.text().split())):
                raise TrackerError("Give it a name.")
            use(typed)

        self.lay_out(form(("Name", self.field)), "Rename", confirm)
        self.setMinimumWidth(420)
