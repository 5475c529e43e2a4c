"""The Combat log pane and its actions."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtGui import QGuiApplication

from tracker.errors import TrackerError
from tracker.model.events import Event, is_turn_marker
from tracker.text.narration import round_title
from tracker.ui.actions import Action
from tracker.ui.log.pane import LOG_MENU, LogPane
from tracker.ui.shell import Shell


def _round_around(log: Sequence[Event], place: int) -> range:
    """An encounter can hold several fights, so a round is a run of entries, not a number."""
    start, stop, round = place, place + 1, log[place].round
    while start and log[start - 1].round == round:
        start -= 1
    while stop < len(log) and log[stop].round == round:
        stop += 1
    return range(start, stop)


def install(shell: Shell) -> None:
    shell.panes.add("log", "Combat log", lambda: LogPane(shell))
    controller = shell.controller

    def pane() -> LogPane:
        return cast(LogPane, shell.show_pane("log"))

    def chosen_round() -> range:
        """That of the selected entry, or else the latest in which anything has happened."""
        log = controller.document.log
        if not log:
            raise TrackerError("The log is empty.")
        if selected := pane().view.selected_places():
            return _round_around(log, selected[0])
        latest = _round_around(log, len(log) - 1)
        only_turns = all(map(is_turn_marker, log[latest.start :]))
        return _round_around(log, latest.start - 1) if only_turns and latest.start else latest

    def copy(as_post: bool) -> None:
        from tracker.exchange.log_export import export_log, forum_post

        places, fight = chosen_round(), controller.document.fight()
        round = fight.log[places[0]].round
        if as_post:
            text = forum_post(fight, places)
            controller.say(f"Copied round {round} as a forum post, with only what players may see.")
        else:
            selected = pane().view.selected_places()
            text = export_log(fight, "text", entries=selected or places)
            controller.say("Copied the selected entries." if selected else f"Copied round {round}.")
        QGuiApplication.clipboard().setText(text)

    def export() -> None:
        from tracker.ui.log.export_dialog import ExportDialog

        places, log, view = chosen_round(), controller.document.log, pane().view
        scopes: dict[str, Sequence[int] | None] = {}
        if len(selected := view.selected_places()) > 1:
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

    shell.table.add(
        Action(
            "revert", "Revert the selected attack", LOG_MENU, lambda: pane().revert_selected(), 40
        ),
        Action("note", "Add a note…", LOG_MENU, lambda: pane().open_note(), 41, ("Ctrl+J",)),
        Action(
            "search_log",
            "Search the log",
            LOG_MENU,
            lambda: pane().search.setFocus(),
            41,
            ("Ctrl+F",),
        ),
        Action("copy_log", "Copy the log as text", LOG_MENU, lambda: copy(as_post=False), 42),
        Action(
            "copy_post",
            "Copy the round as a forum post",
            LOG_MENU,
            lambda: copy(as_post=True),
            42,
            ("Ctrl+Shift+C",),
        ),
        Action("export_log", "Export the log…", LOG_MENU, export, 42),
        Action("focus_log", "Go to the log", "View/Go to", focus_entries, 20, ("Shift+F6",)),
    )
