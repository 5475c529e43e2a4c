"""A stat block, painted. Its lines can be chosen, and the dice in its text can be clicked."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from tracker.model.base import Side
from tracker.model.creature import Creature, Portrait
from tracker.model.ruleset import Ruleset
from tracker.model.stats import CHARACTERISTICS
from tracker.rules.portraits import portrait_of
from tracker.rules.profile import fresh_profile
from tracker.text.stat_block import Figure, StatBlock, stat_block
from tracker.ui.blocks.laying_out import EDGE, MOST_PIPS, Entry, Layout
from tracker.ui.portraits.drawing import paint_portrait
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.text import tooltip

_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_GAPS = (10, 6, 2)
"""The roomiest that fits is used."""
_SHORT = {"Magical": "Magic", "Defence": "Def", "Initiative": "Init", "Max HP": "HP"}


class BlockView(QAbstractScrollArea):
    picked = Signal(str)
    """A line's key, or roll:2d6 for dice in a text."""

    def __init__(self, name: str, rolls: bool = False) -> None:
        super().__init__()
        self.block: StatBlock | None = None
        self.notes: Mapping[str, str] = {}
        self.chosen = ""
        self.zoom = 1.0
        self._rolls, self._theme = rolls, ""
        self._face: tuple[Portrait, Side] | None = None
        self._laid: Layout | None = None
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

    def show_block(
        self, block: StatBlock | None, notes: Mapping[str, str] | None = None, chosen: str = ""
    ) -> None:
        """`notes` stand at the right of the lines with those keys."""
        if (block, notes or {}, chosen) == (self.block, self.notes, self.chosen):
            return
        if not (block and self.block and block.name == self.block.name):
            self.verticalScrollBar().setValue(0)
        moved = chosen != self.chosen
        if block != self.block:
            self.setAccessibleDescription(str(block or ""))
        self.block, self.notes, self.chosen, self._laid = block, notes or {}, chosen, None
        if moved and self.isVisible() and (place := self.place_of(chosen)):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + min(place.top(), max(0, place.bottom() - self.height())))
        self.viewport().update()

    def show_creature(self, creature: Creature | None, rules: Ruleset) -> None:
        """Outside a fight, under its name and portrait."""
        self._face = (portrait_of(creature), creature.usual_side) if creature else None
        self.show_block(stat_block(fresh_profile(creature, rules)) if creature else None)
        self.viewport().update()

    def place_of(self, key: str) -> QRect | None:
        laid = self.laid_out()
        found = (
            next((each.rect for each in laid.entries if key and each.line.key == key), None)
            if laid
            else None
        )
        return found.translated(0, -self.verticalScrollBar().value()) if found else None

    def laid_out(self) -> Layout | None:
        if self.block and (self._laid is None or self._theme != colours().name):
            self._theme, room, bar = (
                colours().name,
                self.viewport().size(),
                self.verticalScrollBar(),
            )
            for gap in _GAPS:
                self._laid = Layout(
                    self.block,
                    self.notes,
                    self._font(),
                    room.width(),
                    bool(self._face),
                    self._rolls,
                    gap,
                )
                if self._laid.height <= room.height():
                    break
            assert self._laid
            bar.setRange(0, max(0, self._laid.height - room.height()))
            bar.setPageStep(room.height())
            bar.setEnabled(bar.maximum() > 0)
        return self._laid if self.block else None

    def _font(self) -> QFont:
        return scaled(self.font(), self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._laid = None

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._laid = None
        super().changeEvent(event)

    def _key_at(self, point: QPoint) -> str:
        laid, point = self.laid_out(), point + QPoint(0, self.verticalScrollBar().value())
        if laid is None:
            return ""
        links = (text.link_at(point.x() - x, point.y() - y) for x, y, text in laid.texts)
        keys = (each.line.key for each in laid.entries if each.rect.contains(point))
        return next(filter(None, (*links, *keys)), "") if self._rolls else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes, key = Qt.CursorShape, self._key_at(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if key else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            key := self._key_at(event.position().toPoint())
        ):
            self.picked.emit(key)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (laid := self.laid_out()):
            point = event.pos() + QPoint(0, self.verticalScrollBar().value())
            sums = (f"{each} = {each.working}" for rect, each in laid.tiles if rect.contains(point))
            QToolTip.showText(event.globalPos(), tooltip(next(sums, "").removesuffix(" = ")), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        laid, top = self.laid_out(), self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().surface))
            if laid is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -top)
            if laid.face and self._face:
                paint_portrait(painter, laid.face, *self._face)
            for rect, figure in laid.tiles:
                self._paint_tile(painter, rect, figure, len(laid.tiles) > 5)
            for entry in laid.entries:
                self._paint_entry(painter, entry)
            for x, y, text in laid.texts:
                if top - text.height < y < top + self.height():
                    text.draw(painter, x, y)

    def _paint_tile(self, painter: QPainter, rect: QRect, figure: Figure, is_crowded: bool) -> None:
        c, small, name = colours(), scaled(self._font(), SMALL * 0.92), figure.name
        longest = "Constitution" if name.lower() in CHARACTERISTICS and is_crowded else name
        if QFontMetrics(small).horizontalAdvance(longest) > rect.width() - 4:
            name = _SHORT.get(name) or name[:3].upper()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(c.raised))
        painter.drawRoundedRect(rect, 6, 6)
        middle = rect.height() * 9 // 20
        painter.setFont(small)
        painter.setPen(QColor(c.muted))
        painter.drawText(rect.adjusted(0, 3, 0, middle - rect.height()), _CENTRE, name)
        painter.setFont(scaled(self._font(), 1.15, True))
        painter.setPen(QColor(c.text))
        painter.drawText(rect.adjusted(0, middle - 2, 0, -1), _CENTRE, figure.value)

    def _paint_entry(self, painter: QPainter, entry: Entry) -> None:
        c, line, small = colours(), entry.line, scaled(self._font(), SMALL)
        if line.key and line.key == self.chosen:
            painter.setPen(QColor(c.accent))
            painter.setBrush(QColor(c.accent_wash))
            painter.drawRoundedRect(entry.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        height = QFontMetrics(self._font()).height()
        right, top = (
            entry.rect.right() - EDGE,
            entry.rect.top() + min(5, (entry.rect.height() - height) // 2),
        )
        painter.setFont(small)
        if entry.note:
            width = QFontMetrics(small).horizontalAdvance(entry.note) + 12 * bool(line.state)
            pill, right = QRect(right - width, top, width, height), right - width - 6
            if line.state:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(c.warning_wash))
                painter.drawRoundedRect(pill, height / 2, height / 2)
            painter.setPen(QColor(c.warning if line.state else c.muted))
            painter.drawText(pill, _CENTRE, entry.note)
        painter.setPen(QColor(c.accent))
        left, most = line.uses or (0, 0)
        if most > MOST_PIPS:
            painter.drawText(
                QRect(right - 72, top, 72, height), Qt.AlignmentFlag.AlignRight, f"{left}/{most}"
            )
        for pip in range(most if most <= MOST_PIPS else 0):
            painter.setBrush(QColor(c.accent) if pip < left else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(right - (most - pip) * 12 + 3, top + height // 2 - 4, 8, 8)
