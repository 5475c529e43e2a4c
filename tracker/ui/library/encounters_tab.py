"""The Encounters tab: prepared fights, their notes, and running them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu, QWidget

from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.events import Fight
from tracker.model.library import Prepared
from tracker.rules.party import members_among
from tracker.rules.preparation import line_up
from tracker.storage.library.parties import put_members
from tracker.storage.library.prepared import fight_as_last_run, fight_from, prepare
from tracker.text.sums import counted
from tracker.ui.library.item_list import ItemList
from tracker.ui.library.name_dialog import NameDialog
from tracker.ui.library.party_jobs import current_party
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import button, menu_button, tool_button
from tracker.ui.widgets.fields import ChoiceField, NotesField
from tracker.ui.widgets.layouts import GAP, STRETCH, column, empty_state, frame, row
from tracker.ui.widgets.noted_rows import Notes
from tracker.ui.widgets.text import tooltip


def _describe(prepared: Prepared) -> Notes:
    others = [each for each in prepared.encounter.combatants if each.side != "party"]
    return Notes(counted(prepared.runs, "run") if prepared.runs else "", line_up(others))


class EncountersTab(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, shared = services, services.library
        self._shared, self._store, self._controller = shared, shared.store, shared.controller
        self._noted: Prepared | None = None
        """The one whose notes are in the field."""
        attempt, save = shared.attempt, partial(shared.shell.table.trigger, "save_to_list")
        self.list = ItemList[Prepared]("Prepared encounters", _describe, self._fill_menu, lines=2)
        self.notes = NotesField("Notes on this encounter", "Notes: the scene, tactics, treasure…")
        self.notes.installEventFilter(self)
        self.party = ChoiceField[str]("Party to run it with")
        self.party.setMinimumContentsLength(6)
        self.reset = button("Reset", partial(attempt, self._reset))
        self.reset.setToolTip(tooltip("Start the last run over, with the party as it went in."))
        self.run = button("Run", partial(attempt, self._run), look="primary")
        self.run.setToolTip(tooltip("Open a copy, with new dice and the party as it is now."))
        adding = tool_button(
            "Save the open encounter here", "add", save, text="Save the open encounter"
        )
        more = menu_button("More for this encounter", "more", self._fill_menu)
        details = column((self.notes, 1), row((self.party, 1), self.reset, self.run), margin=GAP)
        self._body = frame(
            column(row(adding, STRETCH, more, margin=GAP), (self.list, 3), (details, 2), gap=0)
        )
        self._empty = empty_state(
            "Nothing prepared yet",
            "Set up a fight and save it here. Each run is a copy, so the original stays ready.",
            button("Save the open encounter", save, look="primary"),
        )
        self.setLayout(column(self._body, self._empty, gap=0))
        self.list.picked.connect(self._show_details)
        self.list.used.connect(partial(attempt, self._run))
        self.list.delete_requested.connect(partial(attempt, self._delete))
        self._controller.about_to_leave.connect(self._keep_notes)
        shared.changed.connect(self.refresh)
        self.refresh()

    def refresh(self, wanted: str = "") -> None:
        listed = sorted(self._store.encounters.items().values(), key=lambda each: fold(each.name))
        self._body.setVisible(bool(listed))
        self._empty.setHidden(bool(listed))
        parties = self._store.parties.items().values()
        self.party.set_choices([("", "As prepared"), *((p.id, f"With {p.name}") for p in parties)])
        self.list.reload(listed, lambda each: each.id, wanted)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._keep_notes()
        return False

    def _show_details(self) -> None:
        prepared, before = self.list.current(), self._noted
        is_same = bool(prepared and before and prepared.id == before.id)
        self._noted = prepared
        if prepared is None:
            return
        if not (is_same and self.notes.document().isModified()):
            if self.notes.toPlainText() != prepared.encounter.notes:
                self.notes.setPlainText(prepared.encounter.notes)
            self.notes.document().setModified(False)
        self.run.setText("Run again" if prepared.runs else "Run")
        self.run.setAccessibleName(self.run.text())
        self.reset.setEnabled(prepared.runs > 0)
        if not is_same:
            self.party.set_value(self._usual_party(prepared))

    def _usual_party(self, prepared: Prepared) -> str:
        parties = self._store.parties.items()
        if prepared.party in parties:
            return prepared.party
        has_own = any(c.member or c.creature.player for c in prepared.encounter.combatants)
        return current_party(self._shared).id if parties and not has_own else ""

    def _keep_notes(self) -> None:
        prepared, text = self._noted, self.notes.toPlainText()
        if prepared is None or not self.notes.document().isModified():
            return

        def noted(old: Prepared) -> Prepared:
            return replace(old, encounter=replace(old.encounter, notes=text))

        step, shelf = f"Edit the notes on {prepared.name}", self._store.encounters
        if self._shared.attempt(partial(self._store.update, step, shelf, prepared.id, noted)):
            self.notes.document().setModified(False)

    def _current(self) -> Prepared:
        self._keep_notes()
        if prepared := self.list.current():
            return prepared
        raise TrackerError("Choose an encounter first.")

    def _run(self) -> None:
        self._services.run_prepared(self._current(), self.party.value())

    def _open(self) -> None:
        self._services.session.settle()
        self._services.opening.open_fight(fight_from(self._store, self._current()))

    def _reset(self) -> None:
        prepared = self._current()
        fight = fight_as_last_run(prepared)
        self._services.opening.open_fight(fight)
        if self._controller.encounter == fight.encounter:
            self._shared.shell.use_layout("play")
            members = members_among(fight.encounter.combatants)
            if put_members(self._store, f"Put the party back to before {prepared.name}", members):
                self._shared.announce()

    def _fill_menu(self, menu: QMenu) -> None:
        item = partial(self._shared.offer, menu)
        item("Run", self._run)
        item("Open to change it", self._open)
        item("Replace with the open encounter", self._replace)
        menu.addSeparator()
        item("Rename…", self._ask_name)
        item("Duplicate", self._duplicate)
        item("Delete", self._delete)

    def _replace(self) -> None:
        self._controller.about_to_leave.emit()
        prepare(self._store, self._controller.document.fight(), self._current())
        self._shared.announce()

    def _ask_name(self) -> None:
        NameDialog(self._shared, self._store.encounters, self._current()).show()

    def _duplicate(self) -> None:
        self.refresh(prepare(self._store, Fight(self._current().encounter)).id)
        self._shared.announce()

    def _delete(self) -> None:
        self._shared.delete(self._store.encounters, self._current())
