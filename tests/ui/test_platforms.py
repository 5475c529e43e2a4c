"""A Mac's keys, tried by pretending to be one, and what a screen reader is told."""

import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from tracker.errors import TrackerError
from tracker.storage.formats.encounter_file import sample_fight
from tracker.ui.initiative.view import OrderView
from tracker.ui.turn.die_field import DieField
from tracker.ui.widgets import keys, text
from tracker.ui.widgets.dialog import Dialog


@pytest.fixture
def on(monkeypatch, open_window):
    def start(platform):
        monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=platform))
        window = open_window()
        window.services.opening.open_fight(sample_fight("combined"))
        return window

    return start


@pytest.fixture
def heard(monkeypatch):
    said = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda event: said.append(event.message())
    )
    monkeypatch.setattr(text, "QAccessible", reader)
    return said


def test_a_macs_edit_menu_works_on_the_field_with_the_focus(on, monkeypatch):
    window, field = on("darwin"), QLineEdit("Bog Imp")
    monkeypatch.setattr(QApplication, "focusWidget", lambda: field)
    for id in ("select_all", "cut", "paste", "paste"):
        window.table[f"clipboard_{id}"].trigger()
    assert field.text() == "Bog ImpBog Imp"
    taken = [each for action in window.table for each in action.shortcuts]
    assert len(taken) == len(set(taken))


@pytest.mark.parametrize(("platform", "removed"), [("darwin", 1), ("linux", 0)])
def test_a_macs_delete_key_removes_from_the_list_but_not_while_typing(on, qtbot, platform, removed):
    window = on(platform)
    controller = window.controller
    before = controller.encounter.combatants
    controller.select([before[0].id])
    qtbot.keyClick(window.findChild(DieField), Qt.Key.Key_Backspace)
    assert controller.encounter.combatants == before
    qtbot.keyClick(window.findChild(OrderView), Qt.Key.Key_Backspace)
    assert len(controller.encounter.combatants) == len(before) - removed


@pytest.mark.parametrize(("usual", "on_mac"), [("F11", "Ctrl+Meta+F"), ("Ctrl+Tab", "Meta+Tab")])
def test_keys_that_macos_keeps_have_stand_ins(qapp, monkeypatch, usual, on_mac):
    for platform, expected in (("darwin", on_mac), ("win32", usual)):
        monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=platform))
        assert keys.system_keys(usual) == QKeySequence(expected)


def test_errors_notices_and_results_are_announced(on, heard):
    def refuse():
        raise TrackerError("It needs a name.")

    window = on(sys.platform)
    heard.clear()
    window.controller.report(TrackerError("Nobody is selected."))
    window.controller.say("Backed up.")
    window.banners.put("save", "The disk is full.")
    dialog = Dialog(window, "Rename")
    dialog.attempt(refuse)
    assert heard == ["Nobody is selected.", "Backed up.", "The disk is full.", "It needs a name."]
