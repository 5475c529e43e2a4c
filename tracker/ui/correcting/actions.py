"""Opening Correct."""

from tracker.model.log import LogEntry
from tracker.ui.correcting.dialog import CorrectDialog
from tracker.ui.services import Services


def show(services: Services, entry: LogEntry, take_back: bool) -> None:
    CorrectDialog(services.shell, services.controller, entry, take_back).show()
