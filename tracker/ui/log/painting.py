"""Drawing the log's entries, number first."""

from collections.abc import Hashable, Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView

from tracker.model.events import Event, Notice, Rolled
from tracker.text.headlines import Headline, headline, working
from tracker.text.narration import round_title
from tracker.ui.icons import glyph
from tracker.ui.log.model import LogModel, Mark
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.painted_list import RowPictures
from tracker.ui.widgets.paragraph import Paragraph, Run

_PADDING, _FIGURE = 5, 1.3
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ICONS = {
    "effect_applied": "effect",
    "effect_ended": "effect",
    "ability": "effect",
    "note": "note",
    "public_note": "note",
    "started": "flag",
    "ended": "flag",
    "reverted": "undo",
    "corrected": "edit",
    "initiative": "dice",
}


class _State(Struct, frozen=True):
    heading: str
    """Of the round that it opens, if it does."""
    ends_post: bool
    expanded: bool
    mark: Mark
    theme: str


class _Entry(Struct, eq=False):
    first: Event
    """As it was first logged."""
    state: _State
    headline: Headline
    text: Paragraph
    top: int
    height: int


class EntryPainter(RowPictures):
    def __init__(self, view: QListView, model: LogModel) -> None:
        super().__init__(view)
        self._model = model
        self.expanded: set[int] = set()
        """The first place of each entry that shows its sums."""
        self.use(view.font(), 200)
        model.modelReset.connect(self.forget_all)

    def use(self, font: QFont, width: int) -> None:
        self.forget_pictures()
        self._width, self._font = width, font
        self._heading, self._figure = scaled(font, SMALL * 0.92, True), scaled(font, _FIGURE, True)
        self._line = QFontMetrics(font).height()
        self._indent = QFontMetrics(self._figure).horizontalAdvance("+00") + 14
        self._entries: dict[int, _Entry] = {}

    def forget_all(self) -> None:
        self.use(self._font, self._width)

    def forget_unseen(self) -> None:
        if len(self._entries) > 2 * len(self._model.runs):
            seen = {run.start for run in self._model.runs}
            self._entries = {place: each for place, each in self._entries.items() if place in seen}

    def entry(self, row: int) -> _Entry | None:
        model, place = self._model, self._model.runs[row].start
        if place >= len(model.log):
            return None
        first = model.log[place]
        opens_round = not row or model.log[model.runs[row - 1].start].round != first.round
        is_after = place > 0 and model.log[place - 1].round > 0
        state = _State(
            round_title(first.round, is_after) * opens_round,
            model.ends_post(row),
            place in self.expanded,
            model.mark(row),
            colours().name,
        )
        entry = self._entries.get(place)
        if entry is None or entry.first is not first or entry.state != state:
            entry = self._entries[place] = self._lay_out(first, model.events_at(row), state)
        return entry

    def _lay_out(self, first: Event, events: Sequence[Event], state: _State) -> _Entry:
        reverted, told, c = state.mark == "reverted", headline(events), colours()
        ink = c.muted if reverted else c.text
        sums = working(events) if state.expanded and not told.styled else []
        below = (
            "\n".join(sums) if sums and sums != [told.title] else "" if reverted else told.detail
        )
        gap = " · " if state.mark and not state.expanded else "\n"
        runs = (
            Run(told.who and f"{told.who} ", ink, True, struck=reverted),
            *(
                Run(
                    text,
                    ink,
                    "b" in style,
                    struck=reverted,
                    italic="i" in style,
                    underlined="u" in style,
                )
                for text, style in told.styled or [(told.deed, "")]
            ),
            Run(state.mark and f"\n{state.mark}", c.muted if reverted else c.accent, size=SMALL),
            Run(below and f"{gap}{below}", c.muted, size=SMALL),
        )
        text = Paragraph(runs, self._font, self._width - self._indent - 4)
        top = self._line + 8 if state.heading else 0
        height = top + text.height + 2 * _PADDING + self._line * state.ends_post
        return _Entry(first, state, told, text, top, height)

    def height_of(self, row: int) -> int:
        entry = self.entry(row)
        return entry.height if entry else 1

    def look_of(self, row: int) -> Hashable:
        return self.entry(row)

    def draw(self, painter: QPainter, rect: QRect, row: int, selected: bool, focused: bool) -> None:
        entry, c = self.entry(row), colours()
        if entry is None:
            return
        if entry.top:
            painter.setFont(self._heading)
            painter.setPen(QColor(c.muted))
            painter.drawText(
                QRect(8, 4, rect.width(), entry.top - 4),
                _LEFT,
                entry.state.heading.upper(),
            )
        if entry.state.ends_post:
            rect = rect.adjusted(0, 0, 0, -self._line)
            self._draw_posted(painter, QRect(8, rect.bottom() + 1, rect.width() - 16, self._line))
        if selected or focused:
            painter.setPen(QColor(c.accent) if focused else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.raised if selected else c.surface))
            painter.drawRoundedRect(rect.toRectF().adjusted(0.5, entry.top + 0.5, -0.5, -0.5), 6, 6)
        y, figure, size = entry.top + _PADDING, entry.headline.figure, self._line - 2
        if figure:
            painter.setFont(self._figure if len(figure) < 4 else self._heading)
            painter.setPen(
                QColor(
                    c.muted if entry.state.mark == "reverted" else c.of_tone(entry.headline.tone)
                )
            )
            painter.drawText(QRect(0, y - 3, self._indent - 10, self._line + 6), _RIGHT, figure)
        elif isinstance(entry.first, Notice | Rolled) and (icon := _ICONS.get(entry.first.kind)):
            painter.drawPixmap(self._indent - 10 - size, y + 1, size, size, glyph(icon, c.muted))
        entry.text.draw(painter, self._indent, y)

    def _draw_posted(self, painter: QPainter, line: QRect) -> None:
        painter.setFont(self._heading)
        painter.setPen(QColor(colours().accent))
        words = painter.drawText(line, _RIGHT, "POSTED TO HERE")
        rule = QRect(line.left(), line.center().y(), max(0, line.width() - words.width() - 6), 1)
        painter.fillRect(rule, QColor(colours().accent))
