"""A list whose rows are drawn in Python, once, and after that only copied to the screen."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QWidget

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

    def paint_rows(self, area: QRect) -> None:
        """In place of Qt's own loop, which would call back into Python six times for each row."""
        view, c = self._view, colours()
        first, count = view.indexAt(QPoint(0, area.top())), view.model().rowCount()
        row, y = (first.row(), view.visualRect(first).top()) if first.isValid() else (count, 0)
        width, ratio, end = view.viewport().width(), view.devicePixelRatioF(), area.bottom() + 1
        chosen = {index.row() for index in view.selectionModel().selectedIndexes()}
        current = view.currentIndex().row() if view.hasFocus() else None
        with QPainter(view.viewport()) as painter:
            while row < count and y < end:
                height, selected, focused = self.height_of(row), row in chosen, row == current
                draw = partial(self.draw, row=row, selected=selected, focused=focused)
                look = (self.look_of(row), selected, focused)
                painter.drawPixmap(0, y, self._stamps.picture(look, width, height, ratio, draw))
                row, y = row + 1, y + height
            if y < end:
                painter.fillRect(0, y, width, end - y, QColor(c.surface))
            if count and view.state() == QListView.State.DraggingState:
                above = view.visualRect(view.model().index(self._gap - 1, 0)).bottom()
                painter.fillRect(0, max(0, above - 1), width, 3, QColor(c.accent))


class PaintedList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Handed a widget that Qt made, PySide would load every widget class to find out its kind.
        self.setViewport(QWidget())
        # Or Qt would first paint the frame and the pane that lie beneath.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def verticalScrollbarValueChanged(self, value: int) -> None:
        # Qt would wait for the display server to say where the pointer is.
        if self.underMouse():
            super().verticalScrollbarValueChanged(value)

    def paintEvent(self, event: QPaintEvent) -> None:
        if isinstance(rows := self.itemDelegate(), RowPictures):
            rows.paint_rows(event.rect())
