"""The top of the sheet: name, level, power, and the derived numbers with their sums."""

from PySide6.QtWidgets import QGridLayout

from tracker.text.labels import POWERS
from tracker.text.sheet_lines import derived_numbers
from tracker.ui.editor.block import Block
from tracker.ui.editor.scene import Scene
from tracker.ui.editor.specs import choice, text
from tracker.ui.widgets.layouts import GAP
from tracker.ui.widgets.text import ElidedLabel, label, tooltip

_LEVELS = {level: f"Level {level}" for level in range(1, 11)}


def fill(header: Block, scene: Scene) -> None:
    header.line(
        text("Name", "name", "Name", 12).uncaptioned(),
        choice("Level", "level", _LEVELS).uncaptioned(),
        choice("Power", "power", POWERS).uncaptioned(),
    )
    grid = QGridLayout()
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(1)
    grid.setColumnStretch(1, 3)
    grid.setColumnStretch(3, 2)
    cells = [(label("", "strong"), ElidedLabel("", "caption")) for _ in range(4)]
    for index, (result, working) in enumerate(cells):
        grid.addWidget(result, index // 2, index % 2 * 2)
        grid.addWidget(working, index // 2, index % 2 * 2 + 1)

    def refresh() -> None:
        numbers = [*derived_numbers(scene.profile(header.value)), ("", "")]
        for (result, working), (name, sum_) in zip(cells, numbers, strict=False):
            if (result.text(), working.text()) != (name, sum_):
                result.setText(name)
                working.setText(sum_)
                for each in (result, working):
                    each.setToolTip(tooltip(f"{name} {sum_}".strip()))

    header.add(grid, refresh)
