"""Each side's chance to win, as one divided bar."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.analysis.simulation import Results
from tracker.analysis.summary import ENDINGS, with_margin
from tracker.text.sums import percent
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.text import tooltip

_THICKNESS = 12


class WinBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chance to win")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._results = Results()

    def show_results(self, results: Results) -> None:
        self._results = results
        told = [
            f"{words} {with_margin(results, e)}" for e, words in ENDINGS.items() if results.fights
        ]
        self.setAccessibleDescription(", ".join(told))
        meaning = "The true chance is within ± that many points, 19 times in 20."
        self.setToolTip(tooltip("\n".join([*told, meaning])))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, _THICKNESS + 4 + self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, c, results = QPainter(self), colours(), self._results
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled(self.font(), SMALL, bold=True))
        track = QPainterPath()
        track.addRoundedRect(QRectF(0, 0, self.width(), _THICKNESS), 4, 4)
        painter.fillPath(track, QColor(c.hover))
        if not results.fights:
            return
        align, left = Qt.AlignmentFlag, 0.0
        places = (align.AlignLeft, align.AlignHCenter, align.AlignRight)
        captions = self._captions(painter.fontMetrics())
        for ending, caption, place in zip(ENDINGS, captions, places, strict=True):
            colour, width = QColor(c.of_side(ending)), self.width() * results.share(ending)
            part = QPainterPath()
            part.addRect(QRectF(left, 0, width, _THICKNESS))
            painter.fillPath(track.intersected(part), colour)
            left += width
            painter.setPen(colour)
            painter.drawText(self.rect(), place | align.AlignBottom, caption)

    def _captions(self, metrics: QFontMetrics) -> list[str]:
        """Where they would run together, the margins and the draws are left to the tooltip."""
        results, full, short = self._results, [], []
        for ending, words in ENDINGS.items():
            if ending == "draw":
                is_seen = self.width() * results.share(ending) >= 1
                full.append(f"{words} {results.share(ending):.1%}" if is_seen else "")
                short.append("")
            else:
                full.append(f"{words} {with_margin(results, ending)}")
                short.append(f"{words} {percent(results.share(ending))}")
        return full if metrics.horizontalAdvance("    ".join(full)) <= self.width() else short
