"""Back up everything to one file, and restore from one after seeing what it would add."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tracker.errors import TrackerError
from tracker.storage.everything.archive import EXTENSION, read_backup, write_backup
from tracker.storage.everything.belongings import Belongings, gather
from tracker.storage.everything.merging import Arrival, Fate
from tracker.storage.everything.restoring import Restoring
from tracker.text.sums import counted
from tracker.ui.services import Services
from tracker.ui.session.wording import brief, when
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import check_box
from tracker.ui.widgets.file_dialogs import ask_where, ask_which
from tracker.ui.widgets.layouts import column
from tracker.ui.widgets.text import label, shortened, tooltip

_FATES: dict[Fate, str] = {
    "beside": "kept beside yours",
    "new": "new",
    "no_room": "left in the backup for lack of room",
    "here": "here already",
}
_FEW = 8


@contextmanager
def _waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def back_up_everything(services: Services) -> None:
    session, controller = services.session, services.controller
    name = f"Encounter Tracker {time.strftime('%Y-%m-%d')}"
    path = ask_where(services.shell, "Back up everything", name, {EXTENSION: "Backups"})
    if path is None:
        return
    with _waiting():
        session.secure()
        store = services.library.store
        everything, warnings = gather(store, controller.settings, time.time(), session.latest)
        write_backup(path, everything)
    fights = counted(len(everything.fights), "fight")
    controller.say(f"Backed up {fights}, your library, pictures and settings to {path}")
    services.shell.banners.dismiss("backup")
    if warnings:
        services.shell.banners.put("backup", brief(f"The backup is made. {' '.join(warnings)}"))


def restore_everything(services: Services) -> None:
    path = ask_which(services.shell, "Restore everything", f"Backups (*{EXTENSION})")
    if path:
        with _waiting():
            dialog = EverythingDialog(services, path, *read_backup(path))
        dialog.show()


def _plan(services: Services, backup: Belongings) -> Restoring:
    services.session.secure()
    settings, current = services.controller.settings, services.session.latest
    return Restoring(backup, services.library.store, settings, current)


def _summary(arrivals: list[Arrival]) -> str:
    counts = Counter(each.fate for each in arrivals)
    return ", ".join(f"{counts[fate]:,} {words}" for fate, words in _FATES.items() if counts[fate])


class EverythingDialog(Dialog):
    def __init__(
        self, services: Services, path: Path, backup: Belongings, warnings: list[str]
    ) -> None:
        plan = _plan(services, backup)
        super().__init__(services.shell, "Restore everything")
        self._services, self._backup = services, backup
        self.list = QTreeWidget()
        self.list.setAccessibleName("What the backup holds")
        self.list.setHeaderLabels(["In the backup", "On this computer"])
        self.list.setAllColumnsShowFocus(True)
        self.list.setStyleSheet("QTreeView::item { padding: 3px 6px; }")
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for kind, arrivals in (plan.arrivals | plan.files).items():
            if arrivals:
                self._add_kind(kind, arrivals, kind in plan.arrivals)
        self.preferences = check_box(
            "Also use its theme, text size, dice and usual rules", plan.is_fresh
        )
        promise = "Restoring only adds. Where one of yours differs, both are kept."
        body = column(
            label(shortened(path.stem, 60), "heading"),
            label(f"Made {when(backup.time)}. {promise}", "muted", wrap=True),
            (self.list, 1),
            self.preferences,
        )
        if warnings:
            body.addWidget(label(brief(" ".join(warnings)), "warning", wrap=True))
        self.lay_out(body, "Restore", self._restore)
        self.resize(720, 480)

    def _add_kind(self, kind: str, arrivals: list[Arrival], is_listed: bool) -> None:
        heading = QTreeWidgetItem(self.list, [kind, _summary(arrivals)])
        heading.setToolTip(1, tooltip(heading.text(1)))
        bold = heading.font(0)
        bold.setBold(True)
        heading.setFont(0, bold)
        order = list(_FATES)
        for each in sorted(arrivals, key=lambda each: order.index(each.fate)) * is_listed:
            called = f", as {shortened(each.called)}" * (each.called not in ("", each.name))
            item = QTreeWidgetItem(heading, [shortened(each.name, 60), _FATES[each.fate] + called])
            item.setToolTip(1, tooltip(item.text(1)))
        heading.setExpanded(len(arrivals) <= _FEW)

    def _restore(self) -> None:
        controller = self._services.controller
        with _waiting():
            # Play may have gone on while this was showing.
            plan = _plan(self._services, self._backup)
            try:
                controller.change_settings(**plan.run(self.preferences.isChecked()))
            except TrackerError as error:
                raise TrackerError(
                    f"{error} Nothing is lost; Restore again adds the rest."
                ) from None
        everything = (each for kind in (plan.arrivals | plan.files).values() for each in kind)
        if plan.fights:
            text = f"Restored, with {counted(len(plan.fights), 'more fight')}."
            controller.say(text, "plain", "Show", self._services.shell.table["paused"].trigger)
        elif any(each.fate in ("new", "beside") for each in everything):
            controller.say("Restored.")
        else:
            controller.say("The backup had nothing to add.")
