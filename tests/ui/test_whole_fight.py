"""The product's main job, end to end."""

from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.editor.driving import build_creature, remove_attack
from tests.ui.playing import active_name, click, click_row, composer, enter, named, press, type_text
from tracker.rules.profile import statuses


def test_build_fight_save_and_reopen_with_clicks_and_keys(open_window, tmp_path, monkeypatch):
    window = open_window()
    sheets = {
        "Stalker": ("Party", {"Fangs": "piercing 2"}, {"strength": 3, "speed": 4, "health": 10}),
        "Crab": ("Foes", {"Pincer": "crushing 1"}, {"speed": 0, "armour": 0, "health": 20}),
    }
    for name, (side, weapons, stats) in sheets.items():
        press("Ctrl+Shift+N")
        remove_attack(window.pane("creature"), "Strike")
        build_creature(window, name, weapons, side, **stats)
    for name, initiative in (("Stalker", "15"), ("Crab", "3")):
        click_row(window, name)
        press("I", "Ctrl+A")
        enter(initiative)
    press("F8")
    assert active_name(window) == "Stalker"

    def attack(dice):
        click_row(window, "Crab")
        type_text(dice)
        click(composer(window).strip.go)
        return named(window, "Crab")

    assert attack("13 10").hp == 18
    click(composer(window).strip.as_grab)
    assert statuses(attack("16 10"), window.controller.encounter.grabs) == ["grabbed"]
    assert attack("12 95").broken == ("Pincer",)
    crab = attack("13 00")
    assert (crab.hp, crab.wounded, crab.crippled) == (8, True, ("Pincer",))

    file = tmp_path / "fight.encounter"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(file), ""))
    press("Ctrl+S")
    played = window.controller.document.fight()
    window.close()
    monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / "another laptop"))
    assert open_window(file).controller.document.fight() == played


def test_a_fight_by_keyboard_alone_opens_no_dialog(window):
    def command(line):
        press("Ctrl+K")
        enter(line)
        press("Esc")

    press("Ctrl+Shift+A")
    type_text("Scout\t21\t15\t")
    press("Up", "Return")
    type_text("Goblin\t9\t12\t")
    press("Down")
    enter("\t\t2")
    press("Esc")
    for name, initiative in (("Scout", 18), ("Goblin 1", 9), ("Goblin 2", 4)):
        command(f"init {name} {initiative}")
    press("N")
    enter("=15 9 slicing")
    assert named(window, "Goblin 1").down
    press("N")
    assert active_name(window) == "Goblin 2"
    enter("=3")
    press("N", "Ctrl+Z", "Ctrl+Y", "F6", "Down", "S")
    enter("Prone")
    assert [each.name for each in named(window, "Goblin 2").effects] == ["Prone"]
    enter("=10 20")
    assert window.pane("turn").stage.text.text() == "Scout won."
    assert QApplication.activeModalWidget() is None
    press("Ctrl+Shift+E")
    assert window.controller.encounter.round == 0
