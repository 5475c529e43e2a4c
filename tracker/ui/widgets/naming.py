"""Asking for a name."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import TrackerError
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import form


def typed_name(field: TextField) -> str:
    if name := " ".join(field.text().split()):
        return name
    raise TrackerError("Give it a name.")


def ask_name(parent: QWidget, title: str, name: str, take: Callable[[str], object]) -> None:
    dialog, field = Dialog(parent, title), TextField("Name")
    field.setText(name)
    field.selectAll()
    dialog.lay_out(form(("Name", field)), "Save", lambda: take(typed_name(field)))
    dialog.setMinimumWidth(420)
    dialog.show()
