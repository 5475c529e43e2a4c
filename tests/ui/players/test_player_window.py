import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.fights import Table, creature
from tracker.commands import health, roster, table, turns
from tracker.model.encounter import Combatant
from tracker.model.log import Fight
from tracker.storage.formats.settings_file import load_settings, save_settings
from tracker.ui.players.feed import Feed
from tracker.ui.players.painting import page_of
from tracker.ui.players.window import PlayerWindow


@pytest.fixture
def screen(window, qtbot):
    fight = Table("Ann", Combatant(creature("Vorlag"), hidden=True, initiative=19), "Bob").next()
    window.controller.replace_fight(fight.fight())
    qtbot.keyClick(window, "W", Qt.ControlModifier | Qt.ShiftModifier)
    (shown,) = (
        each
        for each in QApplication.topLevelWidgets()
        if isinstance(each, PlayerWindow) and each.isVisible()
    )
    qtbot.addWidget(shown)
    return shown


def test_it_follows_changes_and_undo_and_keeps_secrets(window, screen, qtbot):
    shown, controller = screen.accessibleDescription, window.controller
    assert shown().startswith("Round 1\nUp now: Ann, Unhurt\nNext: Bob, Unhurt")
    controller.run(health.damage([3], 30))
    controller.run(roster.remove([2]))
    controller.run(table.note("Vorlag has gone.", public=True))
    qtbot.waitUntil(lambda: "Bob, Badly hurt\n??? has gone." in shown())
    for _ in range(3):
        controller.undo()
    qtbot.waitUntil(lambda: "Bob, Unhurt" in shown())
    controller.run(roster.reveal([2]))
    qtbot.waitUntil(lambda: "Next: Vorlag" in shown())
    controller.replace_fight(Fight())
    qtbot.waitUntil(lambda: shown() == "Get ready")


def test_full_screen_and_closing_with_the_gms_window(window, screen, qtbot):
    for expected in (True, False):
        qtbot.mouseDClick(screen, Qt.LeftButton)
        assert screen.isFullScreen() == expected
    window.close()
    assert not screen.isVisible()


def test_it_comes_back_after_a_crash_but_not_after_quitting(window, screen, open_window):
    def reopens():
        again = open_window()
        return again.table.entry("players").checked(), again.close()

    left_by_a_crash = load_settings()[0]
    window.close()
    assert reopens() == (False, True)
    save_settings(left_by_a_crash)
    assert reopens() == (True, True)


def test_a_large_fight_shows_the_page_of_whoever_is_up():
    fight = Table()
    fight.do(roster.add(creature("Rat"), 70))
    for _ in range(35):
        fight.do(turns.next_turn())
    view = Feed(fight).picture().view
    assert page_of(view) == view.rows[32:64]


def test_a_reverted_attack_leaves_the_screen():
    fight = Table("Ann", "Bob").next()
    fight.attack("Ann", "Bob", 15, 1)
    fight.take_back(fight.log[-1])
    assert [line.title for line in Feed(fight).picture().lines] == ["The fight begins."]


def test_on_its_own_screen_it_takes_no_keys_and_leaves_with_the_screen(window):
    players = PlayerWindow(window, "Ctrl+Shift+W")
    players.fill(window.screen())
    assert players.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    players.leave_screen(window.screen())
    assert players.isHidden() and "unplugged" in window.status.message.text
