"""How a log entry looks. Text is laid out once and kept."""

from collections.abc import Hashable

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QListView

from tracker.model.events import Attacked, EscapeTried, Event, HpChanged, Injured, Notice, Rolled
from tracker.text.narration import arithmetic, round_title, score, sentence
from tracker.ui.icons import glyph
from tracker.ui.log.model import LogModel
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.painted_list import Index, RowPictures

_INDENT, _RIGHT_MARGIN, _PADDING = 32, 22, 4
_LONGEST = 2000
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


class _Line(Struct, frozen=True):
    text: QStaticText
    font: QFont
    colour: str
    top: int


class _Entry(Struct, eq=False):
    event: Event
    state: tuple[bool, bool, bool]
    """Whether it opens a round, is expanded, and was reverted."""
    lines: list[_Line]
    top: int
    size: QSize
    expandable: bool


def _badge(event: Event) -> tuple[str, str]:
    """An icon, and the name of its colour."""
    match event:
        case Attacked(grabbed=True) | EscapeTried():
            return "grab", "accent"
        case Attacked():
            return ("attack", "danger") if event.hit else ("shield", "muted")
        case Injured() | HpChanged(kind="damage"):
            return "damage", "danger"
        case HpChanged(kind="set"):
            return "edit", "muted"
        case HpChanged():
            return "heal", "good"
        case Rolled():
            return "dice", "muted"
        case Notice(kind="effect_applied" | "effect_ended" | "ability"):
            return "effect", "warning"
        case Notice(kind="note" | "public_note"):
            return "note", "accent"
        case Notice(kind="started" | "ended"):
            return "flag", "accent"
        case Notice(kind="reverted"):
            return "undo", "muted"
    return "", ""


class EntryPainter(RowPictures):
    def __init__(self, view: QListView, model: LogModel) -> None:
        super().__init__(view)
        self._model = model
        self.expanded: set[int] = set()
        self.use(view.font(), 200)

    def use(self, font: QFont, width: int) -> None:
        self.forget_pictures()
        self._width, self._font = width, font
        self._small, self._heading = scaled(font, SMALL), scaled(font, SMALL, bold=True)
        self._struck = QFont(font)
        self._struck.setStrikeOut(True)
        self._line = QFontMetrics(font).height()
        self._entries: dict[int, _Entry] = {}

    def forget_unseen(self) -> None:
        if len(self._entries) > 2 * len(self._model.places):
            self._entries = {p: self._entries[p] for p in self._model.places if p in self._entries}

    def _entry(self, row: int) -> _Entry | None:
        model = self._model
        place, event = model.places[row], model.event_at(row)
        if event is None:
            return None
        opens_round = not row or model.log[model.places[row - 1]].round != event.round
        state = (opens_round, place in self.expanded, place in model.reverted)
        entry = self._entries.get(place)
        if entry is None or entry.event is not event or entry.state != state:
            entry = self._entries[place] = self._lay_out(event, state)
        return entry

    def _lay_out(self, event: Event, state: tuple[bool, bool, bool]) -> _Entry:
        opens_round, expanded, reverted = state
        is_minor = isinstance(event, Rolled) and event.kind == "initiative"
        font = self._struck if reverted else self._small if is_minor else self._font
        texts = [(sentence(event), font, "muted" if is_minor or reverted else "text")]
        working = arithmetic(event)
        if expanded:
            texts += [(line, self._small, "muted") for line in working]
        elif summary := " · ".join(filter(None, (score(event), "reverted" * reverted))):
            texts.append((summary, self._small, "muted"))
        top = self._line + 10 if opens_round else 0
        lines, y = [], top + _PADDING
        for text, font, colour in texts:
            static = self._wrapped(text, font)
            lines.append(_Line(static, font, colour, y))
            y += round(static.size().height()) + 1
        return _Entry(event, state, lines, top, QSize(self._width, y + _PADDING - 1), bool(working))

    def _wrapped(self, text: str, font: QFont) -> QStaticText:
        shown = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
        static = QStaticText(shown.replace("\n", "\u2028"))
        static.setTextFormat(Qt.TextFormat.PlainText)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        static.setTextOption(option)
        static.setTextWidth(max(40, self._width - _INDENT - _RIGHT_MARGIN))
        static.prepare(QTransform(), font)
        return static

    def sizeHint(self, option: object, index: Index) -> QSize:
        entry = self._entry(index.row())
        return entry.size if entry else QSize(0, 0)

    def look_of(self, index: Index) -> Hashable:
        return self._entry(index.row())

    def draw(
        self, painter: QPainter, rect: QRect, index: Index, selected: bool, focused: bool
    ) -> None:
        entry = self._entry(index.row())
        if entry is None:
            return
        c = colours()
        x, y, size = rect.left(), rect.top(), self._line - 3
        if entry.top:
            band = QRect(x, y + 4, rect.width(), entry.top - 4)
            painter.fillRect(band, QColor(c.raised))
            painter.setFont(self._heading)
            painter.setPen(QColor(c.text))
            painter.drawText(band.adjusted(10, 0, 0, 0), _LEFT, round_title(entry.event.round))
        if selected or focused:
            body = rect.adjusted(0, entry.top, 0, 0)
            if selected:
                painter.fillRect(body, QColor(c.accent_wash))
            painter.fillRect(
                x, body.top(), 3, body.height(), QColor(c.accent if focused else c.outline)
            )
        icon_top = y + entry.top + _PADDING + 1
        name, tint = _badge(entry.event)
        if name:
            painter.drawPixmap(x + 10, icon_top, size, size, glyph(name, getattr(c, tint)))
        if entry.expandable:
            arrow = glyph("up" if entry.state[1] else "down", c.muted)
            painter.drawPixmap(rect.right() - 17, icon_top + 1, 12, 12, arrow)
        for line in entry.lines:
            painter.setFont(line.font)
            painter.setPen(QColor(getattr(c, line.colour)))
            painter.drawStaticText(x + _INDENT, y + line.top, line.text)
