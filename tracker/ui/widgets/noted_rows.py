"""Rows of a list that have a name, a quieter note beside it, and perhaps one below."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QStyle, QStyleOptionViewItem

from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.layouts import MARGIN
from tracker.ui.widgets.painted_list import Index
from tracker.ui.widgets.text import elided

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_PADDING = 5
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus


class Notes(Struct, frozen=True):
    beside: str
    below: str = ""
    is_warning: bool = False
    paint_face: Callable[[QPainter, QRect], None] | None = None


class NotedRows(QAbstractItemDelegate):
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
        if notes.paint_face:
            size = rect.height() - 6
            notes.paint_face(painter, QRect(line.left() - 2, rect.top() + 3, size, size))
            line.setLeft(line.left() + size + 6)
        line.setHeight(line.height() // self._lines)
        small = scaled(option.font, SMALL)
        metrics = QFontMetrics(small)
        painter.setFont(small)
        painter.setPen(QColor(c.muted))
        left_over = line.width() - option.fontMetrics.horizontalAdvance(name) - 2 * MARGIN
        beside = elided(notes.beside, metrics, max(left_over, line.width() // 2))
        painter.drawText(line, _RIGHT, beside)
        if notes.below:
            painter.setPen(QColor(c.warning if notes.is_warning else c.muted))
            below = elided(notes.below, metrics, line.width())
            painter.drawText(line.translated(0, line.height()), _LEFT, below)
        room = line.width() - metrics.horizontalAdvance(beside) - MARGIN
        painter.setFont(scaled(option.font, bold=self._lines > 1))
        painter.setPen(QColor(c.text))
        painter.drawText(line, _LEFT, elided(name, painter.fontMetrics(), room))
