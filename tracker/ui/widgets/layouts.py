"""Rows, columns and frames with the product's spacing."""

from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tracker.ui.widgets.text import label, set_role

GAP, MARGIN = 6, 10
STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, perhaps with its stretch factor; or STRETCH for empty space."""
Box = TypeVar("Box", bound=QBoxLayout)


def _filled(box: Box, items: tuple[Item, ...], margin: int, gap: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, QLayout):
            box.addLayout(content, stretch)
        else:
            box.addWidget(content, stretch)
    return box


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, gap)


def captioned(field: QWidget, caption: str = "") -> QVBoxLayout:
    return column(label(caption or field.accessibleName(), "caption"), field, gap=1)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(MARGIN)
    layout.setVerticalSpacing(GAP)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        layout.addRow(label(name, "muted"), field)
    return layout


def frame(
    layout: QLayout, look: Literal["", "card", "info", "good", "warning", "danger"] = ""
) -> QFrame:
    widget = QFrame()
    widget.setLayout(layout)
    set_role(widget, look)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def discard(widget: QWidget) -> None:
    """A hidden widget takes no room, and its layout lets go of it once it is deleted."""
    widget.hide()
    widget.deleteLater()


def contents_of(layout: QLayout) -> list[QWidget | QLayout]:
    """Never by itemAt: PySide keeps its wrapper after Qt has freed the item, and later crashes."""
    owner = layout.parentWidget()
    widgets = [each for each in (owner.children() if owner else ()) if isinstance(each, QWidget)]
    inner = [each for each in layout.children() if isinstance(each, QLayout)]
    everything: list[QWidget | QLayout] = [*widgets, *inner]
    return sorted((each for each in everything if layout.indexOf(each) >= 0), key=layout.indexOf)


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear_layout(inner)
            inner.deleteLater()


def empty_state(title: str, advice: str | QLabel, *buttons: QWidget) -> QFrame:
    """What a pane shows while it has nothing to show."""
    words = label(advice, "muted", wrap=True) if isinstance(advice, str) else advice
    texts = [label(title, "strong", wrap=True), words]
    for each in texts:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    actions = row(STRETCH, *buttons, STRETCH)
    return frame(column(STRETCH, *texts, actions, STRETCH, margin=2 * MARGIN))
