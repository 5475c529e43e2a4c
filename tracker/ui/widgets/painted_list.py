"""A list whose rows are drawn in Python, once, and after that only copied to the screen."""

from collections.abc import Hashable
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemDelegate, QListView

from tracker.ui.theme import colours

if TYPE_CHECKING:
    from PySide6.QtWidgets import QStyleOptionViewItem

Index = QModelIndex | QPersistentModelIndex
_KEPT_PICTURES = 32
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class RowPictures(QAbstractItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self._pictures: dict[Hashable, QPixmap] = {}

    def look_of(self, index: Index) -> Hashable:
        """Rows with equal looks are drawn alike; None is not drawn."""
        raise NotImplementedError

    def draw(
        self, painter: QPainter, rect: QRect, index: Index, selected: bool, focused: bool
    ) -> None:
        raise NotImplementedError

    def forget_pictures(self) -> None:
        self._pictures = {}

    def paint(self, painter: QPainter, option: "QStyleOptionViewItem", index: Index) -> None:
        look, view, rect = self.look_of(index), self._view, option.rect
        if look is None:
            return
        # option.state would say the same, but loading QStyle's enums slows the start.
        selected = view.selectionModel().isSelected(index)
        focused = view.hasFocus() and view.currentIndex() == index
        ratio = view.devicePixelRatioF()
        key = (look, selected, focused, rect.width(), ratio, colours().name)
        picture = self._pictures.pop(key, None)
        if picture is None:
            picture = QPixmap(ceil(rect.width() * ratio), ceil(rect.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(colours().surface))
            with QPainter(picture) as brush:
                brush.setRenderHints(_SMOOTH)
                self.draw(brush, QRect(0, 0, rect.width(), rect.height()), index, selected, focused)
            if len(self._pictures) >= _KEPT_PICTURES:
                del self._pictures[next(iter(self._pictures))]
        self._pictures[key] = picture
        painter.drawPixmap(rect.topLeft(), picture)


class PaintedList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
