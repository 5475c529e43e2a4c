"""A column chart of the chance of each whole number."""

from collections.abc import Callable, Mapping
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tracker.text.sums import percent
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.text import tooltip

_MOST_COLUMNS = 40
_WIDEST_COLUMN = 56
_THIN_TAIL = 0.005
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Column(Struct, frozen=True):
    lowest: int
    highest: int
    chance: float
    is_tail: bool = False

    @property
    def span(self) -> str:
        if self.is_tail:
            return f"{self.lowest}+"
        return f"{self.lowest}–{self.highest}" if self.highest > self.lowest else str(self.lowest)


def columns_for(chances: Mapping[int, float], split_at: int = 0) -> list[Column]:
    """Columns of equal width with an edge at `split_at`. A long, thin tail shares the last."""
    if not chances:
        return []
    values = sorted(chances)
    first, last, tail, whole = values[0], values[-1], 0.0, sum(chances.values())
    for last in reversed(values):
        tail += chances[last]
        if tail > _THIN_TAIL * whole:
            break
    if last < split_at <= values[-1] and split_at - first < _MOST_COLUMNS:
        last = split_at
    width = ceil((last - first + 1) / _MOST_COLUMNS)
    start = first - (first - split_at) % width
    sums = [0.0] * ((last - start) // width + 1)
    for value, chance in chances.items():
        sums[(min(value, last) - start) // width] += chance
    return [
        Column(
            max(low, first),
            low + width - 1,
            chance,
            low + width > last and values[-1] >= low + width,
        )
        for low, chance in zip(range(start, last + 1, width), sums, strict=True)
    ]


class Histogram(QWidget):
    def __init__(self, name: str, describe: Callable[[str], str]) -> None:
        """`describe` turns a column's span, such as "3–4", into "3–4 damage"."""
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.columns: list[Column] = []
        self._describe = describe
        self._marked_from: int | None = None
        self._captions = ("", "")

    def show_chances(
        self,
        chances: Mapping[int, float],
        captions: tuple[str, str] = ("", ""),
        marked_from: int | None = None,
    ) -> None:
        """Captions go top left and top right. Columns from `marked_from` stand behind a line."""
        self.columns = columns_for(chances, marked_from or 0)
        self._captions, self._marked_from = captions, marked_from
        spoken = [*filter(None, captions), *(self._told(c) for c in self.columns if c.chance)]
        self.setAccessibleDescription(". ".join(spoken))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, self.fontMetrics().height() * 5)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.columns:
            left, step = self._scale()
            index = int((event.pos().x() - left) // step)
            text = self._told(self.columns[index]) if 0 <= index < len(self.columns) else ""
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, c = QPainter(self), colours()
        painter.setFont(scaled(self.font(), SMALL))
        line = painter.fontMetrics().height()
        sides = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        for caption, side, colour in zip(self._captions, sides, (c.muted, c.danger), strict=True):
            painter.setPen(QColor(colour))
            painter.drawText(self.rect(), side, caption)
        floor = self.height() - line - 2
        painter.setPen(QColor(c.line))
        painter.drawLine(0, floor, self.width(), floor)
        if self.columns:
            self._paint_columns(painter, line + 2, floor)
            self._paint_axis(painter, floor + 2, line)

    def _told(self, column: Column) -> str:
        return f"{self._describe(column.span)}: {percent(column.chance)}"

    def _scale(self) -> tuple[float, float]:
        """Where the first column starts, and the room for each."""
        step = min((self.width() - 16) / len(self.columns), _WIDEST_COLUMN)
        return (self.width() - step * len(self.columns)) / 2, step

    def _paint_columns(self, painter: QPainter, top: int, floor: int) -> None:
        c, metrics = colours(), painter.fontMetrics()
        left, step = self._scale()
        has_figures = step > metrics.horizontalAdvance("99%") + 3
        if has_figures and any(self._captions):
            top += metrics.height()
        tallest = max(column.chance for column in self.columns)
        line_is_due = self._marked_from is not None
        for index, column in enumerate(self.columns):
            x, height = left + index * step, max(1, (floor - top) * column.chance / tallest)
            is_marked = self._marked_from is not None and column.lowest >= self._marked_from
            if is_marked and line_is_due:
                line_is_due = False
                painter.setPen(QPen(QColor(c.danger), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, metrics.height() + 2, x, floor))
            if not column.chance:
                continue
            gap = min(step / 8, 3)
            bar = QRectF(x + gap, floor - height, step - 2 * gap, height)
            painter.fillRect(bar, QColor(c.danger if is_marked else c.accent))
            if has_figures:
                painter.setPen(QColor(c.muted))
                above = QRectF(x, bar.top() - metrics.height(), step, metrics.height())
                painter.drawText(above, _CENTRED, percent(column.chance))

    def _paint_axis(self, painter: QPainter, top: int, height: int) -> None:
        left, step = self._scale()
        texts = [each.span if each.is_tail else str(each.lowest) for each in self.columns]
        room = max(map(painter.fontMetrics().horizontalAdvance, texts))
        painter.setPen(QColor(colours().muted))
        for index in range(len(texts) - 1, -1, -ceil((room + 8) / step)):
            x = min(max(left + (index + 0.5) * step - room / 2, 0), self.width() - room)
            painter.drawText(QRectF(x, top, room, height), _CENTRED, texts[index])
