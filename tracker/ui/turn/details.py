"""The encounter's name and notes."""

from PySide6.QtWidgets import QWidget

from tracker.commands.table import describe_encounter
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import NotesField, TextField
from tracker.ui.widgets.layouts import form


class Details(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Name and notes")
        self._controller = controller
        self.name = TextField("Name", "River crossing")
        self.name.setText(controller.encounter.name)
        self.notes = NotesField("Notes", "The scene, tactics, treasure. Only you see these.")
        self.notes.setPlainText(controller.encounter.notes)
        self.lay_out(form(("Name", self.name), ("Notes", self.notes)), "Keep", self._keep)
        self.resize(520, 340)
        controller.about_to_leave.connect(self.confirm_button.click)

    def _keep(self) -> None:
        self._controller.apply(describe_encounter(self.name.text(), self.notes.toPlainText()))
