"""A list whose rows are drawn in Python, once, and after that only copied to the screen."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QDropEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QListView,
    QStyle,
    QStyleOptionViewItem,
    QWidget,
)

from tracker.ui.theme import colours
from tracker.ui.widgets.stamps import Stamps

Index = QModelIndex | QPersistentModelIndex


class RowPictures(QAbstractItemDelegate):
    def __init__(self, view: QListView, kept: int = 32) -> None:
        super().__init__(view)
        self._view = view
        self._stamps = Stamps(kept)
        self._gap = 0

    def look_of(self, row: int) -> Hashable:
        """Rows with equal looks are drawn alike."""
        raise NotImplementedError

    def height_of(self, row: int) -> int:
        raise NotImplementedError

    def draw(self, painter: QPainter, rect: QRect, row: int, selected: bool, focused: bool) -> None:
        raise NotImplementedError

    def forget_pictures(self) -> None:
        self._stamps.forget()

    def sizeHint(self, option: object, index: Index) -> QSize:
        return QSize(1, self.height_of(index.row()))

    def aim_drop(self, event: QDropEvent) -> int:
        """The row that a dragged one would land in front of, which a line then shows."""
        view, point = self._view, event.position().toPoint()
        if (index := view.indexAt(point)).isValid():
            self._gap = index.row() + (point.y() > view.visualRect(index).center().y())
        else:
            self._gap = view.model().rowCount()
        view.viewport().update()
        return self._gap

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, row, rect = self._view, index.row(), option.rect
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        draw = partial(self.draw, row=row, selected=selected, focused=focused)
        self._stamps.put(painter, rect, (self.look_of(row), selected, focused), draw)
        if view.state() == QListView.State.DraggingState and row == max(0, self._gap - 1):
            top = rect.bottom() - 2 if self._gap else rect.top()
            painter.fillRect(rect.left(), top, rect.width(), 3, QColor(colours().accent))


class PaintedList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Handed a widget that Qt made, PySide would load every widget class to find out its kind.
        self.setViewport(QWidget())
