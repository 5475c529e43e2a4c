"""The version, the credits and the licences."""

import platform

import PySide6
from PySide6.QtCore import QSize, Qt, qVersion
from PySide6.QtWidgets import QLabel, QListWidget, QPlainTextEdit, QWidget

from tracker import APP_NAME, __version__
from tracker.storage.folders import data_folder
from tracker.ui.help.licences import notices
from tracker.ui.icons import application_icon
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import MARGIN, column, row
from tracker.ui.widgets.text import label

_CREDIT = (
    "Made for two games: Death World, a forum game of evolving creatures, and Worlds Awakening, "
    "a tabletop game. They belong to their creators. This program is independent of them, and is "
    "neither affiliated with nor endorsed by either."
)


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, f"About {APP_NAME}")
        self._notices = notices()
        self.parts = QListWidget()
        self.parts.setAccessibleName("Bundled software")
        self.parts.setSpacing(2)
        self.parts.addItems([notice.name for notice in self._notices])
        self.parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.terms = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.terms.setAccessibleName("Licence and notices")
        self.parts.currentRowChanged.connect(self._show_terms)
        self.parts.setCurrentRow(0)
        body = column(
            row(self._emblem(), (column(*_facts(), gap=2), 1), gap=MARGIN + 4),
            label(_CREDIT, wrap=True),
            label("Licences and notices", "section"),
            (row((self.parts, 2), (self.terms, 5), gap=MARGIN), 1),
            gap=MARGIN,
        )
        self.lay_out(body)
        self.resize(880, 560)

    def _emblem(self) -> QLabel:
        emblem = QLabel()
        emblem.setPixmap(application_icon().pixmap(QSize(72, 72), self.devicePixelRatioF()))
        return emblem

    def _show_terms(self, row: int) -> None:
        notice = self._notices[row]
        self.terms.setPlainText(f"{notice.name} ({notice.licence})\n\n{notice.text()}")


def _facts() -> list[QLabel]:
    built_on = f"Qt {qVersion()}, PySide6 {PySide6.__version__}, Python {platform.python_version()}"
    labels = [
        label(f"{APP_NAME} {__version__}", "title"),
        label(f"{built_on}. It never uses the network.", "muted", wrap=True),
        label(f"Your library and backups are in {data_folder()}", "muted", wrap=True),
    ]
    for each in labels:
        each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return labels
