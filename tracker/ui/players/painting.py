"""Drawing the players' picture, in type that grows with the screen."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from tracker.players.player_view import PlayerRow, PlayerView
from tracker.ui.players.feed import Line, Picture
from tracker.ui.theme import colours

_LEFT, _RIGHT, _CENTRE = (
    Qt.AlignmentFlag.AlignVCenter | side
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignRight,
        Qt.AlignmentFlag.AlignHCenter,
    )
)
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
ROWS_A_COLUMN, MOST_COLUMNS = 10, 3


def page_of(view: PlayerView) -> tuple[PlayerRow, ...]:
    """Everyone, or in a larger fight the screenful that holds whoever is up."""
    size = ROWS_A_COLUMN * MOST_COLUMNS
    at = next((place for place, row in enumerate(view.rows) if row.id == view.up), 0)
    return view.rows[at - at % size :][:size]


def round_line(view: PlayerView) -> str:
    return f"Round {view.round}" if view.round else "Get ready"


def health_of(row: PlayerRow) -> str:
    if row.hp is None or row.down:
        return row.health
    return f"{row.hp[0]}/{row.hp[1]}" + (f" +{row.temp_hp}" if row.temp_hp else "")


class Artist:
    """Sizes are in units: hundredths of the height of a 16:9 screen that fits the window."""

    def __init__(self, painter: QPainter, area: QRectF) -> None:
        self._painter, self._area, self._c = painter, area, colours()
        self._unit = min(area.height(), area.width() * 9 / 16) / 100

    def draw(self, picture: Picture) -> None:
        u, view, rows = self._unit, picture.view, page_of(picture.view)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.fillRect(self._area, QColor(self._c.window))
        inside = self._area.adjusted(3 * u, 2 * u, -3 * u, -3 * u)
        self._header(QRectF(inside.x(), inside.y(), inside.width(), 12 * u), view)
        body = inside.adjusted(0, 14.5 * u, 0, 0)
        if not rows:
            self._text(body, "Nobody is here yet.", 5 * u, self._c.muted, align=_CENTRE)
            return
        columns = ceil(len(rows) / ROWS_A_COLUMN)
        width = body.width() * (0.6, 0.7, 0.78)[columns - 1]
        per_column = ceil(len(rows) / columns)
        height = min(body.height() / per_column, 19 * u)
        for place, row in enumerate(rows):
            column, line = divmod(place, per_column)
            x, y = body.x() + column * width / columns, body.y() + line * height
            self._row(QRectF(x, y, width / columns - 1.2 * u, height - 0.8 * u), row, view)
        self._log(
            body.adjusted(width + u, 0, 0, 0), picture.lines, (3.6, 3.1, 2.7)[columns - 1] * u
        )

    def _header(self, area: QRectF, view: PlayerView) -> None:
        u, c, names = self._unit, self._c, {row.id: row.name for row in view.rows}
        parts = [
            (view.title, round_line(view), c.text, 0.26),
            ("UP NOW", names.get(view.up or 0, ""), c.accent, 0.44),
            ("NEXT", names.get(view.next or 0, ""), c.muted, 0.3),
        ]
        x = area.x()
        for caption, text, colour, share in parts:
            if text:
                width = area.width() * share - 3 * u
                self._text(QRectF(x, area.y(), width, 4 * u), caption, 2.6 * u, c.muted, True)
                size = (5.4 if caption == "NEXT" else 7) * u
                self._text(QRectF(x, area.y() + 3.5 * u, width, 9 * u), text, size, colour, True)
            x += area.width() * share

    def _row(self, area: QRectF, row: PlayerRow, view: PlayerView) -> None:
        c, is_up = self._c, row.id == view.up
        size = min(area.height() * 0.38, area.width() / 16)
        self._painter.setPen(QPen(QColor(c.accent if is_up else c.line), size / 9 if is_up else 1))
        self._painter.setBrush(QColor(c.accent_wash if is_up else c.surface))
        self._painter.drawRoundedRect(area, size / 3, size / 3)
        count = "" if row.initiative is None else str(row.initiative)
        badge = QRectF(area.x(), area.y(), 2.2 * size, area.height())
        self._text(badge, count, 0.85 * size, c.of_side(row.side), True, _CENTRE)
        top = QRectF(badge.right(), area.center().y() - 1.2 * size, 0, 1.3 * size)
        top.setRight(area.right() - size / 2)
        self._text(top, row.name, size, c.muted if row.down else c.text, True)
        below = QRectF(top.x(), top.bottom(), top.width(), size)
        tone = {"Unhurt": c.good, "Hurt": c.warning}.get(row.health, c.danger)
        below.setLeft(below.x() + self._text(below, health_of(row), 0.76 * size, tone, True))
        marker = "▶ UP" if is_up else "NEXT" if row.id == view.next else ""
        taken = self._text(below, marker, 0.66 * size, c.accent, True, _RIGHT)
        statuses = "".join(f" · {status}" for status in row.statuses)
        self._text(below.adjusted(0, 0, -taken - size / 4, 0), statuses, 0.76 * size, c.muted)

    def _log(self, area: QRectF, lines: tuple[Line, ...], size: float) -> None:
        painter, y = self._painter, area.y()
        for place, line in enumerate(lines):
            painter.setFont(self._font(size, bold=not place))
            room = QRectF(area.x(), y, area.width(), area.bottom() - y)
            height = painter.boundingRect(room, _WRAPPED, line.text).height()
            if place and height + 1.2 * size * bool(line.score) > room.height():
                return
            painter.setPen(QColor(self._c.text))
            painter.drawText(room, _WRAPPED, line.text)
            y += height
            if line.score:
                below = QRectF(area.x(), y, area.width(), 1.2 * size)
                self._text(below, line.score, 0.8 * size, self._c.muted)
                y = below.bottom()
            painter.fillRect(QRectF(area.x(), y + size / 2, area.width(), 1), QColor(self._c.line))
            y += size

    def _font(self, size: float, bold: bool) -> QFont:
        font = self._painter.font()
        font.setPixelSize(max(1, round(size)))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def _text(
        self,
        area: QRectF,
        text: str,
        size: float,
        colour: str,
        bold: bool = False,
        align: Qt.AlignmentFlag = _LEFT,
    ) -> float:
        """Draw one line, cut in the middle so that a number survives. Returns its width."""
        font = self._font(size, bold)
        metrics = QFontMetricsF(font)
        cut = Qt.TextElideMode.ElideMiddle if bold else Qt.TextElideMode.ElideRight
        shown = metrics.elidedText(text.replace("\n", " "), cut, area.width())
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(area, int(align) | int(Qt.TextFlag.TextDontClip), shown)
        return metrics.horizontalAdvance(shown)
