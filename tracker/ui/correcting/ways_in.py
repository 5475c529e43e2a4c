"""The ways in to Correct, from the log and from the banner."""

from PySide6.QtWidgets import QMenu

from tracker.commands import corrections
from tracker.errors import TrackerError
from tracker.model.changes import Breaks
from tracker.model.log import LogEntry
from tracker.rules.history import place_of
from tracker.ui.initiative.menus import fill_break_choices
from tracker.ui.shell.window import Shell


def correct(shell: Shell, entry: LogEntry, take_back: bool = False) -> None:
    from tracker.ui.correcting.dialog import CorrectDialog

    if reason := corrections.why_fixed(entry):
        raise TrackerError(reason)
    CorrectDialog(shell, shell.controller, entry, take_back).show()


def take_back(shell: Shell, entry: LogEntry) -> None:
    """At once, if nothing has happened since."""
    command = corrections.correct(corrections.Correction(entry.id, take_back=True))
    log = shell.controller.document.log
    if any(each.events for each in log[place_of(log, entry.id) + 1 :]):
        correct(shell, entry, take_back=True)
    else:
        shell.controller.run_or_raise(command)


def add_break_choices(menu: QMenu, shell: Shell, entry: LogEntry) -> None:
    for each in entry.changes if entry.stands else ():
        target = shell.controller.encounter.get(each.id) if isinstance(each, Breaks) else None
        if isinstance(each, Breaks) and target and each.attack in target.broken:
            fill_break_choices(menu, shell.controller, target, each.attack)
