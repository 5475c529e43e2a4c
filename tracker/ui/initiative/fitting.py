"""Fitting a name into its row. The name matters more than the maximum HP."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QFontMetrics

from tracker.ui.widgets.text import elided


class Fit(NamedTuple):
    text: str
    font: int
    """Its place among those that were offered."""
    leaves_spare: bool


def fitted(name: str, fonts: Sequence[QFontMetrics], room: int, spare: int) -> Fit:
    """It takes the `spare` part of the room first, then a smaller font, and only then is cut."""
    for place, metrics in enumerate(fonts):
        if (width := metrics.horizontalAdvance(name)) <= room:
            return Fit(name, place, not place and width <= room - spare)
    return Fit(elided(name, fonts[-1], room), len(fonts) - 1, False)
