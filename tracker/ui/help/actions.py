"""What this feature adds to the window."""

from tracker import APP_NAME
from tracker.ui.services import Services


def install(services: Services) -> None:
    shell = services.shell

    def show_manual() -> None:
        from tracker.ui.help.manual import Manual

        Manual.the(shell).bring_up()

    def show_about() -> None:
        from tracker.ui.help.about import About

        About.the(shell).bring_up()

    shell.table.section("Help", 10)("manual", "Manual", show_manual, "F1")
    shell.table.section("Help", 90)("about", f"About {APP_NAME}", show_about)
