"""Copy or save something, seeing first what it will say."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from tracker.errors import TrackerError
from tracker.storage.writing import write_safely
from tracker.ui.import_export.subjects import Form, Subject
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.dialog import Cancelled, Dialog
from tracker.ui.widgets.fields import ChoiceField, NotesField, check_box
from tracker.ui.widgets.file_dialogs import ask_where
from tracker.ui.widgets.layouts import column, form

_PREVIEW_LENGTH = 20_000


class ExportDialog(Dialog):
    def __init__(self, shell: Shell, subjects: Sequence[Subject]) -> None:
        super().__init__(shell, "Export")
        self._controller, self._subjects = shell.controller, {e.name: e for e in subjects}
        self._forms: dict[str, Form] = {}
        self.subject = ChoiceField[str]("What", {name: name for name in self._subjects})
        self.form = ChoiceField[str]("As")
        self.for_players = check_box("Only what the players may know")
        self.preview = NotesField("Preview")
        self.preview.setReadOnly(True)
        for signal in (self.subject.activated, self.form.activated, self.for_players.toggled):
            signal.connect(self._refresh)
        self.copy_button = button("Copy", lambda: self.attempt(self._copy), icon="copy")
        choices = form(("What", self.subject), ("As", self.form))
        body = column(choices, self.for_players, (self.preview, 1))
        self.lay_out(body, "Save as a file…", self._save, self.copy_button)
        self.resize(660, 500)
        shell.controller.replaced.connect(self.reject)
        self._refresh()

    def _refresh(self) -> None:
        subject, problem = self._subjects[self.subject.value()], ""
        try:
            self._forms = {e.name: e for e in subject.forms(self.for_players.isChecked())}
        except TrackerError as error:
            self._forms, problem = {}, str(error)
        self.problem.setText(problem)
        self.for_players.setVisible(subject.can_keep_secrets)
        self.form.set_choices((name, name) for name in self._forms)
        chosen = self._forms[self.form.value()] if self._forms else None
        self.confirm_button.setEnabled(chosen is not None)
        self.copy_button.setVisible(bool(chosen and chosen.is_text))
        text = chosen.preview() if chosen else ""
        cut = "\n… (the preview stops here)" if len(text) > _PREVIEW_LENGTH else ""
        self.preview.setPlainText(text[:_PREVIEW_LENGTH] + cut)

    def _copy(self) -> None:
        controller = self._controller

        def copy(data: bytes) -> None:
            QGuiApplication.clipboard().setText(data.decode())
            controller.say("Copied.")

        self._forms[self.form.value()].make(Path(), copy)

    def _save(self) -> None:
        controller, chosen = self._controller, self._forms[self.form.value()]
        name = self._subjects[self.subject.value()].file_name
        path = ask_where(self, "Export", name, {chosen.suffix: chosen.name})
        if path is None:
            raise Cancelled

        def save(data: bytes) -> None:
            write_safely(path, data)
            controller.say(f"Exported to {path}")

        chosen.make(path, save)
