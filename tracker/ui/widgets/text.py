"""Showing users' text as text. Left alone, Qt reads <b> as markup and & as a mnemonic."""

from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLabel, QWidget

Role = Literal[
    "", "muted", "caption", "section", "strong", "heading", "title", "good", "warning", "danger"
]
_TIP_LENGTH, _STUMP = 1500, 12


def set_role(widget: QWidget, role: str) -> None:
    """Pick a look from resources/style.qss."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def tooltip(text: str) -> str:
    """Plain text, in the form that setToolTip shows as it is."""
    if not text:
        return ""
    shown = text if len(text) <= _TIP_LENGTH else text[:_TIP_LENGTH] + "…"
    escaped = shown.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    wraps = max(map(len, shown.split("\n"))) > 70
    return f'<p style="white-space:{"pre-wrap" if wraps else "pre"}">{escaped}</p>'


def shortened(text: str, length: int = 40) -> str:
    """One line, cut in the middle so that a number at the end survives."""
    if len(text) <= length and text.isprintable():
        return text
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 6]}…{line[-5:]}"


def elided(text: str, metrics: QFontMetrics | QFontMetricsF, room: float) -> str:
    """Loses its end, but never the figure that closes Troll 12 or Fury 2/3."""
    if metrics.horizontalAdvance(text) <= room:
        return text
    head, _, last = text.rpartition(" ")
    tail = f" {last}" if head and last[-1:].isdigit() and len(last) < 8 else ""
    left = int(room - metrics.horizontalAdvance(tail))
    return metrics.elidedText(head if tail else text, Qt.TextElideMode.ElideRight, left) + tail


def menu_text(text: str, length: int = 60) -> str:
    """For a menu item, button, check box or tab."""
    return shortened(text, length).replace("&", "&&")


class _Problem(QLabel):
    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            announce(self, text)


def label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    widget = _Problem() if role == "danger" and not text else QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if wrap:
        # One endless word must not widen the window.
        widget.setMinimumWidth(40)
    set_role(widget, role)
    return widget


class ElidedLabel(QLabel):
    """One line that gives way when room is short, and then shows the whole on hover."""

    _tip = _whole = ""

    def __init__(self, text: str = "", role: Role = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(min(metrics.horizontalAdvance(self.text()) + 2, 600), metrics.height())

    def fitted(self, line: str) -> str:
        return elided(line, self.fontMetrics(), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.text().replace("\n", " ")
        shown = self.fitted(line)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(self.alignment()), shown)
        if (whole := "" if shown == line else tooltip(self.text())) != self._whole:
            self._whole = whole
            super().setToolTip(self._tip or whole)

    def setToolTip(self, tip: str) -> None:
        self._tip = tip
        super().setToolTip(tip or self._whole)


class SteadyLabel(ElidedLabel):
    """Takes the room that it is given, so a new text does not lay the whole window out again."""

    def __init__(self, role: Role = "") -> None:
        self._text = ""
        super().__init__("", role)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class Aside(SteadyLabel):
    """Phrases in small type. One that would be cut to a stump is left out."""

    def __init__(self) -> None:
        super().__init__("caption")

    def fitted(self, line: str) -> str:
        shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width())
        last = max(0, shown.rfind(" ·"), shown.rfind(" ("))
        return shown[:last] if shown != line and len(shown) - last < _STUMP else shown


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it, wherever the keyboard is."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
