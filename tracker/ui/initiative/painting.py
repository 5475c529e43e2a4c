"""How a row of the order looks."""

from collections.abc import Hashable

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView

from tracker.text.sums import number
from tracker.ui.colours import Colours
from tracker.ui.icons import glyph
from tracker.ui.initiative.model import OrderModel, Row
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.painted_list import Index, RowPictures

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_ELIDE_MIDDLE, _ELIDE_RIGHT = Qt.TextElideMode.ElideMiddle, Qt.TextElideMode.ElideRight


class Places(Struct, frozen=True):
    initiative: QRect
    name: QRect
    hp: QRect
    defence: QRect
    chips: QRect


class RowPainter(RowPictures):
    def __init__(self, view: QListView, model: OrderModel) -> None:
        super().__init__(view)
        self._model = model
        self.use_font(view.font())

    def use_font(self, font: QFont) -> None:
        self.forget_pictures()
        self._bold, self._small = scaled(font, bold=True), scaled(font, SMALL)
        self._bold_metrics, self._small_metrics = (
            QFontMetrics(self._bold),
            QFontMetrics(self._small),
        )
        self._line = self._bold_metrics.height()
        self._digit = self._small_metrics.horizontalAdvance("0")

    def sizeHint(self, option: object, index: Index) -> QSize:
        return QSize(100, 2 * self._line + 6)

    def places(self, rect: QRect) -> Places:
        line, top, right = self._line, rect.top() + 3, rect.right() - 8
        badge = line + 10
        left = rect.left() + 16 + badge + 8
        defence_width, hp_width = line + 4 * self._digit + 4, 10 * self._digit
        hp_left = right - defence_width - 6 - hp_width
        return Places(
            QRect(rect.left() + 16, rect.center().y() - badge // 2 + 1, badge, badge),
            QRect(left, top, hp_left - 6 - left, line),
            QRect(hp_left, top, hp_width, line),
            QRect(right - defence_width, top, defence_width, line),
            QRect(left, top + line + 1, right - left, line - 2),
        )

    def look_of(self, index: Index) -> Hashable:
        return self._model.row_at(index)

    def draw(
        self, painter: QPainter, rect: QRect, index: Index, selected: bool, focused: bool
    ) -> None:
        row, c = self._model.row_at(index), colours()
        places = self.places(rect)
        if row.active:
            painter.fillRect(rect, QColor(c.accent_wash))
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), QColor(c.accent))
            painter.drawPixmap(
                rect.left() + 3, rect.center().y() - 5, 12, 12, glyph("play", c.accent)
            )
        elif selected:
            painter.fillRect(rect, QColor(c.raised))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(c.line))
        if selected or focused:
            painter.setPen(QColor(c.accent if focused else c.outline))
            painter.drawRoundedRect(rect.toRectF().adjusted(1.5, 0.5, -1.5, -1.5), 4, 4)
        self._paint_initiative(painter, places.initiative, row, c)
        self._paint_name(painter, places.name, row, c)
        painter.setFont(self._small)
        self._paint_numbers(painter, places, row, c)
        self._paint_chips(painter, places.chips, row, c)

    def _paint_initiative(self, painter: QPainter, rect: QRect, row: Row, c: Colours) -> None:
        """The shape tells the side too: round for the party, square for foes, bare for neutrals."""
        colour = QColor(c.of_side(row.side) if row.hp else c.muted)
        if row.side != "neutral" or row.active:
            radius = rect.width() / 2 if row.side == "party" else 5
            painter.setPen(colour)
            painter.setBrush(colour if row.active else _NO_BRUSH)
            painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
        text = "–" if row.initiative is None else number(row.initiative)
        painter.setFont(self._bold if len(text) < 3 else self._small)
        painter.setPen(QColor(c.on_accent) if row.active else colour)
        painter.drawText(rect, _CENTRE, text)

    def _paint_name(self, painter: QPainter, rect: QRect, row: Row, c: Colours) -> None:
        size = self._line - 2
        room = rect.width() - (size + 4 if row.targeted else 0)
        name = self._bold_metrics.elidedText(row.name, _ELIDE_MIDDLE, room)
        painter.setFont(self._bold)
        painter.setPen(QColor(c.text if row.hp else c.muted))
        painter.drawText(rect, _LEFT, name)
        if row.targeted:
            x = rect.left() + self._bold_metrics.horizontalAdvance(name) + 4
            painter.drawPixmap(x, rect.top() + 1, size, size, glyph("target", c.danger))

    def _paint_numbers(self, painter: QPainter, places: Places, row: Row, c: Colours) -> None:
        bar, share = places.hp, row.hp / row.max_hp
        tone = "good" if share > 0.5 else "warning" if share > 0.25 else "danger"
        painter.setPen(QColor(c.text))
        temporary = f"+{row.temp_hp}" if row.temp_hp else ""
        text = self._small_metrics.elidedText(
            f"{row.hp}{temporary}/{row.max_hp}", _ELIDE_RIGHT, bar.width()
        )
        painter.drawText(bar.translated(0, -3), _RIGHT, text)
        painter.setPen(QColor(c.muted))
        painter.drawText(places.defence, _RIGHT, row.defence)
        size = self._line - 4
        x = places.defence.right() - self._small_metrics.horizontalAdvance(row.defence) - size - 1
        painter.drawPixmap(x, bar.top() + 2, size, size, glyph("shield", c.muted))
        painter.setPen(_NO_PEN)
        painter.setBrush(QColor(c.line))
        painter.drawRoundedRect(bar.left(), bar.bottom() - 3, bar.width(), 4, 2, 2)
        if row.hp:
            painter.setBrush(QColor(getattr(c, tone)))
            filled = max(3, round(bar.width() * share))
            painter.drawRoundedRect(bar.left(), bar.bottom() - 3, filled, 4, 2, 2)

    def _paint_chips(self, painter: QPainter, rect: QRect, row: Row, c: Colours) -> None:
        metrics, x = self._small_metrics, rect.left()
        if not row.chips:
            painter.setPen(QColor(c.muted))
            painter.drawText(rect, _LEFT, row.caption)
        for shown, chip in enumerate(row.chips):
            hidden = len(row.chips) - shown
            room = rect.right() - x - 10 - (4 * self._digit if hidden > 1 else 0)
            if hidden > 1:
                # A long name in one chip must not crowd out all the others.
                room = min(room, rect.width() * 6 // 10)
            wanted = metrics.horizontalAdvance(chip.text)
            if shown and room < min(wanted, 9 * self._digit):
                painter.setPen(QColor(c.muted))
                painter.drawText(
                    QRect(x, rect.top(), rect.right() - x, rect.height()), _LEFT, f"+{hidden}"
                )
                break
            text = (
                chip.text if wanted <= room else metrics.elidedText(chip.text, _ELIDE_MIDDLE, room)
            )
            pill = QRect(x, rect.top(), min(wanted, room) + 10, rect.height())
            wash = c.hover if chip.tone == "muted" else getattr(c, f"{chip.tone}_wash")
            painter.setPen(_NO_PEN)
            painter.setBrush(QColor(c.surface if row.active else wash))
            painter.drawRoundedRect(pill, 5, 5)
            painter.setPen(QColor(getattr(c, chip.tone)))
            painter.drawText(pill, _CENTRE, text)
            x = pill.right() + 5
