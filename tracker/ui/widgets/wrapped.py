"""A label in several styles that wraps, and is never cut."""

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from tracker.ui.theme import colours
from tracker.ui.widgets.paragraph import Paragraph, Run
from tracker.ui.widgets.text import SteadyLabel


class Wrapped(SteadyLabel):
    """The window is laid out again only when it gains or loses a line."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: tuple[Run, ...] = (Run("", "text"),)
        self._height = 0
        # Or a button beside it would hold their row to its own height.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._laid: tuple[object, Paragraph] | None = None

    def set_runs(self, *runs: Run) -> None:
        """The colour of each names a field of Colours, so that it follows the theme."""
        if runs != self._runs:
            self._runs = runs
            self.setText("".join(each.text for each in runs))
            self._grow()
            self.update()

    def _words(self) -> Paragraph:
        c, font = colours(), self.font()
        look = self._runs, self.width(), font, c.name
        if self._laid is None or self._laid[0] != look:
            runs = tuple(replace(each, colour=getattr(c, each.colour)) for each in self._runs)
            self._laid = look, Paragraph(runs, font, self.width())
        return self._laid[1]

    def _grow(self) -> None:
        if (height := self._words().height) != self._height:
            self._height = height
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Not as its minimum, which could push the window off the screen."""
        return QSize(20, self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._grow()

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self._words()
        with QPainter(self) as painter:
            words.draw(painter, 0, (self.height() - words.height) // 2)
