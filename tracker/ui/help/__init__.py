"""The manual and About."""

from PySide6.QtWidgets import QWidget

from tracker import APP_NAME
from tracker.ui.actions import Action
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    def show_manual() -> None:
        from tracker.ui.help.manual import Manual

        _bring_up(shell.findChild(Manual) or Manual(shell))

    def show_about() -> None:
        from tracker.ui.help.about import About

        _bring_up(shell.findChild(About) or About(shell))

    shell.table.add(
        Action("manual", "Manual", "Help", show_manual, 10, ("F1",)),
        Action("about", f"About {APP_NAME}", "Help", show_about, 90),
    )


def _bring_up(dialog: QWidget) -> None:
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
