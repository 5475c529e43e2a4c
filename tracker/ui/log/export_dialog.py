"""Copy or save part of the log, seeing first what it will say."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker.exchange.log_export import LogFormat, export_log
from tracker.storage.writing import write_safely
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.dialog import Cancelled, Dialog
from tracker.ui.widgets.fields import ChoiceField, NotesField
from tracker.ui.widgets.file_dialogs import ask_where
from tracker.ui.widgets.layouts import column, row

_FORMATS: dict[LogFormat, str] = {
    "text": "Text",
    "markdown": "Markdown",
    "html": "HTML",
    "bbcode": "BBCode (forums)",
}
_SUFFIXES: dict[LogFormat, str] = {
    "text": ".txt",
    "markdown": ".md",
    "html": ".html",
    "bbcode": ".txt",
}
_PREVIEW_LENGTH = 20_000


class ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: Controller, scopes: Mapping[str, Sequence[int] | None]
    ) -> None:
        """`scopes` gives the entry ids that each choice stands for; None is all of them."""
        super().__init__(parent, "Export the log")
        self._controller, self._fight, self._scopes = (
            controller,
            controller.document.fight(),
            scopes,
        )
        self.scope = ChoiceField[str]("What to export", {name: name for name in scopes})
        self.audience = ChoiceField[bool](
            "For whom", {False: "For the GM", True: "For the players"}
        )
        self.format = ChoiceField[LogFormat]("Format", _FORMATS)
        self.preview = NotesField("Preview")
        self.preview.setReadOnly(True)
        choices = (self.scope, self.audience, self.format)
        for each in choices:
            each.currentIndexChanged.connect(self._refresh)
        save = button("Save as a file…", self._choose_file, icon="save")
        self.lay_out(column(row(*choices), (self.preview, 1)), "Copy", self._copy, save)
        self.resize(660, 480)
        self._refresh()

    def _refresh(self) -> None:
        entries = self._scopes[self.scope.value()]
        self._text = export_log(
            self._fight, self.format.value(), players=self.audience.value(), entries=entries
        )
        cut = "\n… (the preview stops here)" if len(self._text) > _PREVIEW_LENGTH else ""
        self.preview.setPlainText(self._text[:_PREVIEW_LENGTH] + cut)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self._controller.say("Copied the log.")

    def _choose_file(self) -> None:
        kind = {_SUFFIXES[self.format.value()]: self.format.currentText()}
        self.attempt(lambda: self.save(ask_where(self, "Save the log", "combat log", kind)))

    def save(self, path: Path | None) -> None:
        if path is None:
            raise Cancelled
        write_safely(path, self._text.encode())
        self._controller.say(f"Saved the log as {path.name}.")
