"""What this feature adds to the window."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication

from tracker.errors import TrackerError
from tracker.model.log import LogEntry
from tracker.rules.history import place_of
from tracker.rules.posting import latest_round, note_in, round_around
from tracker.text.narration import round_title
from tracker.ui.correcting import ways_in
from tracker.ui.log.pane import LOG_MENU, LogPane
from tracker.ui.services import Services


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller
    pane = partial(shell.show_pane, shell.panes.add("log", "Combat log", partial(LogPane, shell)))

    def selected_ids() -> list[int]:
        return [each.id for each in pane().view.selected_entries()]

    def chosen_round() -> Sequence[LogEntry]:
        """That of the selected entry, or else the latest in which anything has happened."""
        log = controller.document.log
        if not log:
            raise TrackerError("The log is empty.")
        if selected := selected_ids():
            return round_around(log, place_of(log, selected[0]))
        return latest_round(log)

    def copy() -> None:
        from tracker.exchange.log_export import export_log

        entries, selected = chosen_round(), selected_ids()
        round = (
            f"round {entries[0].round}" if entries[0].round else "what happened outside the fight"
        )
        ids = selected or [each.id for each in entries]
        QGuiApplication.clipboard().setText(
            export_log(controller.document.fight(), "text", entries=ids)
        )
        controller.say("Copied the selected entries." if selected else f"Copied {round}.")

    def post() -> None:
        from tracker.ui.log.post_dialog import PostDialog

        controller.about_to_leave.emit()
        if not controller.document.log:
            raise TrackerError("Nothing has happened yet, so there is nothing to post.")
        PostDialog.the(shell, controller).offer()

    def write(old: LogEntry | None = None) -> None:
        from tracker.ui.log.note_dialog import NoteDialog

        NoteDialog(shell, controller, old).show()

    def correct() -> None:
        entry = pane().selected_entry()
        if note_in(entry) and entry.stands:
            write(entry)
        else:
            ways_in.correct(shell, entry)

    def export() -> None:
        from tracker.ui.log.export_dialog import ExportDialog

        entries, view = chosen_round(), pane().view
        scopes: dict[str, Sequence[int] | None] = {}
        selected = selected_ids()
        if len(view.selectedIndexes()) > 1:
            # One entry is usually selected only because it was opened, so it is offered last.
            scopes["The selection"] = selected
        scopes[round_title(entries[0].round)] = [each.id for each in entries]
        scopes["The whole log"] = None
        if selected:
            scopes["The selection"] = selected
        if view.entries.is_filtered:
            scopes["All that matches"] = [each.id for each in view.entries.matching()]
        ExportDialog(shell, controller, scopes).show()

    def focus_entries() -> None:
        view = pane().view
        view.setFocus()
        view.setCurrentIndex(view.entries.index(view.entries.rowCount() - 1))

    section = shell.table.section
    add = section(LOG_MENU, 40)
    add("correct", "Correct the selected entry…", correct)
    add("revert", "Take back the selected entry", lambda: pane().take_back_selected())
    add = section(LOG_MENU, 41)
    add("note", "Add a note…", lambda: pane().open_note(), "Ctrl+J")
    add("narrate", "Write narration…", write, "Ctrl+Shift+J")
    add("search_log", "Search the log", lambda: pane().start_search(), "Ctrl+F")
    add = section(LOG_MENU, 42)
    add("copy_log", "Copy this round, or the selection", copy)
    add("copy_post", "Post what is new…", post, "Ctrl+Shift+C")
    add("export_log", "Export the log…", export)
    section("View/Go to", 20)("focus_log", "Go to the log", focus_entries, "Shift+F6")
