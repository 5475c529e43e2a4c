"""Each combatant's chance to go down and to be wounded."""

from msgspec import Struct
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tracker.analysis.simulation import Results
from tracker.model.encounter import Encounter
from tracker.rules.sides import belligerents
from tracker.text.labels import SIDES
from tracker.text.sums import percent
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.text import elided, tooltip

_NAME_SHARE = 0.38
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Row(Struct, frozen=True):
    name: str
    side: str
    chances: tuple[float, ...] = ()
    """Empty for a side's heading."""


class RiskChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chance to go down or be wounded")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.rows: list[Row] = []
        self._titles: tuple[str, ...] = ()

    def show_results(self, results: Results, encounter: Encounter) -> None:
        counts = {"Goes down": results.down}
        if encounter.rules.injuries != "off" or results.wounded:
            counts["Wounded"] = results.wounded
        self._titles, self.rows = tuple(counts), []
        for side, heading in SIDES.items():
            rows = [
                Row(each.name, side, tuple(c[each.id] / results.fights for c in counts.values()))
                for each in belligerents(encounter)
                if each.side == side
            ]
            self.rows += [Row(heading, side), *rows] if rows else []
        self.setAccessibleDescription(". ".join(map(self._told, self.rows)))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, len(self.rows) * self._row_height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.rows:
            row = self.rows[min(event.pos().y() // self._row_height(), len(self.rows) - 1)]
            QToolTip.showText(event.globalPos(), tooltip(self._told(row)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, height = QPainter(self), self._row_height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        first, last = event.rect().top() // height, event.rect().bottom() // height
        for index, row in enumerate(self.rows[first : last + 1], first):
            name = QRectF(0, index * height, self.width() * _NAME_SHARE, height)
            width = (self.width() - name.width()) / len(self._titles)
            cells = [
                QRectF(name.right() + column * width + 10, name.top(), width - 10, height)
                for column in range(len(self._titles))
            ]
            (self._paint_row if row.chances else self._paint_heading)(painter, row, name, cells)

    def _row_height(self) -> int:
        return self.fontMetrics().height() + 4

    def _told(self, row: Row) -> str:
        pairs = zip(self._titles, row.chances, strict=False)
        return ", ".join([row.name, *(f"{title.lower()} {percent(p)}" for title, p in pairs)])

    def _paint_heading(
        self, painter: QPainter, row: Row, name: QRectF, cells: list[QRectF]
    ) -> None:
        painter.setFont(scaled(self.font(), SMALL, bold=True))
        painter.setPen(QColor(colours().muted))
        for place, text in zip((name, *cells), (row.name, *self._titles), strict=True):
            painter.drawText(place, _LEFT, text)

    def _paint_row(self, painter: QPainter, row: Row, name: QRectF, cells: list[QRectF]) -> None:
        c, metrics = colours(), self.fontMetrics()
        painter.setFont(self.font())
        painter.setPen(QColor(c.text))
        shown = elided(row.name, metrics, name.width())
        painter.drawText(name, _LEFT, shown)
        for cell, chance, colour in zip(
            cells, row.chances, (c.of_side(row.side), c.warning), strict=False
        ):
            painter.setPen(QColor(c.text))
            painter.drawText(cell, _RIGHT, percent(chance))
            length = cell.width() - metrics.horizontalAdvance("100%") - 8
            painter.setPen(Qt.PenStyle.NoPen)
            for share, fill in ((1, c.hover), (chance, colour)):
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(
                    QRectF(cell.left(), cell.center().y() - 3, length * share, 6), 3, 3
                )
