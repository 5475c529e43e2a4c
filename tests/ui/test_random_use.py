"""Seeded clicks, keys, menu entries and typed lines: whatever they do, nothing may break."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
)

from tracker.ui.bar.field import CommandField

STEPS = 80
KEYS = ("Return", "Return", "Tab", "Escape", "Up", "Down", "Space", "Delete", *"NPRDH17")
TEXTS = ("20", "-3", "1000000", "2d6+1", "1d0", "<b>Wolf</b>", "%s {0}", "")
LINES = (
    *("start", "next", "next", "prev", "a", "undo", "redo", "delay", "end"),
    *("damage all {}", "heal party {}", "add 2 Wolf 11", 'add "{}" 9', "e foes burning {}"),
)


class Visitor:
    def __init__(self, window, seed):
        self.window, self.random = window, random.Random(seed)

    def step(self):
        moves = (self.click, self.click, self.press, self.write, self.command, self.use_menu)
        move = self.random.choice(moves)
        print(move.__name__)  # Shown if the test fails.
        move()
        QTest.qWait(0)

    def front(self):
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        if dialogs and self.random.random() < 0.2:
            dialogs.pop().close()
        return dialogs[-1] if dialogs else self.window

    def click(self):
        front = self.front()
        widgets = [
            *front.findChildren(QAbstractButton),
            *(view.viewport() for view in front.findChildren(QAbstractItemView)),
        ]
        widget = self.random.choice([each for each in widgets if each.isVisible()] or [front])
        spot = QPoint(widget.width() // 2, int(self.random.random() * widget.height()))
        handle, at = widget.window().windowHandle(), widget.mapTo(widget.window(), spot)
        QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=at)

    def press(self):
        key = getattr(Qt.Key, f"Key_{self.random.choice(KEYS)}")
        QTest.keyClick(self.front().windowHandle(), key)

    def write(self):
        for letter in self.random.choice(TEXTS):
            QTest.keyClick((QApplication.activeWindow() or self.window).windowHandle(), letter)

    def command(self):
        field = self.window.findChild(CommandField)
        field.setText(self.random.choice(LINES).format(self.random.choice(TEXTS)))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def use_menu(self):
        menus = self.window.menuBar().findChildren(QMenu)
        entries = [each for menu in menus for each in menu.actions() if not each.menu()]
        quit = self.window.table["quit"]
        usable = [each for each in entries if each.text() and each.isEnabled() and each != quit]
        self.random.choice(usable).trigger()


def close_what_blocks():
    if blocker := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        blocker.close()


@pytest.mark.parametrize(("seed", "sample"), [(1, "death_world"), (2, "worlds_awakening")])
def test_random_use_breaks_nothing(open_window, choose, monkeypatch, seed, sample):
    """pytest-qt also fails this on an exception in any slot or event handler."""
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    window = open_window()
    window.table.trigger(f"sample_{sample}")
    seen, visitor = [], Visitor(window, seed)
    window.controller.changed.connect(lambda: seen.append(window.controller.encounter))
    closer = QTimer(window, interval=20, timeout=close_what_blocks)
    closer.start()
    for _ in range(STEPS):
        visitor.step()
    window.close()
    closer.stop()
    assert len(seen) > 5
    assert open_window().controller.encounter == window.controller.encounter
