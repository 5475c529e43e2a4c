"""The lists of paused encounters and of backups."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tracker.storage.recovery.backups import MAX_BYTES, reason_for
from tracker.storage.recovery.copies import Kept, remove
from tracker.ui.session.opening import Opening
from tracker.ui.session.session import Session
from tracker.ui.session.wording import progress, when
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import column, empty_state
from tracker.ui.widgets.text import label, shortened, tooltip

_REASONS = {
    "opened": "As opened",
    "saved": "As saved",
    "playing": "During play",
    "deletion": "Before a deletion",
    "discarded": "Discarded",
}


class _KeptDialog(Dialog):
    def __init__(self, session: Session, title: str, advice: str, last_heading: str) -> None:
        super().__init__(session.shell, title)
        self.kept: list[Kept] = []
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(title)
        self.list.setAllColumnsShowFocus(True)
        self.list.setStyleSheet("QTreeView::item { padding: 4px 6px; }")
        self.list.setHeaderLabels(["Time", "Encounter", "Round", "Combatants", last_heading])
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        self.list.itemDoubleClicked.connect(lambda: self.confirm_button.click())
        self._advice = label(advice, "muted", wrap=True)
        self._empty = empty_state("Nothing here yet", advice)
        self.body = column(self._advice, (self.list, 1), (self._empty, 1))
        self.resize(860, 440)

    def fill(self, kept: list[Kept], remark: Callable[[Kept], str]) -> None:
        self.kept = kept
        self.list.clear()
        for each in kept:
            summary = each.summary
            moment = when(summary.time, seconds=True)
            names = ", ".join(summary.names) + (
                "…" if summary.combatants > len(summary.names) else ""
            )
            texts = [
                moment[0].upper() + moment[1:],
                shortened(each.title, 28),
                progress(summary.round),
                f"{summary.combatants:,}: {names}" if names else "None",
                remark(each),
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


class RestoreDialog(_KeptDialog):
    def __init__(self, session: Session, opening: Opening) -> None:
        advice = (
            "A backup opens as an untitled copy, so it replaces nothing. Backups are made as you "
            f"play, and kept within {MAX_BYTES // 1_000_000} MB."
        )
        super().__init__(session, "Restore a backup", advice, "Made")
        self.lay_out(self.body, "Restore", lambda: opening.restore(self.chosen()))
        session.autosave.flush()
        self.fill(session.backups.all(), lambda each: _REASONS.get(reason_for(each), ""))


class PausedDialog(_KeptDialog):
    def __init__(self, session: Session, opening: Opening) -> None:
        advice = "When you start or open another encounter, the one that you leave waits here."
        super().__init__(session, "Paused encounters", advice, "File")
        self._session = session
        self.discard_button = button(
            "Discard", lambda: session.controller.attempt(self._discard), icon="delete"
        )
        self.lay_out(
            self.body,
            "Pick up",
            lambda: opening.pick_up(self.chosen().path.stem),
            self.discard_button,
        )
        session.switched.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.fill(self._session.recovery.paused(self._session.latest.id), _file_state)
        self.discard_button.setEnabled(bool(self.kept))

    def _discard(self) -> None:
        paused = self.chosen()
        self._session.backups.add(paused.path, paused.summary.origin, "discarded")
        remove(paused.path)
        self._session.controller.say(f"Discarded {paused.title}. It is still among the backups.")
        self._refresh()


def _file_state(paused: Kept) -> str:
    origin = paused.summary.origin
    if not origin.file:
        return "No file yet"
    return "Changed since saved" if origin.unsaved else "Saved"
