"""What is cut off, or out of reach, in a form that is showing."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QScrollArea,
    QStyleOptionComboBox,
    QTabBar,
    QWidget,
)

from tracker.ui.widgets.text import ElidedLabel


def showing(form):
    """It and all within it, but no other window."""
    inner = (each for each in form.findChildren(QWidget) if each.isVisible())
    return [form, *(each for each in inner if each.window() is form.window())]


def _label_is_cut(label):
    text = label.text()
    if isinstance(label, ElidedLabel):
        return label.fitted(text) != text
    if not label.wordWrap():
        return label.sizeHint().expandedTo(label.size()) != label.size()
    words = re.split(r"[\s/-]", text) if label.textFormat() == Qt.TextFormat.PlainText else [""]
    widest = max(map(label.fontMetrics().horizontalAdvance, words))
    return widest > label.width() or label.heightForWidth(label.width()) > label.height()


def _cut_text(widget):
    is_low = widget.height() < widget.fontMetrics().height()
    if isinstance(widget, QLabel):
        return widget.text() and _label_is_cut(widget) and widget.text()
    if isinstance(widget, QAbstractButton):
        is_narrow = widget.width() < widget.sizeHint().width()
        return (is_low or is_narrow or re.search(r"…\S", widget.text())) and widget.text()
    if isinstance(widget, QComboBox):
        widget.initStyleOption(drawn := QStyleOptionComboBox())
        return (is_low or drawn.currentText != widget.currentText()) and widget.currentText()
    if isinstance(widget, QTabBar) and widget.width() < widget.sizeHint().width():
        return " | ".join(map(widget.tabText, range(widget.count())))
    return ""


def _is_outside(widget):
    parent = widget.parentWidget()
    if isinstance(area := parent.parentWidget(), QScrollArea) and area.widget() is widget:
        return widget.width() > parent.width()
    return not (widget.size().isEmpty() or parent.rect().contains(widget.geometry()))


def _called(widget):
    names = (each.accessibleName() for each in showing(widget))
    return f"{type(widget).__name__} “{next(filter(None, names), '')}”"


def faults_in(form, screen):
    """`screen` is the rectangle that a window may fill."""
    window, found = form.window(), []
    # Any other window is placed by the system.
    is_placed = window.windowType() != Qt.WindowType.Popup or screen.contains(window.geometry())
    if not is_placed or screen.size().expandedTo(window.size()) != screen.size():
        found.append(f"off the screen: {type(window).__name__}")
    for each in showing(form):
        if text := _cut_text(each):
            found.append(f"cut: “{text[:70]}”")
        if not each.isWindow() and _is_outside(each):
            found.append(f"outside its parent: {_called(each)}")
    return found
