import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.playing import enter, load, press, status, trio
from tracker.commands import table
from tracker.ui.exchange.import_dialog import ImportDialog
from tracker.ui.log.note_dialog import NoteDialog
from tracker.ui.log.post_dialog import PostDialog
from tracker.ui.turn.banner import Banner


@pytest.fixture
def fight(window):
    load(window, trio())
    press("N")
    enter("13 50")
    return window


def preview(window):
    window.table.trigger("copy_post")
    return showing(window)[0]


def showing(window):
    return [each for each in window.findChildren(PostDialog) if each.isVisible()]


def post(window):
    preview(window).confirm_button.click()
    return QApplication.clipboard().text()


def say(window, text):
    window.controller.run(table.note(text, public=True))


def test_an_entry_that_was_clicked_does_not_decide_what_is_posted(fight):
    assert "tissue removed" in post(fight)
    view = fight.pane("log").view
    for _ in range(3):
        fight.table.trigger("next")
    say(fight, "The water rises.")
    view.setCurrentIndex(view.entries.index(view.entries.rowCount() - 2))
    assert view.selected_entries()
    text = post(fight)
    assert text.startswith("[b]Round 2[/b]\nThe water rises.")
    assert "tissue removed" not in text


def test_the_key_copies_at_once_and_only_confirming_marks(fight):
    press("Ctrl+Shift+C")
    assert "tissue removed" in QApplication.clipboard().text()
    showing(fight)[0].reject()
    assert not fight.controller.encounter.last_post


def test_with_nothing_new_the_last_post_is_given_again(fight):
    first = post(fight)
    assert preview(fight).scope.currentText() == "The last post again"
    assert post(fight) == first


def test_the_mark_and_the_forum_outlast_quitting(fight, open_window):
    preview(fight).flavour.setCurrentText("phpBB")
    assert "[quote]" in post(fight)
    fight.close()
    again = open_window()
    say(again, "Next morning.")
    assert preview(again).flavour.value() == "phpbb"
    assert post(again).startswith("[b]Round 1[/b]\nNext morning.\n\n[b]As it stands")


def test_the_preview_follows_the_fight_until_it_is_edited(fight):
    dialog = preview(fight)
    say(fight, "Followed.")
    dialog.text.appendPlainText("Your move!")
    say(fight, "Kept for later.")
    assert not dialog.flavour.isEnabled()
    text = post(fight)
    assert ("Followed." in text, "Your move!" in text, "later" in text) == (True, True, False)
    assert post(fight).startswith("[b]Round 1[/b]\nKept for later.")


def test_discord_gets_one_message_at_a_time(fight):
    say(fight, "word " * 500)
    dialog = preview(fight)
    dialog.flavour.setCurrentText("Discord")
    assert dialog.confirm_button.text() == "Copy message 1 of 2"
    parts = []
    while showing(fight):
        assert not fight.controller.encounter.last_post
        parts.append(post(fight))
    assert [len(part) <= 2000 for part in parts] == [True, True]
    assert "".join(parts).count("word") == 500
    assert fight.controller.encounter.last_post


def test_the_preview_does_not_outlast_its_fight(fight):
    preview(fight)
    fight.table.trigger("new")
    assert not showing(fight)
    fight.table.trigger("copy_post")
    assert "nothing to post" in status(fight)


def write(window, action, text, follows=0):
    window.table.trigger(action)
    (dialog,) = [each for each in window.findChildren(NoteDialog) if each.isVisible()]
    before = dialog.text.toPlainText()
    dialog.follows.setCurrentIndex(follows)
    dialog.text.setPlainText(text)
    dialog.confirm_button.click()
    return before


def test_narration_is_written_for_an_attack_and_edited_from_the_log(fight):
    say(fight, "Rain falls.")
    write(fight, "narrate", "At the flank.", follows=1)
    view = fight.pane("log").view
    view.setCurrentIndex(view.entries.index(view.entries.rowCount() - 1))
    assert write(fight, "correct", "At the *throat*.\nIt reels.") == "At the flank."
    assert "[/i]\nAt the [i]throat[/i].\nIt reels.\nRain falls.\n" in post(fight)


def test_three_threads_keep_their_own_place_and_forum_from_day_to_day(open_window):
    headings = {"XenForo": "[b]Round 1[/b]", "Discord": "**Round 1**", "Plain text": "Round 1"}
    window, ids = open_window(), {}
    for forum in headings:
        load(window, trio(name=forum)).table.trigger("next")
        preview(window).flavour.setCurrentText(forum)
        post(window)
        ids[forum] = window.services.session.latest.id
    for day in ("Monday", "Tuesday"):
        window.close()
        window = open_window()
        for forum, heading in headings.items():
            window.services.opening.pick_up(ids[forum])
            say(window, f"{day} on {forum}")
            assert post(window).startswith(f"{heading}\n{day} on {forum}\n\n")


def test_the_log_shows_where_the_last_post_ended(fight, open_window):
    def marked(window):
        model = window.pane("log").view.entries
        row = model.last_posted_row()
        return [] if row is None else [model.index(row).data()]

    say(fight, "Yesterday")
    post(fight)
    fight.controller.undo()
    assert marked(fight) == []
    fight.controller.redo()
    say(fight, "Today")
    fight.close()
    assert marked(open_window()) == ["Yesterday"]


def test_narration_shows_its_emphasis_and_not_its_marks(fight):
    say(fight, "It **bites *very* hard**, 2*3*4 times!")
    assert fight.findChild(Banner).result.read_out == "It bites very hard, 2*3*4 times! "
    view = fight.pane("log").view
    layout = view.painter.entry(view.entries.rowCount() - 1).text.layout
    italic = [(each.start, each.length) for each in layout.formats() if each.format.fontItalic()]
    assert (layout.text(), italic) == ("It bites very hard, 2*3*4 times!", [(9, 4)])


def test_a_players_list_is_pasted_straight_into_the_fight(window):
    QApplication.clipboard().setText("Name: Grub\n[X] Hide - Armour 2, Health 4")
    press("Ctrl+V")
    window.findChild(ImportDialog).confirm_button.click()
    assert [each.name for each in window.controller.encounter.combatants] == ["Grub"]
