"""Renaming a party."""

from tracker.errors import TrackerError
from tracker.storage.library.shelf import Shelf, T
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import form
from tracker.ui.widgets.text import shortened


class NameDialog(Dialog):
    def __init__(self, shared: SharedLibrary, shelf: Shelf[T], item: T) -> None:
        super().__init__(shared.shell, f"Rename {shortened(item.name)}")
        self.field = TextField("Name")
        self.field.setText(item.name)
        self.field.selectAll()

        def confirm() -> None:
            if not (typed := " ".join(self.field.text().split())):
                raise TrackerError("Give it a name.")
            shared.store.update(
                f"Rename {item.name} to {typed}", shelf, item.id, lambda old: old.called(typed)
            )
            shared.announce()

        self.lay_out(form(("Name", self.field)), "Rename", confirm)
        self.setMinimumWidth(420)
