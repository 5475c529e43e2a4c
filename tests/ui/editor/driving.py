"""Work the editor's forms as a GM does, by clicks and keys. `root` is any widget that holds one."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QPlainTextEdit, QTabBar, QWidget

LEFT = Qt.MouseButton.LeftButton


def controls(root, name):
    QApplication.processEvents()
    return [w for w in root.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()]


def control(root, name):
    """The newest control in view that has this accessible name."""
    found = controls(root, name)
    assert found, f"Nothing called {name!r} is in view."
    return found[-1]


def _regain_keyboard(root):
    """With no screen, a popup takes the keyboard from its window and never gives it back."""
    QApplication.processEvents()
    root.activateWindow()
    QApplication.processEvents()


def words(root):
    """All that the labels in view say."""
    QApplication.processEvents()
    return "\n".join(each.text() for each in root.findChildren(QLabel) if each.isVisible())


def click(root, name):
    widget = control(root, name)
    spot = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else QPoint()
    QTest.mouseClick(widget, LEFT, pos=spot)


def open_page(root, title):
    tabs = next(each for each in root.findChildren(QTabBar) if each.isVisible())
    index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())


def start_typing(root, name, text):
    """Replace what a field holds, and leave the edit unfinished."""
    field = control(root, name)
    QTest.mouseClick(field.viewport() if isinstance(field, QPlainTextEdit) else field, LEFT)
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    if text == "":
        QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, str(text))
    return field


def enter(root, name, text):
    field = start_typing(root, name, text)
    if popup := QApplication.activePopupWidget():
        QTest.keyClick(popup, Qt.Key.Key_Escape)
    _regain_keyboard(root)
    QTest.keyClick(field, Qt.Key.Key_Tab)
    return field


def choose(root, name, text):
    """Open a drop-down list and click the entry that starts with `text`."""
    box = control(root, name)
    index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, f"{name} does not offer {text!r}."
    QTest.mouseClick(box, LEFT)
    view = box.view()
    QTest.keyClick(view, Qt.Key.Key_Home)
    for _ in range(index):
        QTest.keyClick(view, Qt.Key.Key_Down)
    QTest.keyClick(view, Qt.Key.Key_Return)
    _regain_keyboard(root)


def set_stats(root, **stats):
    open_page(root, "Stats")
    for name, value in stats.items():
        if not controls(root, name.title()):
            click(root, "Show unused fields")
        enter(root, name.title(), value)


def add_weapon(root, name, damage_types="", modifier=0):
    """`damage_types` is typed as it stands, like "piercing 3, slicing 2"."""
    open_page(root, "Attacks")
    click(root, "Add weapon")
    enter(root, "Attack name", name)
    enter(root, "Modifier", modifier)
    enter(root, "Damage types", damage_types)


def remove_attack(root, name):
    open_page(root, "Attacks")
    click(root, f"Remove {name}")


def build_creature(window, name, weapons=None, side=None, **stats):
    """Fill in the selected combatant. `weapons` maps names to their damage types."""
    pane = window.show_pane("creature", object)
    enter(pane, "Name", name)
    set_stats(pane, **stats)
    for weapon, damage_types in (weapons or {}).items():
        add_weapon(pane, weapon, damage_types)
    if side:
        open_page(pane, "Status")
        choose(pane, "Side", side)
    return window.controller.encounter[window.controller.selection[0]]


def add_modifier(root, target, field, value):
    click(root, "Add modifier")
    choose(root, "What it changes", target)
    enter(root, field, value)
