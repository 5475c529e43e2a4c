import pytest
from PySide6.QtWidgets import QApplication

from tests.commands.test_amending import POISON
from tests.ui.playing import choose, click, enter, load, named, press, trio, type_text
from tracker.commands import effects, health, posting, table
from tracker.ui.correcting.dialogs import CorrectDialog, RevertDialog
from tracker.ui.turn.banner import Banner


@pytest.fixture
def fight(window):
    """Stalker has bitten Crab for 5, and it is round 2."""
    load(window, trio())
    press("N")
    enter("13 50")
    press("N", "N", "N")
    return window


def rows(window):
    model = window.pane("log").view.entries
    return [(model.index(row).data(), model.mark(row)) for row in range(model.rowCount())]


def from_menu(window, entry, item):
    view = window.pane("log").view
    row = next(at for at, (text, _) in enumerate(rows(window)) if entry in text)
    view.setCurrentIndex(view.entries.index(row))
    choose(window.pane("log").entry_menu(), item)
    QApplication.processEvents()


def test_an_old_die_is_corrected_in_its_own_round(fight, qtmodeltester):
    qtmodeltester.check(fight.pane("log").view.entries)
    fight.controller.apply(table.note("Later"))
    before = rows(fight)
    from_menu(fight, "hits Crab", "Correct")
    dialog = fight.findChild(CorrectDialog)
    assert not dialog.confirm_button.isEnabled()
    dialog.fields["die"].setText("25")
    assert "cannot show 25" in dialog.problem.text()
    dialog.fields["die"].setText("16")
    assert dialog.changes.text() == "Crab: HP 35 → 32."
    click(dialog.confirm_button)
    assert named(fight, "Crab").hp == 32
    assert rows(fight)[-3:] == [
        ("Stalker hits Crab with Bite for 8 piercing: tissue removed.", "corrected"),
        ("GM note: Later", ""),
        ("Corrected: Stalker's Bite on Crab, in round 1.", ""),
    ]
    fight.controller.undo()
    assert rows(fight) == before


def test_revert_says_which_ticks_stand_and_offers_to_take_them(fight):
    fight.controller.apply(effects.apply_effect([named(fight, "Crab").id], POISON))
    press("N")
    from_menu(fight, "gains Poisoned", "Revert")
    dialog = fight.findChild(RevertDialog)
    assert dialog.ticks.text() == "Round 2: Crab takes 3 damage from Poisoned."
    dialog.take_ticks.setChecked(True)
    assert dialog.changes.text() == "Crab: HP 32 → 35, loses Poisoned."
    click(dialog.confirm_button)
    assert (named(fight, "Crab").hp, named(fight, "Crab").effects) == (35, ())
    assert [mark for _, mark in rows(fight)].count("reverted") == 2


def test_the_banner_corrects_and_reverts_damage(fight):
    fight.controller.apply(health.damage([named(fight, "Scout").id], 9))
    banner = fight.findChild(Banner)
    assert banner.correct.isVisible()
    choose(banner.correct.menu(), "Change")
    QApplication.processEvents()
    type_text("6")
    press("Return")
    assert (named(fight, "Scout").hp, banner.result.figure) == (15, "6")
    assert banner.result.reason == "Corrected · HP 21 → 15"
    choose(banner.correct.menu(), "Revert it")
    assert named(fight, "Scout").hp == 21


def test_the_dialog_closes_when_its_entry_is_undone(fight):
    from_menu(fight, "hits Crab", "Correct")
    dialog = fight.findChild(CorrectDialog)
    fight.controller.undo()
    assert not dialog.isVisible()


def test_an_edited_note_shows_its_new_wording_in_its_old_place(fight):
    controller = fight.controller
    controller.apply(table.note("Rain"))
    place = len(controller.document.log) - 1
    controller.apply(table.note("Wind"))
    controller.apply(posting.write_note("Snow", True, place))
    assert [text for text, _ in rows(fight)[-2:]] == ["Snow", "GM note: Wind"]
    fight.pane("log").search.setText("rain")
    assert rows(fight) == []
    controller.undo()
    assert rows(fight) == [("GM note: Rain", "")]


def test_undo_lasts_through_another_fight_and_a_restart(fight, open_window):
    id = fight.services.session.latest.id
    press("Ctrl+Z")
    load(fight, trio())
    fight.services.opening.pick_up(id)
    assert fight.controller.document.redo_name == "Next turn"
    fight.close()
    again = open_window()
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert named(again, "Crab").hp == 40
    press("Ctrl+Y")
    assert named(again, "Crab").hp == 35


def test_after_a_correction_the_next_die_can_be_typed(fight):
    resting = fight.focusWidget()
    fight.pane("log").view.setFocus()
    from_menu(fight, "hits Crab", "Correct")
    dialog = fight.findChild(CorrectDialog)
    dialog.fields["die"].setText("16")
    click(dialog.confirm_button)
    assert fight.focusWidget() is resting


def test_a_turn_lost_in_this_very_round_is_pointed_out(window):
    load(window, trio())
    press("N")
    window.controller.apply(health.damage([named(window, "Crab").id], 99))
    press("N")
    from_menu(window, "Crab takes", "Correct")
    dialog = window.findChild(CorrectDialog)
    dialog.fields["amount"].setText("9")
    assert dialog.standing.text() == "Crab does not get back turns lost while down."
