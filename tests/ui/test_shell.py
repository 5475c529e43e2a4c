import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen

from tracker.ui.app import build_window


@pytest.mark.parametrize(
    ("room", "maximised"), [(QSize(1366, 768), True), (QSize(1920, 1040), False)]
)
def test_the_first_window_fits_the_screen_with_its_frame(qtbot, home, monkeypatch, room, maximised):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: room)
    shell = build_window()
    qtbot.addWidget(shell)
    assert shell.isMaximized() == maximised
    assert shell.width() <= room.width() - 16
    assert shell.height() <= room.height() - 40
