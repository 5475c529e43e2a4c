from tests.ui.playing import enter, load, press, status, trio
from tracker.ui.files.everything import EverythingDialog


def test_a_thread_goes_on_from_another_laptop(open_window, choose, tmp_path, monkeypatch):
    old = load(open_window(), trio(name="The weir"))
    press("N")
    enter("13 50")
    old.controller.change_settings(theme="dark")
    choose(tmp_path / "all.encounterbackup")
    old.table.trigger("back_up_everything")
    assert status(old).startswith("Backed up 1 fight,")
    fight = old.controller.document.fight()
    old.close()

    monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / "other laptop"))
    new = open_window()
    new.table.trigger("restore_everything")
    dialog, recovery = new.findChild(EverythingDialog), new.services.session.recovery
    listed = dialog.list.topLevelItem(0)
    assert (listed.text(1), listed.child(0).text(0)) == ("1 new", "The weir")
    assert not recovery.paused()
    dialog.confirm_button.click()
    assert new.controller.settings.theme == "dark"
    (paused,) = recovery.paused(new.services.session.latest.id)
    new.services.opening.pick_up(paused.path.stem)
    assert new.controller.document.fight() == fight
    assert not new.banners.shown


def test_another_kind_of_file_is_refused_in_plain_words(window, choose, file):
    choose(file)
    window.table.trigger("restore_everything")
    assert "is not a backup of everything" in status(window)
    assert not window.findChild(EverythingDialog)
