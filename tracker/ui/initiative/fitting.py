"""Fitting a name into its row. The name matters more than the maximum HP."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics


class Fit(NamedTuple):
    text: str
    font: int
    """Its place among those that were offered."""
    leaves_spare: bool


def elided(text: str, metrics: QFontMetrics, room: int) -> str:
    """Loses its end, but never the figure that closes Troll 12 or Fury 2/3."""
    head, _, last = text.rpartition(" ")
    tail = f" {last}" if head and last[-1:].isdigit() and len(last) < 8 else ""
    room -= metrics.horizontalAdvance(tail)
    return metrics.elidedText(head if tail else text, Qt.TextElideMode.ElideRight, room) + tail


def fitted(name: str, fonts: Sequence[QFontMetrics], room: int, spare: int) -> Fit:
    """It takes the `spare` part of the room first, then a smaller font, and only then is cut."""
    for place, metrics in enumerate(fonts):
        if (width := metrics.horizontalAdvance(name)) <= room:
            return Fit(name, place, not place and width <= room - spare)
    return Fit(elided(name, fonts[-1], room), len(fonts) - 1, False)
