"""A stat block, painted. Its lines can be chosen, and the dice in its text can be clicked."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from tracker.model.creature import Creature
from tracker.model.ruleset import Ruleset
from tracker.rules.portraits import portrait_of
from tracker.rules.profile import fresh_profile
from tracker.text.stat_block import StatBlock, stat_block
from tracker.ui.blocks.laying_out import Layout
from tracker.ui.blocks.pieces import Face, Style
from tracker.ui.theme import colours, scaled
from tracker.ui.widgets.stamps import Stamps
from tracker.ui.widgets.text import tooltip

_GAPS = (10, 6, 2)
"""The roomiest that fits is used."""
_KEPT_PICTURES, _TALLEST_PICTURE = 100, 1000


class BlockView(QAbstractScrollArea):
    picked = Signal(str)
    """A line's key, or roll:2d6 for dice in a text."""

    def __init__(self, name: str, rolls: bool = False) -> None:
        super().__init__()
        self.block: StatBlock | None = None
        self.notes: Mapping[str, str] = {}
        self.chosen = ""
        self._zoom, self._rolls, self._theme = 1.0, rolls, ""
        self._face: Face | None = None
        self._styles: dict[int, Style] = {}
        self._laid: Layout | None = None
        self._stamps = Stamps(_KEPT_PICTURES)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewport(QWidget())
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(20)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 40)

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            self._restyle()

    def show_block(
        self, block: StatBlock | None, notes: Mapping[str, str] | None = None, chosen: str = ""
    ) -> None:
        """`notes` stand at the right of the lines with those keys."""
        if (block, notes or {}, chosen) == (self.block, self.notes, self.chosen):
            return
        if not (block and self.block and block.name == self.block.name):
            self.verticalScrollBar().setValue(0)
        moved, before = chosen != self.chosen, self._laid
        if block != self.block:
            self.setAccessibleDescription(str(block or ""))
        self.block, self.notes, self.chosen, self._laid = block, notes or {}, chosen, None
        if before and (now := self.laid_out()):
            self._repaint_what_differs(before, now)
        else:
            self.viewport().update()
        if moved and self.isVisible() and (place := self.place_of(chosen)):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + min(place.top(), max(0, place.bottom() - self.height())))

    def _repaint_what_differs(self, before: Layout, now: Layout) -> None:
        if changed := set(before.pieces).symmetric_difference(now.pieces):
            top = min(y for _, y, _ in changed)
            height = max(y + piece.height for _, y, piece in changed) - top
            self.viewport().update(0, top - self.verticalScrollBar().value(), self.width(), height)

    def show_creature(self, creature: Creature | None, rules: Ruleset) -> None:
        """Outside a fight, under its name and portrait."""
        self._face = (portrait_of(creature), creature.usual_side) if creature else None
        self._laid = None
        self.show_block(stat_block(fresh_profile(creature, rules)) if creature else None)
        self.viewport().update()

    def place_of(self, key: str) -> QRect | None:
        for x, y, piece in laid.pieces if key and (laid := self.laid_out()) else ():
            if piece.key == key:
                return QRect(x, y - self.verticalScrollBar().value(), piece.width, piece.height)
        return None

    def laid_out(self) -> Layout | None:
        if self._theme != colours().name:
            self._theme, self._styles, self._laid = colours().name, {}, None
        if self.block and self._laid is None:
            room, bar = self.viewport().height(), self.verticalScrollBar()
            for gap in _GAPS:
                laid = Layout(self._style(gap), self.block, self.notes, self.chosen, self._face)
                if laid.height <= room:
                    break
            self._laid = laid
            bar.setRange(0, max(0, laid.height - room))
            bar.setPageStep(room)
            bar.setEnabled(laid.height > room)
        return self._laid

    def _style(self, gap: int) -> Style:
        if gap not in self._styles:
            font, width = scaled(self.font(), self._zoom), self.viewport().width()
            self._styles[gap] = Style(font, width, gap, self._rolls)
        return self._styles[gap]

    def _restyle(self) -> None:
        self._styles, self._laid = {}, None
        self._stamps.forget()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._laid = None
        if event.size().width() != event.oldSize().width():
            self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._restyle()
        super().changeEvent(event)

    def _under(self, point: QPoint) -> tuple[str, str]:
        """What a click there picks, and what hovering says."""
        laid, x, y = self.laid_out(), point.x(), point.y() + self.verticalScrollBar().value()
        if not (laid and (found := laid.at(x, y))):
            return "", ""
        left, top, piece = found
        return piece.key_at(x - left, y - top) * self._rolls, piece.tip

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes, (key, tip) = Qt.CursorShape, self._under(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if key else shapes.ArrowCursor)
        self.setToolTip(tooltip(tip))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key, _ = self._under(event.position().toPoint())
        if key and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(key)

    def paintEvent(self, event: QPaintEvent) -> None:
        laid, area, ratio = self.laid_out(), event.rect(), self.devicePixelRatioF()
        scrolled, top, bottom = self.verticalScrollBar().value(), area.top(), area.bottom()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(colours().surface))
            for x, y, piece in laid.pieces if laid else ():
                y, width, height = y - scrolled, piece.width, piece.height
                if not top - height < y <= bottom:
                    continue
                if height > _TALLEST_PICTURE:
                    painter.translate(x, y)
                    piece.draw(painter, QRect(0, 0, width, height))
                    painter.resetTransform()
                else:
                    picture = self._stamps.picture(piece, width, height, ratio, piece.draw)
                    painter.drawPixmap(x, y, picture)
