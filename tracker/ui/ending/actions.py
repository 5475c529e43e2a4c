"""What this feature adds to the window."""

from PySide6.QtWidgets import QWidget

from tracker.ui.services import Services


def install(services: Services) -> None:
    def build() -> QWidget:
        from tracker.ui.ending.page import EndingPage

        return EndingPage(services)

    services.shell.panes.add("ending", "How it ended", build)
