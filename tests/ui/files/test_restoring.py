import pytest

from tests.ui.playing import enter, load, press, status, trio
from tracker.model.creature import Creature
from tracker.storage.backup import worker_jobs
from tracker.ui.exchange.waiting import Waiting
from tracker.ui.files.backups import RestoreDialog


@pytest.fixture(params=["at once", "in a worker"])
def finish(request, qtbot, monkeypatch):
    """Waits for the work that has just been started."""

    def wait(window):
        showing = [each for each in window.findChildren(Waiting) if each.isVisible()]
        assert len(showing) == (request.param == "in a worker")
        for each in showing:
            with qtbot.waitSignal(each.finished, timeout=60_000):
                pass

    monkeypatch.setattr(worker_jobs, "QUICK_BYTES", 10**9 if request.param == "at once" else 0)
    return wait


def test_a_thread_goes_on_from_another_laptop(open_window, choose, tmp_path, monkeypatch, finish):
    old = load(open_window(), trio(name="The weir"))
    press("N")
    enter("13 50")
    old.controller.change_settings(theme="dark")
    choose(tmp_path / "all.encounterbackup")
    old.services.library.store.add(Creature("Weir Eel"))
    old.table.trigger("back_up")
    finish(old)
    assert status(old).startswith("Backed up 1 fight,")
    fight = old.controller.document.fight()
    old.close()

    monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / "other laptop"))
    new = open_window()
    assert not new.services.library.store.find("Weir Eel")
    new.table.trigger("restore")
    finish(new)
    dialog, recovery = new.findChild(RestoreDialog), new.services.session.store
    listed = dialog.list.topLevelItem(0)
    assert (listed.text(1), listed.child(0).text(0)) == ("1 new", "The weir")
    assert not recovery.cards()
    dialog.confirm_button.click()
    finish(new)
    assert new.services.library.store.find("Weir Eel")
    assert new.controller.settings.theme == "dark"
    (paused,) = recovery.cards()
    new.services.opening.pick_up(paused.id)
    assert new.controller.document.fight() == fight
    assert not new.banners.shown


def test_another_kind_of_file_is_refused_in_plain_words(window, choose, file, finish):
    choose(file)
    window.table.trigger("restore")
    finish(window)
    assert "is not a backup" in status(window)
    assert not window.findChild(RestoreDialog)


def test_a_cancelled_backup_leaves_the_old_file(window, choose, tmp_path, monkeypatch):
    monkeypatch.setattr(worker_jobs, "QUICK_BYTES", 0)
    choose(path := tmp_path / "all.encounterbackup")
    path.write_text("old")
    window.table.trigger("back_up")
    window.findChild(Waiting).close()
    assert path.read_text() == "old" and status(window).startswith("Cancelled")


@pytest.fixture
def listed(window, choose, tmp_path):
    """The preview of a backup whose twenty creatures have since been deleted."""
    store = window.services.library.store
    store.add_all(Creature(f"Eel {n}") for n in range(20))
    choose(tmp_path / "all.encounterbackup")
    window.table.trigger("back_up")
    store.undo()
    window.table.trigger("restore")
    return window.findChild(RestoreDialog)


def test_a_long_kind_is_listed_when_it_is_opened(listed):
    heading = listed.list.topLevelItem(0)
    assert (heading.text(1), heading.childCount()) == ("20 new", 0)
    for is_open in (True, False, True):
        heading.setExpanded(is_open)
    assert heading.childCount() == 20


def test_a_restore_that_is_stopped_says_how_to_finish_it(window, listed, monkeypatch):
    monkeypatch.setattr(worker_jobs, "QUICK_BYTES", 0)
    listed.confirm_button.click()
    window.findChild(Waiting).close()
    assert status(window).endswith("Restore again adds the rest.")


def test_only_the_backup_that_was_listed_is_restored(window, listed):
    window.table.trigger("back_up")
    listed.confirm_button.click()
    assert "has changed since it was listed" in listed.problem.text()
