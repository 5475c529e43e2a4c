"""The Help menu's actions."""

from tracker.ui.help.about import About
from tracker.ui.help.manual import Manual
from tracker.ui.services import Services


def show_manual(services: Services) -> None:
    Manual.the(services.shell).bring_up()


def show_about(services: Services) -> None:
    About.the(services.shell).bring_up()
