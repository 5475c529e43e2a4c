"""What this feature adds to the window."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication

from tracker.errors import TrackerError
from tracker.rules.history import run_around
from tracker.rules.posting import as_note, latest_round
from tracker.text.narration import round_title
from tracker.ui.log.pane import LOG_MENU, LogPane
from tracker.ui.services import Services


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller
    pane = partial(shell.show_pane, shell.panes.add("log", "Combat log", partial(LogPane, shell)))

    def chosen_round() -> range:
        """That of the selected entry, or else the latest in which anything has happened."""
        log = controller.document.log
        if not log:
            raise TrackerError("The log is empty.")
        if selected := pane().view.selected_places():
            return run_around(log, selected[0], "round")
        return latest_round(log)

    def copy() -> None:
        from tracker.exchange.log_export import export_log

        places, fight = chosen_round(), controller.document.fight()
        number = fight.log[places[0]].round
        round = f"round {number}" if number else "what happened outside the fight"
        selected = pane().view.selected_places()
        QGuiApplication.clipboard().setText(export_log(fight, "text", entries=selected or places))
        controller.say("Copied the selected entries." if selected else f"Copied {round}.")

    def post() -> None:
        from tracker.ui.log.post_dialog import PostDialog

        controller.about_to_leave.emit()
        if not controller.document.log:
            raise TrackerError("Nothing has happened yet, so there is nothing to post.")
        PostDialog.the(shell, controller).offer()

    def write(place: int | None = None) -> None:
        from tracker.ui.log.note_dialog import NoteDialog

        NoteDialog(shell, controller, place).show()

    def edit_note() -> None:
        log = controller.document.log
        notes = [place for place in pane().view.selected_places() if as_note(log[place])]
        if len(notes) != 1:
            raise TrackerError("Select one note in the log first.")
        write(notes[0])

    def export() -> None:
        from tracker.ui.log.export_dialog import ExportDialog

        places, log, view = chosen_round(), controller.document.log, pane().view
        scopes: dict[str, Sequence[int] | None] = {}
        selected = view.selected_places()
        if len(view.selectedIndexes()) > 1:
            # One entry is usually selected only because it was opened, so it is offered last.
            scopes["The selection"] = selected
        scopes[round_title(log[places[0]].round)] = places
        scopes["The whole log"] = None
        if selected:
            scopes["The selection"] = selected
        if view.entries.is_filtered:
            scopes["All that matches"] = view.entries.matching()
        ExportDialog(shell, controller, scopes).show()

    def focus_entries() -> None:
        view = pane().view
        view.setFocus()
        view.setCurrentIndex(view.entries.index(view.entries.rowCount() - 1))

    section = shell.table.section
    add = section(LOG_MENU, 40)
    add("revert", "Revert the selected entry", lambda: pane().revert_selected())
    add("correct", "Correct the selected entry…", lambda: pane().correct_selected())
    add = section(LOG_MENU, 41)
    add("note", "Add a note…", lambda: pane().open_note(), "Ctrl+J")
    add("narrate", "Write narration…", write, "Ctrl+Shift+J")
    add("edit_note", "Edit the selected note…", edit_note)
    add("search_log", "Search the log", lambda: pane().start_search(), "Ctrl+F")
    add = section(LOG_MENU, 42)
    add("copy_log", "Copy this round, or the selection", copy)
    add("copy_post", "Post what is new…", post, "Ctrl+Shift+C")
    add("export_log", "Export the log…", export)
    section("View/Go to", 20)("focus_log", "Go to the log", focus_entries, "Shift+F6")
