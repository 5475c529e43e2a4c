"""A list that is steered from a text field, which keeps the focus."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.ui.theme import colours

Index = QModelIndex | QPersistentModelIndex
_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
_PADDING = 10


class _Rows(QStyledItemDelegate):
    """A name on the left, and a quieter detail on the right."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, metrics, rect = colours(), option.fontMetrics, option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.accent_wash))
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), QColor(theme.accent))
        room, name = rect.adjusted(_PADDING, 0, -_PADDING, 0), index.data()
        left_over = room.width() - metrics.horizontalAdvance(name) - 2 * _PADDING
        detail = metrics.elidedText(
            index.data(_DETAIL), Qt.TextElideMode.ElideRight, max(left_over, room.width() // 3)
        )
        width = room.width() - metrics.horizontalAdvance(detail) - _PADDING
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(theme.text))
        painter.drawText(
            room, middle, metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width)
        )
        painter.setPen(QColor(theme.muted))
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, detail)


class Choices(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Rows(self))

    def fill(self, rows: Sequence[tuple[str, str]], most_shown: int) -> None:
        self.clear()
        for text, detail in rows:
            item = QListWidgetItem(text)
            item.setData(_DETAIL, detail)
            self.addItem(item)
        self.setFixedHeight(max(self.sizeHintForRow(0), 0) * min(len(rows), most_shown))

    def step(self, by: int) -> None:
        """Round from one end to the other; with no row chosen, Up starts at the last."""
        if self.count():
            row = self.currentRow()
            self.setCurrentRow((row + by if row >= 0 else min(by, 0)) % self.count())
