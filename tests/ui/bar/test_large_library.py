"""The command bar and the library."""

import pytest

from tests.ui.bar.test_command_bar import CTRL, Key, enter, hp, press
from tracker.model.creature import Creature
from tracker.storage.library.store import Library
from tracker.ui.bar.command_bar import CommandBar

EELS = [Creature(f"Eel {n}", max_hp=7, notes="Slippery,\n    wet. " * 20) for n in range(400)]


@pytest.fixture
def bar(window):
    Library().add_all(EELS)
    press(Key.Key_K, modifiers=CTRL)
    return window.findChild(CommandBar)


def test_it_is_read_by_the_first_line_that_needs_it(window, bar):
    press("roll d6")
    assert not window.services.library.store.creatures.is_read
    bar.field.setText("add eel 39")
    bar.conversation.edited()
    assert "Add Eel 39 · from the library" in bar.preview.text()


def test_enter_never_takes_an_unread_name_for_hit_points(window, bar):
    enter("add eel 39")
    assert list(hp(window).values()) == [7]


def test_the_bar_follows_a_change_to_the_library(qtbot, window, bar):
    press("add zander")
    qtbot.waitUntil(lambda: "has no" in bar.preview.text())
    window.services.library.store.add(Creature("Zander"))
    press(Key.Key_Backspace)
    qtbot.waitUntil(lambda: "Add Zander" in bar.preview.text())
