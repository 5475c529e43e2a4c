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


@pytest.mark.parametrize("layouts_seen", [("play",), ("prep", "play")])
def test_the_layout_can_change_before_a_maximised_window_has_settled(qtbot, home, layouts_seen):
    earlier = build_window()
    qtbot.addWidget(earlier)
    with qtbot.waitExposed(earlier):
        earlier.showMaximized()
    for layout in layouts_seen:
        earlier.use_layout(layout)
    earlier.close()
    shell = build_window()
    qtbot.addWidget(shell)
    shell.use_layout("prep")
    with qtbot.waitExposed(shell):
        shell.show()
    shown = {id for id, pane in shell.panes.by_id.items() if not pane.isHidden()}
    assert shown == {"library", "initiative", "creature"}
