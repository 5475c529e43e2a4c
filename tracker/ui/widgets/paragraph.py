"""Wrapped text in several styles, for views that paint themselves."""

import re
from functools import lru_cache
from math import ceil
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from tracker.ui.theme import scaled

_LONGEST = 4000
_LINE = 1.2
"""In ems, whatever the font: by its own measure, Noto Sans is a sixth taller than the others."""
_RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufefc]+(?: [\u0590-\u08ff\ufb1d-\ufefc]+)*(?: \d+\b)?"
)
_NO_BREAK = re.compile(r"(?<=[^\W\d]) (?=[+−]?\d+\b)| (?=·)")
"""Goblin 2 and DC 12 each stay on one line, and no line begins with a dot."""
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
_WRAPPING.setTextDirection(Qt.LayoutDirection.LeftToRight)


class Run(Struct, frozen=True):
    text: str
    colour: str
    """Empty for that of the painter's pen."""
    bold: bool = False
    size: float = 1
    link: str = ""
    struck: bool = False
    italic: bool = False
    underlined: bool = False


def em(font: QFont) -> int:
    """The measure for sizes and spaces, since a line's height differs from font to font."""
    return QFontInfo(font).pixelSize()


def width_of(runs: tuple[Run, ...], font: QFont) -> int:
    """On one line."""
    return sum(_advance(each.text, each.size, each.bold, font) for each in runs)


@lru_cache(maxsize=256)
def _advance(text: str, size: float, bold: bool, font: QFont) -> int:
    return ceil(QFontMetricsF(scaled(font, size, bold)).horizontalAdvance(text)) + 1


def in_reading_order(text: str) -> str:
    """Or Qt would lay out the words between two Arabic or Hebrew names backwards."""
    return _RIGHT_TO_LEFT.sub(f"{_ISOLATE}\\g<0>{_END_ISOLATE}", text)


class Paragraph:
    def __init__(self, runs: tuple[Run, ...], font: QFont, width: int) -> None:
        text, formats, described = "", [], font.toString()
        self._links: list[tuple[range, str]] = []
        for run in filter(attrgetter("text"), runs):
            words = in_reading_order(
                run.text[:_LONGEST] + ("…" if len(run.text) > _LONGEST else "")
            )
            words = _NO_BREAK.sub("\xa0", words)
            span = QTextLayout.FormatRange()
            span.start, span.length = _units(text), _units(words)
            span.format = _format(replace(run, text="", link=run.link[:1]), described)
            formats.append(span)
            self._links += (
                [(range(span.start, span.start + span.length), run.link)] if run.link else []
            )
            text += words
        self.layout = layout = QTextLayout(
            text.replace("\n", "\u2028"), scaled(font, min(r.size for r in runs))
        )
        layout.setTextOption(_WRAPPING)
        layout.setFormats(formats)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        self.width = self.height = 0
        spacing = _LINE * em(font) / QFontMetricsF(font).height()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(width, 20))
            height = round(line.height() * spacing)
            line.setPosition(QPointF(0, self.height + round((height - line.height()) / 2)))
            self.width = max(self.width, ceil(line.naturalTextWidth()))
            self.height += height
        layout.endLayout()

    def draw(self, painter: QPainter, x: int, y: int) -> None:
        self.layout.draw(painter, QPointF(x, y))

    def link_at(self, x: int, y: int) -> str:
        for line in map(self.layout.lineAt, range(self.layout.lineCount() if self._links else 0)):
            if line.naturalTextRect().contains(x, y):
                at = line.xToCursor(x, line.CursorPosition.CursorOnCharacter)
                return next((link for span, link in self._links if at in span), "")
        return ""


def _units(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


@lru_cache(maxsize=128)
def _format(run: Run, described_font: str) -> QTextCharFormat:
    style, font = QTextCharFormat(), QFont()
    font.fromString(described_font)
    style.setFont(scaled(font, run.size, run.bold))
    if run.colour:
        style.setForeground(QColor(run.colour))
    style.setFontUnderline(run.underlined or bool(run.link))
    style.setFontItalic(run.italic)
    style.setFontStrikeOut(run.struck)
    return style
