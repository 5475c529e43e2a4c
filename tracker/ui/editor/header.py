"""The top of the sheet: name, level, power, and the derived numbers with their sums."""

from PySide6.QtWidgets import QGridLayout

from tracker.text.labels import LEVELS, POWERS
from tracker.text.stat_block import Figure, figures_of
from tracker.ui.editor.block import Block
from tracker.ui.editor.places import SHEET
from tracker.ui.editor.scene import Scene
from tracker.ui.editor.specs import choice, text
from tracker.ui.widgets.layouts import GAP
from tracker.ui.widgets.text import ElidedLabel, label, tooltip


class Sums(QGridLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalSpacing(GAP)
        self.setVerticalSpacing(1)
        self.setColumnStretch(1, 3)
        self._cells = [(label("", "strong"), ElidedLabel("", "caption")) for _ in range(4)]
        self._across = 0
        self.arrange(across=2)

    def arrange(self, across: int) -> None:
        """Two to a line saves height; one to a line leaves room for the longest sum."""
        if across != self._across:
            self._across = across
            self.setColumnStretch(3, 2 if across == 2 else 0)
            for index, pair in enumerate(self._cells):
                for offset, each in enumerate(pair):
                    self.removeWidget(each)
                    self.addWidget(each, index // across, index % across * 2 + offset)

    def show_numbers(self, figures: list[Figure]) -> None:
        numbers = [(str(each), f"= {each.working}") for each in figures]
        for (result, working), (name, sum_) in zip(self._cells, [*numbers, ("", "")], strict=False):
            if (result.text(), working.text()) != (name, sum_):
                result.setText(name)
                working.setText(sum_)
                for each in (result, working):
                    each.setToolTip(tooltip(f"{name} {sum_}".strip()))


def fill(header: Block, scene: Scene) -> Sums:
    header.line(
        text("Name", SHEET.name, "Name", 12).uncaptioned(),
        choice("Level", SHEET.level, LEVELS).uncaptioned(),
        choice("Power", SHEET.power, POWERS).uncaptioned(),
    )
    sums = Sums()
    header.add(sums, lambda: sums.show_numbers(figures_of(scene.profile(header.value))))
    return sums
