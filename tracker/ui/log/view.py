"""The list of log entries. It follows the newest, and an entry opens to its arithmetic."""

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from tracker.document import Step
from tracker.rules.posting import last_posted
from tracker.ui.log.model import FEW, PAGE, LogModel
from tracker.ui.log.painting import EntryPainter
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.painted_list import PaintedList

_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class LogView(PaintedList):
    def __init__(self, shell: Shell) -> None:
        super().__init__("Combat log entries")
        self._shell = shell
        self._moving = False
        self.entries = LogModel(self)
        self.painter = EntryPainter(self, self.entries)
        self.setModel(self.entries)
        self.setItemDelegate(self.painter)
        # A bar that came and went would rewrap every entry.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        self._range_changed(0, 0)
        self.clicked.connect(self._clicked)

    def follow(self, step: Step | None) -> None:
        self._moving = True
        if step is None or step.before.last_post != step.after.last_post:
            self.entries.posted = last_posted(self._shell.controller.document.fight()).stop
            self.scheduleDelayedItemsLayout()
        if step and step.added and self.window().focusWidget() is self:
            self._shell.focus_turn()  # Play has gone on, and the next die would be typed in vain.
        if step is None:
            self.painter.expanded.clear()
            self.entries.show(self._shell.controller.document.log)
        else:
            kept = len(self.entries.log) - len(step.added)
            self.painter.expanded -= set(range(kept, kept + len(step.removed)))
            has_changed = self.entries.follow(step.removed, step.added)
            if not has_changed and step.before.last_post == step.after.last_post:
                self._moving = False
                return
        self._show_newest(may_forget=True)

    def filter(self, text: str, combatant: int | None) -> None:
        self._moving = True
        self.entries.filter(text, combatant)
        self._show_newest()

    def selected_places(self) -> list[int]:
        return sorted(
            place for index in self.selectedIndexes() for place in self.entries.runs[index.row()]
        )

    def selected_entry(self) -> list[int]:
        """The places of what the one selected row tells, in its latest version."""
        rows = self.selectedIndexes()
        return self.entries.told_at(rows[0].row()) if len(rows) == 1 else []

    def showEvent(self, event: QShowEvent) -> None:
        self._show_newest()

    def _show_newest(self, may_forget: bool = False) -> None:
        """Few more rows are held than fill the view, since Qt lays out all for each new one."""
        self._moving, entries = True, self.entries
        above, room = len(entries.runs), self.viewport().height() * 9 // 8
        if self.isVisible():
            while room > 0 and (above := above or entries.load_earlier(FEW)):
                above -= 1
                room -= self.painter.height_of(above)
        else:
            above -= PAGE
        if may_forget and above > 2 * FEW:
            entries.forget_earlier(above - 2)
            self.painter.forget_unseen()
        if self.isVisible():
            self.scrollToBottom()
        self._moving = False

    def _range_changed(self, least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > least)

    def _scrolled(self, position: int) -> None:
        bar = self.verticalScrollBar()
        if position == 0 and not self._moving:
            height = bar.maximum()
            if self.entries.load_earlier(PAGE):
                self.executeDelayedItemsLayout()
                bar.setValue(bar.maximum() - height)

    def _clicked(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier:
            self.toggle(index)

    def toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.painter.expanded ^= {self.entries.runs[index.row()].start}
            self.doItemsLayout()
            self.scrollTo(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self.toggle(self.currentIndex())
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
            self._shell.focus_turn()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._shell.table.trigger("copy_log")
        elif not (event.text().strip() and self._shell.table.press(event)):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        if event.size().width() != event.oldSize().width():
            self._rewrap()
        super().resizeEvent(event)
        if at_end:
            self._show_newest()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._rewrap()
        super().changeEvent(event)

    def _rewrap(self) -> None:
        self.painter.use(self.font(), self.viewport().width())
        self.scheduleDelayedItemsLayout()
