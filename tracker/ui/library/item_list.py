"""The list that all three tabs use: a name and a note on each row."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QFontMetrics, QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QListView,
    QMenu,
    QStyle,
    QStyleOptionViewItem,
    QToolTip,
)

from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.layouts import MARGIN
from tracker.ui.widgets.text import tooltip

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ELIDE_MIDDLE, _ELIDE_RIGHT = Qt.TextElideMode.ElideMiddle, Qt.TextElideMode.ElideRight
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_PADDING = 4
Index = QModelIndex | QPersistentModelIndex


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


class Notes(Struct, frozen=True):
    beside: str
    below: str = ""
    is_warning: bool = False


class ItemList(QListView, Generic[T]):
    """Its model is Qt's own, so that showing thousands of rows calls Python only for those seen."""

    picked = Signal()
    used = Signal()
    delete_requested = Signal()

    def __init__(
        self,
        name: str,
        describe: Callable[[T], Notes],
        fill_menu: Callable[[QMenu], object],
        lines: int = 1,
    ) -> None:
        super().__init__()
        self.items: Sequence[T] = ()
        self._describe, self._fill_menu = describe, fill_menu
        self._names = QStringListModel(self)
        self.setAccessibleName(name)
        self.setModel(self._names)
        self.setItemDelegate(_RowPainter(self, lines, self._row))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)
        self.doubleClicked.connect(self.used)
        self.selectionModel().selectionChanged.connect(self.picked)

    def show_items(self, items: Sequence[T], row: int = 0) -> None:
        self.items = items
        self._names.setStringList([item.name for item in items])
        if items:
            self.setCurrentIndex(self._names.index(min(max(row, 0), len(items) - 1)))
        else:
            self.picked.emit()

    def reload(self, items: Sequence[T], key: Callable[[T], str], wanted: str = "") -> None:
        """Stay on the same item, or go to `wanted`; if it has gone, stay on its row."""
        current, top = self.current(), self.verticalScrollBar().value()
        keys, wanted = [key(item) for item in items], wanted or (key(current) if current else "")
        self.show_items(items, keys.index(wanted) if wanted in keys else self.currentIndex().row())
        self.verticalScrollBar().setValue(top)
        self.scrollTo(self.currentIndex())

    def current(self) -> T | None:
        row = self.currentIndex().row()
        return self.items[row] if 0 <= row < len(self.items) else None

    def chosen(self) -> list[T]:
        return [self.items[row] for row in sorted(each.row() for each in self.selectedIndexes())]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.used.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.delete_requested.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            name, notes = self._row(index.row())
            text = "\n".join(filter(None, (name, notes.beside, notes.below)))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def _row(self, row: int) -> tuple[str, Notes]:
        return self.items[row].name, self._describe(self.items[row])


class _RowPainter(QAbstractItemDelegate):
    def __init__(
        self, view: QListView, lines: int, row: Callable[[int], tuple[str, Notes]]
    ) -> None:
        super().__init__(view)
        self._lines, self._row = lines, row

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._lines * (option.fontMetrics.height() + 2) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (name, notes), c, rect, state = self._row(index.row()), colours(), option.rect, option.state
        if state & _SELECTED:
            painter.fillRect(rect, QColor(c.accent_wash))
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), QColor(c.accent))
        if state & _FOCUSED:
            painter.setPen(QColor(c.accent))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        line = rect.adjusted(MARGIN, _PADDING, -MARGIN, -_PADDING)
        line.setHeight(line.height() // self._lines)
        small = scaled(option.font, SMALL)
        metrics = QFontMetrics(small)
        painter.setFont(small)
        painter.setPen(QColor(c.muted))
        painter.drawText(line, _RIGHT, notes.beside)
        if notes.below:
            painter.setPen(QColor(c.warning if notes.is_warning else c.muted))
            below = metrics.elidedText(notes.below, _ELIDE_RIGHT, line.width())
            painter.drawText(line.translated(0, line.height()), _LEFT, below)
        room = line.width() - metrics.horizontalAdvance(notes.beside) - MARGIN
        painter.setFont(scaled(option.font, bold=self._lines > 1))
        painter.setPen(QColor(c.text))
        painter.drawText(line, _LEFT, painter.fontMetrics().elidedText(name, _ELIDE_MIDDLE, room))
