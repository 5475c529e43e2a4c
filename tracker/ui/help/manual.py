"""The manual, read from the pages that ship with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget

from tracker.bundled import DOCS
from tracker.errors import TrackerError
from tracker.ui.help.page_view import PageView
from tracker.ui.help.pages import Place, follow, pages_in, read_page, title_of
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import MARGIN, column, row


class Manual(Dialog):
    def __init__(self, shell: Shell, folder: Path = DOCS) -> None:
        self._folder = folder.resolve()
        self.pages = pages_in(self._folder)
        if not self.pages:
            raise TrackerError("The manual is missing. Installing the program again restores it.")
        super().__init__(shell, "Manual")
        self._history: list[tuple[Path, int]] = []
        self.view = PageView(self._folder)
        self.view.anchorClicked.connect(self._follow)
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([title_of(page) for page in self.pages])
        self.contents.currentRowChanged.connect(self._choose)
        self.search = QLineEdit(placeholderText="Search (Enter finds the next)")
        self.search.setAccessibleName("Search the manual")
        self.search.returnPressed.connect(self._find_next)
        self.back = button("Back", self._go_back)
        QShortcut(QKeySequence.StandardKey.Back, self).activated.connect(self._go_back)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        side = column(self.search, (self.contents, 1))
        self.lay_out(row((side, 1), (self.view, 3), gap=MARGIN), "", None, self.back)
        room = self.screen().availableSize()
        self.resize(min(1040, room.width() - 40), min(760, room.height() - 60))
        shell.restyled.connect(self._redraw)
        self.view.ensurePolished()
        self._show(Place(self.pages[0]))
        self.view.setFocus()

    def go_to(self, place: Place) -> None:
        left = (self.view.page, self.view.verticalScrollBar().value())
        self._show(place)
        self._history.append(left)
        self.back.setEnabled(True)

    def _show(self, place: Place) -> None:
        self.view.show_place(place)
        self.problem.clear()
        self.back.setEnabled(bool(self._history))
        self.contents.setCurrentRow(self._row())

    def _row(self) -> int:
        return self.pages.index(self.view.page) if self.view.page in self.pages else -1

    def _choose(self, row: int) -> None:
        if row not in (-1, self._row()):
            self.go_to(Place(self.pages[row]))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            # The GM's own browser, and only on a click.
            QDesktopServices.openUrl(link)
            return
        try:
            self.go_to(follow(link.toString(), self.view.page, self._folder))
        except TrackerError as error:
            self.problem.setText(str(error))

    def _return_to(self, page: Path, scroll: int) -> None:
        self._show(Place(page))
        self.view.verticalScrollBar().setValue(scroll)

    def _go_back(self) -> None:
        if self._history:
            self._return_to(*self._history.pop())

    def _redraw(self) -> None:
        self._return_to(self.view.page, self.view.verticalScrollBar().value())

    def _find_next(self) -> None:
        """On this page, then through the following ones and round again."""
        words = self.search.text().strip()
        self.problem.clear()
        if not words or self.view.find(words):
            return
        after = self._row() + 1
        for page in self.pages[after:] + self.pages[:after]:
            if words.lower() in " ".join(read_page(page).lower().split()):
                if page != self.view.page:
                    self.go_to(Place(page))
                self.view.moveCursor(QTextCursor.MoveOperation.Start)
                if self.view.find(words):
                    return
        self.problem.setText(f"The manual does not mention “{words}”.")
