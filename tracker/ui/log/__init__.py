"""The Combat log pane and its actions."""

from typing import cast

from tracker.ui.actions import Action
from tracker.ui.log.pane import LOG_MENU, LogPane
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    shell.panes.add("log", "Combat log", lambda: LogPane(shell))

    def pane() -> LogPane:
        return cast(LogPane, shell.show_pane("log"))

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
        Action("focus_log", "Go to the log", "View/Go to", focus_entries, 20, ("Shift+F6",)),
    )
