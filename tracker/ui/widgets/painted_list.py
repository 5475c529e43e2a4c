"""A list whose rows are drawn in Python, once, and after that only copied to the screen."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QWidget

from tracker.ui.theme import colours
from tracker.ui.widgets.stamps import Stamps

if TYPE_CHECKING:
    from PySide6.QtWidgets import QStyleOptionViewItem

Index = QModelIndex | QPersistentModelIndex
_KEPT_PICTURES = 32


class RowPictures(QAbstractItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self._stamps = Stamps(_KEPT_PICTURES)
        self._selected: set[int] = set()
        self._focused: int | None = None
        self._ratio = 1.0

    def look_of(self, index: Index) -> Hashable:
        """Rows with equal looks are drawn alike; None is not drawn."""
        raise NotImplementedError

    def draw(
        self, painter: QPainter, rect: QRect, index: Index, selected: bool, focused: bool
    ) -> None:
        raise NotImplementedError

    def forget_pictures(self) -> None:
        self._stamps.forget()

    def begin_painting(self) -> None:
        """Once for all rows. Each row's option.state would load QStyle, which slows the start."""
        view = self._view
        self._selected = {index.row() for index in view.selectionModel().selectedIndexes()}
        self._focused = view.currentIndex().row() if view.hasFocus() else None
        self._ratio = view.devicePixelRatioF()

    def paint(self, painter: QPainter, option: "QStyleOptionViewItem", index: Index) -> None:
        look, rect = self.look_of(index), option.rect
        if look is None:
            return
        row = index.row()
        selected, focused = row in self._selected, row == self._focused
        picture = self._stamps.picture(
            (look, selected, focused),
            rect.width(),
            rect.height(),
            self._ratio,
            lambda brush, area: self.draw(brush, area, index, selected, focused),
        )
        painter.drawPixmap(rect.topLeft(), picture)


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

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().surface))
        if isinstance(rows := self.itemDelegate(), RowPictures):
            rows.begin_painting()
        super().paintEvent(event)
