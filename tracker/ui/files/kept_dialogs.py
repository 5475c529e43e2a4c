"""The list of backups: all of them, or those of one fight."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tracker.storage.cards import Card
from tracker.storage.recovery.backups import MAX_BYTES, reason_for
from tracker.storage.recovery.copies import Kept
from tracker.text.sums import capitalised
from tracker.ui.session.opening import Opening
from tracker.ui.session.session import Session
from tracker.ui.session.wording import progress, when
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import column, empty_state
from tracker.ui.widgets.text import label, shortened, tooltip

_REASONS = {
    "opened": "As opened",
    "saved": "As saved",
    "playing": "During play",
    "deletion": "Before a deletion",
    "discarded": "Deleted",
}


class RestoreDialog(Dialog):
    def __init__(self, session: Session, opening: Opening, of: Card | None = None) -> None:
        title = f"Earlier versions of {shortened(of.name)}" if of else "Restore a backup"
        advice = (
            "A backup opens as a copy, so it replaces nothing. Backups are made as you "
            f"play, and kept within {MAX_BYTES // 1_000_000} MB."
        )
        super().__init__(session.shell, title)
        self.kept: list[Kept] = []
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(title)
        self.list.setAllColumnsShowFocus(True)
        self.list.setStyleSheet("QTreeView::item { padding: 4px 6px; }")
        self.list.setHeaderLabels(["Time", "Encounter", "Round", "Combatants", "Made"])
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        self.list.itemDoubleClicked.connect(lambda: self.confirm_button.click())
        self._advice = label(advice, "muted", wrap=True)
        self._empty = empty_state("Nothing here yet", advice)
        self.body = column(self._advice, (self.list, 1), (self._empty, 1))
        self.resize(860, 440)
        self.lay_out(self.body, "Restore", lambda: opening.restore(self.chosen()))
        session.autosave.flush()
        self._fill(session.backups.of(of.id, of.file) if of else session.backups.all())

    def _fill(self, kept: list[Kept]) -> None:
        self.kept = kept
        self.list.clear()
        for each in kept:
            summary = each.summary
            moment = when(summary.time, seconds=True)
            names = ", ".join(summary.names) + (
                "…" if summary.combatants > len(summary.names) else ""
            )
            texts = [
                capitalised(moment),
                shortened(each.title, 28),
                progress(summary.round),
                f"{summary.combatants:,}: {names}" if names else "None",
                _REASONS.get(reason_for(each), ""),
            ]
            item = QTreeWidgetItem(self.list, texts)
            item.setToolTip(1, tooltip(f"{each.title}\n{summary.origin.file}".strip()))
            item.setToolTip(3, tooltip(names))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
            self.list.setFocus()
        self.list.setVisible(bool(kept))
        self._advice.setVisible(bool(kept))
        self._empty.setVisible(not kept)
        self.confirm_button.setEnabled(bool(kept))

    def chosen(self) -> Kept:
        return self.kept[max(0, self.list.currentIndex().row())]
