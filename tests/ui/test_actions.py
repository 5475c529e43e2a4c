"""The table of actions, and how few of them a GM meets."""

import inspect
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.ui.playing import load, press, trio
from tracker.ui.app import LATER_PANES
from tracker.ui.initiative.role_dialog import RoleDialog
from tracker.ui.initiative.view import OrderView
from tracker.ui.shell.action_table import function_at


def entries(menu):
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    own = [each for each in menu.actions() if not each.isSeparator()]
    return own + [inner for each in own if each.menu() for inner in entries(each.menu())]


def test_all_code_is_there_and_takes_what_it_is_given(window):
    for action in window.table:
        inspect.signature(function_at(action.code)).bind(window.services, *action.given)
    for _, code in LATER_PANES.values():
        inspect.signature(function_at(code)).bind(window.services)


def test_no_actions_code_is_loaded_at_the_start():
    script = "import sys, tracker.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [each for each in loaded if each.startswith("tracker.ui.") and "actions" in each] == [
        "tracker.ui.actions"
    ]


def test_no_key_has_two_actions(window):
    keys = [key for each in window.table for key in (*each.shortcuts, each.bare_key) if key]
    assert len(keys) == len(set(keys))


def test_the_menus_have_at_most_70_entries(window):
    assert len(entries(window.menuBar())) <= 70


@pytest.mark.parametrize("pane", ["initiative", "log", "library"])
def test_a_right_click_has_at_most_10(window, qtbot, pane):
    window.table.trigger("sample_combined")
    press("N", "Return")
    content = window.show_pane(pane, object)
    if pane == "log":
        window.table.trigger("focus_log")
        menu = content.entry_menu()
    else:
        if pane == "library":
            content.start_search()
        view = content.list if pane == "library" else window.findChild(OrderView)
        view.contextMenuEvent(
            QContextMenuEvent(QContextMenuEvent.Reason.Mouse, *[QPoint(9, 9)] * 2)
        )
        menu = QApplication.activePopupWidget()
    assert 4 <= len(entries(menu)) <= 10
    menu.close()


@pytest.mark.parametrize(
    ("sample", "absent"),
    [("death_world", {"luck", "posture"}), ("d20", {"injure", "treat", "treat_party"})],
)
def test_a_game_is_offered_only_its_own_actions(window, sample, absent):
    window.table.trigger(f"sample_{sample}")
    assert absent <= {each.id for each in window.table if not window.table.is_usable(each)}


def test_a_role_changes_only_what_was_touched_in_one_step(window):
    load(window, trio())
    controller, before = window.controller, window.controller.encounter
    controller.select([1, 2])
    window.table.trigger("role")
    dialog = window.findChild(RoleDialog)
    dialog.seen.set_value("ambush")
    dialog.seen.activated.emit(2)
    dialog.surprised.click()
    dialog.confirm_button.click()
    after = [controller.encounter[id] for id in (1, 2, 3)]
    assert [(c.hidden, c.reveal_on_turn, c.surprised) for c in after] == [
        (True, True, True),
        (True, True, True),
        (False, False, False),
    ]
    assert [c.side for c in after] == [c.side for c in before.combatants]
    controller.undo()
    assert controller.encounter.combatants == before.combatants
