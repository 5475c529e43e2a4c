from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tests.fights import effect_with
from tests.ui.editor.driving import (
    add_modifier,
    choose,
    click,
    control,
    controls,
    enter,
    open_page,
    words,
)
from tracker.model.effect import Effect
from tracker.model.ruleset import PRESETS
from tracker.storage.formats.settings_file import load_settings
from tracker.text.labels import DURATIONS


def opened(window, action):
    window.table.trigger(action)
    (dialog,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
    assert not dialog.isModal() and dialog.width() <= 1093 and dialog.height() <= 580
    return dialog


def pick(dialog, name):
    entries = control(dialog, "Conditions to edit")
    (item,) = entries.findItems(name, Qt.MatchFlag.MatchStartsWith)
    entries.scrollToItem(item)
    spot = entries.visualItemRect(item).center()
    QTest.mouseClick(entries.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def test_house_rules_apply_as_one_step_and_the_preset_is_remembered(window, controller):
    dialog = opened(window, "house_rules")
    choose(dialog, "Preset", "Levels and criticals")
    choose(dialog, "Roll for an injury", "Only on a natural 20")
    open_page(dialog, "Statuses")
    add_modifier(dialog, "Attack", "By", -2)
    assert controller.encounter.rules == PRESETS["combined"]
    click(dialog, "Apply")
    assert controller.encounter.rules == replace(
        PRESETS["worlds_awakening"],
        injuries="nat20_only",
        status_effects={"wounded": effect_with("Wounded", attack=-2)},
    )
    assert load_settings()[0].preset == "worlds_awakening"
    controller.undo()
    assert controller.encounter.rules == PRESETS["combined"]


def test_a_bad_house_rule_keeps_the_dialog_open(window, controller):
    dialog = opened(window, "house_rules")
    enter(dialog, "Least damage that can injure", -1)
    click(dialog, "Apply")
    assert dialog.isVisible() and "must be at least 0" in words(dialog)
    assert opened(window, "house_rules") is dialog
    QTest.keyClick(control(dialog, "Least damage that can injure"), Qt.Key.Key_Escape)
    assert dialog.isVisible()
    enter(dialog, "Least damage that can injure", 3)
    click(dialog, "Back to the preset")
    assert control(dialog, "Least damage that can injure").text() == "1"
    click(dialog, "Cancel")
    assert controller.document.undo_name is None


def test_the_gm_adds_changes_and_deletes_conditions(window, controller):
    dialog = opened(window, "conditions")
    click(dialog, "New")
    enter(dialog, "Condition name", "prone")
    assert "both called" in words(dialog)
    enter(dialog, "Condition name", "Hexed")
    assert control(dialog, "Lasts").count() == len(DURATIONS)
    choose(dialog, "Lasts", "Until a turn ends")
    choose(dialog, "Whose turn", "Whoever applied it")
    pick(dialog, "Bleeding")
    assert not controls(dialog, "Delete")
    enter(dialog, "Dice", "1d4")
    click(dialog, "Save")
    assert load_settings()[0].conditions == (
        effect_with("Bleeding", damage_each_round="1d4"),
        Effect("Hexed", duration="turn_end", turn_of="user"),
    )
    dialog = opened(window, "conditions")
    click(dialog, "Restore")
    pick(dialog, "Hexed")
    click(dialog, "Delete")
    click(dialog, "Save")
    assert controller.settings.conditions == ()
