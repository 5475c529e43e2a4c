"""Writing at length: narration for the next post, or a note's new wording."""

from PySide6.QtWidgets import QWidget

from tracker.commands.posting import write_note
from tracker.errors import TrackerError
from tracker.rules.history import standing_attacks
from tracker.rules.posting import as_note, last_posted
from tracker.rules.retelling import Retelling
from tracker.text.narration import sentence
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, NotesField, check_box
from tracker.ui.widgets.layouts import column, form
from tracker.ui.widgets.text import label, shortened

_MOST_ATTACKS = 30


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, place: int | None = None) -> None:
        """With the `place` of a note, it rewords that one."""
        super().__init__(parent, "Write narration" if place is None else "Edit the note")
        self._controller, self._document = controller, controller.document
        self._log = log = tuple(controller.document.log)
        self.text = NotesField("Text", "Aimed at the opponent's side, the jaws close *hard*.")
        self.follows = ChoiceField[int | None]("Told after")
        self.public = check_box("Players see it", True)
        advice = label("*Italic*, **bold** and [u]underlined[/u] words stay so in a post.", "muted")
        body = column((self.text, 1), advice, self.public)
        if place is None:
            waiting = len(log) - last_posted(controller.document.fight()).stop
            attacks = list(standing_attacks(log, waiting))[:_MOST_ATTACKS] if waiting else []
            choices = [(at, shortened(sentence(attack), 90)) for at, attack in attacks]
            self.follows.set_choices([(None, "All that has happened so far"), *choices])
            if attacks:
                body.insertLayout(0, form(("Told after", self.follows)))
        else:
            place = Retelling(log).latest([place])[0]
            self.follows.set_choices([(place, "")])
            if note := as_note(log[place]):
                self.text.setPlainText(note.detail)
                self.public.setChecked(note.kind == "public_note")
                self.public.setEnabled(note.kind == "note")
        self.lay_out(body, "Add" if place is None else "Save", self._write)
        self.resize(600, 320)
        self.text.setFocus()

    def _write(self) -> None:
        if self._controller.document is not self._document:
            raise TrackerError("This was written for a fight that is no longer open.")
        entry, log = self.follows.value(), self._document.log
        if entry is not None and (entry >= len(log) or log[entry] is not self._log[entry]):
            raise TrackerError("That entry has been undone.")
        self._controller.apply(write_note(self.text.toPlainText(), self.public.isChecked(), entry))
