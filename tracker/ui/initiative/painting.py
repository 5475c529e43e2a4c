"""Drawing the rows of the order."""

from collections.abc import Hashable, Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView

from tracker.rules.naming import split_number
from tracker.text.standing import Chip
from tracker.text.sums import number
from tracker.ui.colours import Colours
from tracker.ui.icons import glyph
from tracker.ui.initiative.fitting import fitted
from tracker.ui.initiative.lines import FALLEN, Line
from tracker.ui.initiative.model import OrderModel, Row
from tracker.ui.portraits.drawing import paint_portrait
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.bars import paint_bar
from tracker.ui.widgets.painted_list import RowPictures
from tracker.ui.widgets.text import elided

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_KEPT_PICTURES = 64
_ROOMY_LINES = 16
"""Below this width the numbers move under the name, so that it is not cut to nothing."""


class Places(Struct, frozen=True):
    initiative: QRect
    face: QRect
    name: QRect
    hp: QRect
    defence: QRect
    bar: QRect
    chips: QRect

    def member(self, place: int, count: int) -> QRect:
        """One of a group: its bar, with its number and HP beneath."""
        step = (self.bar.width() + 4) / count
        left = self.bar.left() + round(place * step)
        return QRect(
            left,
            self.bar.top() - 2,
            max(2, round(step) - 4),
            self.chips.bottom() - self.bar.top() + 4,
        )


class RowPainter(RowPictures):
    def __init__(self, view: QListView, model: OrderModel) -> None:
        super().__init__(view, _KEPT_PICTURES)
        self._model = model
        self.use_font(view.font())

    def use_font(self, font: QFont) -> None:
        self.forget_pictures()
        self._font, self._bold, self._small = font, scaled(font, 1.06, True), scaled(font, SMALL)
        self._bold_metrics, self._small_metrics = map(QFontMetrics, (self._bold, self._small))
        self._name_fonts = self._bold, scaled(font, 0.92, True)
        self._name_metrics = [QFontMetrics(each) for each in self._name_fonts]
        self._line = self._bold_metrics.height()
        self._digit = self._small_metrics.horizontalAdvance("0")

    def height_of(self, row: int) -> int:
        return 2 * self._line + 28 if self._model.lines[row].ids else self._line + 12

    def places(self, rect: QRect, is_bare: bool = False) -> Places:
        """A bare row has nothing beneath its bar."""
        line, right, is_roomy = (
            self._line,
            rect.right() - 8,
            rect.width() >= _ROOMY_LINES * self._line,
        )
        size, count = 2 * line + 3 if is_roomy else line + 6, 3 * self._digit + 4
        top = rect.top() + (line // 2 + 9 if is_bare and is_roomy else 7)
        face = QRect(rect.left() + count + 8, rect.center().y() - size // 2 + 1, size, size)
        left, numbers = face.right() + 9, top if is_roomy else top + line + 11
        defence = QRect(right - line - 3 * self._digit, numbers, line + 3 * self._digit, line)
        hp = QRect(defence.left() - 8 * self._digit - 4, numbers, 8 * self._digit, line)
        return Places(
            QRect(rect.left() + 2, face.top(), count, size),
            face,
            QRect(left, top, (hp.left() if is_roomy else right) - left, line),
            hp,
            defence,
            QRect(left, top + line + 3, right - left, 5),
            QRect(
                left,
                top + line + 11,
                (right if is_roomy else hp.left()) - left,
                line - 2 + (0 if is_roomy else 3),
            ),
        )

    def look_of(self, row: int) -> Hashable:
        return (
            self._model.title_at(row),
            self._model.lines[row].is_open,
            self._model.rows_at(row),
        )

    def draw(self, painter: QPainter, rect: QRect, row: int, selected: bool, focused: bool) -> None:
        rows, title, c = self._model.rows_at(row), self._model.title_at(row), colours()
        if not rows:
            self._paint_heading(painter, rect, self._model.lines[row], title, c)
            return
        first, is_group = rows[0], len(rows) > 1
        places = self.places(rect, not is_group and not first.chips)
        self._paint_ground(painter, rect, rows, focused, c)
        painter.setFont(
            self._bold
            if len(count := "–" if first.initiative is None else number(first.initiative)) < 3
            else self._small
        )
        painter.setPen(QColor(c.muted))
        painter.drawText(places.initiative, _RIGHT, count)
        paint_portrait(
            painter, places.face, first.portrait, first.side, not any(each.hp for each in rows)
        )
        name_end = self._paint_name_and_numbers(painter, places, title, rows, c)
        painter.setFont(self._small)
        if is_group:
            y = places.name.center().y() - 5
            painter.drawPixmap(name_end + 5, y, 13, 13, glyph("down", c.text))
            self._paint_members(painter, places, rows, c)
            return
        if most := first.max_hp:
            paint_bar(painter, QRectF(places.bar), first.hp / most, first.had_hp / most)
        self._paint_chips(painter, places.chips, first, c)

    def _paint_name_and_numbers(
        self, painter: QPainter, places: Places, title: str, rows: tuple[Row, ...], c: Colours
    ) -> int:
        """Returns where the name ends."""
        row, is_group, left = rows[0], len(rows) > 1, places.name.left()
        shares_line, edge = places.name.top() == places.hp.top(), places.defence.right() - 8
        if shares_line or not is_group:
            edge -= self._paint_defence(painter, places.defence, row.defence, c)
        now = most = ""
        if row.max_hp and not is_group:
            now, most = f"{row.hp}+{row.temp_hp}" if row.temp_hp else str(row.hp), f"/{row.max_hp}"
        room, spare = places.name.width(), 0
        if shares_line:
            room = edge - left - (self._bold_metrics.horizontalAdvance(now) + 6 if now else 0)
            spare = self._small_metrics.horizontalAdvance(most)
        name = fitted(title, self._name_metrics, room - (14 if is_group else 0), spare)
        if now:
            hp = QRect(left, places.hp.top(), edge - left, self._line)
            if name.leaves_spare or not shares_line:
                painter.setFont(self._small)
                painter.setPen(QColor(c.muted))
                painter.drawText(hp.translated(0, 1), _RIGHT, most)
                hp.adjust(0, 0, -self._small_metrics.horizontalAdvance(most), 0)
            painter.setFont(self._bold)
            painter.setPen(QColor(c.text if row.hp else c.danger))
            painter.drawText(hp, _RIGHT, now)
        painter.setFont(self._name_fonts[name.font])
        painter.setPen(QColor(c.text if row.hp or is_group or row.needs_help else c.muted))
        painter.drawText(places.name.adjusted(0, 0, 200, 0), _LEFT, name.text)
        return left + self._name_metrics[name.font].horizontalAdvance(name.text)

    def _paint_ground(
        self, painter: QPainter, rect: QRect, rows: tuple[Row, ...], focused: bool, c: Colours
    ) -> None:
        active, card = any(row.active for row in rows), QRectF(rect).adjusted(0.5, 1.5, -0.5, -0.5)
        fill = (
            c.danger_wash
            if rows[0].needs_help
            else c.accent_wash
            if active
            else c.raised
            if all(row.selected for row in rows)
            else ""
        )
        edge = c.accent if focused else c.danger if all(row.targeted for row in rows) else ""
        painter.setPen(QColor(edge) if edge else _NO_PEN)
        painter.setBrush(QColor(fill) if fill else _NO_BRUSH)
        painter.drawRoundedRect(card, 8, 8)
        if active:
            painter.setPen(_NO_PEN)
            painter.setBrush(QColor(c.accent))
            painter.drawRoundedRect(QRectF(0, card.top() + 6, 3.5, card.height() - 12), 2, 2)

    def _paint_heading(
        self, painter: QPainter, rect: QRect, line: Line, title: str, c: Colours
    ) -> None:
        size, left = self._line - 3, 3 * self._digit + 14
        icon = "hourglass" if line.kind == "wave" else "skull" if line.key == FALLEN else "party"
        painter.drawPixmap(left, rect.center().y() - size // 2, size, size, glyph(icon, c.muted))
        text = rect.adjusted(left + size + 8, 0, -24, 0)
        painter.setFont(self._font)
        painter.setPen(QColor(c.muted))
        shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, text.width())
        painter.drawText(text, _LEFT, shown)
        if line.kind != "wave":
            x = text.left() + painter.fontMetrics().horizontalAdvance(shown) + 8
            painter.drawPixmap(
                x, rect.center().y() - 5, 12, 12, glyph("up" if line.is_open else "down", c.muted)
            )

    def _paint_defence(self, painter: QPainter, rect: QRect, defence: str, c: Colours) -> int:
        """Returns the width that it took."""
        if not defence:
            return 0
        size, width = self._line - 5, self._small_metrics.horizontalAdvance(defence)
        painter.setFont(self._small)
        painter.setPen(QColor(c.muted))
        painter.drawText(rect.adjusted(-100, 0, 0, 0), _RIGHT, defence)
        painter.drawPixmap(
            rect.right() - width - size, rect.top() + 2, size, size, glyph("shield", c.muted)
        )
        return width + size

    def _paint_members(
        self, painter: QPainter, places: Places, rows: tuple[Row, ...], c: Colours
    ) -> None:
        """All are numbered or none, and the maximum decides, so that a hit does not change it."""
        numbers = [split_number(row.name)[1] for row in rows]
        widest = f"#{max(numbers)} {max(row.max_hp for row in rows)}•"
        fit = self._small_metrics.horizontalAdvance(widest) < places.member(0, len(rows)).width()
        for place, row in enumerate(rows):
            label = f"#{numbers[place]} " * fit
            self._paint_member(painter, places.member(place, len(rows)), row, label, c)

    def _paint_member(
        self, painter: QPainter, rect: QRect, row: Row, label: str, c: Colours
    ) -> None:
        if row.targeted or row.selected or row.active:
            painter.setPen(
                QColor(c.danger if row.targeted else c.accent if row.active else c.outline)
            )
            painter.setBrush(_NO_BRUSH)
            painter.drawRoundedRect(QRectF(rect).adjusted(-1.5, -0.5, 1.5, 0.5), 4, 4)
        most = row.max_hp or 1
        paint_bar(
            painter,
            QRectF(rect.x(), rect.y() + 2, rect.width(), 5),
            row.hp / most,
            row.had_hp / most,
        )
        mark, below = "•" if row.hp and row.chips else "", rect.adjusted(1, 7, 0, 0)
        hp, width = f"{row.hp}{mark}", self._small_metrics.horizontalAdvance
        if label:
            painter.setPen(QColor(c.muted))
            painter.drawText(below, _LEFT, label)
            below.setLeft(below.left() + width(label))
        if width(hp) <= below.width() + 2:
            painter.setPen(QColor(c.warning if mark else c.text if row.hp else c.muted))
            painter.drawText(below, _LEFT, hp)

    def pills(self, rect: QRect, chips: Sequence[Chip]) -> list[tuple[QRect, Chip]]:
        """As many as fit, each with its place."""
        metrics, x, found = self._small_metrics, rect.left(), []
        for shown, chip in enumerate(chips):
            hidden = len(chips) - shown
            room = rect.right() - x - 10 - (4 * self._digit if hidden > 1 else 0)
            if hidden > 1:
                # A long name in one chip must not crowd out all the others.
                room = min(room, rect.width() * 6 // 10)
            wanted = metrics.horizontalAdvance(chip.text)
            if room < min(wanted, (9 if shown else 7) * self._digit):
                break
            found.append(
                (pill := QRect(x, rect.top(), min(wanted, room) + 10, rect.height()), chip)
            )
            x = pill.right() + 5
        return found

    def _paint_chips(self, painter: QPainter, rect: QRect, row: Row, c: Colours) -> None:
        metrics, pills = self._small_metrics, self.pills(rect, row.chips)
        for pill, chip in pills:
            room = pill.width() - 10
            fits = metrics.horizontalAdvance(chip.text) <= room
            wash = c.hover if chip.tone == "muted" else getattr(c, f"{chip.tone}_wash")
            painter.setPen(_NO_PEN)
            painter.setBrush(QColor(c.surface if row.active or row.needs_help else wash))
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
            painter.setPen(QColor(getattr(c, chip.tone)))
            painter.drawText(pill, _CENTRE, chip.text if fits else elided(chip.text, metrics, room))
        if hidden := len(row.chips) - len(pills):
            rest = rect.adjusted(pills[-1][0].right() + 5 - rect.left() if pills else 0, 0, -1, 0)
            painter.setPen(QColor(c.muted))
            painter.drawText(rest, _LEFT, f"+{hidden}")
