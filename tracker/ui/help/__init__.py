"""The manual and About."""

from tracker import APP_NAME
from tracker.ui.actions import Action
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    def show_manual() -> None:
        from tracker.ui.help.manual import Manual

        (shell.findChild(Manual) or Manual(shell)).bring_up()

    def show_about() -> None:
        from tracker.ui.help.about import About

        (shell.findChild(About) or About(shell)).bring_up()

    shell.table.add(
        Action("manual", "Manual", "Help", show_manual, 10, ("F1",)),
        Action("about", f"About {APP_NAME}", "Help", show_about, 90),
    )
