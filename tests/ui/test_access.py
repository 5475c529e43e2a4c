"""What must hold for every pane and dialog, found through the one table of actions."""

from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.ui.playing import CRAB, STALKER, fight_of, load, trio
from tracker.commands import combat, effects, turns
from tracker.dice.source import Hand
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant
from tracker.model.events import AttackChoice

MARKUP = "<b>Ogre</b> & Sons " + "of the Endless Mire " * 10
SMALL_SCREEN = QSize(1093, 614 - 30)
"""1366×768 at 125%, less a title bar."""
CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)
DIALOGS = [
    "about",
    "characters",
    "conditions",
    "details",
    "earlier_versions",
    "export",
    "role",
    "house_rules",
    "import_paste",
    "manual",
    "fights",
    "players",
    "print",
    "shortcuts",
]


@pytest.fixture
def crowded(window, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1093, 614))
    hero = replace(STALKER, name=MARKUP.strip())
    foes = [Combatant(replace(CRAB, name=f"{MARKUP}{n}"), initiative=1) for n in range(29)]
    load(window, fight_of(Combatant(hero, side="party", initiative=20), *foes))
    run = window.controller.apply
    run(turns.start())
    run(effects.apply_effect([1, 2], Effect(MARKUP)))
    run(combat.attack(1, [2], AttackChoice("Bite", grab=True)), Hand((19, 95)))
    window.resize(SMALL_SCREEN)
    return window


def each_page(root):
    """Pause on every tab inside `root`."""
    QApplication.processEvents()
    yield
    for tabs in [each for each in root.findChildren(QTabBar) if each.isVisible()]:
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
            QApplication.processEvents()
            yield


def faults(root):
    found = set()
    for _ in each_page(root):
        size = root.minimumSizeHint().expandedTo(root.size())
        if size.width() > SMALL_SCREEN.width() or size.height() > SMALL_SCREEN.height():
            found.add(f"needs {size.width()}×{size.height()}")
        for widget in filter(QWidget.isVisible, root.findChildren(QWidget)):
            where = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
            is_part = isinstance(widget, QHeaderView) or isinstance(
                widget.parent(), (*CONTROLS, QTabBar)
            )
            is_qts = is_part or widget.objectName().startswith("qt_")
            if isinstance(widget, CONTROLS) and not is_qts and not widget.accessibleName():
                found.add(f"{where} has no accessible name")
            is_rich = isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText
            if (is_rich and "<b>Ogre" in widget.text()) or "<b>Ogre" in widget.toolTip():
                found.add(f"{where} reads a name as markup")
            if isinstance(widget, QAbstractButton) and " & " in widget.text():
                found.add(f"{where} reads & as a mnemonic")
    return found


@pytest.mark.parametrize(
    "opened",
    [
        "play",
        "prep",
        "end_combat",
        "check",
        "add",
        "add_status",
        "note",
        "adjust",
        "palette",
    ],
)
def test_the_window_fits_and_is_accessible(crowded, opened):
    crowded.table.trigger(opened)
    assert faults(crowded) == set()


@pytest.mark.parametrize("action", DIALOGS)
def test_each_dialog_fits_and_is_accessible(crowded, action):
    before = set(filter(QWidget.isVisible, QApplication.topLevelWidgets()))
    crowded.table.trigger(action)
    (dialog,) = set(filter(QWidget.isVisible, QApplication.topLevelWidgets())) - before
    assert not dialog.isModal()
    assert faults(dialog) == set()
    dialog.close()


def test_no_key_has_two_jobs(window):
    uses = Counter(key for action in window.table for key in action.keys)
    assert [key for key, count in uses.items() if count > 1] == []


def test_layouts_are_remembered_and_can_be_reset(open_window):
    window = load(open_window(), trio())
    usual = window.panes.sizes()
    window.panes.moveSplitter(500, 2)
    moved = window.panes.sizes()
    window.table.trigger("prep")
    window.close()
    window = open_window()
    assert window.controller.settings.layout == "prep"
    window.table.trigger("play")
    assert window.panes.sizes() == pytest.approx(moved, abs=3) != usual
    window.table.trigger("reset_layout")
    assert window.panes.sizes() == pytest.approx(usual, abs=3)


@pytest.mark.parametrize("action", [*DIALOGS, "play"])
def test_the_buttons_stay_on_a_screen_at_150_percent(crowded, action, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(911, 485))
    crowded.resize(911, 460)
    crowded.table.trigger(action)
    QApplication.processEvents()
    for top in filter(QWidget.isVisible, QApplication.topLevelWidgets()):
        assert top.width() <= 911 and top.height() <= 485, top.windowTitle()
    go = crowded.pane("turn").composer.strip.go
    assert go.visibleRegion().boundingRect().size() == go.size()
