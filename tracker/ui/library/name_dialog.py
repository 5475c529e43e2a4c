"""Renaming a party."""

from tracker.errors import TrackerError
from tracker.model.library import Party
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import form
from tracker.ui.widgets.text import shortened


class NameDialog(Dialog):
    def __init__(self, shared: SharedLibrary, party: Party) -> None:
        super().__init__(shared.shell, f"Rename {shortened(party.name)}")
        self.field = TextField("Name")
        self.field.setText(party.name)
        self.field.selectAll()

        def confirm() -> None:
            if not (typed := " ".join(self.field.text().split())):
                raise TrackerError("Give it a name.")
            shared.store.update(
                f"Rename {party.name} to {typed}",
                shared.store.parties,
                party.id,
                lambda old: old.called(typed),
            )
            shared.announce()

        self.lay_out(form(("Name", self.field)), "Rename", confirm)
        self.setMinimumWidth(420)
