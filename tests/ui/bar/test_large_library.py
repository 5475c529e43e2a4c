"""No keystroke reads the library: that is done in steps between them."""

import pytest

from tests.ui.bar.test_command_bar import CTRL, Key, enter, hp, press
from tracker.command_bar.matching import indexing, short_for
from tracker.model.creature import Creature
from tracker.storage.library.store import Library
from tracker.ui.bar.command_bar import CommandBar

EELS = [Creature(f"Eel {n}", max_hp=7, notes="Slippery,\n    wet. " * 20) for n in range(400)]


@pytest.fixture
def bar(window):
    Library().add_all(EELS)
    press(Key.Key_K, modifiers=CTRL)
    return window.findChild(CommandBar)


def test_a_line_that_needs_it_is_previewed_once_it_has_been_read(qtbot, window, bar):
    bar.field.setText("add eel 39")
    bar.conversation.edited()
    assert not window.services.library.store.creatures.is_read
    assert bar.preview.text() == "Reading the library…"
    qtbot.waitUntil(lambda: "Add Eel 39 · from the library" in bar.preview.text())
    assert bar.conversation.popup.isVisible()


def test_enter_never_takes_an_unread_name_for_hit_points(window, bar):
    enter("add eel 39")
    assert list(hp(window).values()) == [7]


def test_the_bar_follows_a_change_to_the_library(qtbot, window, bar):
    press("add zander")
    qtbot.waitUntil(lambda: "has no" in bar.preview.text())
    window.services.library.store.add(Creature("Zander"))
    press(Key.Key_Backspace)
    qtbot.waitUntil(lambda: "Add Zander" in bar.preview.text())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"", b""),
        (b'"name":"Eel 200"', b'"Name": "Eel 200"'),
        (b'"name":"Eel 200"', b'"name":"Eel 200","name":"Pike"'),
        (b'"name":"Eel 399"', b'"name":'),
        (b'"version": 2', b'"version": 1'),
    ],
)
def test_reading_in_steps_gives_what_reading_at_once_does(old, new):
    Library().add_all(EELS)
    stepped, whole = Library(), Library()
    data = whole.creatures.path.read_bytes()
    assert old in data
    whole.creatures.path.write_bytes(data.replace(old, new))
    list(stepped.creatures.reading())
    assert stepped.creatures.is_read == (not old)
    list(stepped.reading())
    assert stepped.entries() == whole.entries()
    assert stepped.creatures.warnings == whole.creatures.warnings
    assert str(stepped.creatures.problem) == str(whole.creatures.problem)


@pytest.mark.parametrize("by_another", [False, True])
def test_a_change_between_two_steps_is_not_lost(by_another):
    Library().add_all(EELS)
    library = Library()
    steps = library.reading()
    next(steps)
    (Library() if by_another else library).add(Creature("Zander"))
    list(steps)
    assert library.find("Zander")


def test_an_index_that_was_given_up_is_finished_by_the_next_match():
    names = [f"Perch {n}" for n in range(400)]
    steps = indexing(names)
    next(steps)
    steps.close()
    assert short_for("per 399", names) == ["Perch 399"]
