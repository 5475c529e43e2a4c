"""Narration of several lines, and the rewording of a note."""

from itertools import islice

from PySide6.QtWidgets import QWidget

from tracker.commands.corrections import edit_note
from tracker.commands.table import note
from tracker.errors import TrackerError
from tracker.model.log import LogEntry
from tracker.rules.history import standing_attacks
from tracker.rules.posting import last_posted, note_in
from tracker.text.narration import sentence
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, NotesField, check_box
from tracker.ui.widgets.layouts import column, form
from tracker.ui.widgets.text import label, shortened

_MOST_ATTACKS = 30


class NoteDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: Controller, old: LogEntry | None = None
    ) -> None:
        """With an `old` note, it rewords that one."""
        super().__init__(parent, "Edit the note" if old else "Write narration")
        self._controller, self._document, self._old = controller, controller.document, old
        self.text = NotesField("Text", "Aimed at the opponent's side, the jaws close *hard*.")
        self.follows = ChoiceField[LogEntry | None]("Told after")
        self.public = check_box("Players see it", True)
        advice = label("*Italic*, **bold** and [u]underlined[/u] words stay so in a post.", "muted")
        body = column((self.text, 1), advice, self.public)
        if old is None:
            posted = last_posted(controller.encounter)[1]
            latest = islice(standing_attacks(reversed(self._document.log)), _MOST_ATTACKS)
            choices = [(e, shortened(sentence(e.attacks[0]), 90)) for e in latest if e.id > posted]
            self.follows.set_choices([(None, "All that has happened so far"), *choices])
            if choices:
                body.insertLayout(0, form(("Told after", self.follows)))
        elif written := note_in(old):
            self.text.setPlainText(written.detail)
            self.public.setChecked(written.kind == "public_note")
            self.public.setEnabled(written.kind == "note")
        self.lay_out(body, "Save" if old else "Add", self._write)
        self.resize(600, 320)
        self.text.setFocus()

    def _write(self) -> None:
        if self._controller.document is not self._document:
            raise TrackerError("This was written for a fight that is no longer open.")
        entry = self._old or self.follows.value()
        if entry and entry not in reversed(self._document.log):
            raise TrackerError("That entry has been undone or corrected since.")
        text, public = self.text.toPlainText(), self.public.isChecked()
        if self._old:
            self._controller.apply(edit_note(self._old.id, text, public))
        else:
            self._controller.apply(note(text, public, entry.id if entry else None))
