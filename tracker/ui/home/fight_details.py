"""Beside the list: the chosen fight's notes, and the way into it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu, QWidget

from tracker.storage.cards import Card
from tracker.text.sums import counted
from tracker.ui.home.card_rows import standing
from tracker.ui.home.fight_jobs import FightJobs
from tracker.ui.home.parts import show_only
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import button, menu_button
from tracker.ui.widgets.fields import ChoiceField, NotesField
from tracker.ui.widgets.layouts import STRETCH, column, frame, row
from tracker.ui.widgets.text import ElidedLabel, label, shortened, tooltip


class FightDetails(QWidget):
    def __init__(
        self, services: Services, fill_menu: Callable[[QMenu], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self._services, self._jobs, self._leave = services, FightJobs(services), leave
        self._card: Card | None = None
        attempt = services.library.attempt
        self._name, self._about = ElidedLabel("", "heading"), label("", "muted", wrap=True)
        self.notes = NotesField("Notes on this fight", "Notes: the scene, tactics, treasure…")
        self.notes.installEventFilter(self)
        self.party = ChoiceField[str]("Party to run it with")
        self.reset = button("Reset", partial(attempt, self._reset))
        self.reset.setToolTip(tooltip("Start the last run over, with the party as it went in."))
        self.go = button("Open", partial(attempt, self.enter), look="primary")
        more = menu_button("More for this fight", "more", fill_menu)
        self._body = frame(
            column(
                row((self._name, 1), more),
                self._about,
                (self.notes, 1),
                self.party,
                row(STRETCH, self.reset, self.go),
            )
        )
        self.setLayout(column(self._body))

    def show_card(self, card: Card | None) -> None:
        is_same = bool(card and self._card and card.id == self._card.id)
        if not is_same:
            self.keep_notes()
        self._card = card
        self._body.setVisible(card is not None)
        if card is None:
            return
        if not (is_same and self.notes.document().isModified()):
            if self.notes.toPlainText() != card.notes:
                self.notes.setPlainText(card.notes)
            self.notes.document().setModified(False)
        self.notes.setReadOnly(card.stage == "unreadable")
        store = self._services.library.store
        prepared = store.encounters.items().get(card.id) if card.source == "prepared" else None
        runs = prepared.runs if prepared else 0
        lines = (
            standing(card) + (f" · {counted(runs, 'run')}" if runs else ""),
            card.line_up,
            card.file,
        )
        self._name.setText(card.name)
        self._about.setText("\n".join(shortened(each, 120) for each in lines if each))
        verb = "Continue" if card.stage == "under_way" else "Open"
        self.go.setText("Run again" if runs else "Run" if prepared else verb)
        self.go.setAccessibleName(self.go.text())
        parties = store.parties.items().values() if prepared else ()
        show_only(((self.party, parties), (self.reset, runs)))
        if prepared:
            self.party.set_choices(
                [("", "As prepared"), *((p.id, f"With {p.name}") for p in parties)]
            )
        if prepared and not is_same:
            usual = self._services.fights.usual_party(prepared)
            has_own = any(c.member or c.creature.player for c in prepared.encounter.combatants)
            self.party.set_value(usual.id if usual and (prepared.party or not has_own) else "")

    def enter(self) -> None:
        self.keep_notes()
        if card := self._card:
            if card.source == "prepared":
                self._services.fights.run(self._jobs.prepared(card), self.party.value())
            else:
                self._jobs.open(card)
            self._leave()

    def keep_notes(self) -> None:
        card, document, shared = self._card, self.notes.document(), self._services.library
        if card and document.isModified():
            document.setModified(False)
            if not shared.attempt(partial(self._jobs.describe, card, notes=document.toPlainText())):
                document.setModified(True)
            elif card.source != "prepared":
                shared.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.keep_notes()
        return False

    def _reset(self) -> None:
        self.keep_notes()
        if self._card:
            self._services.fights.reset(self._jobs.prepared(self._card))
            self._leave()
