"""Opening, saving, pausing and restoring, in the window."""

import shutil

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QLabel

from tracker.commands import health, roster, table, turns
from tracker.model.creature import Creature
from tracker.model.ruleset import PRESETS
from tracker.rules.preparation import line_up
from tracker.storage.formats.encounter_file import read_encounter
from tracker.ui.earlier_versions import EarlierVersions
from tracker.ui.files.system_events import SystemEvents
from tracker.ui.home.dialog import Home

RAT = Creature("Rat", max_hp=9)


def names(window):
    return [each.name for each in window.controller.encounter.combatants]


def banner(window, key):
    return window.banners.shown[key].accessibleName()


def dialog(window, action, kind):
    window.table.trigger(action)
    return window.findChildren(kind)[-1]


def block_autosave(window, home):
    window.services.session.autosave.flush()
    home.mkdir(exist_ok=True)
    shutil.rmtree(home / "recovery", ignore_errors=True)
    (home / "recovery").write_bytes(b"in the way")


def test_an_untitled_fight_resumes_exactly(open_window):
    window = open_window()
    for command in (roster.add(RAT, 2), turns.start(), turns.next_turn(), health.damage([1], 2)):
        window.controller.apply(command)
    assert window.close()
    assert open_window().controller.document.fight() == window.controller.document.fight()


def test_save_with_the_keyboard_and_reopen(window, qtbot, choose, tmp_path):
    window.controller.apply(roster.add(RAT))
    choose(tmp_path / "rats")
    qtbot.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    file = (tmp_path / "rats.encounter").resolve()
    assert read_encounter(file).fight == window.controller.document.fight()
    assert window.controller.settings.last_folder == str(file.parent)
    window.controller.apply(roster.add(RAT))
    assert window.windowTitle() == "rats • — Encounter Tracker"
    window.controller.undo()
    assert window.windowTitle() == "rats — Encounter Tracker"
    window.controller.change_settings(ruleset=PRESETS["death_world"])
    qtbot.keyClick(window, Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    assert (names(window), window.controller.encounter.rules.preset) == ([], "death_world")
    assert [each.file for each in window.services.fights.cards()] == [str(file)]
    choose(file)
    qtbot.keyClick(window, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    assert names(window) == ["Rat"]


def test_autosave_never_writes_the_gms_file_and_opening_it_resumes(open_window, file):
    before, window = file.read_bytes(), open_window(file)
    window.controller.apply(roster.add(RAT))
    window.close()
    window = open_window(file)
    assert (file.read_bytes(), names(window)) == (before, ["Weir Crab", "Zoé", "Rat"])
    window.status.button.click()  # Open as last saved
    assert names(window) == ["Weir Crab", "Zoé"]
    assert len(window.services.fights.cards()) == 1
    window.controller.undo()
    assert names(window) == ["Weir Crab", "Zoé", "Rat"]


def test_an_autosave_after_a_mistaken_deletion_keeps_a_good_copy(open_window):
    window = open_window()
    window.controller.apply(roster.add(RAT, 3))
    window.controller.apply(health.damage([2], 4))
    good = window.controller.document.fight()
    for id in (2, 1, 3):
        window.controller.apply(roster.remove([id]))
    window.close()
    window = open_window()
    restore = EarlierVersions(window, window.services, "fight", window.services.session.latest.id)
    row = [restore.list.currentItem().text(column) for column in range(3)]
    assert row == ["3 × Rat", "Fight · not started", "Before a deletion"]
    restore.confirm_button.click()
    assert window.controller.document.fight() == good


def test_an_autosave_that_fails_is_visible_at_once(window, qtbot, home):
    indicator = window.findChild(QLabel, "saved")
    block_autosave(window, home)
    window.controller.apply(roster.add(RAT))
    qtbot.waitUntil(lambda: "autosave" in window.banners.shown, timeout=3000)
    assert "Not saved" in indicator.text()
    (home / "recovery").unlink()
    window.controller.apply(roster.add(RAT))
    qtbot.waitUntil(lambda: indicator.text() == "Saved just now")
    assert not window.banners.shown


@pytest.mark.parametrize("leave", [lambda w: w.close(), lambda w: w.table.trigger("new")])
def test_leaving_is_held_up_while_the_work_is_only_in_memory(
    window, home, leave, choose, take_offer, tmp_path
):
    block_autosave(window, home)
    window.controller.apply(roster.add(RAT))
    leave(window)
    assert window.isVisible()
    assert names(window) == ["Rat"]
    choose(tmp_path / "rescued.encounter")
    take_offer(window, "at_risk", "Save as…")
    assert read_encounter(tmp_path / "rescued.encounter").fight.encounter[1].name == "Rat"
    assert window.close()


@pytest.mark.parametrize("how", ["new", "run again"])
def test_in_a_new_fight_save_never_writes_the_earlier_file(
    open_window, file, choose, tmp_path, how
):
    before, window = file.read_bytes(), open_window(file)
    if how == "new":
        window.table.trigger("new")
    else:
        window.table.trigger("run_again")
    window.controller.apply(roster.add(RAT))
    choose(tmp_path / "other.encounter")
    window.table.trigger("save")
    assert file.read_bytes() == before
    assert read_encounter(tmp_path / "other.encounter").fight.encounter.combatants[-1].name == "Rat"


@pytest.mark.parametrize(("length", "problem"), [(0, "empty"), (300, "cut off")])
def test_a_damaged_file_is_explained_left_alone_and_its_fight_kept(
    open_window, file, length, problem
):
    window = open_window(file)
    window.table.trigger("new")
    file.write_bytes(damaged := file.read_bytes()[:length])
    window.services.opening.open_file(file)
    assert problem in banner(window, "open")
    assert names(window) == ["Weir Crab", "Zoé"]
    window.close()
    assert file.read_bytes() == damaged


def test_a_file_damaged_between_two_starts_costs_nothing(open_window, file):
    open_window(file).close()
    file.write_bytes(b"")
    window = open_window(file)
    assert "empty" in banner(window, "open")
    assert (names(window), file.read_bytes()) == (["Weir Crab", "Zoé"], b"")


def test_opening_another_encounter_never_costs_the_paused_one(open_window, file):
    window, fights = open_window(), []
    for count in (1, 2):
        window.controller.apply(roster.add(RAT, count))
        window.controller.apply(turns.start())
        fights.append(window.controller.document.fight())
        window.table.trigger("new")
    window.services.opening.open_file(file)
    window.close()
    window = open_window()
    for fight in fights:
        page = dialog(window, "fights", Home).fights
        row = [each.name for each in page.list.items].index(line_up(fight.encounter.combatants))
        page.refresh(page.list.items[row].id)
        page.details.go.click()
        assert window.controller.document.fight() == fight


def test_a_discarded_encounter_is_still_among_the_earlier_versions(window):
    window.controller.apply(roster.add(RAT))
    window.table.trigger("new")
    page = dialog(window, "fights", Home).fights
    page.menu.delete()
    assert (page.list.items, page.details.go.isVisible()) == ([], False)
    dialog(window, "earlier_versions", EarlierVersions).confirm_button.click()
    assert [each.name for each in window.services.fights.cards()] == ["Rat"]


@pytest.mark.parametrize("leave", ["close", "save", "new"])
def test_what_commits_on_leaving_is_kept(open_window, file, leave):
    window = open_window(file)
    commit = table.describe_encounter("Half typed", "")
    window.controller.about_to_leave.connect(
        lambda: names(window) and window.controller.apply(commit)
    )
    window.close() if leave == "close" else window.table.trigger(leave)
    if leave == "save":
        assert read_encounter(file).fight.encounter.name == "Half typed"
    else:
        assert "Half typed" in [each.name for each in window.services.session.store.cards()]


def test_an_outside_change_is_never_overwritten_unasked(open_window, file, home, take_offer):
    window = open_window(file)
    window.controller.apply(roster.add(RAT))
    file.write_bytes(theirs := file.read_bytes().replace(b"Weir Crab", b"Eel"))
    window.table.trigger("save")
    assert file.read_bytes() == theirs
    take_offer(window, "save", "Replace it")
    assert read_encounter(file).fight == window.controller.document.fight()
    assert [each.read_bytes() for each in home.glob("versions/*.original.*")] == [theirs]


def test_an_outside_change_is_noticed_on_coming_back(open_window, file, take_offer):
    window = open_window(file)
    window.controller.apply(roster.add(RAT))
    file.write_bytes(file.read_bytes().replace(b"Weir Crab", b"Eel"))
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))
    take_offer(window, "outside", "Open that version")
    assert names(window) == ["Eel", "Zoé"]
    window.status.button.click()  # Undo
    assert names(window) == ["Weir Crab", "Zoé", "Rat"]


def test_a_file_emptied_while_it_is_open_is_not_offered_as_a_version(open_window, file):
    window = open_window(file)
    file.write_bytes(b"")
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))
    assert "empty. What you see here is safe" in banner(window, "outside")


def test_a_file_changed_between_two_starts_is_followed(open_window, file):
    open_window(file).close()
    file.write_bytes(file.read_bytes().replace(b"Weir Crab", b"Eel"))
    assert names(open_window()) == ["Eel", "Zoé"]


def test_a_vanished_folder_offers_save_as(open_window, file, tmp_path, choose, take_offer):
    (tmp_path / "stick").mkdir()
    window = open_window(shutil.copy(file, tmp_path / "stick" / "a.encounter"))
    shutil.rmtree(tmp_path / "stick")
    window.table.trigger("save")
    assert "folder is not there" in banner(window, "save")
    choose(tmp_path / "b.json")
    take_offer(window, "save", "Save as…")
    assert read_encounter(tmp_path / "b.json").fight == window.controller.document.fight()


def test_adding_the_extension_never_replaces_a_file_unasked(window, file, choose):
    before = file.read_bytes()
    choose(file.with_suffix(""))
    window.table.trigger("save_as")
    assert (file.read_bytes(), "exists already" in banner(window, "save")) == (before, True)


def test_warnings_are_shown(open_window, file):
    file.write_bytes(file.read_bytes().replace(b'"armour"', b'"armuor"'))
    assert "Did you mean “armour”" in banner(open_window(file), "open")


def test_a_damaged_recovery_copy_gives_its_last_good_state_and_says_so(open_window, home):
    window = open_window()
    for name in ("Rat", "Eel", "Owl"):
        window.controller.apply(roster.add(Creature(name)))
        window.services.session.autosave.flush()
    window.close()
    (journal,) = (home / "recovery").glob("*.journal")
    journal.write_bytes(journal.read_bytes().replace(b"Eel", b"Eek", 1))
    window = open_window()
    assert (names(window), "damaged" in banner(window, "open")) == (["Rat"], True)


def test_dropping_an_encounter_opens_it(window, file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file.rename(file.with_suffix(".json")))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    assert names(window) == ["Weir Crab", "Zoé"]


def test_the_systems_request_to_open_a_file(window, file):
    event = QFileOpenEvent(QUrl.fromLocalFile(file))
    assert window.findChild(SystemEvents).eventFilter(QApplication.instance(), event)
    assert names(window) == ["Weir Crab", "Zoé"]
