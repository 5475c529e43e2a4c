"""Where each piece of a stat block goes, at one width."""

import re
from collections.abc import Mapping

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics

from tracker.text.stat_block import BlockLine, Figure, StatBlock
from tracker.ui.theme import LARGE, SMALL, colours, scaled
from tracker.ui.widgets.paragraph import Paragraph, Run, paragraph

_DICE = re.compile(r"(\b\d*d(?:100|20|12|10|[2-8])\b(?: ?[+−-] ?\d+\b(?!d))?)")
MOST_PIPS = 6
EDGE = 8


class Entry(Struct, frozen=True):
    rect: QRect
    line: BlockLine
    note: str
    """At its right: the odds, or why it cannot be used."""


class Layout:
    def __init__(
        self,
        block: StatBlock,
        notes: Mapping[str, str],
        font: QFont,
        width: int,
        has_face: bool,
        rolls: bool,
        gap: int,
    ) -> None:
        self.texts: list[tuple[int, int, Paragraph]] = []
        self.tiles: list[tuple[QRect, Figure]] = []
        self.entries: list[Entry] = []
        self.face: QRect | None = None
        self._font, self._width, self._rolls, self._gap = font, width, rolls, gap
        self._small = QFontMetrics(scaled(font, SMALL))
        self.height, c = 0, colours()
        if has_face:
            self._heading(block)
        self._figures([*block.figures, *block.stats])
        traits = [
            run
            for each in block.traits
            for run in (
                Run(" · ", c.muted),
                Run(f"{each.name} ", c.text, True),
                Run(each.numbers, c.muted),
            )
        ]
        if traits:
            self.height += self._put(tuple(traits[1:]), self.height) + gap
        for title, lines in block.sections.items():
            self._caption(title)
            for line in lines:
                self._entry(line, line.state or notes.get(line.key, ""))
        if block.notes:
            self._caption("Notes")
            self.height += self._put(self._prose(block.notes), self.height + 2) + gap

    def _put(self, runs: tuple[Run, ...], y: int, left: int = 0, right: int = 0) -> int:
        text = paragraph(runs, self._font, self._width - 2 * EDGE - left - right)
        self.texts.append((EDGE + left, y, text))
        return text.height

    def _prose(self, text: str, size: float = 1) -> tuple[Run, ...]:
        c, pieces = colours(), _DICE.split(text) if self._rolls else [text]
        return tuple(
            Run(piece, c.accent if at % 2 else c.muted, size=size, link=f"roll:{piece}" * (at % 2))
            for at, piece in enumerate(pieces)
            if piece
        )

    def _heading(self, block: StatBlock) -> None:
        size, c = 2 * self._small.height() + 14, colours()
        self.face = QRect(EDGE, EDGE, size, size)
        runs = (
            Run(block.name[:80], c.text, True, LARGE),
            Run(f"\n{block.about}", c.muted, size=SMALL),
        )
        self.height = max(size, self._put(runs, EDGE, size + EDGE)) + 2 * EDGE

    def _figures(self, figures: list[Figure]) -> None:
        if not figures:
            return
        room, height = self._width - 2 * EDGE + 4, 2 * self._small.height() + 8 + self._gap
        rows = -(-len(figures) // max(1, room // (self._small.horizontalAdvance("0") * 6 + 2)))
        across = -(-len(figures) // rows)
        step = min(room // across, self._small.horizontalAdvance("0") * 14)
        for place, figure in enumerate(figures):
            row, column = divmod(place, across)
            self.tiles.append(
                (
                    QRect(EDGE + column * step, self.height + row * (height + 4), step - 4, height),
                    figure,
                )
            )
        self.height += rows * (height + 4) + self._gap // 2

    def _caption(self, title: str) -> None:
        self.height += self._gap // 2
        self.height += (
            self._put((Run(title.upper(), colours().muted, True, SMALL * 0.92),), self.height) + 1
        )

    def _entry(self, line: BlockLine, note: str) -> None:
        c, top, pad = colours(), self.height, self._gap // 2 + 1
        pips = min(line.uses[1], MOST_PIPS) * 12 + 6 if line.uses else 0
        taken = pips + (self._small.horizontalAdvance(note) + 16 if note else 0)
        is_spent = bool(line.state or (line.uses and not line.uses[0]))
        runs = (
            Run(line.name + "  " * bool(line.name), c.muted if is_spent else c.text, True),
            Run(line.numbers, c.accent if line.key and not is_spent else c.muted),
        )
        y = top + pad
        if line.name or line.numbers:
            y += self._put(runs, y, right=taken)
        if line.text:
            y += self._put(self._prose(line.text, 1 if self._gap > 4 else SMALL), y)
        self.height = y + pad
        self.entries.append(Entry(QRect(0, top, self._width, self.height - top), line, note))
